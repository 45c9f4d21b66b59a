"""Milestones: awarding them, and starting to spend them."""

import secrets
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from accounts.access import AnyUser
from accounts.models import User
from characters.access import Right, get_character
from characters.edits import edit_character
from characters.models import Award, Character
from rules.engine.advancement import MilestoneKind, is_of_a_closed_advance
from rules.engine.document import MAX_LIST, Document, Milestone
from rules.engine.operations import Add
from rules.engine.problems import Severity
from rules.engine.refused import Refused

MAX_UNSPENT = MAX_LIST  # As many as one advance can spend.


@dataclass(frozen=True)
class SpentMilestone:
    advance: int | None
    """The number of the advance that spent it. None if it was taken in play."""
    title: str
    note: str
    origin: str
    """Where it came from, in words. Empty if this campaign's GM awarded it."""


def kinds_of(character: Character) -> dict[str, MilestoneKind]:
    return {kind.key: kind for kind in character.game.milestones}


def right_to_award(character: Character) -> Right:
    return Right.REVIEW if character.campaign_id else Right.EDIT


def unspent_awards(character: Character, spent: Iterable[Milestone] | None = None) -> list[Award]:
    """Return the awards that are not among the spent milestones, by default the draft's.

    What a player gave themselves, or got elsewhere, cannot be spent in a campaign.
    """
    return unspent_among(list(character.awards.all()), character, spent)


def unspent_among(
    awards: list[Award], character: Character, spent: Iterable[Milestone] | None = None
) -> list[Award]:
    """Return what `unspent_awards` does, from a character's awards that are loaded already."""
    if not awards:
        return []
    here = character.campaign_id
    keys = {milestone.id for milestone in (character.draft.milestones if spent is None else spent)}
    return [a for a in awards if a.key not in keys and (here is None or a.campaign_id == here)]


def count_milestones(character: Character) -> Counter[str]:
    """Count the awarded milestones of each kind, spent or not."""
    awardable = {kind.key for kind in character.game.milestones if kind.can_be_awarded}
    milestones: list[Milestone | Award] = [*character.draft.milestones, *unspent_awards(character)]
    return Counter(milestone.kind for milestone in milestones if milestone.kind in awardable)


def spent_in(character: Character, document: Document) -> list[SpentMilestone]:
    awards, kinds = {award.key: award for award in character.awards.all()}, kinds_of(character)

    def origin(milestone: Milestone) -> str:
        award, kind = awards.get(milestone.id), kinds.get(milestone.kind)
        if kind and not kind.can_be_awarded:
            return "Taken in play"
        if award is None or award.kind != milestone.kind or award.campaign_id is None:
            return "Self-awarded"
        return "" if award.campaign_id == character.campaign_id else "From another campaign"

    spent, number = [], 0
    for advance in document.advances:
        number += not document.is_of_play(advance)
        for milestone in advance.milestones:
            title = kinds[milestone.kind].title if milestone.kind in kinds else milestone.kind
            advance_number = None if document.is_of_play(advance) else number
            spent.append(SpentMilestone(advance_number, title, milestone.note, origin(milestone)))
    return spent


@transaction.atomic
def award(*, user: User, character_id: UUID, kinds: Sequence[str], note: str, token: UUID) -> None:
    """Award a milestone of each of these kinds, once for each form `token`."""
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    get_character(user, character_id, right_to_award(character))
    known = kinds_of(character)
    for place, kind in enumerate(kinds):
        if kind not in known or not known[kind].can_be_awarded:
            raise Refused("That is not a milestone of this game.")
        details = {"campaign": character.campaign, "author": user, "kind": kind, "note": note}
        award_id = uuid.uuid5(token, f"{character_id} {place} {kind} {note}")
        if character.awards.get_or_create(id=award_id, key=award_id.hex, defaults=details)[1]:
            character.add_event(user, f"awarded a milestone: {known[kind].title}")
    if len(unspent_awards(character)) > MAX_UNSPENT:
        raise Refused(f"{character} can hold {MAX_UNSPENT} unspent milestones. Spend some first.")


@transaction.atomic
def take_back_award(*, user: User, character_id: UUID, award_id: str) -> None:
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    get_character(user, character_id, right_to_award(character))
    # One that the proposal would give back is still spent on the sheet.
    spent = [*character.document.milestones, *character.draft.milestones]
    for given in unspent_awards(character, spent):
        if given.key == award_id:
            given.delete()
            character.add_event(user, f"took back a milestone: {given.kind}")


@transaction.atomic
def start_advance(*, user: AnyUser, character_id: UUID) -> None:
    """Put every unspent milestone into one new advance, which the milestone screen then edits."""
    character = get_character(user, character_id, for_update=True)
    if not (awards := unspent_awards(character)):
        return
    if character.draft_sheet.with_severity(Severity.TODO):
        raise Refused("Finish building first: some choices are still to make.")
    draft, errors = character.draft, character.draft_sheet.with_severity(Severity.ERROR)
    if draft.open_advance and not all(is_of_a_closed_advance(draft, error) for error in errors):
        raise Refused("Fix the last advance first. It cannot be changed once another follows.")
    milestones = [{"id": a.key, "kind": a.kind, "note": a.note} for a in awards[:MAX_LIST]]
    advance = Add(path=("advances",), item={"id": secrets.token_hex(5), "milestones": milestones})
    label = "Start spending milestones"
    edit_character(user=user, character_id=character.id, operations=[advance], label=label)
