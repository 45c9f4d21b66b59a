"""The template tag behind a prepared scene's buttons on its run's page."""

import secrets
from typing import Any

from django import template
from django.template import Context

from play.archive import archive_index
from play.models import Run
from play.roster import TableRoster
from play.scene_notes import SceneNotes
from rules.engine.runs import PreparedScene

register = template.Library()


@register.simple_tag(takes_context=True)
def scene_form(context: Context, run: Run, scene: PreparedScene) -> dict[str, Any]:
    """Return a scene's buttons and a token for them. The table is read once for a whole page."""
    of_the_page: Any = context.render_context.dicts[0]
    if SceneNotes not in of_the_page:
        roster, index = TableRoster(run.campaign), archive_index(run.campaign_id)
        of_the_page[SceneNotes] = SceneNotes(run.campaign_id, roster.scene, index, roster.run_data)
    return {
        "buttons": of_the_page[SceneNotes].buttons_of(run, scene),
        "token": secrets.token_hex(8),
    }
