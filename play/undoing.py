"""Undoing moves from the log."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import get_membership, lock_campaign
from characters.access import Right, get_character_with_rights
from characters.models import Character
from characters.storing import store_actor
from play.lasting_changes import add_unreviewed_change, refuse_if_accepted, remove_unreviewed_change
from play.models import LogEntry, SceneState
from rules.engine.play import playing
from rules.engine.play.differences import revert
from rules.engine.refused import Refused


@transaction.atomic
def undo_moves(user: User, entry_id: int | None) -> int:
    """Undo a log entry and all others that the same request made, or none of them."""
    chosen = get_object_or_404(LogEntry, pk=entry_id)
    lock_campaign(chosen.campaign_id)
    group = LogEntry.objects.filter(token=chosen.token)
    locked = {}
    for pk in sorted(filter(None, group.values_list("character_id", flat=True))):
        character, rights = get_character_with_rights(user, pk, Right.INSPECT, for_update=True)
        locked[pk] = character, rights
        is_hidden = chosen.is_hidden and chosen.author_id != user.pk and Right.REVIEW not in rights
        if is_hidden or character.campaign_id != chosen.campaign_id:
            raise Http404
        if not chosen.may_be_undone_by(user, is_gm=Right.REVIEW in rights):
            raise Refused("A GM made that move, so only a GM can undo it.")
    for entry in group.exclude(state=LogEntry.State.UNDONE):
        if entry.state == LogEntry.State.INVOKED:
            raise Refused("An invoke has changed that roll. Undo the invoke first.")
        if entry.character_id:
            _undo_on_character(user, *locked[entry.character_id], entry)
        else:
            _undo_on_scene(user, entry)
    group.exclude(state=LogEntry.State.UNDONE).update(state=LogEntry.State.UNDONE, undone_by=user)
    return chosen.pk


def _undo_on_character(user: User, character: Character, rights: Right, entry: LogEntry) -> None:
    record = entry.record
    refuse_if_accepted(character, rights, entry)
    actor = playing.undo(character.actor, record)
    store_actor(character, actor, user=user, label=f"Undid: {record.change or record.report.title}")
    remove_unreviewed_change(character, entry)
    if entry.follows:
        LogEntry.objects.filter(pk=entry.follows.pk).update(state=LogEntry.State.STANDS)
        add_unreviewed_change(character, entry.follows)


def _undo_on_scene(user: User, entry: LogEntry) -> None:
    if entry.campaign_id is None:
        raise Http404
    if not entry.may_be_undone_by(user, is_gm=get_membership(user, entry.campaign_id).is_gm):
        raise PermissionDenied("Only a GM can undo someone else’s move on the scene.")
    state = SceneState.objects.get(pk=entry.campaign_id)
    state.data = revert(state.scene, entry.record.differences).model_dump(mode="json")
    state.save(update_fields=["data"])
