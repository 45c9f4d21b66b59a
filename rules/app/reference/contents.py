"""What the reference holds for a game, and the URL of each part."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.text import slugify

from rules.engine.entries import CatalogueEntry, Ruling
from rules.engine.game import Game
from rules.engine.guides import Guide
from rules.games import GAMES


@dataclass(frozen=True)
class Link:
    name: str
    url: str = ""
    """The URL, or "" for a keyword that the glossary lacks."""
    text: str = ""


@dataclass(frozen=True)
class EntryKind:
    """All the entries of one kind."""

    model: type[CatalogueEntry]
    url: str
    entries: tuple[CatalogueEntry, ...]

    @property
    def title(self) -> str:
        return self.model.plural


@dataclass(frozen=True)
class GuidePage:
    title: str
    url: str
    cards: tuple[Guide, ...]


@dataclass(frozen=True, eq=False)
class GameContents:
    game: Game[Any, Any]
    entry_kinds: dict[str, EntryKind]
    pages: dict[str, GuidePage]
    tools: tuple[Link, ...]

    @property
    def entries(self) -> list[CatalogueEntry]:
        return [entry for entry_kind in self.entry_kinds.values() for entry in entry_kind.entries]

    @property
    def tables(self) -> list[EntryKind]:
        return [kind for kind in self.entry_kinds.values() if kind.model not in (Guide, Ruling)]

    @property
    def ruled_on(self) -> list[CatalogueEntry]:
        """The entries that carry a ruling of their own."""
        return [entry for entry in self.entries if entry.ruling]

    def page_of(self, card: Guide) -> GuidePage:
        return self.pages[slugify(card.page)]

    def link(self, entry: CatalogueEntry) -> Link:
        url = reverse("rules-entry", args=[self.game.slug, entry.kind, entry.slug])
        return Link(entry.name, url, entry.text)

    def keywords(self, entry: CatalogueEntry) -> list[Link]:
        links = []
        for label in entry.tags():
            keyword = self.game.catalogue.named(entry.glossary, label)
            link = Link(label, self.link(keyword).url, keyword.text) if keyword else Link(label)
            links.append(link)
        return links


@cache
def contents_of(slug: str) -> GameContents:
    game = GAMES[slug]
    entry_kinds = {
        model.kind: EntryKind(
            model, reverse("rules-kind", args=[slug, model.kind]), tuple(game.catalogue.all(model))
        )
        for model in game.kinds
        if model.in_reference and game.catalogue.all(model)
    }
    tools = _shadowrun_tools() if slug == "shadowfate" else ()
    return GameContents(game, entry_kinds, _guide_pages(game), tools)


def _shadowrun_tools() -> tuple[Link, ...]:
    text = "What became of the skills, attributes and rules that you know from Shadowrun."
    skill_map = Link("Shadowrun skills", reverse("rules-skill-map"), text)
    text = "Convert a cost in nuyen to a price, or a price to nuyen."
    return skill_map, Link("Nuyen converter", reverse("rules-nuyen"), text)


def _guide_pages(game: Game[Any, Any]) -> dict[str, GuidePage]:
    cards = game.catalogue.all(Guide)
    return {
        slugify(title): GuidePage(
            title,
            reverse("rules-guide", args=[game.slug, slugify(title)]),
            tuple(card for card in cards if card.page == title),
        )
        for title in dict.fromkeys(card.page for card in cards)
    }
