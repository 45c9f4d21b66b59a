"""Moving a character into a campaign, and out of it. Call each with the campaign locked."""

from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from characters.edits import withdraw_open_submission
from characters.lifecycle import check_campaign_size, homebrew_in_use
from characters.models import Character
from party.gm_notes import standing_set_by_gm


def enter_campaign(character: Character, campaign: Campaign, *, user: User) -> None:
    if character.play_state:  # Its player could read the secrets until now.
        character.store_play_state(character.actor.state.without_secrets())
    character.campaign, character.joined_at = campaign, timezone.now()
    character.standing = standing_set_by_gm(character) or Character.Standing.ACTIVE
    character.earlier_house_rules = None
    character.save()
    check_campaign_size(campaign)
    character.add_event(user, f"brought the character into {campaign}")


def leave_campaign(character: Character, *, user: User) -> None:
    """Take a character out of its campaign, with the house rules and homebrew that it uses.

    No GM is left to approve its proposal, so that becomes part of it.
    """
    withdraw_open_submission(character, "The character left the campaign.")
    character.add_event(user, f"took the character out of {character.campaign}")
    came_with = character.document.house_rules
    leaving = character.draft_sheet.document.with_notes(character.document.notes)
    kept = [*character.own_homebrew, *homebrew_in_use(character)]
    character.own_homebrew = list({brew["fields"]["slug"]: brew for brew in kept}.values())
    character.data, character.proposal = leaving.model_dump(mode="json"), None
    character.overtaken = character.notice_to_gm = ""
    if came_with != leaving.house_rules:
        character.earlier_house_rules = came_with.model_dump(mode="json")
    character.campaign = character.joined_at = character.submission = character.approved = None
    character.role, character.standing = Character.Role.PLAYER, Character.Standing.ACTIVE
    character.save()
    character.granted_waivers.all().delete()
    character.unreviewed_changes.all().delete()
    character.clear_cached_sheets()
