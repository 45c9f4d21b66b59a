"""Translating a state's references to the sheet: a stored state uses ids, and a file names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.engine.document import KeyPath

ANY = "*"
"""In a path: each member of a collection."""
KEYS = "#"
"""At the end of a path: the keys of a collection, and not a value."""

_ID = "build/"


@dataclass(frozen=True)
class KeyNames:
    """Some things' names by their keys, and the places in a state that hold those keys."""

    names: Mapping[str, str]
    places: tuple[KeyPath, ...]

    def prefixed(self, prefix: str, *places: KeyPath) -> "KeyNames":
        """Return the same things, in places that put a prefix before their keys."""
        return KeyNames({prefix + key: prefix + name for key, name in self.names.items()}, places)


GAUGES: tuple[KeyPath, ...] = (("marks", KEYS), ("out", KEYS), ("hits", ANY, "gauge"))
USED: KeyPath = ("used", KEYS)
OWNERS: KeyPath = ("modifiers", ANY, "owner")


def by_name(state: dict[str, Any], references: Iterable[KeyNames]) -> dict[str, Any]:
    """Return a dumped state with names for ids, without entries for things that have gone."""
    for place, names in _names_by_place(references).items():
        state = _rename(state, place, names, drop_ids=True)
    return state


def by_id(state: dict[str, Any], references: Iterable[KeyNames]) -> dict[str, Any]:
    """Return a dumped state with ids for names."""
    for place, names in _names_by_place(references).items():
        keys = {name: key for key, name in names.items()}
        state = _rename(state, place, keys, drop_ids=False)
    return state


def _names_by_place(references: Iterable[KeyNames]) -> dict[KeyPath, dict[str, str]]:
    names: dict[KeyPath, dict[str, str]] = defaultdict(dict)
    for reference in references:
        for place in reference.places:
            names[place] |= reference.names
    return names


def _rename(value: Any, place: KeyPath, names: Mapping[str, str], *, drop_ids: bool) -> Any:
    if not place:
        return names.get(value, value) if isinstance(value, str) else value
    if not isinstance(value, dict):
        return value
    step, rest = place[0], place[1:]
    if step == KEYS:
        kept = (key for key in value if key in names or not (drop_ids and _ID in key))
        return {names.get(key, key): value[key] for key in kept}
    reached = (key for key in value if step in (ANY, key))
    return value | {key: _rename(value[key], rest, names, drop_ids=drop_ids) for key in reached}
