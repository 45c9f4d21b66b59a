"""Edits to a document. Those from two tabs merge, and repeating one changes nothing more."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel
from rules.engine.names import name_key


class Set(FrozenModel):
    """An edit that replaces `old` with `new`, unless that is done already. None means absent."""

    op: Literal["set"] = "set"
    path: KeyPath = Field(min_length=1)
    old: Any = None
    new: Any = None


class Add(FrozenModel):
    """An edit that puts `item` in the list at `path`, unless its id is there already."""

    op: Literal["add"] = "add"
    path: KeyPath = Field(min_length=1)
    item: dict[str, Any]
    position: int | None = Field(default=None, ge=0, le=1000)


class Remove(FrozenModel):
    """An edit that removes the item at `path`, which ends in its id."""

    op: Literal["remove"] = "remove"
    path: KeyPath = Field(min_length=2)


Operation = Annotated[Set | Add | Remove, Field(discriminator="op")]
read_operations = TypeAdapter(list[Operation]).validate_python


class Conflict(Exception):
    """An operation's target has changed since the operation was made."""

    def __init__(self, stored: Any = None, *, removed: bool = False) -> None:
        super().__init__(stored)
        self.stored = stored
        self.removed = removed


@dataclass(frozen=True)
class Applied:
    data: dict[str, Any]
    inverse: list[Operation]
    """The operations that undo the edit. Empty when it changed nothing."""


def apply(data: dict[str, Any], operations: Iterable[Operation]) -> Applied:
    """Apply all of the operations or none of them, and leave `data` as it is.

    The result shares with `data` whatever no operation reaches.
    """
    inverse: list[Operation] = []
    for operation in operations:
        data = _copied_along(data, operation.path)
        if undo := _apply_one(data, operation):
            inverse.insert(0, undo)
    return Applied(data, inverse)


def value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(data, list):
            data = next((item for item in data if _has_id(item, step)), None)
        elif isinstance(data, dict):
            data = data.get(step)
        else:
            return None
    return data


def stored_under(entry: CatalogueEntry, stored: Mapping[str, int]) -> dict[str, int]:
    """Return the ranks that are stored under any spelling of an entry's name."""
    spellings = {name_key(name) for name in (entry.name, entry.slug, *entry.aliases)}
    return {name: rank for name, rank in stored.items() if name_key(name) in spellings}


def set_rank(
    path: KeyPath, stored: Mapping[str, int], entry: CatalogueEntry, rank: int
) -> tuple[Operation, ...]:
    """Return the edit that stores a rank under the entry's name, and clears other spellings."""
    change = Set(path=(*path, entry.name), old=stored.get(entry.name), new=rank or None)
    if stored.keys() <= {entry.name}:
        return (change,)
    spelled = stored_under(entry, stored).items()
    cleared = [Set(path=(*path, name), old=old) for name, old in spelled if name != entry.name]
    return (*cleared, change)


def _has_id(item: Any, item_id: object) -> bool:
    return isinstance(item, dict) and item.get("id") == item_id


def _copied_along(value: Any, path: KeyPath) -> Any:
    """Return a JSON value with a copy of each dict and list on a path."""
    step, rest = path[0] if path else None, path[1:]
    if isinstance(value, dict):
        return value | ({step: _copied_along(value[step], rest)} if step in value else {})
    if isinstance(value, list):
        return [_copied_along(item, rest) if _has_id(item, step) else item for item in value]
    return value


def _apply_one(data: dict[str, Any], operation: Operation) -> Operation | None:
    if isinstance(operation, Set):
        return _set(data, operation)
    if isinstance(operation, Add):
        return _add(data, operation)
    return _remove(data, operation)


def _set(data: dict[str, Any], operation: Set) -> Set | None:
    parent, key = value_at(data, operation.path[:-1]), operation.path[-1]
    if not isinstance(parent, dict):
        raise Conflict(removed=True)
    stored = parent.get(key)
    if stored == operation.new:
        return None
    if stored != operation.old:
        raise Conflict(stored)
    parent[key] = deepcopy(operation.new)
    return Set(path=operation.path, old=operation.new, new=stored)


def _add(data: dict[str, Any], operation: Add) -> Remove | None:
    items, item_id = value_at(data, operation.path), str(operation.item.get("id"))
    if not isinstance(items, list):
        raise Conflict(removed=True)
    if any(_has_id(item, item_id) for item in items):
        return None
    position = len(items) if operation.position is None else operation.position
    items.insert(position, deepcopy(operation.item))
    return Remove(path=(*operation.path, item_id))


def _remove(data: dict[str, Any], operation: Remove) -> Add | None:
    list_path, item_id = operation.path[:-1], operation.path[-1]
    items = value_at(data, list_path)
    if isinstance(items, list):
        for position, item in enumerate(items):
            if _has_id(item, item_id):
                return Add(path=list_path, item=items.pop(position), position=position)
    return None
