"""Who may use the host's page: a browser that was given the secret of this start.

The visitor's address is never asked, since behind a tunnel everyone comes from this computer.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from shadowfate_site.at_home.home_site import REQUEST_KEY, HomeSite


def home_site_of(request: HttpRequest) -> HomeSite | None:
    return request.META.get(REQUEST_KEY)


def cookie_name(site: HomeSite) -> str:
    """Cookies ignore ports, so two sites on one computer need two names."""
    return f"shadowfate_host_{site.phones.port}"


def is_host(request: HttpRequest) -> bool:
    site = home_site_of(request)
    if site is None:
        return False
    return constant_time_compare(request.COOKIES.get(cookie_name(site), ""), site.secret)


def host_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Admit only the host, and give the view the `HomeSite`."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not is_host(request):
            return refusal(request)
        return view(request, home_site_of(request), **arguments)

    return never_cache(wrapper)


def refusal(request: HttpRequest) -> HttpResponse:
    return render(request, "at_home/not_the_host.html", status=404)


def home_site_context(request: HttpRequest) -> dict[str, bool]:
    return {"is_at_home": home_site_of(request) is not None, "is_host": is_host(request)}
