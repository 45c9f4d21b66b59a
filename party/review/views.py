from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import OperationalError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from accounts.mail import notify
from campaigns.access import get_membership, memberships_of
from campaigns.discord.posts import post
from campaigns.models import Campaign
from campaigns.views import campaign_page
from characters.access import Right, get_character, get_character_with_rights, revisions_for
from characters.models import Character, Revision
from characters.revisions import draft_fingerprint
from common.http import refusal_as_message
from common.storage_errors import short_lock_timeout
from party.gm_notes import gm_notes_on, write_gm_notes
from party.review import deciding, reconsidering
from party.review.comments import add_comment, comments_on
from party.review.forms import CommentForm, DecisionForm, GmNotesForm, ReconsiderForm, SubmitForm
from party.review.page import changes_since, review_page
from rules.engine.refused import Refused


def _get_in_campaign(
    request: HttpRequest, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right, Campaign]:
    character, rights = get_character_with_rights(
        request.user, character_id, right, for_update=for_update
    )
    if character.campaign is None:
        raise Http404
    return character, rights, character.campaign


def _show_again(request: HttpRequest, character_id: UUID, **context: Any) -> HttpResponse:
    """Render the review page afresh, with a form that was refused."""
    character, rights, _ = _get_in_campaign(request, character_id, Right.INSPECT)
    return review_page(request, character, rights, status=422, **context)


def _review_path(character: Character) -> str:
    return reverse("review", args=[character.id])


