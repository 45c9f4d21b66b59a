"""Making, copying, deleting and restoring characters, and moving them in and out of campaigns."""

import uuid
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import ValidationError

from accounts.limits import LimitReached, spend
from accounts.models import User
from campaigns.models import Campaign
from characters.access import characters_of, get_character
from characters.edits import withdraw_open_submission
from characters.models import Character, Event
from rules.engine.document import Document
from rules.engine.problems import Severity
from rules.files.homebrew import homebrew_in
from rules.games import load_document


@transaction.atomic
def create_character(*, user: User, document: Document, token: UUID, **placement: Any) -> Character:
    """`token` comes with the form, so that sending it twice makes one character."""
    data = document.model_dump(mode="json")
    character_id = uuid.uuid5(
        token, f"{user.pk} {placement.get('role')} {document.model_dump_json()}"
    )
    if placement.get("campaign"):
        placement["joined_at"] = timezone.now()
    character, is_new = Character.objects.get_or_create(
        id=character_id, defaults={"owner": user, "data": data, **placement}
    )
    if is_new:
        spend("new characters", user)
        _keep_within_limit(user)
    as_made = (character.owner, character.data, character.campaign, character.deleted_at)
    if as_made != (user, data, placement.get("campaign"), None):
        # The form is an old one, behind the Back button, and what it made has moved on.
        return create_character(user=user, document=document, token=character_id, **placement)
    return character


def _keep_within_limit(user: User) -> None:
    """Call after adding one, in a transaction that `LimitReached` will roll back."""
    # Locked, so that two requests cannot both take the last place.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if Character.objects.kept().filter(owner=user).count() > settings.MOST_CHARACTERS:
        raise LimitReached(
            f"One person can keep {settings.MOST_CHARACTERS:,} characters here, and this would "
            "make more. Delete some that you no longer need, then send this again."
        )


def duplicate_character(*, user: User, character_id: UUID, token: UUID) -> Character:
    """A GM's pregen or NPC is copied within its campaign. Any other copy stands on its own."""
    original = get_character(user, character_id)
    document = original.sheet.document
    with suppress(ValidationError):  # There may be no room for the suffix.
        document = load_document(document.model_dump() | {"name": f"{original} (copy)"})
    placement: dict[str, Any] = {"own_homebrew": homebrew_in_use(original)}
    if original.is_gms_own:
        placement = {"campaign": original.campaign, "role": original.role}
    return create_character(
        user=user, document=document, token=token, portrait_id=original.portrait_id, **placement
    )


@transaction.atomic
def delete_character(*, user: User, character_id: UUID) -> None:
    """Put a character out of sight. It stays whole, so that whoever deleted it can restore it."""
    if characters_of(user).deleted().filter(pk=character_id).exists():
        return
    character = get_character(user, character_id, for_update=True)
    withdraw_open_submission(character, "The character was deleted.")
    character.owner, character.deleted_at = user, timezone.now()
    character.save(update_fields=["owner", "deleted_at"])


@transaction.atomic
def restore_character(*, user: User, character_id: UUID) -> Character:
    character = get_object_or_404(characters_of(user), pk=character_id)
    if character.deleted_at and character.approved:
        # The GM was not asked about any rule that changed while it was out of sight.
        broken = character.under_todays_rules(character.approved).with_severity(Severity.ERROR)
        character.rebuild_reason = " ".join(problem.message for problem in broken)
    was_deleted, character.deleted_at = character.deleted_at, None
    character.save(update_fields=["deleted_at", "rebuild_reason"])
    if was_deleted:
        _keep_within_limit(character.owner)
    return character


def record_event(character: Character, user: User, text: str) -> None:
    Event.objects.create(character=character, author=user, text=text)


def enter_campaign(character: Character, campaign: Campaign, *, user: User) -> None:
    character.campaign, character.joined_at = campaign, timezone.now()
    if character.play_state:  # Until now its player could read them.
        character.play_state["secrets"] = {}
    character.save()
    record_event(character, user, f"brought the character into {campaign}")


def leave_campaign(character: Character, *, user: User) -> None:
    """It keeps its history, and the house rules and homebrew that its numbers rest on."""
    withdraw_open_submission(character, "The character left the campaign.")
    record_event(character, user, f"took the character out of {character.campaign}")
    character.waivers.update(lapsed=True)
    character.data = character.sheet.document.model_dump(mode="json")
    kept = [*character.own_homebrew, *homebrew_in_use(character)]
    character.own_homebrew = list({brew["fields"]["slug"]: brew for brew in kept}.values())
    character.campaign = character.joined_at = character.submission = character.approved = None
    character.role, character.standing = Character.Role.PLAYER, Character.Standing.ACTIVE
    character.rebuild_reason = ""
    character.save()


def homebrew_in_use(character: Character) -> list[dict[str, Any]]:
    """The homebrew on the draft or on a revision, and any that it refers to in turn."""
    revisions = character.revisions.filter(campaign=character.campaign)
    sheets = [
        character.sheet,
        character.played_sheet,
        *map(character.under_todays_rules, revisions),
    ]
    return [brew.model_dump(mode="json") for brew in homebrew_in(sheets)]
