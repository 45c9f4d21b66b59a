"""Freezing a draft."""

from django.db.models import Max

from campaigns.access import Visitor
from characters.models import Character, Revision, WaiverRequest
from rules.engine.table import TableRules
from rules.files.homebrew import homebrew_in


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
        rules=_rules_in_use(character).model_dump(mode="json"),
        author_id=user.pk,
        state=state,
        message=message,
    )
    for waiver in character.draft_sheet.waivers:
        WaiverRequest.record(revision, waiver, WaiverRequest.State.GRANTED)
    return revision


def _rules_in_use(character: Character) -> TableRules:
    """Return today's rules, with only the homebrew that the draft rests on."""
    used = {brew.key for brew in homebrew_in([character.draft_sheet])}
    homebrew = tuple(brew for brew in character.table.homebrew if brew.key in used)
    return character.table.model_copy(update={"homebrew": homebrew})
