"""Running print jobs, on two threads that only wait for their worker processes."""

import io
import logging
import threading
import time
import zipfile
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import connection, transaction

from characters.models import Portrait, PrintJob
from characters.printing import cache, queue
from characters.printing.font_advice import font_advice
from characters.printing.layout import Booklet, PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from characters.printing.pdf_requests import PdfRequest, PdfSpec, pack_worker, sheet_worker
from characters.printing.typesetting import PangoMissing, load_weasyprint
from common.worker import ProgressCallback, ShuttingDown, Worker, WorkerFailed

logger = logging.getLogger(__name__)

SECONDS_A_REQUEST_WAITS = 6.0
MAX_REQUESTS_WAITING = 2
_SECONDS_BETWEEN_POLLS = 0.03

_waiting_room = threading.Semaphore(MAX_REQUESTS_WAITING)
_wake_events: dict[bool, threading.Event] = {}
"""The event that wakes each thread, by whether it makes single sheets."""
_starting = threading.Lock()
# Sheets to make before anyone asks, so it does no harm to lose some.
_to_prepare: deque[Booklet] = deque(maxlen=50)


def incomplete_key(key: str) -> str:
    """Return the cache key of a file with missing letters, which is never served unasked."""
    return f"{key}-incomplete"


def request_pdf(pdf_request: PdfRequest) -> None:
    """Queue a PDF, and wait a moment if it is quick. Raises `QueueFull`."""
    queue.enqueue(pdf_request, is_awaited=True)
    wake()
    # Each request that waits holds a thread that pages need.
    if pdf_request.is_single_sheet and _waiting_room.acquire(blocking=False):
        try:
            _wait_for(pdf_request.key)
        finally:
            _waiting_room.release()


def prepare_sheet(character: PrintedCharacter, papers: Iterable[str]) -> None:
    """Have the usual PDF ready before anyone asks for it."""

    def prepare() -> None:
        _to_prepare.extend(booklet_of([character], PrintOptions(paper)) for paper in papers)
        wake()

    transaction.on_commit(prepare)


def wake() -> None:
    if not settings.PRINT_IN_BACKGROUND:
        work_until_idle()
        return
    with _starting:
        for is_single_sheet in (True, False):
            if is_single_sheet not in _wake_events:
                _wake_events[is_single_sheet] = threading.Event()
                threading.Thread(target=_work_for_ever, args=[is_single_sheet], daemon=True).start()
            _wake_events[is_single_sheet].set()


def work_until_idle() -> None:
    for is_single_sheet in (True, False):
        _work_on(is_single_sheet)


def _work_on(is_single_sheet: bool) -> None:
    while True:
        if job := queue.claim(is_single_sheet=is_single_sheet):
            _run(job)
        elif is_single_sheet and _to_prepare:
            _enqueue_ahead(_to_prepare.popleft())
        else:
            return


def _work_for_ever(is_single_sheet: bool) -> None:
    while _wake_events[is_single_sheet].wait():
        _wake_events[is_single_sheet].clear()
        try:
            _work_on(is_single_sheet)
        except ShuttingDown:
            return  # The next server takes the job over, once it has timed out.
        except Exception:
            logger.exception("The queue of PDFs could not be worked on")
        finally:
            connection.close()


def _wait_for(key: str) -> None:
    deadline = time.monotonic() + SECONDS_A_REQUEST_WAITS
    while time.monotonic() < deadline and (job := queue.find(key)) and job.is_pending:
        time.sleep(_SECONDS_BETWEEN_POLLS)


def _enqueue_ahead(booklet: Booklet) -> None:
    with suppress(PangoMissing, queue.QueueFull):
        load_weasyprint()
        pdf_request = PdfRequest.for_pdf(booklet)
        if not (cache.has(pdf_request.key) or queue.find(pdf_request.key)):
            queue.enqueue(pdf_request, is_awaited=False)


def _run(job: PrintJob) -> None:
    try:
        pdf_request = PdfRequest.model_validate_json(job.request_json)
        content, missing = _make(pdf_request, partial(queue.set_progress, job.key))
        cache.store(incomplete_key(job.key) if missing else job.key, content)
    except ShuttingDown:
        raise
    except Exception as error:
        logger.exception("PDF %s failed", job.key)
        queue.end(job.key, PrintJob.State.FAILED, _failure_message(error))
        return
    if missing:
        queue.end(job.key, PrintJob.State.INCOMPLETE, font_advice(missing))
    else:
        queue.remove(job.key)
    if not job.is_single_sheet:
        pack_worker.recycle()  # Packs are rare, so their process is not kept.


def _failure_message(error: Exception) -> str:
    if isinstance(error, WorkerFailed):
        return str(error)
    if isinstance(error, OSError):
        return f"It could not be saved: {error.strerror}."
    return "Something went wrong while making it."


def _make(pdf_request: PdfRequest, report: ProgressCallback) -> tuple[bytes, str]:
    """Return the PDF or ZIP, and the letters that are missing from it."""
    worker = sheet_worker if pdf_request.is_single_sheet else pack_worker
    if not pdf_request.file_names:
        return _render(pdf_request.specs[0], report, worker)

    def report_part(number: int, done: float) -> None:
        report((number + done) / len(pdf_request.specs))

    archive = io.BytesIO()
    all_missing: set[str] = set()
    with zipfile.ZipFile(archive, "w") as files:
        for number, spec in enumerate(pdf_request.specs):
            report_part(number, 0)
            if (content := cache.fetch(spec.key)) is None:
                content, missing = _render(spec, partial(report_part, number), worker)
                all_missing.update(missing)
                if not missing:
                    cache.store(spec.key, content)
            files.writestr(pdf_request.file_names[number], content)
    return archive.getvalue(), "".join(sorted(all_missing))


def _render(spec: PdfSpec, report: ProgressCallback, worker: Worker) -> tuple[bytes, str]:
    stored = Portrait.objects.filter(digest__in=spec.portraits)
    portraits = {portrait.digest: bytes(portrait.jpeg) for portrait in stored}
    if set(portraits) != spec.portraits:
        raise WorkerFailed("A portrait was changed in the meantime.")
    result = spec.render(portraits, report, worker)
    return result.content, result.missing_letters