@require_safe
@never_cache
def review(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights, _ = _get_in_campaign(request, character_id, Right.INSPECT)
    response = review_page(request, character, rights)
    unread = comments_on(character).filter(read=False, from_gm=character.owner == request.user)
    if unread.exists():
        with suppress(OperationalError), short_lock_timeout():  # They can stay unread for now.
            unread.update(read=True)
    return response


@require_POST
def submit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _get_in_campaign(request, character_id, Right.EDIT)
    data = request.POST.copy()
    form = SubmitForm(data, character=character)
    if not form.is_valid():
        return _show_again(request, character_id, submit_form=form)
    try:
        revision = deciding.submit(
            user=request.user,
            character_id=character_id,
            seen=form.cleaned_data["seen"],
            message=form.cleaned_data["message"],
            reasons=form.reasons(),
        )
    except Refused as refusal:
        data["seen"] = draft_fingerprint(character)
        form = SubmitForm(data, character=character)
        return _show_again(request, character_id, refusal=refusal, submit_form=form)
    if revision:
        news = f"{request.user} submitted {character} to {campaign}."
        notify(request, campaign.gms(), news, _review_path(character))
        post(campaign, "reviews", f"{_public_name(character, campaign)} was submitted")
    return redirect("review", character_id)


@require_POST
def withdraw(request: HttpRequest, character_id: UUID) -> HttpResponse:
    take_back = deciding.discard_proposal if "discard" in request.POST else deciding.withdraw
    with refusal_as_message(request):
        take_back(user=request.user, character_id=character_id)
    return redirect("review", character_id)


@require_POST
def decide(request: HttpRequest, character_id: UUID) -> HttpResponse:
    try:
        return _decide(request, character_id)
    except Http404:
        return _character_left_page(request, character_id)


def _character_left_page(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Give a GM their note back, if the character that they were reading has gone."""
    running = memberships_of(request.user).filter(is_gm=True).values("campaign")
    read = Revision.objects.filter(character=character_id, campaign__in=running).first()
    if read is None or read.campaign is None or "number" not in request.POST:
        raise Http404
    context = {"name": read.data.get("name"), "note": request.POST.get("note", "")}
    membership = get_membership(request.user, read.campaign.pk)
    return campaign_page(request, membership, "review/left.html", **context)


def _decide(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _get_in_campaign(request, character_id, Right.REVIEW)
    form = DecisionForm(request.POST, revision=character.open_submission)
    if not form.is_valid():
        return _show_again(request, character_id, decision_form=form)
    number, note = form.cleaned_data["number"], form.cleaned_data["note"]
    approve = "approve" in request.POST
    try:
        is_new = deciding.decide(
            user=user_or_404(request),
            character_id=character_id,
            number=number,
            approve=approve,
            note=note,
            verdicts=form.verdicts(),
            last_change_seen=form.cleaned_data["last_change_seen"] or 0,
        )
    except Refused as refusal:
        return _refuse_decision(request, character_id, form, refusal)
    verdict = "was approved" if approve else "was sent back for changes"
    news = f"{character} {verdict}"
    if is_new:
        notify(request, [character.owner], f"{news} in {campaign}.", _review_path(character))
        post(campaign, "reviews", f"{_public_name(character, campaign)} {verdict}")
    messages.success(request, f"{news}.")
    return redirect(campaign)


def _refuse_decision(
    request: HttpRequest, character_id: UUID, form: DecisionForm, refusal: Refused
) -> HttpResponse:
    """If what the GM read is out of date, show what has changed since, and keep their note."""
    character, rights, _ = _get_in_campaign(request, character_id, Right.REVIEW)
    read = revisions_for(character, rights).get(number=form.cleaned_data["number"])
    if read == character.open_submission:
        return _show_again(request, character_id, refusal=refusal, decision_form=form)
    fresh = DecisionForm(revision=character.open_submission)
    fresh.initial["note"] = form.cleaned_data["note"]
    return _show_again(
        request,
        character_id,
        refusal=refusal,
        since_reading=changes_since(read, character),
        decision_form=fresh,
        unsent_note=form.cleaned_data["note"],
    )


@require_POST
def reconsider(request: HttpRequest, character_id: UUID) -> HttpResponse:
    _get_in_campaign(request, character_id, Right.REVIEW)
    user, form = user_or_404(request), ReconsiderForm(request.POST)
    if not form.is_valid():
        raise BadRequest("The form is damaged.")
    with refusal_as_message(request), transaction.atomic():
        character = get_character(user, character_id, Right.REVIEW, for_update=True)
        if "let_stand" in request.POST:
            reconsidering.let_it_stand(character, user=user)
        elif "noted" in request.POST:
            reconsidering.dismiss_notice(character)
        elif waiver_id := form.cleaned_data["revoke"]:
            reconsidering.revoke_waiver(character, waiver_id, user=user)
        elif last_change_seen := form.cleaned_data["last_change_seen"]:
            reconsidering.mark_changes_seen(character, last_change_seen, user=user)
        else:
            reconsidering.take_back_approval(character, form.cleaned_data["number"], user=user)
    return redirect("review", character_id)


@require_POST
def comment(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, campaign = _get_in_campaign(request, character_id, Right.INSPECT)
    form = CommentForm(request.POST, character=character)
    if not form.is_valid():
        return _show_again(request, character_id, comment_form=form)
    user = user_or_404(request)
    if made := add_comment(user=user, character_id=character_id, **form.cleaned_data):
        readers = [character.owner] if made.from_gm else campaign.gms()
        notify(request, readers, f"{user} commented on {character}.", _review_path(character))
    return redirect(f"{_review_path(character)}#comments")


@require_POST
@transaction.atomic
def gm_notes(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, _, _ = _get_in_campaign(request, character_id, Right.REVIEW, for_update=True)
    form = GmNotesForm(request.POST, stored={"gm_notes": gm_notes_on(character)})
    if not form.is_valid():
        return _show_again(request, character_id, notes_form=form)
    write_gm_notes(character, form.cleaned_data["gm_notes"])
    messages.success(request, "Your notes are saved.")
    return redirect("review", character_id)


def _public_name(character: Character, campaign: Campaign) -> str:
    return str(character) if campaign.open_sheets else f"{character.owner}’s character"
