"""Who may reach a character. Strangers get a 404, which tells them nothing."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.shortcuts import get_object_or_404

from accounts.models import User
from characters.models import Character, CharacterQuerySet

Visitor = User | AnonymousUser


def characters_of(user: Visitor) -> CharacterQuerySet:
    """Deleted ones included."""
    if isinstance(user, User):
        return Character.objects.filter(owner=user)
    return Character.objects.none()


def get_character(user: Visitor, character_id: UUID, *, for_update: bool = False) -> Character:
    kept = characters_of(user).kept()
    return get_object_or_404(kept.select_for_update() if for_update else kept, pk=character_id)
