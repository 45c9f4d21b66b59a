"""Files as stored characters and campaigns: independent copies, with no approval or waiver."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from accounts.models import User
from campaigns.models import Campaign
from campaigns.refusals import Refused
from campaigns.running import create_campaign
from characters.exchange import pdf_files
from characters.lifecycle import create_character
from characters.models import Award, Character, Portrait, TableState
from characters.sheets.portraits import in_a_worker, read_portraits
from rules.engine.file import MAX_FILE_MEGABYTES, UnreadableFile
from rules.engine.json_text import MEGABYTE, is_pdf, refuse_if_larger
from rules.files.campaign import MAX_CAMPAIGN_MEGABYTES, CampaignFile, read_campaign_file
from rules.files.character import CharacterFile, read_character_file


def read_characters(upload: UploadedFile) -> list[CharacterFile]:
    """From a character file or a PDF. Raises `UnreadableFile` or `Refused`."""
    start = upload.read(16)
    if not is_pdf(start):
        files = [read_character_file(start + upload.read(MAX_FILE_MEGABYTES * MEGABYTE))]
    else:
        refuse_if_larger(upload.size or 0, pdf_files.MAX_PDF_MEGABYTES, "a PDF")
        files = pdf_files.characters_in(in_a_worker(pdf_files.attached_to, start + upload.read()))
    return _with_safe_portraits(files)


def read_campaign(upload: UploadedFile) -> CampaignFile:
    refuse_if_larger(upload.size or 0, MAX_CAMPAIGN_MEGABYTES, "a campaign")
    campaign = read_campaign_file(upload.read())
    files = _with_safe_portraits([file for _, file in campaign.characters])
    places = (place for place, _ in campaign.characters)
    return replace(campaign, characters=list(zip(places, files, strict=True)))


@transaction.atomic
def import_character(
    *, user: User, file: CharacterFile, token: UUID, **placement: Any
) -> Character:
    """`file` comes from `read_characters`, which has looked at its portrait."""
    campaign = placement.get("campaign")
    character = create_character(
        user=user,
        document=file.document,
        token=uuid.uuid5(token, file.text),
        own_homebrew=[] if campaign else [brew.model_dump(mode="json") for brew in file.homebrew],
        portrait=Portrait.objects.keep(file.portrait) if file.portrait else None,
        play_state=file.play_data,
        **placement,
    )
    for place, milestone in enumerate(file.milestones):
        details = {"campaign": campaign, "kind": milestone.kind[:50], "note": milestone.note}
        award_id = uuid.uuid5(character.id, str(place))
        Award.objects.get_or_create(id=award_id, defaults={"character": character, **details})
    return character


@transaction.atomic
def import_campaign(*, user: User, file: CampaignFile, token: UUID) -> Campaign:
    """Its players are not on this site yet, so their characters wait as pregens."""
    token = uuid.uuid5(token, file.text)
    campaign = create_campaign(user=user, name=file.settings.name, game=file.game, token=token)
    if not TableState.objects.get_or_create(campaign=campaign)[1]:
        return campaign  # The form was sent twice.
    TableState.objects.filter(pk=campaign.pk).update(data=file.scene.model_dump(mode="json"))
    rules = file.table.model_dump(mode="json")
    Campaign.objects.filter(pk=campaign.pk).update(rules=rules, **file.settings.model_dump())
    campaign = Campaign.objects.get(pk=campaign.pk)
    for number, (place, member) in enumerate(file.characters):
        role = Character.Role.NPC if place.role == "npc" else Character.Role.PREGEN
        character = import_character(
            user=user,
            file=member,
            token=uuid.uuid5(token, str(number)),
            campaign=campaign,
            role=role,
            standing=place.standing,
        )
        notes = (f"Played by {place.player}." if place.player else "", place.gm_notes)
        if any(notes):
            character.write_gm_notes("\n\n".join(filter(None, notes)))
    return campaign


def _with_safe_portraits(files: Sequence[CharacterFile]) -> list[CharacterFile]:
    pictures = list({file.portrait for file in files} - {b""})
    try:
        safe = dict(zip(pictures, read_portraits(pictures), strict=True))
    except Refused as refusal:
        raise UnreadableFile(f"portrait: {refusal}") from refusal
    return [replace(file, portrait=safe.get(file.portrait, b"")) for file in files]
