from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms

from accounts.models import User


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    """A reset form that sends a link only to a confirmed address."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
        self.users = [address.user for address in confirmed.filter(user__is_active=True)]
        return email


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, *arguments: Any, user: User, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        return ""
