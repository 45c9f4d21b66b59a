"""Recording a draft as it is at one moment."""

from django.db.models import Max

from accounts.access import AnyUser
from characters.models import Character, Revision, WaiverRequest
from common.tokens import fingerprint
from rules.engine.ruleset import RuleSet
from rules.files.homebrew import homebrew_in


def freeze_draft(
    character: Character, *, user: AnyUser, state: Revision.State, message: str = ""
) -> Revision:
    """Store the draft and the waivers it uses as a revision. Call with the character locked."""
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


def _rules_in_use(character: Character) -> RuleSet:
    """Return today's rules, with only the homebrew that the draft uses."""
    used = {brew.key for brew in homebrew_in([character.draft_sheet])}
    homebrew = tuple(brew for brew in character.ruleset.homebrew if brew.key in used)
    return character.ruleset.model_copy(update={"homebrew": homebrew})


def draft_fingerprint(character: Character) -> str:
    """Return a text that changes whenever the draft or its rules do."""
    return fingerprint([character.draft_choices, character.ruleset.model_dump()])
