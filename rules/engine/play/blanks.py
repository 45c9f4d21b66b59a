"""Texts that were left for play, and the edits that fill them in."""

from collections.abc import Iterator

from rules.engine.document import KeyPath
from rules.engine.operations import Add, Set
from rules.engine.play.playbook import UnwrittenText


def unwritten(label: str, holder: KeyPath, key: str, stored: str) -> Iterator[UnwrittenText]:
    if not stored.strip():
        yield UnwrittenText(
            label, lambda text, new_id: Set(path=(*holder, key), old=stored, new=text)
        )


def new_item(label: str, path: KeyPath, key: str) -> UnwrittenText:
    return UnwrittenText(label, lambda text, new_id: Add(path=path, item={"id": new_id, key: text}))
