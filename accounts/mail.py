"""Telling people that something is waiting for them, on a site that can send mail."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User

logger = logging.getLogger(__name__)


def public_url(request: HttpRequest, path: str) -> str:
    """An address that works for other people, whichever one this visitor is using."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def notify(request: HttpRequest, people: Iterable[User], news: str, path: str) -> None:
    """Mail each person but the one who made the news. A failure never undoes their action."""
    if not settings.MAIL_IS_SET_UP:
        return
    subject = f"[ShadowFate] {' '.join(news.split())}"
    body = f"{news}\n\n{public_url(request, path)}\n"
    letters = [(subject, body, None, [p.email]) for p in people if p.email and p != request.user]

    def send() -> None:
        try:
            send_mass_mail(letters)
        except OSError:
            logger.exception("Mail could not be sent")

    transaction.on_commit(send)
