"""Filling in what a player has left open."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.document import Document, KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Add, Operation, Set


class Role(CatalogueEntry):
    """A kind of character. Each game adds what such a one prefers."""

    kind = "role"
    plural = "Roles"
    can_be_banned = False
    in_reference = False


@dataclass(frozen=True)
class FinishRequest:
    seed: int = 0
    concept: str = ""
    """A role's name, or free words such as "troll decker"."""
    keys: frozenset[str] | None = None
    """The keys of the build to fill, and "name". None means all."""

    def covers(self, key: str) -> bool:
        return self.keys is None or key in self.keys


def additions(draft: Document, finished: Document) -> list[Operation]:
    """The edit that turns a draft into its finished form, which has kept every list item."""
    old, new = draft.as_it_stands(), finished.as_it_stands()
    del old["advances"], new["advances"]
    return list(_additions(old, new, ()))


def _additions(old: Any, new: Any, path: KeyPath) -> Iterator[Operation]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            yield from _additions(old.get(key), new[key], (*path, key))
    elif isinstance(new, list) and all(isinstance(item, dict) for item in new):
        kept = {item["id"]: item for item in old}
        for item in new:
            if item["id"] in kept:
                yield from _additions(kept[item["id"]], item, (*path, item["id"]))
            else:
                yield Add(path=path, item=item)
    else:
        yield Set(path=path, old=old, new=new)
