"""Moves that change a character for good, which wait for a GM to accept or reverse them."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from characters.access import Right, get_character
from characters.models import Character
from characters.storing import store_actor
from play.models import LogEntry
from rules.engine.patches import patch_data, read_patches
from rules.engine.play import undoing
from rules.engine.refused import Refused


def add_unreviewed_change(character: Character, entry: LogEntry) -> None:
    """Record for the GM what a move did to the choices, if anything."""
    if entry.record.change and character.needs_approval:
        _, reversal = entry.record.whole_move_changes
        character.unreviewed_changes.create(
            author=entry.author,
            entry=entry,
            label=entry.record.change,
            reversal=patch_data(reversal),
        )


def remove_unreviewed_change(character: Character, entry: LogEntry) -> None:
    if entry.record.change:
        character.unreviewed_changes.filter(entry=entry).delete()


def refuse_if_accepted(character: Character, entry: LogEntry, *, as_gm: bool) -> None:
    """Stop a player from taking back a change that the GM has accepted."""
    needs_gm = entry.record.change and character.needs_approval and not as_gm
    if needs_gm and not character.unreviewed_changes.filter(entry=entry).exists():
        raise Refused("The GM has accepted that change, so only a GM can take it back.")


@transaction.atomic
def reverse_change(*, user: User, character_id: UUID, change_id: int) -> None:
    """Take back one lasting change, with as much of its cost as still stands. Raises `Refused`."""
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    change = character.unreviewed_changes.filter(pk=change_id).first()
    if change is None:
        return
    cost = change.entry.record.whole_move_changes[0][character.id.hex] if change.entry else []
    actor = undoing.reverse_change(character.actor, read_patches(change.reversal), cost)
    store_actor(character, actor, user=user, label=f"Reversed: {change.label}")
    if entry := change.entry:
        entry.state, entry.undone_by = LogEntry.State.UNDONE, user
        entry.save(update_fields=["state", "undone_by"])
    change.delete()
