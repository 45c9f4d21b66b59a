"""Keeping the house rules of a file that was saved before one of their defaults changed.

An earlier release left out a house rule that was at its default. A file written by hand leaves it
out too, and means today's default. Today's files state it, so only those two need telling apart.
"""

import json
from collections.abc import Mapping
from typing import Any

from rules.engine.document import Document, DocumentT, LenientModel
from rules.engine.file import document_data


def with_earlier_defaults(rules: LenientModel, earlier: Mapping[str, Any]) -> LenientModel:
    """Return house rules as they were read, with the earlier default for each that is unstated."""
    unstated = {key: earlier[key] for key in earlier if key not in rules.model_fields_set}
    return rules.model_copy(update=unstated)


def as_it_was_saved(document: DocumentT) -> DocumentT:
    """Return a document that was just read from a file that the site saved."""
    rules = with_earlier_defaults(document.house_rules, document.earlier_defaults)
    return document.model_copy(update={"house_rules": rules})


def is_laid_out_as_saved(content: bytes, data: Mapping[str, Any], document: Document) -> bool:
    """Return whether a file that leaves such a rule unstated is, line for line, as we save one."""
    if not content or document.earlier_defaults.keys() <= document.house_rules.model_fields_set:
        return False
    saved = document_data(document) | {"house_rules": data.get("house_rules")}
    if not saved["house_rules"]:
        del saved["house_rules"]
    saved |= {key: data[key] for key in data if key not in type(document).model_fields}
    text = content.decode(json.detect_encoding(content), errors="replace")
    return text.replace("\r\n", "\n") == json.dumps(saved, ensure_ascii=False, indent=2) + "\n"
