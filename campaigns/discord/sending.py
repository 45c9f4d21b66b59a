"""Handing a queued post to Discord, within its limits. The webhook's address is never logged."""

import json
import logging
from contextlib import closing
from datetime import datetime, timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.mail import mail_news
from accounts.models import QueuedMessage
from campaigns.access import lock_campaign
from campaigns.discord.addresses import HOST
from campaigns.discord.posts import GREETING
from campaigns.models import Campaign, Webhook

logger = logging.getLogger(__name__)

STALE_AFTER = {"rolls": timedelta(minutes=15), "turns": timedelta(minutes=15)}
GIVE_UP_AFTER = timedelta(days=3)
PAUSE_AFTER_A_FAILURE = timedelta(minutes=1)
_LONGEST_PAUSE_IN_SECONDS = 24 * 60 * 60
_TIMEOUT_IN_SECONDS = 10
_SUPPRESS_EMBEDS = 4
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


def connect() -> HTTPConnection:
    """Return a connection to Discord. It follows no redirect."""
    return HTTPSConnection(HOST, timeout=_TIMEOUT_IN_SECONDS)


def send(post: QueuedMessage) -> bool:
    """Try to send a post. Return whether it is finished: sent, or given up."""
    webhook = Webhook.objects.select_related("campaign").filter(pk=UUID(post.to)).first()
    if webhook is None or not _is_still_wanted(post, webhook.campaign):
        return True
    if webhook.paused_until and webhook.paused_until > timezone.now():
        _pause(webhook, webhook.paused_until)
        return False
    try:
        response = _ask(webhook, post.body)
    except (OSError, HTTPException) as error:
        return _try_later(webhook, post, type(error).__name__)
    return _read_answer(webhook, post, response)


def _is_still_wanted(post: QueuedMessage, campaign: Campaign) -> bool:
    is_fresh = timezone.now() - post.queued_at < STALE_AFTER.get(post.subject, GIVE_UP_AFTER)
    return is_fresh and post.subject in (GREETING, *campaign.discord_topics)


def _ask(webhook: Webhook, content: str) -> HTTPResponse:
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    headers = {"Content-Type": "application/json", "User-Agent": "ShadowFate"}
    with closing(connect()) as connection:
        connection.request("POST", webhook.path, json.dumps(body), headers)
        return connection.getresponse()


def _read_answer(webhook: Webhook, post: QueuedMessage, response: HTTPResponse) -> bool:
    status = response.status
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        _pause(webhook, _time_in(response, "Retry-After"))
        return False
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return _try_later(webhook, post, f"status {status}")
    if status in _GONE:
        _stop(webhook)
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.error("Post %s was refused by Discord, and is dropped: status %s", post.pk, status)
    is_refused = status >= HTTPStatus.MULTIPLE_CHOICES
    if is_refused != webhook.last_was_refused:
        Webhook.objects.filter(pk=webhook.pk, path=webhook.path).update(last_was_refused=is_refused)
    if response.getheader("X-RateLimit-Remaining") == "0":
        _pause(webhook, _time_in(response, "X-RateLimit-Reset-After"))
    return True


def _time_in(response: HTTPResponse, header: str) -> datetime:
    """Return the time that a header gives in seconds from now."""
    try:
        seconds = min(float(response.getheader(header, "")), _LONGEST_PAUSE_IN_SECONDS)
        return timezone.now() + timedelta(seconds=max(seconds, 0.1))
    except ValueError:
        return timezone.now() + PAUSE_AFTER_A_FAILURE


def _try_later(webhook: Webhook, post: QueuedMessage, why: str) -> bool:
    logger.error("Post %s did not reach Discord, and will be tried again: %s", post.pk, why)
    _pause(webhook, timezone.now() + PAUSE_AFTER_A_FAILURE)
    return False


def _pause(webhook: Webhook, until: datetime) -> None:
    """Hold all of a webhook's posts until one time, so that they stay in order."""
    Webhook.objects.filter(pk=webhook.pk).update(paused_until=until)
    webhook.campaign.waiting_posts().update(due_at=until)


@transaction.atomic
def _stop(webhook: Webhook) -> None:
    campaign = webhook.campaign
    lock_campaign(campaign.pk)
    # A GM may have pasted a new address meanwhile.
    if Webhook.objects.filter(pk=webhook.pk, path=webhook.path).delete()[0]:
        Campaign.objects.filter(pk=campaign.pk).update(discord_topics=[], discord_has_stopped=True)
        news = f"{campaign} has stopped posting to Discord: its webhook is gone."
        mail_news(campaign.gms(), news, "Paste a new address in the campaign’s settings.")
