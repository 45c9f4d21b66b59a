"""Random tokens, and fingerprints of values."""

import hashlib
import json
import secrets
from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest


def new_token() -> str:
    return secrets.token_urlsafe(16)


def form_token(request: HttpRequest) -> UUID:
    """Return the token that a form carries so that a double click creates only one thing."""
    try:
        return UUID(request.POST["token"]) if "token" in request.POST else uuid4()
    except ValueError as error:
        raise BadRequest("The form's token is damaged.") from error


def upload_digest(upload: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def fingerprint(value: object) -> str:
    """Return a short hash of what a page showed, to refuse its form if that has changed."""
    return hashlib.blake2s(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]
