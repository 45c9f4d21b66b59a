"""Attributes, skills and resources: three pools of points, free ranks, caps and locks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import get_args

from rules.engine.advancement import earned, rank_sources
from rules.engine.effects import Effects
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import set_rank, stored_under
from rules.engine.options import Option, reasons, remove_name_option, unaffordable
from rules.engine.picks import unknown_name
from rules.engine.problems import OVER_CAP, UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, join_or, signed, with_article
from rules.shadowfate.advancement import MAJOR, bought_in, skill_points
from rules.shadowfate.choices import derive_questions, free_amount, is_unlocked
from rules.shadowfate.derived import Concept, Question, Rank, Ranks, Runner
from rules.shadowfate.entries.people import Archetype, Letter, Lifestyle, Pool, Skill

POINTS = Rule("points")
PATH = ("build", "bought")
POOLS: tuple[Pool, ...] = get_args(Pool)
HIGHEST_BOOSTED_RATING = 5


def derive_ranks(concept: Concept) -> Ranks:
    bought = bought_in(concept, concept.build)
    unknown = [name for name in concept.build.bought if not concept.catalogue.find(Skill, name)]

    questions = derive_questions(concept)
    free = _free_ranks(concept, questions)
    augmentation = bought["Augmentation"] + sum(source.amount for source in free["Augmentation"])
    advanced = rank_sources(concept.stages, partial(bought_in, concept))
    by_name = {}
    for skill in concept.catalogue.all(Skill):
        label = concept.special.name if skill.name == "Special" and concept.special else skill.name
        since = advanced.get(skill.name, [])
        at_first = bought[skill.name] - sum(source.amount for source in since)
        by_name[skill.name] = Rank(
            skill=skill,
            label=label,
            bought=bought[skill.name],
            rank=total(label, Source(at_first, "bought"), *free[skill.name], *since),
            cap=_cap(concept, skill, label, augmentation),
            unlocked=is_unlocked(concept, skill),
        )
    if concept.stages:
        by_name = _with_caps_lifted(concept, by_name)
    pools = {pool: _pool(concept, pool, list(by_name.values())) for pool in POOLS}
    return Ranks(by_name, pools, questions, unknown)


def derive_rating(rank: Rank, effects: Effects) -> Number:
    bonuses = list(effects.on_rating(rank.skill.name))
    passing = effects.temporary_on(rank.label)
    if not bonuses:
        return total(rank.label, *rank.rank.sources, *passing, is_modifier=True)
    room = max(0, HIGHEST_BOOSTED_RATING - rank.rank.value)
    excess = max(0, sum(bonus.amount for bonus in bonuses) - room)
    lost = Source(-excess, f"past the limit of {HIGHEST_BOOSTED_RATING}")
    return total(rank.label, *rank.rank.sources, *bonuses, lost, *passing, is_modifier=True)


def check_ranks(runner: Runner) -> Iterator[Problem]:
    for name in runner.ranks.unknown:
        yield unknown_name(runner.catalogue, name, (*PATH, "unknown", name), Skill)
    if not runner.concept.stages:
        for pool, budget in runner.ranks.pools.items():
            yield from _check_pool(runner.concept, pool, budget)
    for rank in runner.ranks.by_name.values():
        for fault in _rank_faults(runner, rank, rank.rank.whole):
            yield Rule(fault.code).broken(
                f"{rank.label} {signed(rank.rank.value)}", rank.path, fault
            )


def rank_options(runner: Runner, about: str) -> Iterator[Option]:
    """One option for each rank from the free ones up, with room to pass the usual cap."""
    rank = runner.ranks.by_name.get(about)
    if rank is None:
        return
    current, pool = rank.rank.whole, runner.ranks.pools[rank.skill.pool]
    stored = tuple(stored_under(rank.skill, runner.build.bought).items())
    for target in range(rank.free, max(HIGHEST_BOOSTED_RATING, rank.cap.whole, current) + 1):
        faults: list[Fault] = []
        if target > current:
            faults += _rank_faults(runner, rank, target)
            faults += _crowds_out_magic(runner, rank, target)
            faults += unaffordable(pool, target - current)
        lifestyle = _lifestyle_at(runner, rank, target)
        yield _pip(rank.skill, stored, rank.free, current, target, reasons(faults), lifestyle)


@lru_cache(maxsize=2048)
def _pip(
    skill: Skill,
    stored: tuple[tuple[str, int], ...],
    free: int,
    current: int,
    target: int,
    why_not: tuple[str, ...],
    lifestyle: tuple[Lifestyle, ...],
) -> Option:
    """A page has over a hundred, and an edit changes few of them."""
    return Option(
        key=str(target),
        label=signed(target),
        operations=set_rank(PATH, dict(stored), skill, target - free),
        reasons=why_not,
        selected=target == current,
        entry=skill if target > current else None,
        also_takes=lifestyle,
    )


def unknown_rank_options(runner: Runner, about: str) -> Iterator[Option]:
    return (remove_name_option(PATH, runner.build.bought, name) for name in runner.ranks.unknown)


def _lifestyle_at(runner: Runner, rank: Rank, target: int) -> tuple[Lifestyle, ...]:
    lifestyles = runner.catalogue.all(Lifestyle) if rank.skill.name == "Lifestyle" else []
    return tuple(lifestyle for lifestyle in lifestyles if lifestyle.rating == target)


def _free_ranks(concept: Concept, questions: list[Question]) -> dict[str, list[Source]]:
    free: dict[str, list[Source]] = defaultdict(list)
    for template in concept.templates:
        for grant in template.free_ranks:
            if grant.skill:
                free[grant.skill].append(Source(free_amount(concept, grant), template.name))
    for question in questions:
        for skill in question.skills:
            free[skill.name].append(Source(question.amount, question.source))
    return free


def _cap(concept: Concept, skill: Skill, label: str, augmentation: float) -> Number:
    title = f"{label} cap"
    if skill.name == "Special" and concept.special:
        highest = _special_cap(concept, concept.special.cap)
        lost = min(augmentation, highest.amount) if concept.has_special("Magic") else 0
        return total(title, highest, Source(-lost, "Augmentation"))

    usual = concept.rules.skill_cap
    if skill.fixed_cap is not None and skill.fixed_cap < usual:
        return total(title, Source(skill.fixed_cap, f"the highest {skill.name}"))
    is_higher = concept.metatype and skill.name in concept.metatype.higher_caps
    return _usual_cap(title, usual, concept.metatype.name if concept.metatype and is_higher else "")


@lru_cache(maxsize=512)
def _usual_cap(title: str, usual: int, raised_by: str) -> Number:
    return total(title, Source(usual, "skill cap"), *([Source(1, raised_by)] if raised_by else []))


def _with_caps_lifted(concept: Concept, ranks: dict[str, Rank]) -> dict[str, Rank]:
    """Each major milestone lifts one cap by 1. Until it is used, it could lift any."""
    liftable = [rank for rank in ranks.values() if rank.skill.fixed_cap is None]
    spare = earned(concept.stages, MAJOR)
    used = {}
    for rank in liftable:
        used[rank.skill.name] = min(spare, max(0, rank.rank.whole - rank.cap.whole))
        spare -= used[rank.skill.name]
    lifted = dict(ranks)
    for name, lifts in used.items():
        cap = ranks[name].cap
        source = Source(lifts + spare, "from major milestones")
        lifted[name] = replace(ranks[name], cap=total(cap.label, *cap.sources, source))
    return lifted


def _special_cap(concept: Concept, cap: int | dict[Letter, int]) -> Source:
    if isinstance(cap, int):
        return Source(cap, "for the archetype")
    letter = concept.letter("magic")
    if letter in cap:
        return Source(cap[letter], f"at priority {letter}")
    # The letter has a problem of its own, so the rank gets the benefit of the doubt.
    return Source(max(cap.values()), "at the best priority")


def _pool(concept: Concept, pool: Pool, ranks: list[Rank]) -> Budget:
    priority = concept.priority(pool)
    source = (
        Source(priority.points(pool), f"at priority {priority.name}")
        if priority
        else Source(0, "until it has a priority")
    )
    spent = sum(rank.bought for rank in ranks if rank.skill.pool == pool)
    sources = [source]
    if concept.stages:
        left = skill_points(concept, concept.stages).left
        sources = [Source(spent, "spent"), Source(left, "from milestones, for any pool")]
    return Budget(pool, total(f"{pool[:-1].title()} points", *sources), spent, (*PATH, pool))


def _check_pool(concept: Concept, pool: Pool, budget: Budget) -> Iterator[Problem]:
    if concept.priority(pool) is None:
        return
    unit = f"{pool[:-1]} point"
    if budget.over:
        message = (
            f"{count(budget.over, unit)} too many: {budget.spent} spent of {budget.total}. "
            f"Lower a rank, or raise the {pool.title()} priority."
        )
        yield POINTS.error("overspent", budget.path, message, budget.over)
    elif budget.left:
        yield POINTS.hint(
            UNSPENT, budget.path, f"{count(budget.left, unit)} to spend.", budget.left
        )


def _rank_faults(runner: Runner, rank: Rank, target: int) -> Iterator[Fault]:
    """Why a skill cannot stand at `target`. The code is the rule's id."""
    if target and not rank.unlocked:
        reason = f"it needs {_who_unlocks(runner, rank.skill)}"
        yield Fault("locked", reason, "Set it to 0, or change your archetype.", target)
    elif (excess := target - rank.cap.whole) > 0:
        working = f" ({rank.cap.arithmetic})" if len(rank.cap.sources) > 1 else ""
        advice = (
            f"Lower it by {excess}." if excess <= rank.bought else "Move its free ranks elsewhere."
        )
        if rank.label == "Magic" and runner.ranks.of("Augmentation"):
            advice = f"Lower Magic or Augmentation by {excess}."
        yield Fault(OVER_CAP, f"the cap is {rank.cap}{working}", advice, excess)


def _crowds_out_magic(runner: Runner, rank: Rank, target: int) -> Iterator[Fault]:
    """After creation it is allowed, and the Magic that it takes is then flagged."""
    concept = runner.concept
    if rank.skill.name != "Augmentation" or not concept.has_special("Magic") or concept.stages:
        return
    magic = runner.ranks.by_name["Special"]
    cap = max(0, magic.cap.whole - (target - rank.rank.whole))
    if magic.rank.value > cap:
        yield Fault(OVER_CAP, f"it lowers your Magic cap to {cap}, and you have {magic.rank}")


def _who_unlocks(runner: Runner, skill: Skill) -> str:
    if skill.name == "Special":
        return "an archetype with Magic, Resonance, a cyberdeck or a rig"
    archetypes = runner.catalogue.all(Archetype)
    names = [with_article(each.name) for each in archetypes if skill.name in each.unlocks]
    names += [
        f"{with_article(archetype.name)} who chose it"
        for archetype in archetypes
        for grant in archetype.free_ranks
        if grant.choice and grant.choice.unlocks and skill.name in grant.choice.among
    ]
    return join_or(names)
