"""The one way in which a stored character's choices change."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.db import transaction
from pydantic import ValidationError

from characters.access import Visitor, get_character
from characters.models import Character, Edit
from rules.engine.operations import Operation, apply
from rules.engine.validation import describe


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

    character.data = document.model_dump(mode="json")
    character.save(update_fields=["data", "updated_at"])
    Edit.objects.create(
        character=character,
        author_id=user.pk,
        operations=[operation.model_dump(mode="json") for operation in operations],
        inverse=[operation.model_dump(mode="json") for operation in applied.inverse],
    )
