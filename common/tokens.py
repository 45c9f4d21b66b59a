"""Random tokens, and fingerprints of values."""

import hashlib
import json
import secrets
from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest


def new_token() -> str:
    return secrets.token_urlsafe(16)


def form_token(request: HttpRequest) -> UUID:
    """The token that a form carries so that a double click makes one of a thing."""
    try:
        return UUID(request.POST["token"]) if "token" in request.POST else uuid4()
    except ValueError as error:
        raise BadRequest("The form's token is damaged.") from error


def fingerprint(value: object) -> str:
    """Stands for what a page showed, so that a form can be refused if that has changed."""
    return hashlib.blake2s(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]
