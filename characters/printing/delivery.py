"""Answering a request to print: with the file, with a progress page, or with HTML."""

import re
from dataclasses import astuple, dataclass
from typing import Self

from django.core import signing
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.printing import cache, job_runner, queue
from characters.printing.layout import Booklet
from characters.printing.options import remember_paper
from characters.printing.pdf_requests import PdfRequest, PdfSpec
from characters.printing.printouts import Printout
from characters.printing.typesetting import PangoMissing, load_weasyprint
from common.downloads import attachment
from common.rate_limits import LimitReached, check_rate_limit
from common.storage_errors import storage_error_message

ANYWAY = "anyway"
_LONGEST_NAME_ON_A_TICKET = 80
_ROBOT = re.compile(r"bot[/-]|crawler|spider|externalhit", re.IGNORECASE)


@dataclass(frozen=True)
class ProgressTicket:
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
    request: HttpRequest, pdf_request: PdfRequest, *, name: str, back_url: str, print_url: str
) -> HttpResponse:
    """Return the file if it is cached or quick to make, or else redirect to its progress."""
    if content := _cached_file(request, pdf_request.key):
        return remember_paper(request, _download(pdf_request, name, content))
    name = name[:_LONGEST_NAME_ON_A_TICKET]
    ticket = ProgressTicket(pdf_request.key, name, request.get_full_path(), back_url, print_url)
    return remember_paper(request, _make(request, pdf_request, ticket))


def _cached_file(request: HttpRequest, key: str) -> bytes | None:
    if ANYWAY in request.GET:
        return cache.fetch(key) or cache.fetch(job_runner.incomplete_key(key))
    return cache.fetch(key)


def _make(request: HttpRequest, pdf_request: PdfRequest, ticket: ProgressTicket) -> HttpResponse:
    # No public page links to a PDF, but people paste such addresses where robots find them.
    if request.method == "HEAD" or _ROBOT.search(request.headers.get("User-Agent", "")):
        return redirect(ticket.print_url)
    try:
        load_weasyprint()
        job = queue.find(pdf_request.key)
        if not (job and job.is_pending):
            check_rate_limit("new PDFs", request)
        job_runner.request_pdf(pdf_request)
    except PangoMissing:
        return redirect(ticket.print_url)
    except queue.QueueFull:
        return _failure_page(request, ticket, "Too many PDFs are waiting to be made just now.", 503)
    except LimitReached as limit:
        response = _failure_page(request, ticket, str(limit), 429)
        response["Retry-After"] = str(limit.seconds)
        return response
    except OperationalError as error:
        if trouble := storage_error_message(error):
            return _failure_page(request, ticket, trouble, 503)
        raise
    if content := _cached_file(request, pdf_request.key):
        return _download(pdf_request, ticket.name, content)
    return redirect("pdf-progress", ticket.token)


def _failure_page(
    request: HttpRequest, ticket: ProgressTicket, why: str, status: int
) -> HttpResponse:
    """Say why there is no PDF, and offer the browser's own printing, which stores nothing."""
    context = {"ticket": ticket, "failure": why}
    return render(request, "sheets/progress.html", context, status=status)


def _download(pdf_request: PdfRequest, name: str, content: bytes) -> HttpResponse:
    extension = "zip" if pdf_request.file_names else "pdf"
    return attachment(content, name, extension, f"application/{extension}")


def printable(request: HttpRequest, booklet: Booklet | Printout, back_url: str) -> HttpResponse:
    """Return the booklet as HTML, for the browser's own Print command."""
    try:
        load_weasyprint()
        pango_advice = ""
    except PangoMissing as error:
        pango_advice = str(error)
    frame = booklet.frame(in_browser=True, back_url=back_url, pango_advice=pango_advice)
    return remember_paper(request, HttpResponse(booklet.browser_body().join(frame)))


def deliver_printout(request: HttpRequest, printout: Printout, back_url: str) -> HttpResponse:
    """Answer with the PDF or, if the query has `as=page`, with HTML for the browser to print."""
    if request.GET.get("as") == "page":
        return printable(request, printout, back_url)
    as_page = request.GET.copy()
    as_page["as"] = "page"
    return deliver(
        request,
        PdfRequest(specs=(PdfSpec.of_printout(printout),)),
        name=printout.title,
        back_url=back_url,
        print_url=f"{request.path}?{as_page.urlencode()}",
    )
