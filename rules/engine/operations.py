"""Edits to a document, made so that two tabs merge and a repeated request has one effect."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry, FrozenModel
from rules.engine.names import name_key


class Set(FrozenModel):
    """Lands if the stored value is `old`, and does nothing if it is `new`. None is absent."""

    op: Literal["set"] = "set"
    path: KeyPath = Field(min_length=1)
    old: Any = None
    new: Any = None


class Add(FrozenModel):
    """Puts `item` in the list at `path`, unless its id is there already."""

    op: Literal["add"] = "add"
    path: KeyPath = Field(min_length=1)
    item: dict[str, Any]
    position: int | None = Field(default=None, ge=0, le=1000)


class Remove(FrozenModel):
    """Takes out the item at `path`, which ends in its id."""

    op: Literal["remove"] = "remove"
    path: KeyPath = Field(min_length=2)


Operation = Annotated[Set | Add | Remove, Field(discriminator="op")]
read_operations = TypeAdapter(list[Operation]).validate_python


class Conflict(Exception):
    """The document has changed where an operation wanted to change it."""

    def __init__(self, stored: Any = None, *, removed: bool = False) -> None:
        super().__init__(stored)
        self.stored = stored
        self.removed = removed


@dataclass(frozen=True)
class Applied:
    data: dict[str, Any]
    inverse: list[Operation]
    """What undoes the edit. Empty when it changed nothing."""


def apply(data: dict[str, Any], operations: Iterable[Operation]) -> Applied:
    """Apply all of the operations to a copy of `data`, or none of them."""
    data = _copied(data)
    inverse: list[Operation] = []
    for operation in operations:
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
    """The ranks that are under any spelling of an entry's name."""
    spellings = {name_key(name) for name in (entry.name, entry.slug, *entry.aliases)}
    return {name: rank for name, rank in stored.items() if name_key(name) in spellings}


def set_rank(
    path: KeyPath, stored: Mapping[str, int], entry: CatalogueEntry, rank: int
) -> tuple[Operation, ...]:
    """Store a rank under the entry's own name, clearing any other spelling that a file used."""
    spelled = stored_under(entry, stored).items()
    cleared = [Set(path=(*path, name), old=old) for name, old in spelled if name != entry.name]
    return (*cleared, Set(path=(*path, entry.name), old=stored.get(entry.name), new=rank or None))


def _copied(value: Any) -> Any:
    """Several times faster than `deepcopy`, which JSON's few types do not need."""
    if isinstance(value, dict):
        return {key: _copied(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_copied(member) for member in value]
    return value


def _has_id(item: Any, item_id: object) -> bool:
    return isinstance(item, dict) and item.get("id") == item_id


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
    parent[key] = _copied(operation.new)
    return Set(path=operation.path, old=operation.new, new=stored)


def _add(data: dict[str, Any], operation: Add) -> Remove | None:
    items, item_id = value_at(data, operation.path), str(operation.item.get("id"))
    if not isinstance(items, list):
        raise Conflict(removed=True)
    if any(_has_id(item, item_id) for item in items):
        return None
    position = len(items) if operation.position is None else operation.position
    items.insert(position, _copied(operation.item))
    return Remove(path=(*operation.path, item_id))


def _remove(data: dict[str, Any], operation: Remove) -> Add | None:
    list_path, item_id = operation.path[:-1], operation.path[-1]
    items = value_at(data, list_path)
    if isinstance(items, list):
        for position, item in enumerate(items):
            if _has_id(item, item_id):
                return Add(path=list_path, item=items.pop(position), position=position)
    return None
