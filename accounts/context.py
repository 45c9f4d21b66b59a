from django.conf import settings
from django.http import HttpRequest

from accounts.access import has_account


def account_settings(request: HttpRequest) -> dict[str, bool]:
    return {
        "has_account": has_account(getattr(request, "user", None)),
        "open_signup": settings.OPEN_SIGNUP,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
    }
