"""Leaving a step for a page outside the wizard, when there is no JavaScript to save it first."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseRedirectBase
from django.shortcuts import redirect
from django.urls import reverse

from characters.wizard.saving import save_step


class _PostAgain(HttpResponseRedirectBase):
    """A redirect that makes the browser post the same form to another address."""

    status_code = HTTPStatus.TEMPORARY_REDIRECT


def save_and_leave(request: HttpRequest, character_id: UUID, step: str, url: str) -> HttpResponse:
    """Save a posted step, and go to `url`. A text that is not saved goes back to the step."""
    if save_step(user=request.user, character_id=character_id, form=request.POST).clean:
        return redirect(url)
    return _PostAgain(reverse("step", args=[character_id, step]))
