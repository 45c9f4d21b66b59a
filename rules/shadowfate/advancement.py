"""Fate Core's three milestones, without skill columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from rules.engine import advancement
from rules.engine.advancement import (
    MilestoneKind,
    Stage,
    allowance,
    check_allowance,
    earned,
    open_stage,
)
from rules.engine.document import StuntPick
from rules.engine.names import name_key
from rules.engine.numbers import Budget
from rules.engine.problems import Fault, Problem
from rules.engine.wording import count
from rules.shadowfate.choices import free_amount
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import EXTREME_CONSEQUENCE, AspectItem, Build
from rules.shadowfate.entries.people import Skill

MINOR, SIGNIFICANT, MAJOR = "minor", "significant", "major"
MILESTONES = (
    MilestoneKind(
        MINOR,
        "Minor milestone",
        "The end of a session.",
        "One choice: swap two ranks within a pool, exchange a stunt, spell or power, buy a stunt "
        "with refresh, or rename an aspect.",
    ),
    MilestoneKind(
        SIGNIFICANT,
        "Significant milestone",
        "The end of a scenario.",
        "One choice as at a minor milestone, and a skill point, which can be saved.",
    ),
    MilestoneKind(
        MAJOR,
        "Major milestone",
        "The end of an arc.",
        "Two choices, a skill point and 1 refresh, which can buy a stunt at once. A rank may pass "
        "the cap, which raises it. You may rename your high concept and an extreme consequence.",
    ),
    MilestoneKind(
        EXTREME_CONSEQUENCE,
        "Extreme consequence",
        "Taken in play.",
        "It replaces an aspect.",
        can_be_awarded=False,
    ),
)
SETTLED_AT_CREATION = {
    "metatype": "metatype",
    "archetype": "archetype",
    "priorities": "priorities",
    "choices": "choice of free ranks",
}


def bought_in(concept: Concept, build: Build) -> Counter[str]:
    """Return the ranks that a build has bought, by skill."""
    bought: Counter[str] = Counter()
    for name, amount in build.bought.items():
        if skill := concept.catalogue.find(Skill, name):
            bought[skill.name] += amount
    return bought


def skill_points(concept: Concept, stages: Sequence[Stage[Build]]) -> Budget:
    """Return the skill points earned and spent by the end of these stages."""
    spent = 0
    for stage in stages:
        before, after = bought_in(concept, stage.before), bought_in(concept, stage.after)
        spent += after.total() - before.total() + _magic_lost(concept, stage)
    points = earned(stages, SIGNIFICANT, MAJOR)
    return allowance("skill-points", "Skill points", points, spent, "from milestones")


def choices_earned(stages: Sequence[Stage[Build]]) -> int:
    """Count the choices. A major milestone has a significant one's, and a minor one's too."""
    return earned(stages, MINOR, SIGNIFICANT, MAJOR) + earned(stages, MAJOR)


def next_stunt_takes_a_choice(runner: Runner) -> bool:
    stage = open_stage(runner.concept.stages)
    one_more = stage.after.model_copy(update={"stunts": [*stage.after.stunts, StuntPick()]})
    return _stunt_choices(runner, replace(stage, after=one_more)) > _stunt_choices(runner, stage)


def unearned_stunt_faults(runner: Runner) -> Iterator[Fault]:
    """Yield a fault if the open advance cannot pay for one more stunt."""
    if not (runner.concept.has_advances and next_stunt_takes_a_choice(runner)):
        return
    if _choices(runner, open_stage(runner.concept.stages))[0].left < 1:
        yield Fault("choices", "a new stunt takes a milestone’s choice, and you have none left")


def extreme_consequences_to_rename(runner: Runner, stage: Stage[Build]) -> set[str]:
    """Return the ids of the aspects that an extreme consequence took since the last major."""
    scars: set[str] = set()
    for earlier in _since_the_last_major(runner, stage):
        if earlier.has(EXTREME_CONSEQUENCE):
            texts = {aspect.text for aspect in earlier.before.aspects}
            scars |= {aspect.id for aspect in earlier.after.aspects if aspect.text not in texts}
    return scars


def advancement_budgets(runner: Runner) -> tuple[Budget, Budget]:
    """Return the open advance's choices, and the skill points."""
    stages = runner.concept.stages
    return _choices(runner, open_stage(stages))[0], skill_points(runner.concept, stages)


def check_advances(runner: Runner) -> Iterator[Problem]:
    stages = runner.concept.stages
    for stage in stages:
        yield from advancement.check_kinds(stage, MILESTONES)
        for key, noun in SETTLED_AT_CREATION.items():
            if getattr(stage.before, key) != getattr(stage.after, key):
                advice = "Put it back."
                yield stage.error(key, f"Your {noun} cannot change after creation.", advice=advice)
        renamed = advancement.count_rewritten(
            [stage.before.high_concept], [stage.after.high_concept]
        )
        if renamed and not stage.has(MAJOR):
            yield stage.error("high-concept", "Only a major milestone renames the high concept.")
        for pool, swaps in _swaps(runner, stage).items():
            if swaps is None:
                message = f"A rank in {pool} went down."
                advice = "Swap it with another of the same pool."
                yield stage.error(f"swap-{pool}", message, advice=advice)
        budget, spent_on = _choices(runner, stage)
        yield from check_allowance(stage, budget, "choice", spent_on)
    if stages:
        points = skill_points(runner.concept, stages)
        yield from check_allowance(open_stage(stages), points, "skill point")


