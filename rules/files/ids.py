"""Restoring the ids of a file's list items, so that an item has the same id in every advance."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import Any

from rules.engine.document import Document, DocumentT
from rules.engine.patches import is_item_list


def with_matching_ids(document: DocumentT, like: Document | None = None) -> DocumentT:
    """Return the document with one id for each thing: the one that it has in `like`, if any."""
    if not (document.advances or like):
        return document
    new_ids = (f"{'p' if like else 'n'}{number}" for number in count())
    data = document.model_dump(mode="json")
    originals = like.model_dump(mode="json") if like else {"advances": []}
    if like:
        data["build"] = _assign_ids(data["build"], [originals["build"]], new_ids)
    earlier = data["build"]
    for place, advance in enumerate(data["advances"]):
        original = originals["advances"][place] if place < len(originals["advances"]) else {}
        advance["build"] = _assign_ids(advance["build"], [earlier, original.get("build")], new_ids)
        milestones = original.get("milestones")
        advance["milestones"] = _assign_ids(advance["milestones"], [milestones], new_ids)
        earlier = earlier | advance["build"]
    return document.model_validate(data)


def _assign_ids(value: Any, originals: list[Any], new_ids: Iterator[str]) -> Any:
    """Return a value whose items take their ids from the first original that has a match."""
    if isinstance(value, dict):
        dicts = [original for original in originals if isinstance(original, dict)]
        return {
            key: _assign_ids(member, [original.get(key) for original in dicts], new_ids)
            for key, member in value.items()
        }
    if not is_item_list(value):
        return value
    lists = [original for original in originals if original]
    ids = _matching_ids(value, lists)
    by_id = [{item["id"]: item for item in original} for original in lists]
    items = []
    for place, item in enumerate(value):
        item_id = ids.get(place) or next(new_ids)
        matches = [original.get(item_id) for original in by_id]
        items.append(_assign_ids(item, matches, new_ids) | {"id": item_id})
    return items


def _matching_ids(items: list[Any], originals: list[list[Any]]) -> dict[int, str]:
    """Return an id for each item that has a match, by the item's place."""
    ids: dict[int, str] = {}
    for original in originals:
        places = [place for place in range(len(items)) if place not in ids]
        free = [match for match in original if match["id"] not in ids.values()]
        contents = [_content(items[place]) for place in places]
        matcher = SequenceMatcher(None, contents, list(map(_content, free)), autojunk=False)
        for _, start, end, free_start, free_end in matcher.get_opcodes():
            for place, match in zip(places[start:end], free[free_start:free_end], strict=False):
                if _is_same_item(items[place], match):
                    ids[place] = match["id"]
    return ids


def _is_same_item(item: dict[str, Any], match: dict[str, Any]) -> bool:
    """Return whether two items in one place are one thing, rewritten or renamed."""
    if "text" in item and "name" not in item:
        return True
    shared = (key for key in item if key != "id" and item[key])
    return _content(item) == _content(match) or any(
        _content(item[key]) == _content(match[key]) for key in shared
    )


def _content(value: Any) -> str:
    return json.dumps(_without_ids(value), sort_keys=True)


def _without_ids(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_ids(member) for key, member in value.items() if key != "id"}
    return [_without_ids(member) for member in value] if isinstance(value, list) else value
