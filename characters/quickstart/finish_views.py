"""Finish for me."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from characters.access import get_character


@require_safe
def finish(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return redirect("build", get_character(request.user, character_id).id)
