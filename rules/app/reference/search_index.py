"""Everything that a search can find, in both games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.app.reference.contents import GameContents, Link, contents_of
from rules.app.reference.words import searchable
from rules.engine.caching import cached_property
from rules.engine.effect_wording import describe_effect
from rules.engine.entries import CatalogueEntry
from rules.engine.game import Game
from rules.engine.guides import Guide
from rules.engine.wording import count
from rules.games import GAMES


@dataclass(frozen=True)
class OtherName:
    name: str
    why: str
    """What to tell someone who searched for it."""

    @cached_property
    def words(self) -> str:
        return searchable([self.name])


@dataclass(frozen=True)
class SearchRecord:
    game: Game[Any, Any]
    section: str
    link: Link
    more: tuple[str, ...] = ()
    """Texts to search besides the link's own."""
    other_names: tuple[OtherName, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    is_guide: bool = False
    is_ours: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.link.text, *self.more)

    @cached_property
    def name_words(self) -> str:
        return searchable([self.link.name])

    @cached_property
    def words(self) -> str:
        others = (other.name for other in self.other_names)
        return searchable([self.link.name, *others, *self.texts, self.section])


@cache
def all_records() -> tuple[SearchRecord, ...]:
    return tuple(record for slug in GAMES for record in _records(contents_of(slug)))


def texts_of(entry: CatalogueEntry) -> list[str]:
    """Return all that the reference says about an entry, after its name and text."""
    texts = [f"{label}: {text}" for label, text in (*entry.passages(), *entry.profile())]
    if isinstance(entry, Guide):
        texts += [*entry.points, *(" · ".join(row) for row in entry.table)]
    if entry.ruling:
        texts.append(f"Our ruling: {entry.ruling}")
    if entry.tags():
        texts.append(f"Keywords: {', '.join(entry.tags())}")
    return [*texts, *map(describe_effect, entry.effects)]


def other_names_of(entry: CatalogueEntry) -> tuple[OtherName, ...]:
    counterparts = (
        OtherName(name, f"{game}’s {name} is {entry.name} here.")
        for game, names in entry.counterparts().items()
        for name in names
        if name != entry.name
    )
    aliases = (OtherName(alias, f"Also listed as {alias}.") for alias in entry.aliases)
    return (*counterparts, *aliases)


def _records(contents: GameContents) -> Iterator[SearchRecord]:
    game = contents.game
    for tool in contents.tools:
        yield SearchRecord(game, "Tools", tool)
    for page in contents.pages.values():
        summary = ", ".join(card.name for card in page.cards)
        yield SearchRecord(game, Guide.plural, Link(page.title, page.url, summary))
        for card in page.cards:
            link = Link(card.name, f"{page.url}#{card.slug}", card.text)
            more = tuple(texts_of(card))
            yield SearchRecord(
                game,
                page.title,
                link,
                more,
                other_names_of(card),
                is_guide=True,
                is_ours=card.is_ours,
            )
    for entry_kind in contents.entry_kinds.values():
        summary = f"The whole list: {count(len(entry_kind.entries), 'entry', 'entries')}."
        yield SearchRecord(game, "Tables", Link(entry_kind.title, entry_kind.url, summary))
    for entry in contents.entries:
        if not isinstance(entry, Guide):
            link, more, facts = contents.link(entry), tuple(texts_of(entry)), tuple(entry.facts())
            yield SearchRecord(
                game, entry.plural, link, more, other_names_of(entry), facts, is_ours=entry.is_ours
            )
