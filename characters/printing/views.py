from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters.models import PrintJob
from characters.printing import cache, job_runner, queue
from characters.printing.delivery import ProgressTicket, deliver, printable, with_query
from characters.printing.layout import Booklet, PrintedCharacter, blank_booklet, booklet_of
from characters.printing.options import PAPERS, PrintOptions
from characters.printing.pdf_requests import PdfRequest
from characters.versions import requested_version
from rules.engine.sheet import Sheet
from rules.games import GAMES

IN_BROWSER = "browser"


def pdf_of_sheet(
    request: HttpRequest, sheet: Sheet[Any], back_url: str, print_url: str
) -> HttpResponse:
    """For a sheet that is not stored."""
    return _pdf(
        request,
        booklet_of([PrintedCharacter.unplayed(sheet)], PrintOptions.of(request)),
        back_url,
        print_url,
    )


def printable_of_sheet(request: HttpRequest, sheet: Sheet[Any], back_url: str) -> HttpResponse:
    return printable(
        request, booklet_of([PrintedCharacter.unplayed(sheet)], PrintOptions.of(request)), back_url
    )


@require_safe
def pdf_sheet(request: HttpRequest, **address: Any) -> HttpResponse:
    version = requested_version(request, **address)
    options = PrintOptions.of(request)
    booklet = booklet_of([PrintedCharacter.of_version(version, clean=options.clean)], options)
    return _pdf(request, booklet, version.urls["sheet"], version.urls["print"])


@require_safe
@never_cache
def printable_sheet(request: HttpRequest, **address: Any) -> HttpResponse:
    version = requested_version(request, **address)
    options = PrintOptions.of(request)
    booklet = booklet_of([PrintedCharacter.of_version(version, clean=options.clean)], options)
    return printable(request, booklet, version.urls["sheet"])


@require_safe
def blanks(request: HttpRequest) -> HttpResponse:
    context = {"games": GAMES.values(), "papers": PAPERS, "paper": PrintOptions.of(request).paper}
    return render(request, "sheets/blanks.html", context)


@require_safe
def blank_sheet(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    booklet = blank_booklet(game, PrintOptions.of(request))
    if IN_BROWSER in request.GET:
        return printable(request, booklet, reverse("blanks"))
    return _pdf(request, booklet, reverse("blanks"), with_query(request.path, IN_BROWSER))


@require_safe
@never_cache
def progress(request: HttpRequest, ticket: str) -> HttpResponse:
    held = ProgressTicket.read(ticket)
    job = queue.find(held.key)
    if job and job.is_pending:
        job_runner.wake()  # In case the server that took the job has restarted.
        context = {"ticket": held, "job": job, "ahead": queue.jobs_before(job)}
        live = getattr(request, "htmx", False)
        return render(request, f"sheets/progress.html{'#meter' if live else ''}", context)
    if getattr(request, "htmx", False):
        return HttpResponseClientRefresh()
    if job and job.state == PrintJob.State.FAILED:
        context = {"ticket": held, "failure": job.message}
        return render(request, "sheets/progress.html", context, status=500)
    if job:
        return render(request, "sheets/progress.html", {"ticket": held, "advice": job.message})
    if not cache.has(held.key):
        return redirect(held.download_url)
    response = render(request, "sheets/progress.html", {"ticket": held})
    response["Refresh"] = f"0; url={held.download_url}"
    return response


def _pdf(request: HttpRequest, booklet: Booklet, back_url: str, print_url: str) -> HttpResponse:
    pdf_request = PdfRequest.for_pdf(booklet)
    print_url = with_query(print_url, booklet.options.query)
    return deliver(request, pdf_request, name=booklet.title, back_url=back_url, print_url=print_url)
