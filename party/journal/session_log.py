"""One session's log, scene by scene, with the turn-keeping folded away."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.views import campaign_page
from play.entry_copies import EntryCopy
from play.loaded_tables import LoadedTable
from play.log import MAX_LENGTH, LogGroup, VisibleLog
from play.reader import TableReader
from play.roster import TableRoster
from rules.engine.play.log_reading import is_a_scenes_end, is_turn_keeping
from rules.engine.play.setting_aside import ResumeScene
from rules.engine.run_moves import StartScene

_SCENE_CHANGES = (StartScene.name, ResumeScene.name)


@dataclass
class LoggedScene:
    moves: list[LogGroup] = field(default_factory=list)
    turns: list[LogGroup] = field(default_factory=list)

    @property
    def began_at(self) -> datetime:
        return min(group.first.made_at for group in (*self.moves, *self.turns))


@require_safe
def session_log(request: HttpRequest, campaign_id: UUID, number: int | None = None) -> HttpResponse:
    """Show the log of a session by its number, or else of the one under way."""
    membership = get_membership(request.user, campaign_id)
    sessions = membership.campaign.journal.exclude(session=None)
    session = None if number is None else get_object_or_404(sessions, session=number)
    within: dict[str, Any] = {"made_at__lte": session.made_at} if session else {}
    if previous := (sessions.filter(made_at__lt=session.made_at) if session else sessions).first():
        within["made_at__gt"] = previous.made_at
    before = request.GET.get("before", "")
    if before.isascii() and before.isdecimal() and len(before) < 18:
        within["pk__lt"] = int(before)
    reader = TableReader(membership.user, membership, LoadedTable(TableRoster(membership.campaign)))
    groups, more = VisibleLog(reader).where(MAX_LENGTH, **within)
    context = {"session": session, "scenes": _by_scene(groups[::-1]), "earlier": more}
    return campaign_page(request, membership, "journal/log.html", **context)


def _by_scene(groups: list[LogGroup]) -> list[LoggedScene]:
    scenes = [LoggedScene()]
    for group in groups:
        entries = [line.entry for line in group.lines if line.entry.stands]
        if not entries:
            continue
        records = [entry.record for entry in entries]
        if any(record.move.get("move") in _SCENE_CHANGES for record in records):
            scenes.append(LoggedScene())
        is_keeping = all(map(is_turn_keeping, records))
        (scenes[-1].turns if is_keeping else scenes[-1].moves).append(group)
        if _is_for_the_table(entries) and any(map(is_a_scenes_end, records)):
            scenes.append(LoggedScene())
    return [scene for scene in scenes if scene.moves or scene.turns]


def _is_for_the_table(entries: list[EntryCopy]) -> bool:
    """Return whether a request was more than one character's own move."""
    return len(entries) > 1 or entries[0].character_id is None
