"""The base game's advancement: aspect, aspect, stunt, and its swaps after a session."""

import math
from collections.abc import Iterator, Sequence

from rules.engine import advancement
from rules.engine.advancement import MilestoneKind, Stage, allowance, check_allowance, earned
from rules.engine.catalogue import Catalogue
from rules.engine.document import TextItem
from rules.engine.numbers import Budget
from rules.engine.options import Option, add_blank_option, unaffordable
from rules.engine.problems import Fault, Problem
from rules.socc.derived import Hero
from rules.socc.document import AspectItem, Build
from rules.socc.entries.people import Skill

SESSION, ADVANCEMENT = "session", "advancement"
MILESTONES = (
    MilestoneKind(
        SESSION,
        "Swaps after a session",
        "After any session.",
        "Once each: swap an aspect, swap two skills one rung apart (or replace an Average one), "
        "and replace a stunt.",
    ),
    MilestoneKind(
        ADVANCEMENT,
        "Advancement",
        "When the GM says that the group has grown.",
        "In turn a new aspect, a new aspect, then a new stunt. Each aspect adds 1 refresh.",
    ),
)
LATER_ASPECTS = ("build", "later_aspects")
_ADVANCEMENTS_PER_STUNT = 3


def stunts_earned(stages: Sequence[Stage[Build]]) -> int:
    return earned(stages, ADVANCEMENT) // _ADVANCEMENTS_PER_STUNT


def unearned_stunt_faults(hero: Hero, more: int) -> Iterator[Fault]:
    """Yield a fault if advancement has not earned this many more stunts."""
    if hero.stages:
        allowed = len(hero.stages[0].before.stunts) + stunts_earned(hero.stages)
        if len(hero.build.stunts) + more > allowed:
            yield Fault("new-stunts", "a new stunt comes only with every third advancement")


def aspects_in(build: Build) -> list[TextItem]:
    in_phases = [aspect for phase in build.phases for aspect in phase.aspects]
    return [*in_phases, *build.later_aspects]


def ranks_in(catalogue: Catalogue, build: Build) -> dict[str, int]:
    skills = ((catalogue.find(Skill, name), rank) for name, rank in build.skills.items())
    return {skill.name: rank for skill, rank in skills if skill}


def advancement_budgets(hero: Hero) -> tuple[Budget, ...]:
    stage = advancement.open_stage(hero.stages)
    budgets = [*_gain_budgets(hero.stages), *_swap_budgets(hero, stage)]
    return tuple(budget for budget, _ in budgets if budget.total.value or budget.spent)


def check_advances(hero: Hero) -> Iterator[Problem]:
    if not hero.stages and hero.build.later_aspects:
        message = "Aspects beyond the ten come from advancement."
        advice = "Remove them."
        yield advancement.ADVANCEMENT.error("later-aspects", LATER_ASPECTS, message, advice=advice)
    for stage in hero.stages:
        yield from advancement.check_kinds(stage, MILESTONES)
        for budget, noun in _swap_budgets(hero, stage):
            yield from check_allowance(stage, budget, noun)
        if stage.is_open:
            for budget, noun in _gain_budgets(hero.stages):
                yield from check_allowance(stage, budget, noun)


def later_aspect_options(hero: Hero, about: str) -> Iterator[Option]:
    if hero.stages:
        (aspects, _), _ = _gain_budgets(hero.stages)
        unwritten = sum(not aspect.text.strip() for aspect in hero.build.later_aspects)
        if aspects.total.value:
            faults = unaffordable(aspects, 1 + unwritten)
            yield add_blank_option("Add a new aspect", LATER_ASPECTS, {}, faults)


def _gain_budgets(stages: Sequence[Stage[Build]]) -> list[tuple[Budget, str]]:
    """Return the budgets of new aspects and stunts, over all stages: they can be saved up."""
    first, last = stages[0].before, stages[-1].after
    stunts = stunts_earned(stages)
    aspects = earned(stages, ADVANCEMENT) - stunts
    written = sum(bool(aspect.text.strip()) for aspect in last.later_aspects)
    added = max(0, len(last.stunts) - len(first.stunts))
    new_aspects = allowance("new-aspects", "New aspects", aspects, written, "from advancement")
    new_stunts = allowance("new-stunts", "New stunts", stunts, added, "from advancement")
    return [(new_aspects, "new aspect"), (new_stunts, "new stunt")]


def _swap_budgets(hero: Hero, stage: Stage[Build]) -> Iterator[tuple[Budget, str]]:
    before, after = (ranks_in(hero.catalogue, build) for build in (stage.before, stage.after))
    rungs = sum(abs(after.get(name, 0) - before.get(name, 0)) for name in {**before, **after})
    spent = {
        "aspect": advancement.count_rewritten(_aspects(stage.before), _aspects(stage.after)),
        # One swap moves two skills by a rung each.
        "skill": math.ceil(rungs / 2),
        "stunt": advancement.count_exchanged(stage.before.stunts, stage.after.stunts)[0],
    }
    sessions = stage.has(SESSION)
    for what, n in spent.items():
        budget = allowance(f"{what}-swaps", f"{what.title()} swaps", sessions, n, "from sessions")
        yield budget, f"{what} swap"


def _aspects(build: Build) -> Iterator[str]:
    """Yield each aspect's text. Making it a magical tradition changes it, as rewriting does."""
    for aspect in aspects_in(build):
        is_tradition = isinstance(aspect, AspectItem) and aspect.tradition
        yield f"{aspect.text.strip()}\n{is_tradition}" if aspect.text.strip() else ""
