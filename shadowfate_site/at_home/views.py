"""The host's page, and what its buttons do."""

import platform

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.passwords import reset_path
from common.http import public_url, refusal_as_message
from common.qr_codes import qr_code
from shadowfate_site import lan
from shadowfate_site.at_home.access import cookie_name, home_site_of, host_required, refusal
from shadowfate_site.at_home.endings import Ending
from shadowfate_site.at_home.home_site import HomeSite
from shadowfate_site.backups.daily import makes_daily_backups
from shadowfate_site.backups.kept import backups_folder, kept_backups
from shadowfate_site.demo.accounts import set_up_demo


@require_safe
@never_cache
def open_host_page(request: HttpRequest, token: str) -> HttpResponse:
    """Move the secret from the address into a cookie, so that the page can be shown to others."""
    site = home_site_of(request)
    if site is None or not constant_time_compare(token, site.secret):
        return refusal(request)
    response = redirect("host-page")
    response.set_cookie(
        cookie_name(site), token, httponly=True, samesite="Lax", secure=request.is_secure()
    )
    return response


@require_safe
@host_required
def host_page(request: HttpRequest, site: HomeSite) -> HttpResponse:
    if site.ending is not None:
        return _ending_page(request, site)
    phones = site.phones
    notice, site.notice = site.notice, None
    is_checked = phones.address and ("check" in request.GET or phones.is_address_gone)
    link = f"{settings.PUBLIC_URL}/" if settings.PUBLIC_URL else ""
    context = {
        "notice": notice,
        "phones": phones,
        "link": link,
        "qr_code": qr_code(link) if link else "",
        "finding": phones.check() if is_checked else None,
        "other_addresses": [each for each in lan.lan_addresses() if each != phones.address],
        "system": platform.system(),
        "accounts": _accounts().values_list("username", flat=True),
        "backups": kept_backups(settings.DATA_DIR),
        "backups_folder": backups_folder(settings.DATA_DIR),
        "daily_backups": settings.DAILY_BACKUPS if makes_daily_backups() else 0,
    }
    return render(request, "at_home/host.html", context)


@require_POST
@host_required
def set_phones(request: HttpRequest, site: HomeSite) -> HttpResponse:
    with refusal_as_message(request):
        if "off" in request.POST:
            site.phones.shut_out()
        else:
            site.phones.let_in(request.POST.get("address", ""))
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_ours else reverse("host-page"))


@require_POST
@host_required
def password_link(request: HttpRequest, site: HomeSite) -> HttpResponse:
    user = _accounts().filter(username=request.POST.get("account", "")).first()
    if user is None:
        messages.error(request, "Choose an account from the list.")
        return redirect("host-page")
    link = public_url(request, reset_path(user))
    context = {
        "account": user,
        "link": link,
        "qr_code": qr_code(link) if settings.PUBLIC_URL else "",
    }
    return render(request, "at_home/password_link.html", context)


@require_POST
@host_required
def add_sample(request: HttpRequest, site: HomeSite) -> HttpResponse:
    return render(request, "at_home/sample.html", {"demo": set_up_demo()})


@require_POST
@host_required
def stop(request: HttpRequest, site: HomeSite) -> HttpResponse:
    site.stop()
    return _ending_page(request, site)  # No redirect, which might come too late.


def _ending_page(request: HttpRequest, site: HomeSite) -> HttpResponse:
    if site.ending != Ending.TO_RESTORE:
        return render(request, "at_home/stopped.html")
    response = render(request, "at_home/restoring.html")
    response["Refresh"] = f"3; url={reverse('host-page')}"
    return response


def _accounts() -> QuerySet[User]:
    accounts = User.objects.filter(is_guest=False, is_active=True)
    return accounts.order_by(Lower("username"))
