"""Sheets as a PDF, through WeasyPrint."""

import contextlib
import io
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from characters.sheets.pango import installation_advice
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.games import GAMES

# The host is never contacted: it only gives the page's own assets an address.
_BASE_URL = "https://assets.invalid/static/"
_ASSETS = {
    f"{_BASE_URL}{name}": name
    for name in (
        "css/print.css",
        "fonts/chakra-petch-latin-600-normal.woff2",
        "roboto/Roboto-Regular.ttf",
        "roboto/Roboto-Italic.ttf",
        "roboto/Roboto-Bold.ttf",
    )
}

# Pango and fontconfig are not safe to share between threads.
_one_at_a_time = threading.Lock()


class PangoMissing(Exception):
    def __init__(self) -> None:
        super().__init__(
            "PDFs need Pango, which is not installed on the computer that runs ShadowFate. "
            f"{installation_advice()}, then start ShadowFate again."
        )


def load_weasyprint() -> ModuleType:
    try:
        # WeasyPrint prints its own advice when a library is missing; ours is more exact.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise PangoMissing from error
    module: ModuleType = weasyprint
    return module


@dataclass(frozen=True)
class PaperSheet:
    sheet: Sheet[Any]
    caption: str
    number: int
    is_short: bool
    """Whether it would fit one page, and so is given a back page with room to write."""

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.sheet.document.game]

    @property
    def template(self) -> str:
        return f"sheets/{self.game.slug}/print.html"

    @property
    def note_lines(self) -> int:
        return 16 if self.is_short else 3


def print_context(
    sheets: Sequence[Sheet[Any]], captions: Sequence[str] = (), short: Collection[int] = ()
) -> dict[str, Any]:
    pages = [
        PaperSheet(sheet, caption, number, number in short)
        for number, (sheet, caption) in enumerate(
            zip(sheets, captions or [""] * len(sheets), strict=True)
        )
    ]
    return {"pages": pages, "title": ", ".join(sheet.name for sheet in sheets)}


def render_pdf(sheets: Sequence[Sheet[Any]], captions: Sequence[str] = ()) -> bytes:
    """`captions` says of each sheet whether a GM has approved it."""
    with _one_at_a_time:
        document = _lay_out(print_context(sheets, captions))
        if short := _one_page_sheets(document, len(sheets)):
            document = _lay_out(print_context(sheets, captions, short))
        content: bytes = document.write_pdf(pdf_tags=True)
    return content


def _lay_out(context: dict[str, Any]) -> Any:
    html = render_to_string("sheets/print.html", context)
    page = load_weasyprint().HTML(string=html, base_url=_BASE_URL, url_fetcher=own_assets_only())
    return page.render(pdf_tags=True)


def _one_page_sheets(document: Any, amount: int) -> set[int]:
    starts = [
        next(
            index for index, page in enumerate(document.pages) if f"sheet-{number}" in page.anchors
        )
        for number in range(amount)
    ]
    spans = pairwise([*starts, len(document.pages)])
    return {number for number, (start, end) in enumerate(spans) if end - start == 1}


def own_assets_only() -> Any:
    """A fetcher for the sheet's stylesheet and fonts. The default would embed any local file."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class AssetFetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            found = finders.find(_ASSETS[url]) if url in _ASSETS else None
            if not found:
                raise ValueError(f"{url} is not one of the sheet's assets")
            content_type = "text/css" if url.endswith(".css") else "application/octet-stream"
            return URLFetcherResponse(url, Path(found).read_bytes(), {"Content-Type": content_type})

    return AssetFetcher()
