"""What goes on the paper, as HTML that WeasyPrint and browsers both print."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, Self

from django.template.loader import render_to_string

from characters.printing.card_grid import SIX_TO_A_PAGE
from characters.printing.options import PrintOptions
from characters.printing.stat_cards import STAT_CARD_STYLES, stat_cards
from characters.printing.typesetting import BASE_URL, Chapter
from characters.versions import SheetVersion
from rules.engine.game import Game
from rules.engine.guides import Guide, guides_for
from rules.engine.paper_stats import npc_on_paper
from rules.engine.play.actor import AnyActor
from rules.engine.sheet import Sheet
from rules.files.character import CharacterFile, file_of
from rules.games import GAMES
from rules.playing import actor_of, rested_actor

_LAST_LATIN_1 = "\xff"
_PARTS_GO_HERE = "<!-- parts -->"


@dataclass(frozen=True)
class PrintedCharacter:
    """A sheet to print, with what the site knows about it."""

    actor: AnyActor
    file: CharacterFile
    """The character file that is attached to the PDF."""
    caption: str = ""
    """Whether a GM has approved it, in words."""
    portrait: str = ""
    """The portrait's digest."""
    portrait_url: str = ""
    is_blank: bool = False
    is_marked: bool = False
    """Whether it shows the marks of play. A clean copy does not."""
    play_notes: str = ""
    is_on_cards: bool = False
    """Whether it is printed as a foe is, after the others' sheets."""

    @classmethod
    def unplayed(cls, sheet: Sheet[Any], *, is_blank: bool = False) -> Self:
        return cls(actor_of(sheet), file_of(sheet).for_paper(), is_blank=is_blank)

    @classmethod
    def of_file(cls, file: CharacterFile, portrait: str = "", *, clean: bool = False) -> Self:
        actor = rested_actor(file.base_sheet, file.stored_state) if clean else file.actor
        is_marked = file.play is not None and not clean
        notes, file = actor.state.notes, file.for_paper()
        return cls(actor, file, portrait=portrait, is_marked=is_marked, play_notes=notes)

    @classmethod
    def of_version(
        cls, version: SheetVersion, *, clean: bool = False, with_notes: bool = True
    ) -> Self:
        """Return a stored character for paper. A clean copy has nothing temporary on it."""
        actor, file = version.actor, version.file.for_paper()
        if not with_notes:
            file = file.without_play_notes()
        is_marked = version.is_played and not clean
        return cls(
            rested_actor(actor.base, actor.state.model_dump()) if clean else actor,
            file,
            version.caption,
            version.character.portrait_id or "",
            version.portrait_url,
            is_marked=is_marked,
            play_notes=file.play.notes if file.play and is_marked else "",
        )

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet


@dataclass(frozen=True)
class SummaryLimits:
    """How many letters and rows a summary shows, in order to fit on one page."""

    stunt_text: int
    line: int
    rows: int
    slots: int = 12


SUMMARY_LIMITS = (
    SummaryLimits(stunt_text=600, line=200, rows=40),
    SummaryLimits(stunt_text=130, line=120, rows=24),
    SummaryLimits(stunt_text=0, line=60, rows=12),
    SummaryLimits(stunt_text=0, line=20, rows=3, slots=8),
)


@dataclass(frozen=True)
class PaperSheet:
    """One character's pages in a booklet. Templates read it as `page`."""

    character: PrintedCharacter
    options: PrintOptions
    number: int
    in_browser: bool
    _fields: "count[int]" = field(default_factory=count)

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.character.sheet.document.game]

    @property
    def template(self) -> str:
        if self.character.is_blank:
            return f"sheets/{self.game.slug}/blank.html"
        if self.options.summary:
            return "sheets/paper/summary.html"
        return f"sheets/{self.game.slug}/print.html"

    @property
    def portrait_url(self) -> str:
        if self.in_browser or not self.character.portrait:
            return self.character.portrait_url
        return portrait_address(self.character.portrait)

    @property
    def name_is_latin(self) -> bool:
        """Whether the name is all Latin-1, the only letters that the display font has."""
        return max(self.character.sheet.name) <= _LAST_LATIN_1

    @property
    def guides(self) -> list[Guide]:
        sheet = self.character.sheet
        if not self.options.reference:
            return []
        return guides_for(sheet.catalogue, self.game.topics(sheet.details))

    def html(self, template: str = "", **context: object) -> str:
        actor = self.character.actor
        context |= {"page": self, "actor": actor, "sheet": actor.sheet, "game": self.game}
        return render_to_string(template or self.template, context)

    def field_name(self) -> str:
        """Return a field name unique in the pack, since fields of one name share a value."""
        return f"sheet{self.number}-field{next(self._fields)}"


