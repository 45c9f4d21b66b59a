"""Session zero: a new campaign's first questions, and the campaign's own aspects."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import get_membership
from campaigns.forms import CampaignAspectsForm, FirstQuestionsForm
from campaigns.models import Campaign
from campaigns.views import campaign_page
from common.http import atomic_when_posted, post_data, require_form
from rules.engine.campaign_aspects import MAX_OF_A_KIND
from rules.engine.sheet import HouseRule


@require_form
@atomic_when_posted
def first_questions(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    membership = get_membership(request.user, campaign_id, gm=True, for_update=is_post)
    campaign = membership.campaign
    rules = _rules_to_ask(campaign)
    form = FirstQuestionsForm(post_data(request), campaign=campaign, rules=rules)
    if not form.is_valid():
        return campaign_page(request, membership, "campaigns/first_questions.html", form=form)

    answers = form.values()
    if campaign.open_sheets and not answers["open_sheets"]:
        campaign.drop_posts_from_sheets()
    campaign.pitch, campaign.open_sheets = answers["pitch"], answers["open_sheets"]
    if changed := {
        rule.key: answers[rule.key] for rule in rules if answers[rule.key] != rule.value
    }:
        house_rules = campaign.house_rule_values.model_dump() | changed
        ruleset = campaign.ruleset.model_copy(update={"house_rules": house_rules})
        campaign.rules = ruleset.model_dump(mode="json")
    campaign.save(update_fields=["pitch", "open_sheets", "rules"])
    if not rules and any(key in request.POST for key in campaign.game.main_house_rules):
        messages.info(
            request,
            "The campaign has a character by now, so the house rules are as they were. "
            "Change them under Table rules.",
        )
    return redirect("people", campaign_id)


def _rules_to_ask(campaign: Campaign) -> list[HouseRule]:
    """Return the main house rules, or none once a change needs its preview of the sheets."""
    if campaign.characters.filter(deleted_at=None).exists():
        return []
    by_key = {rule.key: rule for rule in campaign.house_rules}
    return [by_key[key] for key in campaign.game.main_house_rules]


@require_form
@atomic_when_posted
def edit_aspects(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    membership = get_membership(request.user, campaign_id, gm=True, for_update=is_post)
    form = CampaignAspectsForm(post_data(request), campaign=membership.campaign)
    if form.is_valid():
        Campaign.objects.filter(pk=campaign_id).update(aspects=form.aspects().model_dump())
        messages.success(request, "Saved.")
        return redirect(membership.campaign)
    template = "campaigns/edit_aspects.html"
    return campaign_page(request, membership, template, form=form, most=MAX_OF_A_KIND)
