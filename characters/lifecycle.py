"""Making, copying, deleting and restoring characters."""

import uuid
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import ValidationError

from accounts.access import lock_user
from accounts.models import User
from campaigns.models import Campaign
from characters.access import (
    Right,
    characters_of,
    get_character,
    get_character_with_rights,
    lock_character,
)
from characters.edits import replace_draft, withdraw_open_submission
from characters.models import Character
from characters.waivers import end_unneeded_waivers
from common.rate_limits import LimitReached, check_rate_limit
from rules.engine.document import Document
from rules.files.homebrew import homebrew_in
from rules.games import load_document


@transaction.atomic
def create_character(*, user: User, document: Document, token: UUID, **placement: Any) -> Character:
    """Create a character, once for each form `token`. Call with its campaign, if any, locked."""
    lock_user(user)
    data = document.model_dump(mode="json")
    content = f"{user.pk} {placement.get('role')} {document.model_dump_json()}"
    character_id = uuid.uuid5(token, content)
    if placement.get("campaign"):
        placement["joined_at"] = timezone.now()
    character, is_new = Character.objects.get_or_create(
        id=character_id, defaults={"owner": user, "data": data, **placement}
    )
    if is_new:
        check_rate_limit("new characters", user)
        check_character_limit(user)
        check_campaign_size(character.campaign)
    as_made = (character.owner, character.data, character.campaign, character.deleted_at)
    if as_made != (user, data, placement.get("campaign"), None):
        # The form is an old one, behind the Back button, and its character has since changed.
        return create_character(user=user, document=document, token=character_id, **placement)
    return character


def check_character_limit(user: User) -> None:
    """Raise `LimitReached` if the user has too many. Call in the transaction that added one."""
    # Locked, so that two requests cannot both take the last place.
    lock_user(user)
    if Character.objects.not_deleted().filter(owner=user).count() > settings.MOST_CHARACTERS:
        raise LimitReached(
            f"One person can keep {settings.MOST_CHARACTERS:,} characters here, and this would "
            "make more. Delete some that you no longer need, then send this again."
        )


def check_campaign_size(campaign: Campaign | None) -> None:
    """Raise `LimitReached` if the campaign is overfull. Call in the transaction that added one."""
    if campaign and campaign.characters.not_deleted().count() > settings.MOST_IN_A_CAMPAIGN:
        raise LimitReached(
            f"A campaign holds {settings.MOST_IN_A_CAMPAIGN:,} characters, and this would make "
            "more. Take out or delete some that it no longer needs, then send this again."
        )


@transaction.atomic
def duplicate_character(*, user: User, character_id: UUID, token: UUID) -> Character:
    """Copy a character. Only the copy of a pregen or an NPC stays in the campaign."""
    original, rights = get_character_with_rights(user, character_id, Right.EDIT, for_update=True)
    notes = original.document.notes if Right.OWN in rights else ""
    document = original.draft_sheet.document.with_notes(notes)
    with suppress(ValidationError):  # There may be no room for the suffix.
        name = f"{original.draft_sheet.name} (copy)"
        document = load_document(document.model_dump() | {"name": name})
    placement: dict[str, Any] = {"own_homebrew": homebrew_in_use(original)}
    if original.belongs_to_gms:
        placement = {"campaign": original.campaign, "role": original.role}
    placement |= {"portrait_id": original.portrait_id, "portrait_crop": original.portrait_crop}
    return create_character(user=user, document=document, token=token, **placement)


@transaction.atomic
def delete_character(*, user: User, character_id: UUID) -> None:
    """Mark a character as deleted. Whoever deleted it can restore it."""
    lock_character(character_id)
    if characters_of(user).deleted().filter(pk=character_id).exists():
        return
    character = get_character(user, character_id, for_update=True)
    withdraw_open_submission(character, "The character was deleted.")
    change_owner(character, user)
    character.deleted_at = timezone.now()
    character.save(update_fields=["deleted_at"])


@transaction.atomic
def restore_character(*, user: User, character_id: UUID) -> Character:
    lock_character(character_id)
    character = get_object_or_404(characters_of(user), pk=character_id)
    was_deleted, character.deleted_at = character.deleted_at, None
    character.save(update_fields=["deleted_at"])
    if was_deleted:
        check_character_limit(character.owner)
        check_campaign_size(character.campaign)
        end_unneeded_waivers(character)  # The rules may have changed while it was deleted.
    return character


def change_owner(character: Character, owner: User) -> None:
    """Give a locked character to someone else. Its private notes stay with whoever wrote them."""
    if character.owner_id == owner.pk:
        return
    if notes := character.document.notes:
        character.former_notes.create(author_id=character.owner_id, text=notes)
    character.edits.exclude(offer="").update(offer="")  # Undo could bring the notes back.
    character.owner, character.share_token = owner, None
    character.data = character.document.with_notes("").model_dump(mode="json")
    character.save(update_fields=["owner", "share_token", "data"])
    character.clear_cached_sheets()


@transaction.atomic
def choose_house_rules(*, user: User, character_id: UUID, go_back: bool) -> None:
    """Go back to the house rules from before a campaign, or keep the campaign's."""
    character = get_character(user, character_id, for_update=True)
    earlier, character.earlier_house_rules = character.earlier_house_rules, None
    character.save(update_fields=["earlier_house_rules"])
    if go_back and earlier is not None:
        draft = load_document(character.data | {"house_rules": earlier})
        replace_draft(character, draft, user=user, label="go back to the earlier house rules")


def homebrew_in_use(character: Character) -> list[dict[str, Any]]:
    """Return the homebrew that the sheet, the proposal or a revision depends on."""
    revisions = character.revisions.filter(campaign=character.campaign)
    earlier = (character.evaluate(revision.data) for revision in revisions)
    sheets = [character.sheet, character.draft_sheet, *earlier]
    return [brew.model_dump(mode="json") for brew in homebrew_in(sheets)]
