"""The differences that a move made to a state, and taking them back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from rules.engine.document import KeyPath
from rules.engine.frozen import FrozenModel
from rules.engine.play.state import BaseState
from rules.engine.refused import Refused
from rules.engine.validation import describe_first_error

UndoableT = TypeVar("UndoableT", bound=BaseState)

OVERTAKEN = "Something later has changed the same thing. Undo that first, or set it by hand."


class Difference(FrozenModel):
    """One value of a state that a move changed. None means absent."""

    path: KeyPath = Field(min_length=1)
    old: Any = None
    new: Any = None


def revalidate(state: UndoableT) -> UndoableT:
    """Return the state validated again. Raises `Refused`."""
    return _validate(type(state), state.model_dump(mode="json", warnings=False))


def differences(before: BaseState, after: BaseState) -> list[Difference]:
    return list(_differences(_dump(before), _dump(after), ()))


def apply(state: UndoableT, changes: Iterable[Difference]) -> UndoableT:
    """Return the state with the differences made. Raises `Refused` if it has other values."""
    return revert(state, (Difference(path=c.path, old=c.new, new=c.old) for c in changes))


def revert(state: UndoableT, changes: Iterable[Difference]) -> UndoableT:
    """Return the state with the differences undone. Raises `Refused` if a later move conflicts."""
    data = _dump(state)
    for difference in changes:
        *parents, key = difference.path
        parent: Any = data
        for depth, step in enumerate(parents, start=1):
            is_a_gauge = _is_a_gauge(difference.path[:depth])
            parent = parent.setdefault(step, {}) if is_a_gauge else parent.get(step)
            if not isinstance(parent, dict):
                raise Refused(OVERTAKEN)
        is_a_number = isinstance(difference.old, int) and isinstance(difference.new, int)
        if is_a_number and difference.path in state.counters():
            parent[key] -= difference.new - difference.old
        elif parent.get(key) != difference.new and not _lacks_only_defaults(state, difference):
            raise Refused(OVERTAKEN)
        elif difference.old is None:
            parent.pop(key, None)
        else:
            parent[key] = difference.old
    try:
        return _validate(type(state), data)
    except Refused as error:
        raise Refused(OVERTAKEN) from error


def revert_where_possible(state: UndoableT, changes: Iterable[Difference]) -> UndoableT:
    """Take back each difference that nothing later has overwritten."""
    for difference in changes:
        with suppress(Refused):
            state = revert(state, [difference])
    return state


def _lacks_only_defaults(state: BaseState, difference: Difference) -> bool:
    """Return whether the state has the new value, which was logged before it had all its fields."""
    if not isinstance(difference.new, dict):
        return False
    data = _dump(state)
    *parents, key = difference.path
    parent = data
    for step in parents:
        parent = parent.get(step, {})
    if key not in parent:
        return False
    parent[key] = difference.new
    try:
        return type(state).model_validate(data) == state
    except ValidationError:
        return False


def _dump(state: BaseState) -> dict[str, Any]:
    return state.model_dump(mode="json", exclude_none=True)


def _validate(model: type[UndoableT], data: dict[str, Any]) -> UndoableT:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refused(describe_first_error(error)) from error


def _is_a_gauge(path: KeyPath) -> bool:
    """Return whether a path leads to one gauge's marks, in a character's state or a foe's."""
    match path:
        case ("marks", _) | ("foes", _, "state", "marks", _):
            return True
    return False


def _differences(old: Any, new: Any, path: KeyPath) -> Iterator[Difference]:
    if old == new:
        return
    if _is_a_gauge(path):
        # Box by box, so that a track's first mark can be undone after its second.
        old, new = old or {}, new or {}
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    else:
        yield Difference(path=path, old=old, new=new)
