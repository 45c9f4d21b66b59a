"""Giving back a form that did not get through, so that nothing typed is lost."""

import json
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

LABEL = "label:"
"""The prefix of a hidden field that holds a text box's label, and marks it as typed by hand."""
LOADED = "was:"
"""The prefix of a hidden field that holds, as JSON, what a text box was loaded with."""

_PASSWORD_LABELS = {
    "oldpassword": "Current password",
    "password2": "Password, again",
    "webhook_password": "Webhook address",
}


@dataclass(frozen=True)
class PostedField:
    """One field of a form that was sent."""

    name: str
    value: str = ""
    label: str = ""


def unsent_form_context(request: HttpRequest) -> dict[str, Any]:
    """Return what an error page needs to show the typed texts, and to send the form again.

    It goes back with the CSRF token that it came with, so a forged form gains nothing.
    """
    form = request.POST
    resent = [
        PostedField(name, value, form.get(LABEL + name, ""))
        for name, values in form.lists()
        for value in values
        if "password" not in name
    ]
    return {
        "was_posted": True,
        "resent": resent,
        "typed": [field for field in resent if field.label and _is_changed(field, form)],
        "passwords": [
            PostedField(name, label=_PASSWORD_LABELS.get(name, "Password"))
            for name in form
            if "password" in name
        ],
        "files": [PostedField(name, str(file)) for name, file in request.FILES.items()],
    }


def _is_changed(field: PostedField, form: QueryDict) -> bool:
    text = field.value.replace("\r\n", "\n")
    loaded = form.get(LOADED + field.name.partition(":")[2])
    return text != "" and loaded not in (text, json.dumps(text, ensure_ascii=False))
