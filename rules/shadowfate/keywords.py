"""Keywords on gear, joined to the glossary."""

from collections.abc import Iterable

from rules.engine.catalogue import Catalogue
from rules.engine.sheet import Tag
from rules.shadowfate.entries.equipment import Keyword


def tags(catalogue: Catalogue, keywords: Iterable[str]) -> tuple[Tag, ...]:
    """Explain the keywords that the glossary has; the others are plain labels."""
    explained = []
    for label in keywords:
        keyword = catalogue.find(Keyword, label)
        explained.append(Tag(label, keyword.text, keyword.name) if keyword else Tag(label))
    return tuple(explained)
