"""HTML to PDF, through WeasyPrint. This runs in the worker process, without Django."""

import contextlib
import gc
import io
import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from pypdf import PdfWriter

from characters.printing import fonts, page_references
from characters.printing.form_fields import add_tick_marks
from characters.printing.pango import installation_advice, look_in_homebrew
from characters.printing.spills import lay_out_without_spills
from common.worker import ProgressCallback

# The host is never contacted: it only gives the page's own assets an address.
BASE_URL = "https://assets.invalid/static/"

# Roughly where the stages end, as parts of the whole time.
_STYLED, _LAID_OUT, _DRAWN = 0.15, 0.7, 0.95

MAX_PARTS_AT_ONCE = 40
"""The most parts laid out together, at about 8 MB each. A longer pack is made in runs."""
_CHAPTERS_IN_A_RUN = 16
_RUN_STYLES = """
@page {{ @bottom-right {{ content: "Page " counter(page); }} }}
@page :blank {{ @bottom-right {{ content: none; }} }}
@page :first {{ counter-reset: page {first_page}; }}
"""

Chapter = tuple[tuple[str, ...], ...]
"""The HTML of a sheet's parts. Of a part's wordings, the first that fits on one page is used."""
Assets = tuple[tuple[str, str], ...]
"""Each address that may be fetched, and the file behind it."""


class PangoMissing(Exception):
    def __init__(self) -> None:
        super().__init__(
            "PDFs need Pango, which is not installed on the computer that runs ShadowFate. "
            f"{installation_advice()}, then start ShadowFate again."
        )


@dataclass(frozen=True)
class TypesetJob:
    frame: tuple[str, str]
    """The HTML before and after the chapters."""
    chapters: tuple[Chapter, ...]
    is_double_sided: bool
    back_page: str
    """HTML that is added if all the rest fits on one page."""
    stylesheets: tuple[str, ...]
    assets: Assets
    portraits: Mapping[str, bytes]
    attachments: Mapping[str, bytes]
    expected_pages: int


@dataclass(frozen=True)
class TypesetResult:
    content: bytes
    pages: int
    missing_letters: str
    """The letters that no font on this computer has."""


def check_pango() -> None:
    """Raise `PangoMissing` if it is, and hide WeasyPrint's own, less exact advice."""
    with contextlib.redirect_stdout(io.StringIO()):
        load_weasyprint()


def load_weasyprint() -> Any:
    look_in_homebrew()
    try:
        import weasyprint
    except OSError as error:
        raise PangoMissing from error
    return weasyprint


def typeset(job: TypesetJob, report: ProgressCallback = lambda done: None) -> TypesetResult:
    if sum(map(len, job.chapters)) > MAX_PARTS_AT_ONCE:
        return _typeset_in_runs(job, report)
    body = _body(job, job.chapters)
    with _reporting_layout(report, job.expected_pages):
        document = lay_out_without_spills(body, partial(_lay_out, job))
        if job.back_page and len(document.pages) == 1:
            document = _lay_out(job, body + job.back_page)
    _report_drawing(document.pages, report)
    attachments = [
        load_weasyprint().Attachment(file_obj=io.BytesIO(content), name=name, relationship="Source")
        for name, content in job.attachments.items()
    ]
    content = document.write_pdf(pdf_tags=True, attachments=attachments, finisher=add_tick_marks)
    return TypesetResult(content, len(document.pages), fonts.missing_letters(document))


