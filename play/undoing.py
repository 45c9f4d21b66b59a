"""Undoing moves from the log."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import get_membership, lock_campaign
from characters.access import Right, get_character_with_membership
from play.entry_copies import may_undo
from play.lasting_changes import add_unreviewed_change, refuse_if_accepted, remove_unreviewed_change
from play.models import LogEntry
from play.roster import TableRoster
from play.storing import store_table
from rules.engine.play.undoing import undo
from rules.engine.refused import Refused


@transaction.atomic
def undo_moves(user: User, entry_id: int | None) -> int:
    """Undo a log entry and all others that the same request made, or none of them."""
    chosen = get_object_or_404(LogEntry, pk=entry_id)
    lock_campaign(chosen.campaign_id)
    group = LogEntry.objects.filter(token=chosen.token)
    entries = list(group)
    # What the rules did by themselves goes with the move that caused it, whoever it was done to.
    made = [entry for entry in entries if not entry.record.is_automatic] or entries
    rosters = [_roster_for(user, entry) for entry in made]
    roster = rosters[0]
    for entry in entries:
        if entry.state == LogEntry.State.INVOKED:
            raise Refused("An invoke has changed that roll. Undo the invoke first.")
        if entry.state == LogEntry.State.STANDS:
            _undo(user, roster, entry)
    group.exclude(state=LogEntry.State.UNDONE).update(state=LogEntry.State.UNDONE, undone_by=user)
    return chosen.pk


def _roster_for(user: User, entry: LogEntry) -> TableRoster:
    """Return the table on which the user may undo an entry, with its character locked."""
    if entry.character_id is None:
        if entry.campaign_id is None:
            raise Http404
        membership = get_membership(user, entry.campaign_id)
        if not may_undo(entry, user.pk, is_gm=membership.is_gm):
            raise PermissionDenied("Only a GM can undo someone else’s move on the scene.")
        return TableRoster(membership.campaign)
    character, rights, own_membership = get_character_with_membership(
        user, entry.character_id, Right.INSPECT, for_update=True
    )
    is_hidden = entry.is_hidden and entry.author_id != user.pk and Right.REVIEW not in rights
    if is_hidden or character.campaign_id != entry.campaign_id:
        raise Http404
    if not may_undo(entry, user.pk, is_gm=Right.REVIEW in rights):
        raise Refused("A GM made that move, so only a GM can undo it.")
    refuse_if_accepted(character, entry, as_gm=Right.REVIEW in rights)
    return TableRoster(own_membership.campaign if own_membership else None, character)


def _undo(user: User, roster: TableRoster, entry: LogEntry) -> None:
    record = entry.record
    label = f"Undid: {record.change or record.report.title}"
    store_table(roster, undo(roster.table, record), user=user, label=label)
    character = roster.character(record.who)
    if character:
        remove_unreviewed_change(character, entry)
    if entry.follows:
        LogEntry.objects.filter(pk=entry.follows.pk).update(state=LogEntry.State.STANDS)
        if character:
            add_unreviewed_change(character, entry.follows)
