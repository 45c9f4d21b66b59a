"""Freezing a draft."""

from django.db.models import Max

from campaigns.access import Visitor
from characters.models import Character, Revision, WaiverRequest


def freeze_draft(
    character: Character, *, user: Visitor, state: Revision.State, message: str = ""
) -> Revision:
    """Call with the character locked. The waivers that the draft leans on are pinned with it."""
    last = character.revisions.aggregate(last=Max("number"))["last"] or 0
    revision = Revision.objects.create(
        character=character,
        campaign=character.campaign,
        number=last + 1,
        data=character.draft_choices,
        rules=character.table.model_dump(mode="json"),
        author_id=user.pk,
        state=state,
        message=message,
    )
    for waiver in character.draft_sheet.waivers:
        WaiverRequest.record(revision, waiver, WaiverRequest.State.GRANTED)
    return revision
