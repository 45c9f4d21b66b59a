"""Sheets on paper: the page that browsers print, and the same page as a PDF."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from characters.sheets.typesetting import BASE_URL, Job, Misfit, load_weasyprint, typeset
from characters.sheets.worker import Worker
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.games import GAMES

PAPERS = {"a4": "A4", "letter": "Letter"}
DEFAULT_PAPER = "a4"
SECONDS_PER_SHEET = 90

_ASSETS = (
    "css/print.css",
    "css/print-letter.css",
    "fonts/chakra-petch-latin-600-normal.woff2",
    "roboto/Roboto-Regular.ttf",
    "roboto/Roboto-Italic.ttf",
    "roboto/Roboto-Bold.ttf",
)
_worker = Worker()


@dataclass(frozen=True)
class PaperSheet:
    sheet: Sheet[Any]
    caption: str
    number: int
    misfit: Misfit | None

    @property
    def is_short(self) -> bool:
        return self.misfit is Misfit.SHORT

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.sheet.document.game]

    @property
    def template(self) -> str:
        return f"sheets/{self.game.slug}/print.html"

    @property
    def note_lines(self) -> int:
        return {Misfit.SHORT: 16, Misfit.NOTES_SPILL: 0, None: 3}[self.misfit]


def print_context(
    sheets: Sequence[Sheet[Any]],
    captions: Sequence[str],
    paper: str,
    misfits: Mapping[int, Misfit] | None = None,
) -> dict[str, Any]:
    pages = [
        PaperSheet(sheet, captions[number] if captions else "", number, (misfits or {}).get(number))
        for number, sheet in enumerate(sheets)
    ]
    return {"pages": pages, "paper": paper, "title": ", ".join(sheet.name for sheet in sheets)}


def render_pdf(
    sheets: Sequence[Sheet[Any]], captions: Sequence[str] = (), paper: str = DEFAULT_PAPER
) -> bytes:
    """`captions` says of each sheet whether a GM has approved it.

    Raises `PangoMissing`, `WorkerBusy` or `WorkerFailed`.
    """
    load_weasyprint()
    assets = {BASE_URL + name: str(finders.find(name)) for name in _ASSETS}
    misfits: dict[int, Misfit] = {}
    while True:
        html = render_to_string(
            "sheets/print.html", print_context(sheets, captions, paper, misfits)
        )
        job = Job(html, assets, sheets_to_measure=0 if misfits else len(sheets))
        result = _worker.call(typeset, job, seconds=SECONDS_PER_SHEET * len(sheets))
        if isinstance(result, bytes):
            return result
        misfits = result
