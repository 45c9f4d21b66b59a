"""Attributes, skills and resources: three pools of points, free ranks, caps and locks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf
from typing import get_args

from rules.engine.advancement import Stage, rank_sources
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
from rules.shadowfate.document import Build
from rules.shadowfate.entries.people import Archetype, Letter, Lifestyle, Pool, Skill

POINTS = Rule("points")
PATH = ("build", "bought")
POOLS: tuple[Pool, ...] = get_args(Pool)
HIGHEST_BOOSTED_RATING = 5


def derive_ranks(concept: Concept) -> Ranks:
    bought = bought_in(concept, concept.build)
    unknown = [name for name in concept.build.bought if not concept.catalogue.find(Skill, name)]

    questions = list(derive_questions(concept))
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
    if concept.has_advances:
        by_name = _with_caps_lifted(concept, by_name)
    pools = {pool: _pool(concept, pool, list(by_name.values())) for pool in POOLS}
    return Ranks(by_name, pools, questions, unknown)


def derive_rating(rank: Rank, effects: Effects) -> Number:
    bonuses = list(effects.on_rating(rank.skill.name))
    room = max(0, HIGHEST_BOOSTED_RATING - rank.rank.value)
    excess = max(0, sum(bonus.amount for bonus in bonuses) - room)
    lost = Source(-excess, f"past the limit of {HIGHEST_BOOSTED_RATING}")
    temporary = effects.temporary_on(rank.label)
    return total(rank.label, *rank.rank.sources, *bonuses, lost, *temporary, is_modifier=True)


def check_ranks(runner: Runner) -> Iterator[Problem]:
    for name in runner.ranks.unknown:
        yield unknown_name(runner.catalogue, name, (*PATH, "unknown", name), Skill)
    if not runner.concept.has_advances:
        for pool, budget in runner.ranks.pools.items():
            yield from _check_pool(runner.concept, pool, budget)
    for rank in runner.ranks.by_name.values():
        for fault in _rank_faults(runner, rank, rank.rank.whole):
            name = f"{rank.label} {signed(rank.rank.value)}"
            yield Rule(fault.code).broken(name, rank.path, fault)


def rank_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield an option for each rank of a skill, from its free ranks to past the usual cap."""
    rank = runner.ranks.by_name.get(about)
    if rank is None:
        return
    current, pool = rank.rank.whole, runner.ranks.pools[rank.skill.pool]
    lifestyles = runner.catalogue.all(Lifestyle) if rank.skill.name == "Lifestyle" else []
    free, bought = rank.free, stored_under(rank.skill, runner.build.bought)
    for target in range(free, max(HIGHEST_BOOSTED_RATING, rank.cap.whole, current) + 1):
        faults: list[Fault] = []
        if target > current:
            faults += _rank_faults(runner, rank, target)
            faults += _magic_cap_faults(runner, rank, target)
            faults += unaffordable(pool, target - current)
        yield Option(
            key=str(target),
            label=signed(target),
            operations=set_rank(PATH, bought, rank.skill, target - free),
            reasons=reasons(faults),
            selected=target == current,
            entry=rank.skill if target > current else None,
            also_takes=tuple(lifestyle for lifestyle in lifestyles if lifestyle.rating == target),
        )


def unknown_rank_options(runner: Runner, about: str) -> Iterator[Option]:
    return (remove_name_option(PATH, runner.build.bought, name) for name in runner.ranks.unknown)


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
    if concept.metatype and skill.name in concept.metatype.higher_caps:
        return total(title, Source(usual, "skill cap"), Source(1, concept.metatype.name))
    return total(title, Source(usual, "skill cap"))


def _with_caps_lifted(concept: Concept, ranks: dict[str, Rank]) -> dict[str, Rank]:
    """Raise a cap by one for each major milestone at which a rank passed it.

    Special has a cap of its own, and the other skills share one. While the open advance has a
    major milestone that has lifted neither, both are 1 higher. None passes a skill's fixed cap.
    """
    liftable = [rank for rank in ranks.values() if _room_to_lift(rank) > 0]
    special = [rank for rank in liftable if rank.skill.name == "Special"]
    others = [rank for rank in liftable if rank.skill.name != "Special"]
    lifts, on_offer = [0, 0], 0
    for stage in concept.stages:
        if spare := stage.has(MAJOR):
            for place, group in enumerate((others, special)):
                used = min(spare, max(0, _passed_by(concept, stage, ranks, group) - lifts[place]))
                lifts[place] += used
                spare -= used
            on_offer = spare if stage.is_open else 0
    lifted = dict(ranks)
    for amount, group in zip(lifts, (others, special), strict=True):
        for rank in group if amount + on_offer else ():
            source = Source(min(amount + on_offer, _room_to_lift(rank)), "from major milestones")
            cap = total(rank.cap.label, *rank.cap.sources, source)
            lifted[rank.skill.name] = replace(rank, cap=cap)
    return lifted