def _typeset_in_runs(job: TypesetJob, report: ProgressCallback) -> TypesetResult:
    """Make a long pack in bounded memory. Joining the runs would lose tags, so it has none."""
    pack: PdfWriter | None = None
    missing: set[str] = set()
    # The overview of so many is long, so it is a run of its own.
    bounds = [0, *range(1, len(job.chapters), _CHAPTERS_IN_A_RUN), len(job.chapters)]
    for start, end in pairwise(bounds):
        if pack and job.is_double_sided and len(pack.pages) % 2:
            pack.add_blank_page()
        numbering = _RUN_STYLES.format(first_page=len(pack.pages) + 1 if pack else 1)
        lay_out = partial(_lay_out, job, more_styles=numbering)
        document = lay_out_without_spills(_body(job, job.chapters[start:end]), lay_out)
        run = io.BytesIO(document.write_pdf(finisher=add_tick_marks))
        missing.update(fonts.missing_letters(document))
        del document
        gc.collect()
        if pack is None:
            pack = PdfWriter(clone_from=run)
        else:
            pack.append(run)
        report(_DRAWN * end / len(job.chapters))
    assert pack
    for name, attached in job.attachments.items():
        pack.add_attachment(name, attached)
    pack.write(joined := io.BytesIO())
    return TypesetResult(joined.getvalue(), len(pack.pages), "".join(sorted(missing)))


def _body(job: TypesetJob, chapters: tuple[Chapter, ...]) -> str:
    return "".join(_first_that_fits(job, wordings) for chapter in chapters for wordings in chapter)


def _first_that_fits(job: TypesetJob, wordings: tuple[str, ...]) -> str:
    *fuller, briefest = wordings
    return next((html for html in fuller if len(_lay_out(job, html).pages) == 1), briefest)


def _lay_out(job: TypesetJob, body: str, more_styles: str = "") -> Any:
    page = load_weasyprint().HTML(
        string=body.join(job.frame), base_url=BASE_URL, url_fetcher=make_fetcher((), job.portraits)
    )
    stylesheets = [_stylesheet(address, job.assets) for address in job.stylesheets]
    if more_styles:
        stylesheets.append(load_weasyprint().CSS(string=more_styles))
    return page.render(_font_config(), stylesheets=stylesheets, pdf_tags=True)


def make_fetcher(assets: Assets, portraits: Mapping[str, bytes] | None = None) -> Any:
    """Return a fetcher for these files alone. The default one would embed any local file."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    files, pictures = dict(assets), portraits or {}

    def fetch(url: str, headers: object = None) -> Any:
        if url in pictures:
            return URLFetcherResponse(url, pictures[url], {"Content-Type": "image/jpeg"})
        if url not in files:
            raise ValueError(f"{url} is not one of the sheet's assets")
        content_type = "text/css" if url.endswith(".css") else "application/octet-stream"
        content = Path(files[url]).read_bytes()
        return URLFetcherResponse(url, content, {"Content-Type": content_type})

    fetcher = URLFetcher()
    fetcher.fetch = fetch
    return fetcher


@cache
def _font_config() -> Any:
    """Return the process's one font configuration. The process has a single thread."""
    from weasyprint.text.fonts import FontConfiguration

    fonts.install_subsetter()
    page_references.install()
    return FontConfiguration()


@cache
def _stylesheet(address: str, assets: Assets) -> Any:
    return load_weasyprint().CSS(
        url=address, url_fetcher=make_fetcher(assets), font_config=_font_config()
    )


@contextlib.contextmanager
def _reporting_layout(report: ProgressCallback, expected_pages: int) -> Iterator[None]:
    """Report the progress of layout, which WeasyPrint gives only to a logger."""

    def note_page(record: logging.LogRecord) -> bool:
        if str(record.msg).endswith("Page %d") and isinstance(record.args, tuple):
            part = min(1.0, float(str(record.args[0])) / expected_pages)
            report(_STYLED + (_LAID_OUT - _STYLED) * part)
        return False

    logger = logging.getLogger("weasyprint.progress")
    logger.setLevel(logging.INFO)
    logger.addFilter(note_page)
    try:
        yield
    finally:
        logger.removeFilter(note_page)


def _report_drawing(pages: list[Any], report: ProgressCallback) -> None:
    def reporting(paint: Any, done: float) -> Any:
        def paint_and_report(*arguments: Any, **options: Any) -> None:
            paint(*arguments, **options)
            report(done)

        return paint_and_report

    for number, page in enumerate(pages, start=1):
        page.paint = reporting(page.paint, _LAID_OUT + (_DRAWN - _LAID_OUT) * number / len(pages))
