"""Editing a character in the wizard, with undo and redo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import ValidationError

from accounts.access import AnyUser
from characters.access import get_character
from characters.models import Character, Edit, Revision
from characters.storing import store_draft
from rules.engine.document import Document
from rules.engine.edit_labels import edit_label, typing_label
from rules.engine.editing import apply_edited_data
from rules.engine.operations import Conflict, Operation, apply
from rules.engine.patches import apply_patches, patch_data, patches_between, read_patches
from rules.engine.refused import Refused
from rules.engine.validation import describe_error

MAX_PAUSE_IN_A_SESSION = timedelta(minutes=10)
EDITS_ARE_KEPT = timedelta(days=30)
_NOT_YOUR_NOTES = "Those private notes are another GM’s."


@dataclass(frozen=True)
class Edited:
    character: Character
    edit: Edit | None
    """None if nothing changed."""


@transaction.atomic
def edit_character(
    *,
    user: AnyUser,
    character_id: UUID,
    operations: Sequence[Operation],
    precondition: Callable[[Character], None] | None = None,
    label: str = "",
    typed: bool = False,
) -> Edited:
    """Apply all of the operations or none, and log them as one step to undo.

    Raises `Conflict`, `Refused`, or whatever `precondition` raises. That is called under the
    same lock, and only if the edit would change something, so a repeated request just succeeds.
    `label` names the step where its operations would not. A run of `typed` edits to one text is
    one step.
    """
    character = get_character(user, character_id, for_update=True)
    if character.owner_id != user.pk and any(op.path[0] == "notes" for op in operations):
        raise Refused(_NOT_YOUR_NOTES)
    was = character.draft
    applied = apply(was.as_it_stands(), operations)
    if not applied.inverse:
        return Edited(character, None)
    if precondition:
        precondition(character)
    try:
        draft = apply_edited_data(character.draft, applied.data)
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error
    last = _last_edit(character)
    edit = _store(character, user, draft, last)
    edit.operations = [operation.model_dump(mode="json") for operation in operations]
    if typed:
        edit.label, edit.typed = typing_label(was, operations[0].path), True
        _merge_typing(edit, last)
    else:
        edit.label = label or edit_label(was, operations)
    _save_and_clear_redo(character, edit, last)
    return Edited(character, edit)


def replace_draft(character: Character, draft: Document, *, user: AnyUser, label: str) -> None:
    """Make these choices the draft, as one step to undo. Call with the character locked.

    The private notes stay as they are, and so do the house rules in a campaign.
    """
    kept = {"notes", "house_rules"} if character.campaign_id else {"notes"}
    draft = draft.model_copy(update={key: getattr(character.draft, key) for key in kept})
    if patches_between(character.draft, draft):
        last = _last_edit(character)
        edit = _store(character, user, draft, last)
        edit.label = label
        _save_and_clear_redo(character, edit, last)


def reversible_edits(character: Character, offer: str) -> QuerySet[Edit]:
    """Return the edits since any hand-over that can be undone, or redone, the next one last."""
    edits = character.edits.filter(offer=offer)
    return edits.filter(made_at__gte=character.handed_at) if character.handed_at else edits


def next_reversible_edit(character: Character, offer: str) -> Edit | None:
    """Return the edit that Undo, or Redo, would reverse."""
    return reversible_edits(character, offer).only("character", "label").last()


def reverse_edit(*, user: AnyUser, character_id: UUID, edit_id: int, offer: str) -> Edit | None:
    """Undo or redo by applying one edit's inverse, which is logged and offered the other way.

    Returns None if that edit is no longer on offer, so a repeated request has one effect.
    """
    with transaction.atomic():
        character = get_character(user, character_id, for_update=True)
        offered = list(reversible_edits(character, offer).filter(pk__gte=edit_id))
        if not offered or offered[0].pk != edit_id:
            return None
        edit, *later = offered
        try:
            return _reverse(character, user, edit)
        except (Conflict, Refused) as error:
            if not later:
                # No later undo can unblock it, and it would block every earlier one.
                _stop_offering(edit)
            why = str(error) if isinstance(error, Refused) else "That has changed since."
    raise Refused(f"Could not {offer} “{edit.label}”. {why}")


def edits_too_old_to_undo(now: datetime) -> QuerySet[Edit]:
    return Edit.objects.filter(made_at__lt=now - EDITS_ARE_KEPT).exclude(offer="")


def old_edits(now: datetime) -> QuerySet[Edit]:
    """Return the edits that are too old to undo, and that History does not show."""
    return Edit.objects.filter(made_at__lt=now - EDITS_ARE_KEPT, before__isnull=True, in_play=False)


def withdraw_open_submission(character: Character, why: str) -> None:
    if revision := character.open_submission:
        revision.state = Revision.State.WITHDRAWN
        revision.decision_note, revision.decided_at = why, timezone.now()
        revision.save(update_fields=["state", "decision_note", "decided_at"])


def _store(character: Character, user: AnyUser, draft: Document, last: Edit | None) -> Edit:
    """Store a changed draft, and return its log entry, unsaved and on offer to undo."""
    was = character.draft
    before = character.draft_choices if _starts_an_edit_session(character, user, last) else None
    if character.campaign and draft.house_rules != was.house_rules:
        raise Refused(f"The GM of {character.campaign} sets the house rules.")
    if character.owner_id != user.pk and draft.notes != was.notes:
        raise Refused(_NOT_YOUR_NOTES)
    store_draft(character, draft)
    inverse = patches_between(draft, was)
    if any(patch.path != ("notes",) for patch in inverse):
        withdraw_open_submission(character, "The player changed the character after submitting it.")
    return Edit(
        character=character,
        author_id=user.pk,
        inverse=patch_data(inverse),
        offer=Edit.Offer.UNDO if inverse else "",
        before=before,
    )


def _save_and_clear_redo(character: Character, edit: Edit, last: Edit | None) -> None:
    if last and not last.typed:  # Typing is never an undo, so it has left nothing to redo.
        character.edits.filter(offer=Edit.Offer.REDO).update(offer="")
    edit.save()


def _reverse(character: Character, user: AnyUser, edit: Edit) -> Edit | None:
    try:
        patched = apply_patches(character.draft, read_patches(edit.inverse))
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error
    if patched.overtaken:
        raise Conflict
    reversal = None
    if patched.document != character.draft:
        reversal = _store(character, user, patched.document, _last_edit(character))
        reversal.label = edit.label
        reversal.offer = Edit.Offer.REDO if edit.offer == Edit.Offer.UNDO else Edit.Offer.UNDO
        reversal.save()
    _stop_offering(edit)
    return reversal


def _stop_offering(edit: Edit) -> None:
    Edit.objects.filter(pk=edit.pk).update(offer="")


def _last_edit(character: Character) -> Edit | None:
    return character.edits.defer("before", "operations").last()


def _merge_typing(edit: Edit, last: Edit | None) -> None:
    """Merge the last edit into this one, if both were typing in the same text."""
    if edit.before or last is None or not (last.typed and last.offer):
        return
    match read_patches([*last.inverse, *edit.inverse]):
        case [earlier, latest] if (earlier.path, earlier.layer) == (latest.path, latest.layer):
            edit.inverse = patch_data([latest.model_copy(update={"new": earlier.new})])
            if latest.old == earlier.new:
                edit.offer = ""
            _stop_offering(last)


def _starts_an_edit_session(character: Character, user: AnyUser, last: Edit | None) -> bool:
    """Return whether History shows the next edit as a new change, apart from the last."""
    if last is None or last.in_play or last.author_id != user.pk:
        return True
    return (
        timezone.now() - last.made_at > MAX_PAUSE_IN_A_SESSION
        or character.revisions.filter(made_at__gte=last.made_at).exists()
        or character.events.filter(made_at__gte=last.made_at).exists()
    )
