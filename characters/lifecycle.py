"""Making, copying, deleting and restoring characters."""

import uuid
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import ValidationError

from accounts.models import User
from characters.access import Visitor, characters_of, get_character
from characters.models import Character
from rules.engine.document import Document
from rules.games import load_document


def create_character(*, user: User, document: Document, token: UUID) -> Character:
    """`token` comes with the form, so that sending it twice makes one character."""
    data = document.model_dump(mode="json")
    character_id = uuid.uuid5(token, f"{user.pk} {document.model_dump_json()}")
    character, _ = Character.objects.get_or_create(
        id=character_id, owner=user, defaults={"data": data}
    )
    if character.deleted_at or character.data != data:
        # The form is an old one, behind the Back button, and what it made has moved on.
        return create_character(user=user, document=document, token=character_id)
    return character


def duplicate_character(*, user: Visitor, character_id: UUID, token: UUID) -> Character:
    original = get_character(user, character_id)
    try:
        document = load_document(original.data | {"name": f"{original.sheet.name} (copy)"})
    except ValidationError:
        # There is no room for the suffix.
        document = original.document
    return create_character(user=original.owner, document=document, token=token)


def delete_character(*, user: Visitor, character_id: UUID) -> Character:
    """Put a character out of sight. It stays whole, so that it can be restored."""
    character = get_object_or_404(characters_of(user), pk=character_id)
    character.deleted_at = character.deleted_at or timezone.now()
    character.save(update_fields=["deleted_at"])
    return character


def restore_character(*, user: Visitor, character_id: UUID) -> Character:
    character = get_object_or_404(characters_of(user), pk=character_id)
    character.deleted_at = None
    character.save(update_fields=["deleted_at"])
    return character
