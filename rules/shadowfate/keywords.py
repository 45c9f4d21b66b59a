"""Keywords on gear and spells, joined to the glossary."""

from collections.abc import Iterable

from rules.engine.catalogue import Catalogue
from rules.engine.entries import CatalogueEntry
from rules.engine.sheet import Tag
from rules.shadowfate.entries.equipment import Keyword


def tags(
    catalogue: Catalogue, keywords: Iterable[str], glossary: type[CatalogueEntry] = Keyword
) -> tuple[Tag, ...]:
    """Return a tag for each keyword, with its explanation if the glossary has one."""
    found = ((label, catalogue.find(glossary, label)) for label in keywords)
    return tuple(Tag.of(entry, label) if entry else Tag(label) for label, entry in found)