def _room_to_lift(rank: Rank) -> float:
    highest = rank.skill.fixed_cap
    return inf if highest is None else highest - rank.cap.whole


def _passed_by(
    concept: Concept, stage: Stage[Build], ranks: dict[str, Rank], group: list[Rank]
) -> int:
    """Return the most by which an advance has taken one of these ranks past its first cap."""

    def excess(rank: Rank, bought: Counter[str]) -> int:
        augmentation = ranks["Augmentation"].free + bought["Augmentation"]
        cap = _cap(concept, rank.skill, rank.label, augmentation)
        return rank.free + bought[rank.skill.name] - cap.whole

    before, after = bought_in(concept, stage.before), bought_in(concept, stage.after)
    risen = (rank for rank in group if excess(rank, after) > excess(rank, before))
    return max((excess(rank, after) for rank in risen), default=0)


def _special_cap(concept: Concept, cap: int | dict[Letter, int]) -> Source:
    if isinstance(cap, int):
        return Source(cap, "for the archetype")
    letter = concept.letter("magic")
    if letter in cap:
        return Source(cap[letter], f"at priority {letter}")
    # The letter is flagged already, so do not flag the rank as well.
    return Source(max(cap.values()), "at the best priority")


def _pool(concept: Concept, pool: Pool, ranks: list[Rank]) -> Budget:
    spent = sum(rank.bought for rank in ranks if rank.skill.pool == pool)
    if concept.has_advances:
        left = skill_points(concept, concept.stages).left
        sources = [Source(spent, "spent"), Source(left, "from milestones, for any pool")]
    elif priority := concept.priority(pool):
        sources = [Source(priority.points(pool), f"at priority {priority.name}")]
    else:
        sources = [Source(0, "until it has a priority")]
    return Budget(pool, total(f"{pool[:-1].title()} points", *sources), spent, (*PATH, pool))


def _check_pool(concept: Concept, pool: Pool, budget: Budget) -> Iterator[Problem]:
    if concept.priority(pool) is None:
        return
    unit = f"{pool[:-1]} point"
    if budget.over:
        message = f"{count(budget.over, unit)} too many: {budget.spent} spent of {budget.total}."
        advice = f"Lower a rank, or raise the {pool.title()} priority."
        yield POINTS.error("overspent", budget.path, message, budget.over, advice=advice)
    elif budget.left:
        message = f"{count(budget.left, unit)} to spend."
        yield POINTS.hint(UNSPENT, budget.path, message, budget.left)


def _rank_faults(runner: Runner, rank: Rank, target: int) -> Iterator[Fault]:
    """Yield why a skill cannot have the rank `target`. Each code is a rule's id."""
    if target and not rank.unlocked:
        reason = f"it needs {_who_unlocks(runner, rank.skill)}"
        yield Fault("locked", reason, "Set it to 0, or change your archetype.", target)
    elif (excess := target - rank.cap.whole) > 0:
        arithmetic = f" ({rank.cap.arithmetic})" if len(rank.cap.sources) > 1 else ""
        advice = "Move its free ranks elsewhere."
        if rank.label == "Magic" and runner.ranks.of("Augmentation"):
            advice = f"Lower Magic or Augmentation by {excess}."
        elif excess <= rank.bought:
            advice = f"Lower it by {excess}."
        yield Fault(OVER_CAP, f"the cap is {rank.cap}{arithmetic}", advice, excess)


def _magic_cap_faults(runner: Runner, rank: Rank, target: int) -> Iterator[Fault]:
    """Yield a fault if more Augmentation would put Magic over its cap. Only at creation."""
    concept = runner.concept
    if (
        rank.skill.name != "Augmentation"
        or not concept.has_special("Magic")
        or concept.has_advances
    ):
        return
    magic = runner.ranks.by_name["Special"]
    cap = max(0, magic.cap.whole - (target - rank.rank.whole))
    if magic.rank.value > cap:
        yield Fault(OVER_CAP, f"it lowers your Magic cap to {cap}, and you have {magic.rank}")


def _who_unlocks(runner: Runner, skill: Skill) -> str:
    if skill.name == "Special":
        return "an archetype with Magic, Resonance, a cyberdeck or a rig"
    archetypes = runner.catalogue.all(Archetype)
    names = [with_article(entry.name) for entry in archetypes if skill.name in entry.unlocks]
    names += [
        f"{with_article(archetype.name)} who chose it"
        for archetype in archetypes
        for grant in archetype.free_ranks
        if grant.choice and grant.choice.unlocks and skill.name in grant.choice.among
    ]
    return join_or(names)
