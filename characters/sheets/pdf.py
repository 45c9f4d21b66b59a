"""Sheets as a PDF, through WeasyPrint."""

import contextlib
import io
import threading
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from characters.sheets.pango import installation_advice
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


def print_context(sheets: Sequence[Sheet[Any]]) -> dict[str, Any]:
    pages = [
        {"sheet": sheet, "game": game, "template": f"sheets/{game.slug}/print.html"}
        for sheet in sheets
        for game in [GAMES[sheet.document.game]]
    ]
    return {"pages": pages, "title": ", ".join(sheet.name for sheet in sheets)}


def render_pdf(sheets: Sequence[Sheet[Any]]) -> bytes:
    html = render_to_string("sheets/print.html", print_context(sheets))
    with _one_at_a_time:
        weasyprint = load_weasyprint()
        page = weasyprint.HTML(string=html, base_url=_BASE_URL, url_fetcher=own_assets_only())
        content: bytes = page.write_pdf(pdf_tags=True)
    return content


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
