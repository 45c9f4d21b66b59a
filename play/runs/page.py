"""What every page of a run starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.access import get_membership
from campaigns.models import Membership
from campaigns.views import campaign_page
from common.tokens import fingerprint, form_token
from play.models import Run
from play.runs import storing
from rules.engine.refused import Refused
from rules.engine.runs import PreparedRun, PreparedScene

NEW = "_new"
"""What an address has in place of the id of something that is yet to be made. No id is like it."""


@dataclass(frozen=True)
class RunPage:
    """A GM's request about a run, or a scene of it. Another GM may have deleted either."""

    request: HttpRequest
    membership: Membership
    key: str
    scene_id: str
    run: Run | None

    @classmethod
    def load(cls, request: HttpRequest, campaign_id: UUID, key: str, scene_id: str = "") -> Self:
        membership = get_membership(request.user, campaign_id, gm=True)
        run = membership.campaign.runs.filter(key=key).first()
        return cls(request, membership, key, scene_id, run)

    @property
    def is_posted(self) -> bool:
        return self.request.method == "POST"

    @property
    def scene(self) -> PreparedScene | None:
        return self.run.prepared.scene(self.scene_id) if self.run else None

    @property
    def run_url(self) -> str:
        return reverse("run", args=[self.membership.campaign_id, self.key])

    def scene_url(self, scene_id: str = "") -> str:
        arguments = [self.membership.campaign_id, self.key, scene_id or self.scene_id]
        return reverse("run-scene", args=arguments)

    def id_for(self, given: str) -> str:
        """Return the id in an address, or a new one that is the same if the form is sent twice."""
        if given != NEW:
            return given
        typed = [pair for pair in self.request.POST.lists() if pair[0] != "csrfmiddlewaretoken"]
        return fingerprint([form_token(self.request), typed])

    def show(self, template: str, **context: Any) -> HttpResponse:
        common = {"run": self.run, "scene": self.scene, "token": uuid4(), "new": NEW}
        template = f"play/runs/{template}.html"
        return campaign_page(self.request, self.membership, template, **common | context)

    def say_what_has_gone(self) -> HttpResponse:
        """Go to the nearest page that is left."""
        if self.run is None:
            messages.error(self.request, storing.RUN_GONE)
            return redirect("runs", self.membership.campaign_id)
        if self.scene is None:
            messages.error(self.request, storing.SCENE_GONE)
            return redirect(self.run_url)
        messages.error(self.request, "That has been removed from the scene.")
        return redirect(self.scene_url())

    def change_run(self, edit: Callable[[PreparedRun], PreparedRun]) -> None:
        user, campaign_id = self.membership.user, self.membership.campaign_id
        storing.change_run(user=user, campaign_id=campaign_id, key=self.key, edit=edit)

    def change_scene(
        self, edit: Callable[[PreparedScene], PreparedScene], jpeg: bytes = b""
    ) -> None:
        storing.change_scene(
            user=self.membership.user,
            campaign_id=self.membership.campaign_id,
            key=self.key,
            scene_id=self.scene_id,
            edit=edit,
            jpeg=jpeg,
        )


def is_saved(form: forms.Form, save: Callable[[], object]) -> bool:
    """Save a valid form. A refusal becomes the form's error, so that what was typed stays."""
    if not form.is_valid():
        return False
    try:
        save()
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    return True
