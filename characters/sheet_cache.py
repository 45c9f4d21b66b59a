"""The one cache of evaluated sheets. Its key is all of the input, so it can never be stale."""

import threading
from collections.abc import Mapping
from hashlib import blake2s
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic_core import to_json

from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.games import evaluate_under, load_document

# A few outsized characters would otherwise take the memory of many ordinary ones.
_LONGEST_KEPT = 30_000

_lock = threading.Lock()
_in_memory: WeakValueDictionary[tuple[bytes, str], Sheet[Any]] = WeakValueDictionary()
"""Every sheet that anything still holds. So a run of wizard edits pushes out no table's sheets."""
_latest: LRUCache[tuple[bytes, str], Sheet[Any]] = LRUCache(300)


def evaluate_stored(data: Mapping[str, Any], ruleset: RuleSet) -> Sheet[Any]:
    """Return the sheet of some stored choices, before any waiver."""
    text = to_json(data)
    key = blake2s(text).digest(), ruleset.digest
    with _lock:
        sheet = _in_memory.get(key)
    if sheet is None:
        sheet = evaluate_under(load_document(data), ruleset)
    with _lock:
        _in_memory[key] = sheet
        if len(text) <= _LONGEST_KEPT:
            _latest[key] = sheet
    return sheet
