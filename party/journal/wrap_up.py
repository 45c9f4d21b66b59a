"""The one form that ends an evening: pay, upkeep, milestones and the recap."""

import secrets
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.models import User
from campaigns.access import get_membership
from campaigns.discord.posts import post
from campaigns.models import Campaign, Membership
from campaigns.views import campaign_page
from characters import milestones
from common.http import post_data, require_form
from party.journal.entries import add_entry
from party.journal.forms import WrapUpForm
from play.buttons import PARTY, ButtonValue, PostedMove
from play.roster import TableRoster
from play.services import make_or_undo_move
from rules.engine.play.periods import EndPeriod
from rules.engine.refused import Refused
from rules.engine.wording import format_number


@require_form
@never_cache
def wrap_up_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    campaign, party = membership.campaign, TableRoster(membership.campaign).party
    session = next_session(campaign)
    form = WrapUpForm(post_data(request), campaign, party, session)
    if form.is_valid():
        try:
            wrap_up(user=membership.user, campaign_id=campaign_id, form=form)
        except Refused as refusal:
            form.add_error(None, f"Nothing was done. {refusal}")
            session = next_session(campaign)
            form.data = {
                **request.POST.dict(),
                "to": request.POST.getlist("to"),
                "session": session,
            }
        else:
            return redirect("journal", campaign_id)
    return campaign_page(request, membership, "journal/wrap_up.html", form=form, session=session)


def next_session(campaign: Campaign) -> int:
    last: int | None = campaign.journal.aggregate(last=Max("session"))["last"]
    return (last or 0) + 1


@transaction.atomic
def wrap_up(*, user: User, campaign_id: UUID, form: WrapUpForm) -> None:
    """Do all that a valid form says, or raise `Refused` and do none of it."""
    membership = get_membership(user, campaign_id, gm=True, for_update=True)
    answers = form.cleaned_data
    if answers["session"] != next_session(membership.campaign):
        raise Refused(
            f"Session {answers['session']} has been wrapped up meanwhile. "
            "Send this again only if it is for the next one."
        )
    rewards = []
    for question, amount in form.given_amounts():
        _move_on_party(membership, {"move": question.move.name, question.field: amount})
        rewards.append(f"{question.label}: {format_number(amount)}")
    if kind := answers.get("milestone"):
        note = answers["title"] or f"Session {answers['session']}"
        for key in answers["to"]:
            milestones.award(
                user=user, character_id=UUID(key), kinds=[kind], note=note, token=uuid4()
            )
        titles = {each.key: each.title for each in membership.campaign.game.milestones}
        rewards.append(titles[kind])
    if period := answers.get("ending"):
        _move_on_party(membership, {"move": EndPeriod.name, "period": period})
    # Last, so that all of the above falls within the session.
    written = {key: answers[key] for key in ("session", "played_on", "title", "text", "gm_text")}
    entry = add_entry(membership, rewards=" · ".join(rewards), **written)
    post(
        membership.campaign,
        "recaps",
        str(entry),
        "\n\n".join(filter(None, (entry.text, entry.rewards))),
    )


def _move_on_party(membership: Membership, move: dict[str, Any]) -> None:
    """Make a move as its button on the table would, so that the log can undo it."""
    button, token = ButtonValue(target=PARTY, move=move), secrets.token_hex(16)
    posted = PostedMove(membership.user, button, "", token, {}, {}, {}, is_hidden=False)
    make_or_undo_move(posted, membership.campaign_id)
