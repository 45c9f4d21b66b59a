"""An edit in a few words, for the button that undoes it."""

from collections.abc import Sequence
from typing import Any

from rules.engine.document import Document, KeyPath
from rules.engine.operations import Add, Operation, Remove, Set, value_at
from rules.engine.patches import Patch
from rules.engine.wording import count

MAX_QUOTE = 40
_SHARED_GROUPING_KEYS = ("build", "text", "composed")
_SHARED_KEY_LABELS = {"when": "circumstance", "per": "limit on use", "instead_of": "replaced skill"}


def edit_label(document: Document, operations: Sequence[Operation]) -> str:
    """Return an edit in a few words, such as "add Ares Predator". `document` is from before it."""
    changes = [op for op in operations if not (isinstance(op, Set) and op.old == op.new)]
    phrases = list(dict.fromkeys(_operation_label(document, operation) for operation in changes))
    if len(phrases) <= 2:
        return " and ".join(phrases)
    parts = {_path_label(document, operation.path[:2]) for operation in changes}
    where = f" to {parts.pop()}" if len(parts) == 1 else ""
    return count(len(changes), "change") + where


def patch_label(document: Document, patch: Patch) -> str:
    """Return a patch in a few words, such as "remove Helmet"."""
    if isinstance(patch.new, dict):
        return _operation_label(document, Add(path=patch.path[:-1] or patch.path, item=patch.new))
    if isinstance(patch.old, dict):
        return f"remove {item_title(patch.old) or _path_label(document, patch.path)}"
    if isinstance(patch.new, str) and patch.new:
        return f"set {_path_label(document, patch.path)} to “{patch.new}”"
    return _operation_label(document, Set(path=patch.path, old=patch.old, new=patch.new))


def typing_label(document: Document, path: KeyPath) -> str:
    return f"edit {_path_label(document, path)}"


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_QUOTE else f"{text[: MAX_QUOTE - 1].rstrip()}…"


def item_title(item: Any) -> str:
    """Return a list item's name or text, shortened, or "" if it has neither."""
    title = item.get("name") or item.get("text") if isinstance(item, dict) else ""
    return shortened(title) if isinstance(title, str) else ""


def _operation_label(document: Document, operation: Operation) -> str:
    place = _path_label(document, operation.path)
    if isinstance(operation, Add):
        return f"add {item_title(operation.item) or f'to {place}'}"
    if isinstance(operation, Remove):
        return f"remove {item_title(value_at(document.as_it_stands(), operation.path)) or place}"
    match operation.old or 0, operation.new:
        case (_, bool(new)):
            return f"turn {'on' if new else 'off'} {place}"
        case (int(old), int() | None):
            return f"{'raise' if (operation.new or 0) > old else 'lower'} {place}"
        case (_, None | ""):
            return f"clear {place}"
        case (_, str(new)):
            return f"set {place} to {shortened(new)}"
    return f"change {place}"


def _path_label(document: Document, path: KeyPath) -> str:
    """Return the last two things that a path names, as in "the AP of Zip Gun"."""
    data = document.as_it_stands()
    words: list[str] = []
    is_of_an_item = False
    for depth, step in enumerate(path):
        parent = value_at(data, path[:depth])
        if isinstance(parent, list) and words:
            owner = f" of {words[0]}" if is_of_an_item else ""
            words = [_item_label(words[-1], parent, path[depth:]) + owner]
            is_of_an_item = True
        elif step not in (*_SHARED_GROUPING_KEYS, *document.grouping_keys):
            if depth == 2 or path[0] == "house_rules":
                # The key of a table, such as a skill among the skills, speaks for itself.
                words.clear()
            words.append(_key_label(document, path[: depth + 1]))
    if is_of_an_item and len(words) > 1:
        # A name, such as a companion's skill, takes no article.
        article = "" if words[-1].istitle() else "the "
        return f"{article}{words[-1]} of {words[0]}"
    return ", ".join(words[-2:]) or "the build"


def _item_label(list_label: str, items: list[Any], rest: KeyPath) -> str:
    """Return an item's name or, if it has none or is being renamed, its place: "contact 2"."""
    item = value_at(items, rest[:1])
    is_renamed = rest[1:] == ("name",)
    if isinstance(item, dict) and item.get("name") and not is_renamed:
        return item_title(item)
    number = items.index(item) + 1 if item in items else len(items) + 1
    return f"{list_label.removesuffix('s')} {number}"


def _key_label(document: Document, path: KeyPath) -> str:
    """Return the last key of a path as the wizard words it."""
    key = path[-1]
    rule = type(document.house_rules).model_fields.get(key) if path[0] == "house_rules" else None
    if rule and rule.title:
        return f"“{rule.title}”"
    labels = _SHARED_KEY_LABELS | document.key_labels
    return shortened(labels.get(key, key.replace("_", " ")))
