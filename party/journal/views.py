"""The journal's page, and the page that changes one entry."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import get_membership
from campaigns.models import Campaign
from campaigns.views import campaign_page
from common.http import atomic_when_posted, post_data, require_form
from party.journal.entries import add_entry, may_delete, may_edit
from party.journal.forms import NextTimeForm, NoteForm, RecapForm

ENTRIES_ON_A_PAGE = 20


@require_form
@atomic_when_posted
def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post, is_for_next_time = request.method == "POST", "gm_notes" in request.POST
    membership = get_membership(request.user, campaign_id, gm=is_for_next_time, for_update=is_post)
    campaign = membership.campaign
    note = NoteForm(None if is_for_next_time else post_data(request), stored={})
    notes = {"gm_notes": campaign.gm_notes}
    next_time = NextTimeForm(request.POST if is_for_next_time else None, stored=notes)
    if note.is_valid():
        add_entry(membership, text=note.cleaned_data["text"])
        return redirect("journal", campaign_id)
    if next_time.is_valid():
        Campaign.objects.filter(pk=campaign_id).update(**next_time.values())
        messages.success(request, "Saved.")
        return redirect("journal", campaign_id)
    pages = Paginator(campaign.journal.select_related("author"), ENTRIES_ON_A_PAGE)
    page = pages.get_page(
        request.GET.get("page") or _page_with(campaign, request.GET.get("session"))
    )
    # The two forms share a page, so their hidden fields need different ids.
    note.auto_id = "note_%s"
    context = {
        "journal_page": page,
        "entries": [(entry, may_delete(membership, entry)) for entry in page],
        "note_form": note,
        "next_time_form": next_time if membership.is_gm else None,
    }
    return campaign_page(request, membership, "journal/journal.html", **context)


@require_form
@atomic_when_posted
def journal_entry(request: HttpRequest, campaign_id: UUID, entry_id: int) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, for_update=request.method == "POST")
    entry = get_object_or_404(membership.campaign.journal, pk=entry_id)
    if not may_delete(membership, entry):
        raise PermissionDenied("Only its author or a GM can change that entry.")
    if "delete" in request.POST:
        entry.delete()
        return redirect("journal", campaign_id)
    form = None
    if may_edit(membership, entry):
        kind = RecapForm if entry.session else NoteForm
        stored = {name: getattr(entry, name) for name in kind.base_fields if name != "loaded"}
        form = kind(post_data(request), stored=stored)
        if form.is_valid():
            membership.campaign.journal.filter(pk=entry_id).update(**form.values())
            return redirect("journal", campaign_id)
    return campaign_page(request, membership, "journal/entry.html", entry=entry, form=form)


def _page_with(campaign: Campaign, session: str | None) -> int:
    """Return the number of the journal's page that has a session's recap, or else 1."""
    numbers = campaign.journal.values_list("session", flat=True) if session else ()
    places = (place for place, number in enumerate(numbers) if str(number) == session)
    return next(places, 0) // ENTRIES_ON_A_PAGE + 1
