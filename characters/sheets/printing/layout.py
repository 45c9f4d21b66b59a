"""What goes on the paper, as HTML that WeasyPrint and browsers both print."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, Self

from django.template.loader import render_to_string

from characters.sheets.printing.choices import Choices
from characters.sheets.printing.typesetting import BASE_URL, Chapter
from rules.blanks import blank_sheet
from rules.engine.game import Game
from rules.engine.guides import Guide, guides_for
from rules.engine.play.playbook import AnyActor
from rules.engine.sheet import Sheet
from rules.files.character import CharacterFile, file_of
from rules.games import GAMES
from rules.playing import actor_of, rested

_LAST_LATIN_1 = "\xff"
_PARTS_GO_HERE = "<!-- parts -->"


@dataclass(frozen=True)
class Subject:
    """A sheet to print, with what the site knows about it."""

    actor: AnyActor
    file: CharacterFile
    """What the PDF carries."""
    caption: str = ""
    """Whether a GM has approved it."""
    portrait: str = ""
    """The portrait's digest."""
    portrait_url: str = ""
    """Where a browser gets it."""
    is_blank: bool = False
    is_marked: bool = False
    """Whether it shows what play has done, where a clean copy leaves room for a pencil."""
    play_notes: str = ""

    @classmethod
    def unplayed(cls, sheet: Sheet[Any], *, is_blank: bool = False) -> Self:
        return cls(actor_of(sheet), file_of(sheet).for_paper(), is_blank=is_blank)

    @classmethod
    def of_file(cls, file: CharacterFile, portrait: str = "", *, clean: bool = False) -> Self:
        actor = rested(file.base_sheet, file.stored_state) if clean else file.actor
        is_marked = file.play is not None and not clean
        notes = actor.state.notes
        return cls(
            actor, file.for_paper(), portrait=portrait, is_marked=is_marked, play_notes=notes
        )

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet


@dataclass(frozen=True)
class Brevity:
    """How much a summary gives up in order to fit on one page."""

    stunt_text: int
    line: int
    rows: int
    slots: int = 12


BREVITIES = (
    Brevity(stunt_text=600, line=200, rows=40),
    Brevity(stunt_text=130, line=120, rows=24),
    Brevity(stunt_text=0, line=60, rows=12),
    Brevity(stunt_text=0, line=20, rows=3, slots=8),
)


@dataclass(frozen=True)
class PaperSheet:
    subject: Subject
    choices: Choices
    number: int
    in_browser: bool
    _fields: "count[int]" = field(default_factory=count)

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.subject.sheet.document.game]

    @property
    def template(self) -> str:
        if self.subject.is_blank:
            return f"sheets/{self.game.slug}/blank.html"
        if self.choices.summary:
            return "sheets/paper/summary.html"
        return f"sheets/{self.game.slug}/print.html"

    @property
    def portrait_url(self) -> str:
        if self.in_browser or not self.subject.portrait:
            return self.subject.portrait_url
        return portrait_address(self.subject.portrait)

    @property
    def name_is_latin(self) -> bool:
        """The display font has no other letters."""
        return max(self.subject.sheet.name) <= _LAST_LATIN_1

    @property
    def guides(self) -> list[Guide]:
        sheet = self.subject.sheet
        if not self.choices.reference:
            return []
        return guides_for(sheet.catalogue, self.game.topics(sheet.details))

    def html(self, template: str = "", **context: object) -> str:
        common = {
            "page": self,
            "actor": self.subject.actor,
            "sheet": self.subject.sheet,
            "game": self.game,
        }
        return render_to_string(template or self.template, common | context)

    def field_name(self) -> str:
        """Fields with one name share one value, so each has its own, even across a pack."""
        return f"sheet{self.number}-field{next(self._fields)}"


@dataclass(frozen=True)
class Booklet:
    """Everything in one PDF."""

    title: str
    subjects: Sequence[Subject]
    choices: Choices
    front: str = ""
    """A template for the pages before the sheets."""
    front_context: Mapping[str, Any] = field(default_factory=dict)

    @property
    def stylesheets(self) -> tuple[str, ...]:
        return ("css/print.css", f"css/print-{self.choices.paper}.css")

    def frame(self, **context: object) -> tuple[str, str]:
        html = render_to_string("sheets/print.html", {"booklet": self, **context})
        before, _, after = html.partition(_PARTS_GO_HERE)
        return before, after

    def back_page(self) -> str:
        """For a lone character so small that it would leave its paper's back empty."""
        if self.choices.summary or len(self.subjects) != 1:
            return ""
        page = PaperSheet(self.subjects[0], self.choices, number=1, in_browser=False)
        return page.html("sheets/paper/back_page.html")

    def chapters(self, *, in_browser: bool) -> Iterator[Chapter]:
        """Yield the overview, if there is one, and then each character."""
        if self.front:
            overview = render_to_string(self.front, {"booklet": self, **self.front_context})
            yield ((overview,),)
        for number, subject in enumerate(self.subjects):
            page = partial(PaperSheet, subject, self.choices, number, in_browser)
            brevities = BREVITIES if self.choices.summary else BREVITIES[:1]
            parts = [tuple(page().html(brevity=brevity) for brevity in brevities)]
            if page().guides:
                parts.append((page().html("sheets/paper/reference.html"),))
            yield tuple(parts)

    @property
    def is_double_sided(self) -> bool:
        """Whether each chapter starts on fresh paper."""
        return bool(self.front) and not self.choices.single_sided

    def browser_body(self) -> str:
        """Return every part in its fullest wording. A script swaps in a briefer one if need be."""
        parts = (part for chapter in self.chapters(in_browser=True) for part in chapter)
        return "".join(
            fullest + "".join(f"<template>{html}</template>" for html in briefer)
            for fullest, *briefer in parts
        )


def booklet_of(subjects: Sequence[Subject], choices: Choices) -> Booklet:
    return Booklet(", ".join(subject.sheet.name for subject in subjects), subjects, choices)


def blank_booklet(game: str, choices: Choices) -> Booklet:
    blank = Subject.unplayed(blank_sheet(game), is_blank=True)
    title = f"{GAMES[game].title} character sheet"
    return Booklet(title, [blank], Choices(choices.paper, fillable=choices.fillable))


def portrait_address(digest: str) -> str:
    return f"{BASE_URL}portraits/{digest}.jpg"
