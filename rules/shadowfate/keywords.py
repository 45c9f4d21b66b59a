"""Keywords on gear and spells, joined to the glossary."""

from collections.abc import Iterable

from rules.engine.catalogue import Catalogue
from rules.engine.entries import CatalogueEntry
from rules.engine.sheet import Tag
from rules.shadowfate.entries.abilities import Spell, SpellKeyword
from rules.shadowfate.entries.equipment import Keyword


def tags(
    catalogue: Catalogue, keywords: Iterable[str], glossary: type[CatalogueEntry] = Keyword
) -> tuple[Tag, ...]:
    """Explain the keywords that the glossary has; the others are plain labels."""
    explained = []
    for label in keywords:
        keyword = catalogue.find(glossary, label)
        explained.append(
            Tag(label, keyword.text, keyword.name, keyword.key) if keyword else Tag(label)
        )
    return tuple(explained)


def spell_tags(catalogue: Catalogue, spell: Spell) -> tuple[Tag, ...]:
    keywords = [keyword for keyword in spell.keywords if keyword != spell.category]
    return tags(catalogue, keywords, SpellKeyword)
