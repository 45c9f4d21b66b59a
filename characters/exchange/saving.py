"""Stored characters and campaigns as files."""

from dataclasses import replace

from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.advances import unspent
from characters.models import TableState
from characters.sheets.versions import DRAFT, Version, played_version, version_of
from rules.engine.document import Milestone
from rules.engine.play.scene import Scene
from rules.files.campaign import CampaignFile, Place, Settings
from rules.files.character import CharacterFile, file_of


def whole_file(version: Version) -> CharacterFile:
    """All that its reader may see. An old revision is only its choices."""
    character = version.character
    portrait = bytes(character.portrait.jpeg) if character.portrait else b""
    if version.asked_for not in ("", DRAFT):
        file = file_of(version.sheet, portrait=portrait)
    else:
        sheet = character.sheet if version.asked_for else character.settled_sheet
        awards = tuple(Milestone(kind=each.kind, note=each.note) for each in unspent(character))
        file = file_of(sheet, version.play_state, portrait=portrait, milestones=awards)
    notes = character.document.notes if Right.EDIT in version.rights else ""
    return replace(file, document=file.document.model_copy(update={"notes": notes}))


def campaign_file(seat: Membership) -> CampaignFile:
    """For a GM. A player's private notes stay with the player."""
    campaign = seat.campaign
    members = []
    for character in campaign.characters.kept().for_showing().order_by("created_at"):
        rights = rights_of(seat.user, character, seat)
        place = Place.model_validate(
            {
                "role": character.role,
                "standing": character.standing,
                "player": "" if character.is_gms_own else character.owner.get_username(),
                "gm_notes": character.gm_notes,
            }
        )
        members.append((place, whole_file(played_version(character, rights))))
        if character.has_newer_draft:
            draft = place.model_copy(update={"gm_notes": "A draft that was not yet approved."})
            members.append((draft, whole_file(version_of(character, rights, DRAFT))))
    table = TableState.objects.filter(pk=campaign.pk).first()
    settings = Settings.model_validate(
        {key: getattr(campaign, key) for key in Settings.model_fields}
    )
    return CampaignFile(
        campaign.game_slug, settings, campaign.table, table.scene if table else Scene(), members
    )
