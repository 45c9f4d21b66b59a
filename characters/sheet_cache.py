"""The one cache of evaluated sheets. Its key is all of the input, so it can never be stale."""

import threading
from collections.abc import Mapping
from typing import Any

from cachetools import LRUCache, cached
from pydantic_core import to_json

from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.games import evaluate_under, load_document

# A few outsized characters would otherwise take the memory of many ordinary ones.
_LONGEST_CACHED = 30_000


def evaluate_stored(data: Mapping[str, Any], ruleset: RuleSet) -> Sheet[Any]:
    """Return the sheet of some stored choices, before any waiver."""
    evaluate = _evaluate if len(to_json(data)) > _LONGEST_CACHED else _evaluate_cached
    return evaluate(data, ruleset)


def _evaluate(data: Mapping[str, Any], ruleset: RuleSet) -> Sheet[Any]:
    return evaluate_under(load_document(data), ruleset)


@cached(LRUCache(500), lambda data, ruleset: (to_json(data), ruleset.digest), threading.Lock())
def _evaluate_cached(data: Mapping[str, Any], ruleset: RuleSet) -> Sheet[Any]:
    return _evaluate(data, ruleset)
