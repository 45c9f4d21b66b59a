"""Changing a stat block: scaling it, naming it apart from others, and joining two edits of it."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from rules.engine.document import MAX_LINE
from rules.engine.names import name_key
from rules.engine.play.foe_stats import MAX_STRESS, FoeStats

MAX_KEPT_FOES = 100
MAX_STEPS = 3
_MAX_RATING = 99


def scaled(stats: FoeStats, steps: int) -> FoeStats:
    """Return a foe that is tougher by some steps, or weaker if they are negative.

    A step is 1 on each listed skill, 1 stress box, and 1 on an initiative that is written down.
    """

    def stepped(value: int, limit: int = _MAX_RATING) -> int:
        floor = min(value, 0)
        return max(floor, min(value + steps, limit))

    changes = {
        "skills": {skill: stepped(rating) for skill, rating in stats.skills.items()},
        "stress": stepped(stats.stress, MAX_STRESS),
        "initiative": None if stats.initiative is None else stepped(stats.initiative),
    }
    return stats.model_copy(update=changes)


def named_apart(stats: FoeStats, names: Iterable[str]) -> FoeStats:
    """Return the stat block, with a number after its name if that is among these."""
    taken, name = {name_key(name) or name for name in names}, stats.name
    numbers = count(2)
    while (name_key(name) or name) in taken:
        suffix = f" {next(numbers)}"
        name = stats.name[: MAX_LINE - len(suffix)] + suffix
    return stats.model_copy(update={"name": name})


def merged(loaded: FoeStats, mine: FoeStats, theirs: FoeStats) -> tuple[FoeStats, list[str]]:
    """Join two edits of one stat block. Also returns the fields and skills that both changed.

    In those, the result has `mine`.
    """
    versions = loaded, mine, theirs
    fields, clashes = _merged(*(each.model_dump(exclude={"skills"}) for each in versions))
    skills, skill_clashes = _merged(*(each.skills for each in versions))
    return FoeStats.model_validate(fields | {"skills": skills}), [*clashes, *skill_clashes]


def _merged(
    loaded: Mapping[str, Any], mine: Mapping[str, Any], theirs: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    values, clashes = {}, []
    for key in {**mine, **theirs}:
        was, my_value, their_value = loaded.get(key), mine.get(key), theirs.get(key)
        value = their_value if my_value == was else my_value
        if value is not None:
            values[key] = value
        if my_value != was and their_value not in (was, my_value):
            clashes.append(key)
    return values, clashes
