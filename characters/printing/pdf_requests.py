"""Everything that decides a file's content, in a form that can be queued and hashed."""

import hashlib
import math
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Self

from django.conf import settings
from django.contrib.staticfiles import finders
from pydantic import BaseModel

from characters.printing.layout import Booklet, portrait_address
from characters.printing.printouts import Printout
from characters.printing.typesetting import (
    BASE_URL,
    Assets,
    Chapter,
    TypesetJob,
    TypesetResult,
    typeset,
)
from common.downloads import file_stem
from common.worker import ProgressCallback, Worker, WorkerFailed
from rules.engine.caching import cached_property
from rules.engine.file import MAX_PDF_MEGABYTES
from rules.engine.json_text import MEGABYTE

MAX_PDF_BYTES = MAX_PDF_MEGABYTES * MEGABYTE
SECONDS_PER_SHEET = 90
MAX_PAGES_WITHOUT_RECYCLING = 12
_PAGES_LIKE_ONE_SHEET = 4

_ASSETS = (
    "css/print.css",
    "css/print-player-cards.css",
    "css/print-a4.css",
    "css/print-letter.css",
    "css/print-cards.css",
    "css/print-stat-cards.css",
    "css/print-gm.css",
    "css/print-handouts.css",
    "fonts/chakra-petch-latin-600-normal.woff2",
    "roboto/Roboto-Regular.ttf",
    "roboto/Roboto-Italic.ttf",
    "roboto/Roboto-Bold.ttf",
)

sheet_worker, pack_worker = Worker(), Worker()  # So that a sheet never waits behind a pack.


class PdfSpec(BaseModel):
    """The HTML, styles and attachments of one PDF."""

    frame: tuple[str, str]
    chapters: tuple[Chapter, ...]
    is_double_sided: bool
    back_page: str
    stylesheets: tuple[str, ...]
    characters: tuple[tuple[str, str], ...]
    """Each character's file, and the digest of its portrait if it has one."""
    sheets: int
    expected_pages: int
    pictures: dict[str, str] = {}
    """JPEGs other than portraits, in base 64, by their digest."""

    @classmethod
    def of(cls, booklet: Booklet) -> Self:
        chapters = tuple(booklet.chapters(in_browser=False))
        return cls(
            frame=booklet.frame(),
            chapters=chapters,
            is_double_sided=booklet.is_double_sided,
            back_page=booklet.back_page(),
            stylesheets=booklet.stylesheets,
            characters=tuple((s.file.text, s.portrait) for s in booklet.printed if not s.is_blank),
            sheets=len(booklet.printed),
            expected_pages=2 * sum(map(len, chapters)),
        )

    @classmethod
    def of_printout(cls, printout: Printout) -> Self:
        return cls(
            frame=printout.frame(),
            chapters=tuple(printout.chapters(in_browser=False)),
            is_double_sided=False,
            back_page="",
            stylesheets=printout.stylesheets,
            characters=(),
            sheets=math.ceil(printout.expected_pages / _PAGES_LIKE_ONE_SHEET),
            expected_pages=max(1, printout.expected_pages),
            pictures={key: b64encode(jpeg).decode() for key, jpeg in printout.pictures.items()},
        )

    @cached_property
    def key(self) -> str:
        return _digest(_tools_digest(), self.model_dump_json())

    @property
    def portraits(self) -> set[str]:
        return {digest for _, digest in self.characters if digest}

    def job(self, portraits: Mapping[str, bytes]) -> TypesetJob:
        attachments = {}
        for number, (text, digest) in enumerate(self.characters, start=1):
            attachments[f"character-{number}.json"] = text.encode()
            if digest:
                attachments[f"character-{number}.jpg"] = portraits[digest]
        jpegs = {digest: portraits[digest] for digest in self.portraits}
        jpegs |= {digest: b64decode(text) for digest, text in self.pictures.items()}
        return TypesetJob(
            self.frame,
            self.chapters,
            self.is_double_sided,
            self.back_page,
            tuple(BASE_URL + name for name in self.stylesheets),
            _assets(),
            {portrait_address(digest): jpeg for digest, jpeg in jpegs.items()},
            attachments,
            self.expected_pages,
        )

    def render(
        self,
        portraits: Mapping[str, bytes] | None = None,
        on_progress: ProgressCallback | None = None,
        worker: Worker = sheet_worker,
    ) -> TypesetResult:
        """Typeset the PDF in a worker process. Raises `WorkerFailed`."""
        seconds = SECONDS_PER_SHEET * max(1, self.sheets)
        job = self.job(portraits or {})
        result = worker.call(typeset, job, seconds=seconds, on_progress=on_progress)
        if max(len(result.content), sum(map(len, job.attachments.values()))) > MAX_PDF_BYTES:
            worker.recycle()
            raise WorkerFailed(
                f"It would hold more than {MAX_PDF_MEGABYTES} MB, and could not be opened here "
                "again. Print fewer characters, or a ZIP of single PDFs."
            )
        # A new process also sees any font that is installed in the meantime.
        if result.pages > MAX_PAGES_WITHOUT_RECYCLING or result.missing_letters:
            worker.recycle()
        return result


class PdfRequest(BaseModel):
    """One PDF or, if there are file names, a ZIP of them."""

    specs: tuple[PdfSpec, ...]
    file_names: tuple[str, ...] = ()

    @classmethod
    def for_pdf(cls, booklet: Booklet) -> Self:
        return cls(specs=(PdfSpec.of(booklet),))

    @classmethod
    def for_zip(cls, booklets: Iterable[Booklet]) -> Self:
        """Ask for a ZIP. Its files are numbered, since two characters may share a name."""
        numbered = list(enumerate(booklets, start=1))
        return cls(
            specs=tuple(PdfSpec.of(booklet) for _, booklet in numbered),
            file_names=tuple(f"{n:02}-{file_stem(booklet.title)}.pdf" for n, booklet in numbered),
        )

    @cached_property
    def key(self) -> str:
        keys = [spec.key for spec in self.specs]
        return _digest(*keys, *self.file_names) if self.file_names else keys[0]

    @property
    def is_single_sheet(self) -> bool:
        return not self.file_names and self.specs[0].sheets <= 1


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


@cache
def _assets() -> Assets:
    return tuple((BASE_URL + name, str(finders.find(name))) for name in _ASSETS)


@cache
def _tools_digest() -> str:
    """Hash the styles, fonts and versions, so that a change to any of them misses the cache."""
    digest = hashlib.sha256(f"{settings.VERSION} {version('weasyprint')}".encode())
    for _, path in _assets():
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()
