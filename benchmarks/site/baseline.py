"""The baseline: a logged-in view that writes one row and renders one line."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from characters.models import Event
from shadowfate_site import urls

_LINE = engines["django"].from_string("<p>Saved, {{ name }}.</p>")


@login_required
def baseline(request: HttpRequest, character_id: UUID) -> HttpResponse:
    Event.objects.create(character_id=character_id, author_id=request.user.pk, text="baseline")
    return HttpResponse(_LINE.render({"name": request.user}))


urlpatterns = [path("baseline/<uuid:character_id>/", baseline), *urls.urlpatterns]
