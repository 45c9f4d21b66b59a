"""The one way in which a stored character's choices change."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from campaigns.access import Visitor
from characters.access import get_character
from characters.models import Character, Edit, Revision
from rules.engine.operations import Operation, apply
from rules.engine.validation import describe

LONGEST_PAUSE_IN_A_SITTING = timedelta(minutes=10)


class InvalidEdit(Exception):
    """The edit would make a document that cannot be stored. The message is for the player."""


@transaction.atomic
def edit_character(
    *,
    user: Visitor,
    character_id: UUID,
    operations: Sequence[Operation],
    precondition: Callable[[Character], None] | None = None,
) -> None:
    """Apply all of the operations or none, and log them.

    Raises `Conflict`, `InvalidEdit`, or whatever `precondition` raises. That is called under the
    same lock, and only if the edit would change something, so a repeated request just succeeds.
    """
    character = get_character(user, character_id, for_update=True)
    applied = apply(character.document.model_dump(mode="json"), operations)
    if not applied.inverse:
        return
    if precondition:
        precondition(character)
    try:
        document = character.game.document_model.model_validate(applied.data)
    except ValidationError as error:
        raise InvalidEdit(describe(error.errors()[0])) from error
    if character.campaign and document.house_rules != character.document.house_rules:
        raise InvalidEdit(f"The GM of {character.campaign} sets the house rules.")

    before = character.choices
    character.data = document.model_dump(mode="json")
    character.save(update_fields=["data", "updated_at"])
    if character.data | {"notes": ""} != before:
        withdraw_open_submission(character, "The player changed the character after submitting it.")
    Edit.objects.create(
        character=character,
        author_id=user.pk,
        operations=[operation.model_dump(mode="json") for operation in operations],
        inverse=[operation.model_dump(mode="json") for operation in applied.inverse],
        before=before if _starts_a_sitting(character, user) else None,
    )


def withdraw_open_submission(character: Character, why: str) -> None:
    if revision := character.open_submission:
        revision.state = Revision.State.WITHDRAWN
        revision.decision_note, revision.decided_at = why, timezone.now()
        revision.save(update_fields=["state", "decision_note", "decided_at"])


def _starts_a_sitting(character: Character, user: Visitor) -> bool:
    """History tells a run of one person's edits as one change, until something else happens."""
    last = character.edits.only("author", "made_at", "character").last()
    if last is None or last.author_id != user.pk:
        return True
    return (
        timezone.now() - last.made_at > LONGEST_PAUSE_IN_A_SITTING
        or character.revisions.filter(made_at__gte=last.made_at).exists()
        or character.events.filter(made_at__gte=last.made_at).exists()
    )
