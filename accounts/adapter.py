from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.mail_sending import queue_mail
from accounts.models import User, username_key
from common.http import public_url


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "Too many wrong passwords for this name. Try again in 5 minutes."
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Allow sign-ups if the site is open, or the visitor has a campaign's invitation."""
        return bool(settings.OPEN_SIGNUP or getattr(request, "is_invited", False))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and User.objects.filter(name_key=username_key(username)).exists():
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Match the name in any case, preferring an exact match."""
        typed = credentials.get("username") or ""
        if typed and not User.objects.filter(username=typed).exists():
            namesake = User.objects.filter(name_key=username_key(typed)).first()
            credentials["username"] = namesake.username if namesake else typed
        return super().authenticate(request, **credentials)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if settings.MAIL_IS_SET_UP:
            mail = self.render_mail(template_prefix, email, context)
            queue_mail(email, mail.subject, mail.body)

    def should_send_confirmation_mail(self, *args: Any, **kwargs: Any) -> bool:
        return settings.MAIL_IS_SET_UP and super().should_send_confirmation_mail(*args, **kwargs)

    def can_delete_email(self, email_address: Any) -> bool:
        """Allow it always, since nobody logs in by their address."""
        return True

    def get_reset_password_from_key_url(self, key: str) -> str:
        return public_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return public_url(request, reverse("account_confirm_email", args=[emailconfirmation.key]))
