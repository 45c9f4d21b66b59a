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
    PrintJob.objects.filter(heard_at__lt=now - ENDED_JOBS_STAY).exclude(pk__in=_pending()).delete()
    fields = {"state": State.WAITING, "percent": 0, "message": "", "is_awaited": is_awaited}
    fields |= {"is_quick": pdf_request.is_quick, "order": pdf_request.model_dump_json()}
    fields |= {"asked_at": now, "heard_at": now}
    PrintJob.objects.update_or_create(key=pdf_request.key, defaults=fields)


def claim(*, is_quick: bool) -> PrintJob | None:
    """Take the next single sheet or the next pack, or one whose server has died."""
    silent = Q(state=State.RUNNING, heard_at__lt=timezone.now() - MAX_SILENCE)
    free = PrintJob.objects.filter(Q(state=State.WAITING) | silent, is_quick=is_quick)
    while job := free.first():
        if free.filter(key=job.key).update(state=State.RUNNING, heard_at=timezone.now()):
            return job
    return None


def set_progress(key: str, done: float) -> None:
    PrintJob.objects.filter(key=key).update(percent=round(100 * done), heard_at=timezone.now())


def end(key: str, state: PrintJob.State, message: str) -> None:
    PrintJob.objects.filter(key=key).update(
        state=state, message=message, order="", heard_at=timezone.now()
    )


def remove(key: str) -> None:
    PrintJob.objects.filter(key=key).delete()


def find(key: str) -> PrintJob | None:
    return PrintJob.objects.defer("order").filter(key=key).first()


def jobs_before(job: PrintJob) -> int:
    if job.state != State.WAITING:
        return 0
    earlier = Q(is_awaited=True, asked_at__lt=job.asked_at)
    return _pending().filter(earlier | Q(state=State.RUNNING), is_quick=job.is_quick).count()


def _pending() -> QuerySet[PrintJob]:
    return PrintJob.objects.filter(state__in=(State.WAITING, State.RUNNING))
