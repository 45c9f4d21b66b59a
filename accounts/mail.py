"""Telling people that something is waiting for them, on a site that can send mail."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.conf import settings
from django.http import HttpRequest

from accounts.access import AnyUser
from accounts.mail_sending import queue_mail
from accounts.models import User
from common.http import public_url


def notify(request: HttpRequest, people: Iterable[User], news: str, path: str) -> None:
    """Queue a mail to each person with a confirmed address, but for the one who made the news."""
    readers = [person for person in people if person != request.user]
    mail_news(readers, news, public_url(request, path))


def mail_news(people: Iterable[User], news: str, closing: str) -> None:
    """Queue a mail to each person with a confirmed address."""
    if not settings.MAIL_IS_SET_UP:
        return
    subject = f"[ShadowFate] {' '.join(news.split())}"
    for address in EmailAddress.objects.filter(user__in=people, verified=True):
        queue_mail(address.email, subject, f"{news}\n\n{closing}\n")


def has_unconfirmed_address(user: AnyUser) -> bool:
    """Return whether someone gets no mail only because they have not confirmed their address."""
    if not (settings.MAIL_IS_SET_UP and isinstance(user, User) and user.email):
        return False
    return not EmailAddress.objects.filter(user=user, verified=True).exists()
