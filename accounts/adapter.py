from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "Too many wrong passwords for this name. Try again in 5 minutes."
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """A closed site still admits someone who came with a campaign's invitation."""
        return bool(settings.OPEN_SIGNUP or getattr(request, "is_invited", False))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.MAIL_IS_SET_UP:
            super().send_mail(template_prefix, email, context)
