"""Giving ids back to a file's list items. Each advance restates whole lists, so one thing may be in
several, and has to get the same id in each."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import Any

from rules.engine.document import Document
from rules.engine.patches import DocumentT, is_item_list


def with_matching_ids(document: DocumentT, like: Document | None = None) -> DocumentT:
    """Return the document with one id for each thing: the one that it has in `like`, if any."""
    if not (document.advances or like):
        return document
    fresh_ids = (f"{'p' if like else 'n'}{number}" for number in count())
    data = document.model_dump(mode="json")
    models = like.model_dump(mode="json") if like else {"advances": []}
    if like:
        data["build"] = _matched(data["build"], [models["build"]], fresh_ids)
    earlier = data["build"]
    for place, advance in enumerate(data["advances"]):
        model = models["advances"][place] if place < len(models["advances"]) else {}
        advance["build"] = _matched(advance["build"], [earlier, model.get("build")], fresh_ids)
        advance["milestones"] = _matched(
            advance["milestones"], [model.get("milestones")], fresh_ids
        )
        earlier = earlier | advance["build"]
    return document.model_validate(data)


def _matched(value: Any, models: list[Any], fresh_ids: Iterator[str]) -> Any:
    """Return a value whose items have the ids of their twins in the first model that has one."""
    if isinstance(value, dict):
        dicts = [model for model in models if isinstance(model, dict)]
        return {
            key: _matched(member, [model.get(key) for model in dicts], fresh_ids)
            for key, member in value.items()
        }
    if not is_item_list(value):
        return value
    lists = [model for model in models if model]
    ids = _twins_ids(value, lists)
    by_id = [{item["id"]: item for item in model} for model in lists]
    items = []
    for place, item in enumerate(value):
        item_id = ids.get(place) or next(fresh_ids)
        twins = [model.get(item_id) for model in by_id]
        items.append(_matched(item, twins, fresh_ids) | {"id": item_id})
    return items


def _twins_ids(items: list[Any], models: list[list[Any]]) -> dict[int, str]:
    """Return an id for each item that has a twin, by the item's place."""
    ids: dict[int, str] = {}
    for model in models:
        places = [place for place in range(len(items)) if place not in ids]
        free = [twin for twin in model if twin["id"] not in ids.values()]
        contents = [_content(items[place]) for place in places]
        matcher = SequenceMatcher(None, contents, [_content(twin) for twin in free], autojunk=False)
        for _, start, end, twins_start, twins_end in matcher.get_opcodes():
            for place, twin in zip(places[start:end], free[twins_start:twins_end], strict=False):
                if _is_akin(items[place], twin):
                    ids[place] = twin["id"]
    return ids


def _is_akin(item: dict[str, Any], twin: dict[str, Any]) -> bool:
    """Return whether two items in one place are one thing, rewritten or renamed."""
    if "text" in item and "name" not in item:
        return True
    shared = (key for key in item if key != "id" and item[key])
    return _content(item) == _content(twin) or any(
        _content(item[key]) == _content(twin[key]) for key in shared
    )


def _content(value: Any) -> str:
    return json.dumps(_without_ids(value), sort_keys=True)


def _without_ids(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_ids(member) for key, member in value.items() if key != "id"}
    return [_without_ids(member) for member in value] if isinstance(value, list) else value
