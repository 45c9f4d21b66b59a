"""Answering a request for paper: with the file, with a page that shows progress, or with HTML."""

import re
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Self

from django.core import signing
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.limits import LimitReached, spend
from accounts.storage import storage_trouble
from characters.sheets.downloads import attachment
from characters.sheets.printing import cache, press, queue
from characters.sheets.printing.choices import remember_paper
from characters.sheets.printing.layout import Booklet
from characters.sheets.printing.orders import Order
from characters.sheets.printing.typesetting import PangoMissing, load_weasyprint

ANYWAY = "anyway"
_LONGEST_NAME_ON_A_TICKET = 80
_ROBOT = re.compile(r"bot[/-]|crawler|spider|externalhit", re.IGNORECASE)


@dataclass(frozen=True)
class Ticket:
    """What the progress page needs. It is signed, and gives no access to the file itself."""

    key: str
    name: str
    download_url: str
    back_url: str
    print_url: str

    @property
    def token(self) -> str:
        return signing.dumps(astuple(self), salt=__name__, compress=True)

    @classmethod
    def read(cls, token: str) -> Self:
        try:
            return cls(*signing.loads(token, salt=__name__))
        except signing.BadSignature as error:
            raise Http404 from error

    @property
    def anyway_url(self) -> str:
        return with_query(self.download_url, f"{ANYWAY}=1")


def with_query(url: str, query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{query}" if query else url


def deliver(
    request: HttpRequest, order: Order, *, name: str, back_url: str, print_url: str
) -> HttpResponse:
    def finished_file() -> bytes | None:
        if ANYWAY in request.GET:
            return cache.fetch(order.key) or cache.fetch(press.incomplete_key(order.key))
        return cache.fetch(order.key)

    short_name = name[:_LONGEST_NAME_ON_A_TICKET]
    ticket = Ticket(order.key, short_name, request.get_full_path(), back_url, print_url)
    if content := finished_file():
        response = _download(order, name, content)
    else:
        response = _make_now(request, order, ticket, finished_file)
    return remember_paper(request, response)


def _make_now(
    request: HttpRequest, order: Order, ticket: Ticket, finished_file: Callable[[], bytes | None]
) -> HttpResponse:
    # No public page links to a PDF, but people paste such addresses where robots find them.
    if request.method == "HEAD" or _ROBOT.search(request.headers.get("User-Agent", "")):
        return redirect(ticket.print_url)
    try:
        load_weasyprint()
        job = queue.find(order.key)
        if not (job and job.is_pending):
            spend("new PDFs", request)
        press.ask_for(order)
    except PangoMissing:
        return redirect(ticket.print_url)
    except queue.QueueFull:
        return _not_made(request, ticket, "Too many PDFs are waiting to be made just now.", 503)
    except LimitReached as limit:
        response = _not_made(request, ticket, str(limit), 429)
        response["Retry-After"] = str(limit.seconds)
        return response
    except OperationalError as error:
        if trouble := storage_trouble(error):
            return _not_made(request, ticket, trouble, 503)
        raise
    if content := finished_file():
        return _download(order, ticket.name, content)
    return redirect("pdf-progress", ticket.token)


def _not_made(request: HttpRequest, ticket: Ticket, why: str, status: int) -> HttpResponse:
    """The page offers the browser's own printing, which stores nothing."""
    context = {"ticket": ticket, "failure": why}
    return render(request, "sheets/progress.html", context, status=status)


def _download(order: Order, name: str, content: bytes) -> HttpResponse:
    extension = "zip" if order.file_names else "pdf"
    return attachment(content, name, extension, f"application/{extension}")


def printable(request: HttpRequest, booklet: Booklet, back_url: str) -> HttpResponse:
    """The same pages, for the browser's own Print command."""
    try:
        load_weasyprint()
        pango_advice = ""
    except PangoMissing as error:
        pango_advice = str(error)
    frame = booklet.frame(in_browser=True, back_url=back_url, pango_advice=pango_advice)
    return remember_paper(request, HttpResponse(booklet.browser_body().join(frame)))
