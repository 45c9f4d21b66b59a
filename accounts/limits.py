"""How often anyone may do what is costly. The numbers are in the setting `RATE_LIMITS`."""

import ipaddress
import math
from datetime import timedelta
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally, User

if TYPE_CHECKING:
    from accounts.guests import AnyView

_IPV6_HOUSEHOLD = 64


class LimitReached(Exception):
    """The message says what to do. `seconds` is None if waiting will not help."""

    def __init__(self, message: str, seconds: int | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


def spend(action: str, spender: HttpRequest | User) -> None:
    """Count one use against an account, or else a network address. Raises `LimitReached`."""
    most, minutes = settings.RATE_LIMITS[action]
    who, whence = _identify(spender)
    key = salted_hmac(__name__, f"{action} {who}", algorithm="sha256").hexdigest()
    now = timezone.now()
    with transaction.atomic():
        fresh = {"ends_at": now + timedelta(minutes=minutes), "used": 0}
        tally, is_new = Tally.objects.select_for_update().get_or_create(key=key, defaults=fresh)
        if tally.ends_at <= now:
            tally = Tally(key=key, **fresh)
        if tally.used >= most:
            seconds = math.ceil((tally.ends_at - now).total_seconds())
            message = f"There have been too many {action} {whence}. Try again in {_span(seconds)}."
            raise LimitReached(message, seconds)
        tally.used += 1
        tally.save()
    if is_new:
        Tally.objects.filter(ends_at__lte=now).delete()


def limited(action: str, view: "AnyView") -> "AnyView":
    """The view, with each of its POSTs counted."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST":
            spend(action, request)
        return view(request, **arguments)

    return wrapper


def _identify(spender: HttpRequest | User) -> tuple[str, str]:
    if isinstance(spender, HttpRequest):
        # A guest can become another at will, so guests share their address's count.
        if not isinstance(spender.user, User) or spender.user.is_guest:
            return _network(spender.META.get("REMOTE_ADDR", "")), "from your network"
        spender = spender.user
    return f"user {spender.pk}", "from your account"


def _network(address: str) -> str:
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, _IPV6_HOUSEHOLD), strict=False))


def _span(seconds: int) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes > 120:
        return f"{math.ceil(minutes / 60)} hours"
    return "a minute" if minutes == 1 else f"{minutes} minutes"
