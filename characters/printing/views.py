from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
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
from characters.printing.pdf_requests import PdfRequest, PdfSpec
from characters.printing.player_cards import cards_printout
from characters.versions import SheetVersion, requested_version
from rules.engine.play.actor import AnyActor
from rules.engine.sheet import Sheet
from rules.games import GAMES
from rules.playing import actor_of

IN_BROWSER = "browser"


def pdf_of_sheet(request: HttpRequest, sheet: Sheet[Any], urls: dict[str, str]) -> HttpResponse:
    """Answer with the PDF of a sheet that is not stored. `urls` has its `sheet` and `print`."""
    if _asks_for_cards(request):
        return _cards(request, actor_of(sheet), urls)
    booklet = booklet_of([PrintedCharacter.unplayed(sheet)], PrintOptions.of(request))
    return _pdf(request, booklet, urls["sheet"], urls["print"])


def printable_of_sheet(
    request: HttpRequest, sheet: Sheet[Any], urls: dict[str, str]
) -> HttpResponse:
    if _asks_for_cards(request):
        return _cards(request, actor_of(sheet), urls, in_browser=True)
    booklet = booklet_of([PrintedCharacter.unplayed(sheet)], PrintOptions.of(request))
    return printable(request, booklet, urls["sheet"])


@require_safe
def pdf_sheet(request: HttpRequest, **kwargs: Any) -> HttpResponse:
    version = requested_version(request, **kwargs)
    if _asks_for_cards(request):
        return _cards(request, version.actor, version.urls, version.caption)
    return _pdf(request, _booklet(request, version), version.urls["sheet"], version.urls["print"])


@require_safe
@never_cache
def printable_sheet(request: HttpRequest, **kwargs: Any) -> HttpResponse:
    version = requested_version(request, **kwargs)
    if _asks_for_cards(request):
        return _cards(request, version.actor, version.urls, version.caption, in_browser=True)
    return printable(request, _booklet(request, version), version.urls["sheet"])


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
    details, is_htmx = ProgressTicket.read(ticket), getattr(request, "htmx", False)
    job, page = queue.find(details.key), "sheets/progress.html"
    if job and job.is_pending:
        job_runner.wake()  # In case the server that took the job has restarted.
        context = {"ticket": details, "job": job, "ahead": queue.jobs_before(job)}
        return render(request, f"{page}#meter" if is_htmx else page, context)
    if is_htmx:
        return HttpResponseClientRefresh()
    if job and job.state == PrintJob.State.FAILED:
        return render(request, page, {"ticket": details, "failure": job.message}, status=500)
    if job:
        return render(request, page, {"ticket": details, "advice": job.message})
    if not cache.has(details.key):
        return redirect(details.download_url)
    response = render(request, page, {"ticket": details})
    response["Refresh"] = f"0; url={details.download_url}"
    return response


def _booklet(request: HttpRequest, version: SheetVersion) -> Booklet:
    options = PrintOptions.of(request)
    return booklet_of([PrintedCharacter.of_version(version, clean=options.clean)], options)


def _pdf(request: HttpRequest, booklet: Booklet, back_url: str, print_url: str) -> HttpResponse:
    pdf_request = PdfRequest.for_pdf(booklet)
    print_url = with_query(print_url, booklet.options.query)
    return deliver(request, pdf_request, name=booklet.title, back_url=back_url, print_url=print_url)


def _asks_for_cards(request: HttpRequest) -> bool:
    """Cards are a layout of the sheet's own addresses, so the same people may print them."""
    return request.GET.get("layout") == "cards"


def _cards(
    request: HttpRequest,
    actor: AnyActor,
    urls: dict[str, str],
    caption: str = "",
    *,
    in_browser: bool = False,
) -> HttpResponse:
    kinds, options = request.GET.getlist("kind"), PrintOptions(PrintOptions.of(request).paper)
    printout = cards_printout(actor, kinds, options, caption)
    if printout is None:
        messages.error(request, "There are no cards to print. Tick at least one kind.")
        return redirect(urls["sheet"])
    if in_browser:
        return printable(request, printout, urls["sheet"])
    query = urlencode({"layout": "cards", "kind": kinds, "paper": options.paper}, doseq=True)
    return deliver(
        request,
        PdfRequest(specs=(PdfSpec.of_printout(printout),)),
        name=printout.title,
        back_url=urls["sheet"],
        print_url=with_query(urls["print"], query),
    )
