"""HTML to PDF, through WeasyPrint. This runs in the worker process, without Django."""

import contextlib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import Any

from characters.sheets.pango import installation_advice

# The host is never contacted: it only gives the page's own assets an address.
BASE_URL = "https://assets.invalid/static/"
_TOP_OF_PAGE_PX = 70


class PangoMissing(Exception):
    def __init__(self) -> None:
        super().__init__(
            "PDFs need Pango, which is not installed on the computer that runs ShadowFate. "
            f"{installation_advice()}, then start ShadowFate again."
        )


class Misfit(Enum):
    SHORT = "It fits one page, so it is given a back page with room to write."
    NOTES_SPILL = "Its lines for notes would take a page of their own, so it goes without."


@dataclass(frozen=True)
class Job:
    html: str
    assets: Mapping[str, str]
    """The file behind each address that the page may fetch."""
    sheets_to_measure: int = 0


def load_weasyprint() -> ModuleType:
    try:
        # WeasyPrint prints its own advice when a library is missing; ours is more exact.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise PangoMissing from error
    module: ModuleType = weasyprint
    return module


def typeset(job: Job) -> bytes | dict[int, Misfit]:
    """The PDF; or, if any measured sheet sits badly on its pages, how, by its number."""
    page = load_weasyprint().HTML(
        string=job.html, base_url=BASE_URL, url_fetcher=fetcher_of(job.assets)
    )
    document = page.render(pdf_tags=True)
    misfits = _misfits(document.pages, job.sheets_to_measure)
    return misfits or bytes(document.write_pdf(pdf_tags=True))


def fetcher_of(assets: Mapping[str, str]) -> Any:
    """A fetcher for these files alone. The default one would embed any local file."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class AssetFetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in assets:
                raise ValueError(f"{url} is not one of the sheet's assets")
            content_type = "text/css" if url.endswith(".css") else "application/octet-stream"
            return URLFetcherResponse(
                url, Path(assets[url]).read_bytes(), {"Content-Type": content_type}
            )

    return AssetFetcher()


def _misfits(pages: list[Any], amount: int) -> dict[int, Misfit]:
    def page_of(anchor: str) -> int:
        return next(index for index, page in enumerate(pages) if anchor in page.anchors)

    misfits = {}
    for number in range(amount):
        notes = f"notes-{number}"
        last = page_of(notes)
        if last == page_of(f"sheet-{number}"):
            misfits[number] = Misfit.SHORT
        elif pages[last].anchors[notes][1] < _TOP_OF_PAGE_PX:
            is_back_page = last == page_of(f"sheet-{number}") + 1
            misfits[number] = Misfit.SHORT if is_back_page else Misfit.NOTES_SPILL
    return misfits