@dataclass(frozen=True)
class Booklet:
    """Everything in one PDF."""

    title: str
    printed: Sequence[PrintedCharacter]
    options: PrintOptions
    front: str = ""
    """A template for the pages before the sheets."""
    front_context: Mapping[str, Any] = field(default_factory=dict)

    @property
    def stylesheets(self) -> tuple[str, ...]:
        cards = STAT_CARD_STYLES if self.on_cards else ()
        return ("css/print.css", f"css/print-{self.options.paper}.css", *cards)

    @property
    def on_cards(self) -> list[PrintedCharacter]:
        return [character for character in self.printed if character.is_on_cards]

    def frame(self, **context: object) -> tuple[str, str]:
        return frame_of(self, **context)

    def back_page(self) -> str:
        """Return a page of notes, for a single character whose sheet fills only one side."""
        if self.options.summary or len(self.printed) != 1 or self.on_cards:
            return ""
        page = PaperSheet(self.printed[0], self.options, number=1, in_browser=False)
        return page.html("sheets/paper/back_page.html")

    def chapters(self, *, in_browser: bool) -> Iterator[Chapter]:
        """Yield the overview, if there is one, then each sheet, then any cards."""
        if self.front:
            overview = render_to_string(self.front, {"booklet": self, **self.front_context})
            yield ((overview,),)
        for number, character in enumerate(self.printed):
            if character.is_on_cards:
                continue
            page = partial(PaperSheet, character, self.options, number, in_browser)
            all_limits = SUMMARY_LIMITS if self.options.summary else SUMMARY_LIMITS[:1]
            parts = [tuple(page().html(limits=limits) for limits in all_limits)]
            if page().guides:
                parts.append((page().html("sheets/paper/reference.html"),))
            yield tuple(parts)
        if self.on_cards:
            yield ((self._card_pages(),),)

    def _card_pages(self) -> str:
        cards = stat_cards(npc_on_paper(character.actor) for character in self.on_cards)
        game = GAMES[self.on_cards[0].sheet.document.game]
        context = {"pages": SIX_TO_A_PAGE.pages(cards), "game": game, "footer": "NPCs"}
        return render_to_string("sheets/stat_cards/pages.html", context)

    @property
    def is_double_sided(self) -> bool:
        """Whether each chapter starts on fresh paper."""
        return bool(self.front) and not self.options.single_sided

    def browser_body(self) -> str:
        return browser_body_of(self.chapters(in_browser=True))


def browser_body_of(chapters: Iterable[Chapter]) -> str:
    """Return every part in its fullest wording. A script swaps in a briefer one if need be."""
    parts = (part for chapter in chapters for part in chapter)
    return "".join(
        fullest + "".join(f"<template>{html}</template>" for html in briefer)
        for fullest, *briefer in parts
    )


def frame_of(booklet: object, **context: object) -> tuple[str, str]:
    """Return the HTML before and after the pages of a booklet or a printout."""
    html = render_to_string("sheets/print.html", {"booklet": booklet, **context})
    before, _, after = html.partition(_PARTS_GO_HERE)
    return before, after


def booklet_of(printed: Sequence[PrintedCharacter], options: PrintOptions) -> Booklet:
    return Booklet(", ".join(character.sheet.name for character in printed), printed, options)


def blank_booklet(game: str, options: PrintOptions) -> Booklet:
    blank = PrintedCharacter.unplayed(GAMES[game].blank_sheet(), is_blank=True)
    title = f"{GAMES[game].title} character sheet"
    return Booklet(title, [blank], PrintOptions(options.paper, fillable=options.fillable))


def portrait_address(digest: str) -> str:
    return f"{BASE_URL}portraits/{digest}.jpg"
