"""The fewest stunts that must come before some others, at a table that may bar a few."""

from collections.abc import Sequence

from rules.socc.entries.abilities import NeedsOthers, NeedsStunt, Stunt
from rules.socc.entries.people import Advance, Size
from rules.socc.finishing.autofill import Work
from rules.socc.stunts import repeat_faults


def can_take(work: Work, stunt: Stunt, taken: Sequence[Stunt]) -> bool:
    """Prerequisites aside, whether nothing bars another take of it."""
    free = stunt.companions.free if stunt.companions else ()
    return (
        work.allows(stunt)
        and not any(repeat_faults(stunt, taken))
        and not any(stunt.name in other.excludes or other.name in stunt.excludes for other in taken)
        and len(work.allowed(Advance, free)) == len(free)
        and (stunt.size is None or bool(work.allowed(Size, [stunt.size])))
    )


def route_to(
    work: Work, goals: Sequence[Stunt], settled: Sequence[Stunt], liked: Sequence[str]
) -> list[Stunt]:
    """What to add so that the goals can be taken in some order, as far as that can be done."""
    added: list[Stunt] = []
    for goal in goals:
        added += _by_name(work, goal, [*settled, *goals, *added]) or []

    reached, waiting = list(settled), [*added, *goals]
    while open_now := [stunt for stunt in waiting if _has_named(work, stunt, reached)]:
        # The nearest goes first, since it then counts toward the others.
        nearest = min(open_now, key=lambda stunt: len(_skills_short(work, stunt, reached)))
        for skill in _skills_short(work, nearest, reached):
            if filler := _any_of_skill(work, skill, reached, waiting, liked):
                added.append(filler)
                reached.append(filler)
        waiting.remove(nearest)
        reached.append(nearest)
    return added


def _named_needs(work: Work, stunt: Stunt) -> list[list[Stunt]]:
    needs = (need for need in stunt.requires if isinstance(need, NeedsStunt))
    return [[work.catalogue.get(Stunt, name) for name in need.names] for need in needs]


def _has_any(options: Sequence[Stunt], taken: Sequence[Stunt]) -> bool:
    return any(option is stunt for option in options for stunt in taken)


def _has_named(work: Work, stunt: Stunt, taken: Sequence[Stunt]) -> bool:
    return all(_has_any(options, taken) for options in _named_needs(work, stunt))


def _by_name(work: Work, stunt: Stunt, taken: Sequence[Stunt]) -> list[Stunt] | None:
    """The shortest chain of the stunts that it names, or None if every way is barred."""
    chain: list[Stunt] = []
    for options in _named_needs(work, stunt):
        had = [*taken, *chain]
        if _has_any(options, had):
            continue
        ways = [
            [*before, option]
            for option in options
            if can_take(work, option, had)
            and (before := _by_name(work, option, [*had, option])) is not None
        ]
        if not ways:
            return None
        shortest = min(ways, key=len)
        chain += shortest
    return chain


def _skills_short(work: Work, stunt: Stunt, taken: Sequence[Stunt]) -> list[str]:
    """A skill for each further stunt of that skill that it needs."""
    excluded = [stunt, *(option for options in _named_needs(work, stunt) for option in options)]
    others = [other for other in taken if not _has_any([other], excluded)]
    short = []
    for need in stunt.requires:
        if isinstance(need, NeedsOthers):
            had = sum(need.skill in (other.skill, other.also_skill) for other in others)
            short += [need.skill] * (need.count - had)
    return short


def _any_of_skill(
    work: Work, skill: str, reached: Sequence[Stunt], waiting: Sequence[Stunt], liked: Sequence[str]
) -> Stunt | None:
    ready = [
        stunt
        for stunt in work.catalogue.all(Stunt)
        if stunt.skill == skill
        and not stunt.races
        and all(isinstance(need, NeedsStunt) for need in stunt.requires)
        and _has_named(work, stunt, reached)
        and can_take(work, stunt, [*reached, *waiting])
    ]
    return max(
        work.shuffled(ready, skill),
        key=lambda stunt: (not _has_any([stunt], reached), stunt.name in liked),
        default=None,
    )
