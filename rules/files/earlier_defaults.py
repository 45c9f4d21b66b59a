"""Keeping the house rules of a file that was saved before one of their defaults changed.

An earlier release left out a house rule that was at its default. A file written by hand leaves it
out too, and means today's default. Today's files state it, so only those two need telling apart.
"""

from collections.abc import Mapping
from typing import Any

from rules.engine.document import DocumentT, LenientModel


def with_earlier_defaults(rules: LenientModel, earlier: Mapping[str, Any]) -> LenientModel:
    """Return house rules as they were read, with the earlier default for each that is unstated."""
    unstated = {key: earlier[key] for key in earlier if key not in rules.model_fields_set}
    return rules.model_copy(update=unstated)


def as_it_was_saved(document: DocumentT) -> DocumentT:
    """Return a document that was just read from a file that the site saved."""
    rules = with_earlier_defaults(document.house_rules, document.earlier_defaults)
    return document.model_copy(update={"house_rules": rules})
