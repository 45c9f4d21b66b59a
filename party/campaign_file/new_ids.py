"""Giving a file's scene, states and moves the ids that its characters have in the new campaign."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from rules.engine.play.references import ANY, KEYS, KeyNames, by_name

_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_PLACES_IN_A_SCENE = (
    ("acting",),
    ("npcs", KEYS),
    ("attacks", ANY, "by"),
    ("attacks", ANY, "targets", KEYS),
)


def with_new_ids(data: Any, ids: Mapping[str, UUID]) -> Any:
    """Return data with each character's id replaced, also inside the name of a target or a turn."""
    if isinstance(data, dict):
        return {with_new_ids(key, ids): with_new_ids(item, ids) for key, item in data.items()}
    if isinstance(data, list):
        return [with_new_ids(member, ids) for member in data]
    if isinstance(data, str):
        return _ID.sub(lambda found: ids[found[0]].hex if found[0] in ids else found[0], data)
    return data


def scene_with_new_ids(scene: dict[str, Any], ids: Mapping[str, UUID]) -> dict[str, Any]:
    """Return a scene with new ids. A hand-written key, such as "1", counts only where keys go."""
    by_key = {key: new_id.hex for key, new_id in ids.items()}
    return by_name(with_new_ids(scene, ids), [KeyNames(by_key, _PLACES_IN_A_SCENE)])
