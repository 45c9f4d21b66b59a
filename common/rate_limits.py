"""Rate limits on costly actions. The numbers are in the setting `RATE_LIMITS`."""

import ipaddress
import math
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.http import AnyView
from common.models import RateLimit

_IPV6_PREFIX = 64


class LimitReached(Exception):
    """A limit was hit. The message is for the user. `seconds` is None if waiting will not help."""

    def __init__(self, message: str, seconds: int | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


def check_rate_limit(action: str, source: HttpRequest | AbstractBaseUser) -> None:
    """Count one use against an account, or else a network address. Raises `LimitReached`."""
    most, minutes = settings.RATE_LIMITS[action]
    who, origin = _identify(source)
    key = salted_hmac(__name__, f"{action} {who}", algorithm="sha256").hexdigest()
    now = timezone.now()
    with transaction.atomic():
        fresh = {"ends_at": now + timedelta(minutes=minutes), "used": 0}
        limit, is_new = RateLimit.objects.select_for_update().get_or_create(key=key, defaults=fresh)
        if limit.ends_at <= now:
            limit = RateLimit(key=key, **fresh)
        if limit.used >= most:
            seconds = math.ceil((limit.ends_at - now).total_seconds())
            message = (
                f"There have been too many {action} {origin}. Try again in {_duration(seconds)}."
            )
            raise LimitReached(message, seconds)
        limit.used += 1
        limit.save()
    if is_new:
        RateLimit.objects.filter(ends_at__lte=now).delete()


def rate_limited(action: str, view: AnyView) -> AnyView:
    """Wrap a view so that each of its POSTs counts against a limit."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST":
            check_rate_limit(action, request)
        return view(request, **arguments)

    return wrapper


def _identify(source: HttpRequest | AbstractBaseUser) -> tuple[str, str]:
    """Return whose count it is, and how a message says so."""
    if not isinstance(source, HttpRequest):
        return f"user {source.pk}", "from your account"
    if source.user.is_authenticated and source.user.has_account:
        return _identify(source.user)
    # A guest can become another at will, so guests share their address's count.
    return _network(source.META.get("REMOTE_ADDR", "")), "from your network"


def _network(address: str) -> str:
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, _IPV6_PREFIX), strict=False))


def _duration(seconds: int) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes > 120:
        return f"{math.ceil(minutes / 60)} hours"
    return "a minute" if minutes == 1 else f"{minutes} minutes"
