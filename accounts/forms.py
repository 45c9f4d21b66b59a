from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.db import transaction

from accounts.models import User


class EmailForm(forms.Form):
    email = forms.EmailField(
        required=False,
        max_length=254,
        help_text="Optional. For news of reviews, and for resetting your password.",
    )

    def __init__(self, *arguments: Any, user: User, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.initial["email"] = user.email
        self.user = user

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email__iexact=email).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError("Another account uses this address.")
        return email

    @transaction.atomic
    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])
        # allauth keeps addresses of its own, and an old one must not go on getting reset links.
        EmailAddress.objects.filter(user=self.user).delete()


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
