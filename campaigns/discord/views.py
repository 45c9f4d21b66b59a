"""The GM's page for connecting a campaign to Discord."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.access import get_membership
from campaigns.discord.addresses import webhook_path
from campaigns.discord.posts import GREETING, TOPICS, queue_post
from campaigns.models import Campaign, Webhook
from campaigns.views import campaign_page
from common.http import atomic_when_posted, post_data, require_form
from common.rate_limits import check_rate_limit


class DiscordForm(forms.Form):
    # An error page gives back every field of a form but those named as passwords.
    webhook_password = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput(attrs={"autocomplete": "off"}),
        help_text="In Discord: the channel’s settings, Integrations, Webhooks, Copy Webhook URL.",
    )
    topics = forms.MultipleChoiceField(
        label="What to post",
        choices=list(TOPICS.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, *, campaign: Campaign, is_connected: bool) -> None:
        topics = campaign.discord_topics if is_connected else list(TOPICS)
        super().__init__(data, initial={"topics": topics})
        if is_connected:
            address = self.fields["webhook_password"]
            address.required, address.help_text = False, "Leave it empty to keep the one you gave."

    def clean_webhook_password(self) -> str:
        address = self.cleaned_data["webhook_password"]
        if address and not (path := webhook_path(address)):
            raise forms.ValidationError(
                "That is not the address of a Discord webhook. "
                "It starts with https://discord.com/api/webhooks/."
            )
        return (address and path) or ""


@sensitive_post_parameters()
@require_form
@atomic_when_posted
def discord_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    membership = get_membership(request.user, campaign_id, gm=True, for_update=is_post)
    campaign = membership.campaign
    if "disconnect" in request.POST:
        _disconnect(campaign)
        messages.success(request, "Nothing more is posted to Discord.")
        return redirect("discord", campaign_id)
    webhooks = Webhook.objects.filter(campaign=campaign)
    is_connected = webhooks.exists()
    form = DiscordForm(post_data(request), campaign=campaign, is_connected=is_connected)
    if not form.is_valid():
        was_refused = webhooks.filter(last_was_refused=True).exists()
        context = {"form": form, "is_connected": is_connected, "was_refused": was_refused}
        return campaign_page(request, membership, "campaigns/discord.html", **context)
    path = form.cleaned_data["webhook_password"]
    if path and not webhooks.filter(path=path).exists():
        check_rate_limit("new webhooks", membership.user)
        _connect(campaign, path)
    Campaign.objects.filter(pk=campaign_id).update(discord_topics=form.cleaned_data["topics"])
    messages.success(request, "Saved. Look for a greeting in the channel." if path else "Saved.")
    return redirect("discord", campaign_id)


def _connect(campaign: Campaign, path: str) -> None:
    _disconnect(campaign)
    Webhook.objects.create(campaign=campaign, path=path)
    queue_post(campaign, GREETING, campaign.name, "ShadowFate will post here.")


def _disconnect(campaign: Campaign) -> None:
    campaign.waiting_posts().delete()
    Webhook.objects.filter(campaign=campaign).delete()
    Campaign.objects.filter(pk=campaign.pk).update(discord_topics=[], discord_has_stopped=False)
