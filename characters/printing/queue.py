"""The queue of PDFs to make. It is in the database, so any process can show or run any job."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from characters.models import PrintJob
from characters.printing.pdf_requests import PdfRequest

State = PrintJob.State

MAX_QUEUE_LENGTH = 500
MAX_SILENCE = timedelta(seconds=20)
ENDED_JOBS_STAY = timedelta(hours=1)


class QueueFull(Exception):
    pass


@transaction.atomic
def enqueue(pdf_request: PdfRequest, *, is_awaited: bool) -> None:
    """Queue a PDF, unless it is pending already. One that failed is tried again."""
    now = timezone.now()
    pending = _pending().filter(key=pdf_request.key)
    if pending.exists():
        if is_awaited:
            pending.filter(is_awaited=False).update(is_awaited=True, asked_at=now)
        return
    if _pending().count() >= MAX_QUEUE_LENGTH:
        raise QueueFull
    PrintJob.objects.filter(heartbeat_at__lt=now - ENDED_JOBS_STAY).exclude(
        pk__in=_pending()
    ).delete()
    fields = {"state": State.WAITING, "percent": 0, "message": "", "is_awaited": is_awaited}
    fields |= {
        "is_single_sheet": pdf_request.is_single_sheet,
        "request_json": pdf_request.model_dump_json(),
    }
    fields |= {"asked_at": now, "heartbeat_at": now}
    PrintJob.objects.update_or_create(key=pdf_request.key, defaults=fields)


def claim(*, is_single_sheet: bool) -> PrintJob | None:
    """Take the next single sheet or the next pack, or one whose server has died."""
    silent = Q(state=State.RUNNING, heartbeat_at__lt=timezone.now() - MAX_SILENCE)
    free = PrintJob.objects.filter(Q(state=State.WAITING) | silent, is_single_sheet=is_single_sheet)
    while job := free.first():
        if free.filter(key=job.key).update(state=State.RUNNING, heartbeat_at=timezone.now()):
            return job
    return None


def set_progress(key: str, done: float) -> None:
    PrintJob.objects.filter(key=key).update(percent=round(100 * done), heartbeat_at=timezone.now())


def end(key: str, state: PrintJob.State, message: str) -> None:
    PrintJob.objects.filter(key=key).update(
        state=state, message=message, request_json="", heartbeat_at=timezone.now()
    )


def remove(key: str) -> None:
    PrintJob.objects.filter(key=key).delete()


def find(key: str) -> PrintJob | None:
    return PrintJob.objects.defer("request_json").filter(key=key).first()


def jobs_before(job: PrintJob) -> int:
    if job.state != State.WAITING:
        return 0
    earlier = Q(is_awaited=True, asked_at__lt=job.asked_at)
    return (
        _pending()
        .filter(earlier | Q(state=State.RUNNING), is_single_sheet=job.is_single_sheet)
        .count()
    )


def _pending() -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(state__in=(State.WAITING, State.RUNNING))