def _magic_lost(concept: Concept, stage: Stage[Build]) -> int:
    """Return the Magic ranks lost to new Augmentation. They are not refunded."""
    if not concept.has_special("Magic"):
        return 0
    before, after = bought_in(concept, stage.before), bought_in(concept, stage.after)
    chrome, magic = (after[name] - before[name] for name in ("Augmentation", "Special"))
    grants = (grant for template in concept.templates for grant in template.free_ranks)
    free = sum(free_amount(concept, grant) for grant in grants if grant.skill == "Special")
    old, new = ((ranks["Special"] + free, ranks["Augmentation"]) for ranks in (before, after))
    if old == new[::-1]:
        return 0  # The two ranks were swapped.
    return max(0, min(chrome, -magic))


def _swaps(runner: Runner, stage: Stage[Build]) -> dict[str, int | None]:
    concept = runner.concept
    before, after = bought_in(concept, stage.before), bought_in(concept, stage.after)
    before["Special"] -= _magic_lost(concept, stage)
    swaps: dict[str, int | None] = {}
    for pool in runner.ranks.pools:
        changed = [
            (rank.free + before[name], rank.free + after[name])
            for name, rank in runner.ranks.by_name.items()
            if rank.skill.pool == pool and before[name] != after[name]
        ]
        swaps[pool] = swaps_between([old for old, _ in changed], [new for _, new in changed])
    return swaps


def swaps_between(old: Sequence[int], new: Sequence[int]) -> int | None:
    """Return how many swaps it takes until only raises remain, or None if no swaps will do."""
    ranks, places, swaps = list(old), range(len(old)), 0
    while lowered := [place for place in places if ranks[place] > new[place]]:
        giver = max(lowered, key=ranks.__getitem__)
        takers = [place for place in places if ranks[place] < ranks[giver] <= new[place]]
        if not takers:
            return None
        # Best is one whose rank the giver can keep, and of those the highest.
        taker = max(takers, key=lambda place: (ranks[place] <= new[giver], ranks[place]))
        ranks[giver], ranks[taker] = ranks[taker], ranks[giver]
        swaps += 1
    return swaps


def _choices(runner: Runner, stage: Stage[Build]) -> tuple[Budget, list[str]]:
    spent = {
        "swap of ranks": sum(swaps or 0 for swaps in _swaps(runner, stage).values()),
        "stunt": _stunt_choices(runner, stage),
        "spell or power": _magic_choices(runner, stage),
        "aspect": _aspect_choices(runner, stage),
    }
    plurals = {"swap of ranks": "swaps of ranks", "spell or power": "spells or powers"}
    spent_on = [count(n, what, plurals.get(what, "")) for what, n in spent.items() if n]
    choices = choices_earned([stage])
    budget = allowance("choices", "Choices", choices, sum(spent.values()), "from milestones")
    return budget, spent_on


def _stunt_choices(runner: Runner, stage: Stage[Build]) -> int:
    removed, added = advancement.count_exchanged(stage.before.stunts, stage.after.stunts)
    never_taken = max(0, runner.stunts.free - len(stage.before.stunts))
    return removed + max(0, added - removed - never_taken - stage.has(MAJOR))


def _magic_choices(runner: Runner, stage: Stage[Build]) -> int:
    """Count the spells and powers exchanged. Those that a resized pool adds or takes are free."""
    before, after = ([*build.spells, *build.powers] for build in (stage.before, stage.after))
    removed, added = advancement.count_exchanged(before, after)
    magic = [bought_in(runner.concept, build)["Special"] for build in (stage.before, stage.after)]
    return min(removed, added) if magic[1] < magic[0] else removed


def _aspect_choices(runner: Runner, stage: Stage[Build]) -> int:
    before, after = (map(_with_mentor, build.aspects) for build in (stage.before, stage.after))
    free = earned([stage, *_since_the_last_major(runner, stage)], EXTREME_CONSEQUENCE)
    return max(0, advancement.count_rewritten(before, after) - free)


def _with_mentor(aspect: AspectItem) -> str:
    """Return an aspect's text with its mentor spirit, since changing either changes the aspect."""
    return f"{aspect.text.strip()}\n{name_key(aspect.mentor)}" if aspect.text.strip() else ""


def _since_the_last_major(runner: Runner, stage: Stage[Build]) -> list[Stage[Build]]:
    """Return the stages between the last major milestone and this one, if it is major too."""
    if not stage.has(MAJOR):
        return []
    earlier = list(takewhile(lambda other: other is not stage, runner.concept.stages))
    return list(takewhile(lambda other: not other.has(MAJOR), reversed(earlier)))
