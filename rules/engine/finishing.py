"""What a request to finish a draft is, and the fixture entries that guide a finisher."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.document import Document, KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Add, Operation, Set

Names = tuple[str, ...]


@dataclass(frozen=True)
class RefersTo:
    """Marks a field, inside `Annotated`, whose name or names must be entries of this kind."""

    kind: str


class FinisherEntry(CatalogueEntry):
    """An entry that only a finisher reads."""

    can_be_banned = False
    in_reference = False

    def references(self) -> Iterator[tuple[str, str]]:
        for field, info in type(self).model_fields.items():
            for mark in info.metadata:
                if isinstance(mark, RefersTo) and (value := getattr(self, field)):
                    names = [value] if isinstance(value, str) else value
                    yield from ((mark.kind, name) for name in names)


class Role(FinisherEntry):
    """A kind of character, such as a sniper. Each game's subclass adds what it prefers."""

    kind = "role"
    plural = "Roles"


@dataclass(frozen=True)
class FinishRequest:
    seed: int = 0
    concept: str = ""
    """A role's name, or free words such as "troll decker"."""
    keys: frozenset[str] | None = None
    """The keys of the build to fill, and "name". None means all."""

    def covers(self, key: str) -> bool:
        return self.keys is None or key in self.keys


def edit_between(draft: Document, finished: Document) -> list[Operation]:
    """Return the edit that turns a draft into its finished form, which keeps every list item."""
    old, new = draft.as_it_stands(), finished.as_it_stands()
    del old["advances"], new["advances"]
    return list(_differences(old, new, ()))


def _differences(old: Any, new: Any, path: KeyPath) -> Iterator[Operation]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            yield from _differences(old.get(key), new[key], (*path, key))
    elif isinstance(new, list) and all(isinstance(item, dict) for item in new):
        kept = {item["id"]: item for item in old}
        for item in new:
            if item["id"] in kept:
                yield from _differences(kept[item["id"]], item, (*path, item["id"]))
            else:
                yield Add(path=path, item=item)
    else:
        yield Set(path=path, old=old, new=new)
