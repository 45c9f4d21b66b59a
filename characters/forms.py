from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest


def creation_token(request: HttpRequest) -> UUID:
    """The token that a form carries so that a double click makes one character."""
    try:
        return UUID(request.POST["token"]) if "token" in request.POST else uuid4()
    except ValueError as error:
        raise BadRequest("The form's token is damaged.") from error
