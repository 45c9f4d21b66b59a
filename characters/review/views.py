from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import OperationalError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import account_of
from accounts.limits import LimitReached
from accounts.mail import notify
from accounts.storage import without_queueing
from campaigns.access import get_seat, seats_of
from campaigns.models import Campaign
from campaigns.refusals import Refused
from campaigns.views import campaign_page
from characters.access import Right, comments_on, reach, revisions_for
from characters.models import Character, Comment, Revision
from characters.review import deciding, reconsidering
from characters.review.forms import (
    CommentForm,
    DecisionForm,
    GmNotesForm,
    ReconsiderForm,
    SubmitForm,
)
from characters.review.page import changes_since, review_page


def _reach(
    request: HttpRequest, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right, Campaign]:
    character, rights = reach(request.user, character_id, right, for_update=for_update)
    if character.campaign is None:
        raise Http404
    return character, rights, character.campaign


def _refuse(request: HttpRequest, character_id: UUID, **context: Any) -> HttpResponse:
    """Show the page again as things now stand."""
    character, rights, _ = _reach(request, character_id, Right.INSPECT)
    return review_page(request, character, rights, status=422, **context)


def _review_path(character: Character) -> str:
    return reverse("review", args=[character.id])


@require_safe
@never_cache
def review(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights, _ = _reach(request, character_id, Right.INSPECT)
    response = review_page(request, character, rights)
    unread = comments_on(character).filter(read=False, from_gm=character.owner == request.user)
    if unread.exists():
        with suppress(OperationalError), without_queueing():  # They can stay unread for now.
            unread.update(read=True)
    return response


@require_POST
def submit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _reach(request, character_id, Right.EDIT)
    data = request.POST.copy()
    form = SubmitForm(data, character=character)
    if not form.is_valid():
        return _refuse(request, character_id, submit_form=form)
    try:
        revision = deciding.submit(
            user=request.user,
            character_id=character_id,
            seen=form.cleaned_data["seen"],
            message=form.cleaned_data["message"],
            reasons=form.reasons(),
        )
    except Refused as refusal:
        data["seen"] = deciding.draft_fingerprint(character)
        return _refuse(
            request,
            character_id,
            refusal=refusal,
            submit_form=SubmitForm(data, character=character),
        )
    if revision:
        news = f"{request.user} submitted {character} to {campaign}."
        notify(request, campaign.gms(), news, _review_path(character))
    return redirect("review", character_id)


@require_POST
def withdraw(request: HttpRequest, character_id: UUID) -> HttpResponse:
    take_back = deciding.discard_proposal if "discard" in request.POST else deciding.withdraw
    take_back(user=request.user, character_id=character_id)
    return redirect("review", character_id)


@require_POST
def decide(request: HttpRequest, character_id: UUID) -> HttpResponse:
    try:
        return _decide(request, character_id)
    except Http404:
        return _tell_that_it_left(request, character_id)


def _tell_that_it_left(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Give a GM their note back, if the character that they were reading has gone."""
    running = seats_of(request.user).filter(is_gm=True).values("campaign")
    read = Revision.objects.filter(character=character_id, campaign__in=running).first()
    if read is None or read.campaign is None or "number" not in request.POST:
        raise Http404
    context = {"name": read.data.get("name"), "note": request.POST.get("note", "")}
    seat = get_seat(request.user, read.campaign.pk)
    return campaign_page(request, seat, "review/left.html", **context)


def _decide(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _reach(request, character_id, Right.JUDGE)
    form = DecisionForm(request.POST, revision=character.open_submission)
    if not form.is_valid():
        return _refuse(request, character_id, decision_form=form)
    number, note = form.cleaned_data["number"], form.cleaned_data["note"]
    approve = "approve" in request.POST
    try:
        is_new = deciding.decide(
            user=account_of(request),
            character_id=character_id,
            number=number,
            approve=approve,
            note=note,
            verdicts=form.verdicts(),
            last_change_seen=form.cleaned_data["last_change_seen"] or 0,
        )
    except Refused as refusal:
        return _refuse_decision(request, character_id, form, refusal)
    news = f"{character} was approved" if approve else f"{character} was sent back for changes"
    if is_new:
        notify(request, [character.owner], f"{news} in {campaign}.", _review_path(character))
    messages.success(request, f"{news}.")
    return redirect(campaign)


def _refuse_decision(
    request: HttpRequest, character_id: UUID, form: DecisionForm, refusal: Refused
) -> HttpResponse:
    """If what the GM read is out of date, show what has changed since, and keep their note."""
    character, rights, _ = _reach(request, character_id, Right.JUDGE)
    read = revisions_for(character, rights).get(number=form.cleaned_data["number"])
    if read == character.open_submission:
        return _refuse(request, character_id, refusal=refusal, decision_form=form)
    fresh = DecisionForm(revision=character.open_submission)
    fresh.initial["note"] = form.cleaned_data["note"]
    return _refuse(
        request,
        character_id,
        refusal=refusal,
        since_reading=changes_since(read, character),
        decision_form=fresh,
        unsent_note=form.cleaned_data["note"],
    )


@require_POST
def reconsider(request: HttpRequest, character_id: UUID) -> HttpResponse:
    _reach(request, character_id, Right.JUDGE)
    user, form = account_of(request), ReconsiderForm(request.POST)
    if not form.is_valid():
        raise BadRequest("The form is damaged.")
    try:
        if "let_stand" in request.POST:
            reconsidering.let_it_stand(user=user, character_id=character_id)
        elif "noted" in request.POST:
            reconsidering.dismiss_notice(user=user, character_id=character_id)
        elif waiver_id := form.cleaned_data["revoke"]:
            reconsidering.revoke_waiver(user=user, character_id=character_id, waiver_id=waiver_id)
        elif last := form.cleaned_data["last_change_seen"]:
            reconsidering.mark_changes_seen(
                user=user, character_id=character_id, last_change_seen=last
            )
        else:
            number = form.cleaned_data["number"]
            reconsidering.take_back_approval(user=user, character_id=character_id, number=number)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("review", character_id)


@require_POST
@transaction.atomic
def comment(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _reach(request, character_id, Right.INSPECT, for_update=True)
    form = CommentForm(request.POST, character=character)
    if not form.is_valid():
        return _refuse(request, character_id, comment_form=form)
    said = {"author": account_of(request), **form.cleaned_data}
    last = comments_on(character).last()
    if not (last and all(getattr(last, key) == value for key, value in said.items())):
        if comments_on(character).count() >= settings.MOST_COMMENTS:
            raise LimitReached(f"A character has room for {settings.MOST_COMMENTS:,} comments.")
        from_gm = character.owner != request.user
        Comment.objects.create(character=character, campaign=campaign, from_gm=from_gm, **said)
        readers = [character.owner] if from_gm else campaign.gms()
        notify(
            request, readers, f"{request.user} commented on {character}.", _review_path(character)
        )
    return redirect(f"{_review_path(character)}#comments")


@require_POST
@transaction.atomic
def gm_notes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, _ = _reach(request, character_id, Right.JUDGE, for_update=True)
    form = GmNotesForm(request.POST, stored={"gm_notes": character.gm_notes})
    if not form.is_valid():
        return _refuse(request, character_id, notes_form=form)
    character.write_gm_notes(form.cleaned_data["gm_notes"])
    messages.success(request, "Your notes are saved.")
    return redirect("review", character_id)
