"""What a stunt needs: other stunts, a skill, a race, and an order in which to take them all."""

from collections.abc import Iterator, Sequence

from rules.engine.names import same_name
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.wording import join_and, join_or, with_article
from rules.socc.derived import Hero
from rules.socc.entries.abilities import (
    NeedsAspect,
    NeedsElement,
    NeedsOthers,
    NeedsSkill,
    NeedsStunt,
    Requirement,
    Stunt,
)
from rules.socc.entries.people import Race

PREREQUISITE = Rule("prerequisite")


def prerequisite_faults(hero: Hero, stunt: Stunt, others: Sequence[Stunt]) -> Iterator[Fault]:
    if stunt.races and ((race := hero.story.race) is None or not race.is_among(stunt.races)):
        races = (hero.catalogue.get(Race, name).name for name in stunt.races)
        reason = f"it is for {with_article(join_or(races))}"
        yield Fault("race", reason, "Tag that race on an aspect, or remove the stunt.")
    for other in others:
        if _excludes(hero, stunt, other) or _excludes(hero, other, stunt):
            yield Fault("excluded", f"it cannot be taken with {other.name}", "Keep one.")
            break
    if unmet := _unmet(hero, stunt, others):
        reason = f"it needs {join_and(map(str, unmet))}"
        yield Fault("unmet", reason, "Add what it needs, or remove it.", len(unmet))


def check_prerequisites(hero: Hero) -> Iterator[Problem]:
    taken = hero.stunts.entries
    out_of_order = _circular_stunts(hero)
    for picked in hero.stunts.chosen:
        stunt = picked.entry
        if stunt is None:
            continue
        for fault in prerequisite_faults(hero, stunt, taken):
            yield PREREQUISITE.broken(picked.name, picked.path, fault)
        if stunt in out_of_order:
            message = (
                f"{picked.name}: it needs {join_and(map(str, stunt.requires))} taken before it, "
                "and yours each wait on another."
            )
            advice = "Add one that needs nothing."
            yield PREREQUISITE.error("order", picked.path, message, advice=advice)
        for requirement in stunt.requires:
            if isinstance(requirement, NeedsAspect):
                message = f"{picked.name} needs {requirement}. Your GM judges whether you have one."
                yield PREREQUISITE.hint("aspect", picked.path, message)


def missing_chain(hero: Hero, stunt: Stunt, taken: Sequence[Stunt]) -> list[Stunt]:
    """Return the fewest stunts to add before `stunt`, in order. Only named needs count."""
    chain: list[Stunt] = []
    for requirement in stunt.requires:
        # Counting the stunt itself as had ends the search if homebrew stunts need each other.
        have = [*taken, *chain, stunt]
        if isinstance(requirement, NeedsStunt) and not _is_met(hero, stunt, requirement, have):
            candidates = (hero.catalogue.get(Stunt, name) for name in requirement.names)
            routes = ([*missing_chain(hero, option, have), option] for option in candidates)
            shortest = min(routes, key=len)
            chain += shortest
    return chain


def chosen_elements(hero: Hero, stunt: Stunt) -> list[str]:
    """Return a stunt's elements: those picked or named as its subject, or all if all fit."""
    if element_limit(hero, stunt) >= len(stunt.elements) and hero.stunts.takes(stunt.name):
        return [element.name for element in stunt.elements]
    names = [
        name
        for picked in hero.stunts.chosen
        if picked.entry is stunt
        for name in (picked.subject, *(element.name for element in picked.pick.elements))
    ]
    return [e.name for e in stunt.elements if any(same_name(e.name, name) for name in names)]


def element_limit(hero: Hero, stunt: Stunt) -> int:
    return 1 + hero.stunts.boost(stunt.name, "elements")


def _excludes(hero: Hero, stunt: Stunt, other: Stunt) -> bool:
    return any(hero.catalogue.find(Stunt, name) is other for name in stunt.excludes)


def _unmet(hero: Hero, stunt: Stunt, others: Sequence[Stunt]) -> list[Requirement]:
    return [need for need in stunt.requires if not _is_met(hero, stunt, need, others)]


def _is_met(hero: Hero, stunt: Stunt, need: Requirement, others: Sequence[Stunt]) -> bool:
    match need:
        case NeedsStunt():
            wanted = [hero.catalogue.get(Stunt, name) for name in need.names]
            return any(other is one for other in others for one in wanted)
        case NeedsOthers():
            named = [
                hero.catalogue.get(Stunt, name).name
                for requirement in stunt.requires
                if isinstance(requirement, NeedsStunt)
                for name in requirement.names
            ]
            of_skill = [other for other in others if need.skill in (other.skill, other.also_skill)]
            return sum(other.name not in (stunt.name, *named) for other in of_skill) >= need.count
        case NeedsSkill():
            return hero.pyramid.rank(need.skill) >= need.rank
        case NeedsElement():
            return need.element in chosen_elements(hero, hero.catalogue.get(Stunt, need.stunt))
        case NeedsAspect():
            return True


def _circular_stunts(hero: Hero) -> list[Stunt]:
    """Return the stunts that wait on each other. Those with an unmet need count as taken."""
    taken = hero.stunts.entries
    reached = [stunt for stunt in taken if _unmet(hero, stunt, taken)]
    waiting = [stunt for stunt in taken if stunt not in reached]
    while ready := [stunt for stunt in waiting if not _unmet(hero, stunt, reached)]:
        reached += ready
        waiting = [stunt for stunt in waiting if stunt not in ready]
    return waiting
