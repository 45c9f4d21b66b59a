"""Small helpers for views."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from rules.engine.refused import Refused

View = Callable[[HttpRequest], HttpResponse]
AnyView = Callable[..., HttpResponse]

require_form = require_http_methods(["GET", "HEAD", "POST"])


def post_data(request: HttpRequest) -> Any:
    """Return what to bind a form to: the posted data, or None for a GET."""
    return request.POST if request.method == "POST" else None


def atomic_when_posted(view: AnyView) -> AnyView:
    """Run a view's POSTs in a transaction. On SQLite, one for a GET would hold up every write."""
    atomic_view = transaction.atomic(view)

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (atomic_view if request.method == "POST" else view)(request, **arguments)

    return wrapper


def public_url(request: HttpRequest, path: str) -> str:
    """Return a URL that works for other people, whichever host name this visitor is using."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Catch `Refused`, and show its message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
