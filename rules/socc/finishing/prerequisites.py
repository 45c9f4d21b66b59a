"""The fewest stunts that must come before some others, under a ruleset that may bar a few."""

from collections.abc import Sequence

from rules.engine.ruleset import is_forbidden
from rules.socc.entries.abilities import NeedsOthers, NeedsStunt, Stunt
from rules.socc.entries.people import Advance, Size
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.stunts import repeat_faults


def can_take(auto: HeroAutofill, stunt: Stunt, taken: Sequence[Stunt]) -> bool:
    """Return whether nothing but its prerequisites could bar another take of the stunt."""
    free = stunt.companions.free if stunt.companions else ()
    return (
        not is_forbidden(auto.catalogue, stunt)
        and not any(repeat_faults(stunt, taken))
        and not any(stunt.name in other.excludes or other.name in stunt.excludes for other in taken)
        and all(auto.allowed(Advance, [name]) for name in free)
        and (stunt.size is None or bool(auto.allowed(Size, [stunt.size])))
    )


def route_to(
    auto: HeroAutofill, goals: Sequence[Stunt], settled: Sequence[Stunt], liked: Sequence[str]
) -> list[Stunt]:
    """Return what to add so that the goals can be taken in some order, as far as possible."""
    added: list[Stunt] = []
    for goal in goals:
        added += _chain_to(auto, goal, [*settled, *goals, *added]) or []

    reached, waiting = list(settled), [*added, *goals]
    while open_now := [stunt for stunt in waiting if _has_named(auto, stunt, reached)]:
        # The nearest goes first, since it then counts toward the others.
        nearest = min(open_now, key=lambda stunt: len(_skills_short(auto, stunt, reached)))
        for skill in _skills_short(auto, nearest, reached):
            if filler := _any_of_skill(auto, skill, reached, waiting, liked):
                added.append(filler)
                reached.append(filler)
        waiting.remove(nearest)
        reached.append(nearest)
    return added


def _named_needs(auto: HeroAutofill, stunt: Stunt) -> list[list[Stunt]]:
    needs = (need for need in stunt.requires if isinstance(need, NeedsStunt))
    return [[auto.catalogue.get(Stunt, name) for name in need.names] for need in needs]


def _has_named(auto: HeroAutofill, stunt: Stunt, taken: Sequence[Stunt]) -> bool:
    return all(any(option in taken for option in options) for options in _named_needs(auto, stunt))


def _chain_to(auto: HeroAutofill, stunt: Stunt, taken: Sequence[Stunt]) -> list[Stunt] | None:
    """Return the shortest chain of the stunts that it names, or None if every way is forbidden."""
    chain: list[Stunt] = []
    for options in _named_needs(auto, stunt):
        had = [*taken, *chain]
        if any(option in had for option in options):
            continue
        ways = [
            [*before, option]
            for option in options
            if can_take(auto, option, had)
            and (before := _chain_to(auto, option, [*had, option])) is not None
        ]
        if not ways:
            return None
        shortest = min(ways, key=lambda way: (len(way), sum(link.narrative for link in way)))
        chain += shortest
    return chain


def _skills_short(auto: HeroAutofill, stunt: Stunt, taken: Sequence[Stunt]) -> list[str]:
    """Return a skill for each further stunt of that skill that it needs."""
    excluded = [stunt, *(option for options in _named_needs(auto, stunt) for option in options)]
    others = [other for other in taken if other not in excluded]
    short = []
    for need in stunt.requires:
        if isinstance(need, NeedsOthers):
            had = sum(need.skill in (other.skill, other.also_skill) for other in others)
            short += [need.skill] * (need.count - had)
    return short


def _any_of_skill(
    auto: HeroAutofill,
    skill: str,
    reached: Sequence[Stunt],
    waiting: Sequence[Stunt],
    liked: Sequence[str],
) -> Stunt | None:
    ready = [
        stunt
        for stunt in auto.catalogue.all(Stunt)
        if stunt.skill == skill
        and not stunt.races
        and all(isinstance(need, NeedsStunt) for need in stunt.requires)
        and _has_named(auto, stunt, reached)
        and can_take(auto, stunt, [*reached, *waiting])
    ]
    return max(
        auto.shuffled(ready, skill),
        key=lambda stunt: (stunt not in reached, auto.is_worth_a_stunt(stunt), stunt.name in liked),
        default=None,
    )
