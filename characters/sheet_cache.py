"""The one cache of evaluated characters. Each key is all of the input, so none can be stale."""

import threading
from collections.abc import Callable, Hashable, Mapping
from hashlib import blake2s
from typing import Any, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic_core import to_json

from rules.engine.document import Document
from rules.engine.play.actor import AnyActor
from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.games import evaluate_under, load_document
from rules.playing import actor_of

ResultT = TypeVar("ResultT")

# A few outsized characters would otherwise take the memory of many ordinary ones.
_LONGEST_KEPT = 30_000

_lock = threading.Lock()
_in_memory: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
"""Every result that anything still holds, such as an open page."""
_latest: LRUCache[Hashable, Sheet[Any]] = LRUCache(300)
"""Keeps the latest sheets alive, so that `_in_memory` still has them."""


def load_stored(data: Mapping[str, Any]) -> Document:
    """Return the document of some stored choices."""
    return _find_or_make(("document", blake2s(to_json(data)).digest()), lambda: load_document(data))


def evaluate_stored(
    data: Mapping[str, Any], ruleset: RuleSet, *, draft_of: UUID | None = None
) -> Sheet[Any]:
    """Return the sheet of some stored choices, before any waiver.

    A character's draft takes the place of its last one, so a run of edits pushes out no other.
    """
    text = to_json(data)
    key = "sheet", blake2s(text).digest(), ruleset.digest
    sheet = _find_or_make(key, lambda: evaluate_under(load_stored(data), ruleset))
    if len(text) <= _LONGEST_KEPT:
        with _lock:
            _latest[draft_of or key] = sheet
    return sheet


def stored_actor(base: Sheet[Any], play_state: Mapping[str, Any] | None) -> AnyActor:
    """Return a character in its stored state of play."""
    # An actor holds its sheet, so no other sheet has that id while the actor is in memory.
    key = "actor", id(base), blake2s(to_json(play_state)).digest()
    return _find_or_make(key, lambda: actor_of(base, play_state))


def _find_or_make(key: Hashable, make: Callable[[], ResultT]) -> ResultT:
    with _lock:
        result: ResultT | None = _in_memory.get(key)
    if result is None:
        result = make()
        with _lock:
            _in_memory[key] = result
    return result
