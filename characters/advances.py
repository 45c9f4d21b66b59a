"""Milestones: awarding them, starting to spend them, and taking in what happened in play."""

import secrets
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from accounts.models import User
from campaigns.access import Visitor
from campaigns.prepared import Prepared, blank
from campaigns.refusals import Refused
from characters.access import Right, get_character
from characters.edits import InvalidEdit, edit_character
from characters.lifecycle import record_event
from characters.models import Award, Character
from rules.engine.advancement import MilestoneKind
from rules.engine.document import Document, Milestone
from rules.engine.operations import Add, Operation
from rules.engine.problems import Severity
from rules.playing import still_pending, taking_in

_AWARDS = Prepared(Award.objects.filter(character=blank("character")))


@dataclass(frozen=True)
class Spent:
    advance: int
    title: str
    note: str
    origin: str
    """Empty if this campaign's GM awarded it, or if it needs no award."""


def kinds_of(character: Character) -> dict[str, MilestoneKind]:
    return {kind.key: kind for kind in character.game.milestones}


def right_to_award(character: Character) -> Right:
    return Right.JUDGE if character.campaign_id else Right.EDIT


def unspent(character: Character) -> list[Award]:
    """What a player gave themselves, or got elsewhere, cannot be spent at a GM's table."""
    awards, here = _AWARDS.all(character=character.id), character.campaign_id
    spent = {milestone.id for milestone in _milestones(character.document)} if awards else set()
    return [a for a in awards if a.id.hex not in spent and (here is None or a.campaign_id == here)]


def tally(character: Character) -> Counter[str]:
    """Spent and unspent, by kind."""
    kinds = [milestone.kind for milestone in _milestones(character.document)]
    awardable = {kind.key for kind in character.game.milestones if kind.can_be_awarded}
    return Counter(k for k in (*kinds, *(a.kind for a in unspent(character))) if k in awardable)


def spent_in(character: Character, document: Document) -> list[Spent]:
    awards, kinds = {award.id.hex: award for award in character.awards.all()}, kinds_of(character)

    def origin(milestone: Milestone) -> str:
        award, kind = awards.get(milestone.id), kinds.get(milestone.kind)
        if kind and not kind.can_be_awarded:
            return "Taken in play"
        if award is None or award.kind != milestone.kind or award.campaign_id is None:
            return "Self-awarded"
        return "" if award.campaign_id == character.campaign_id else "From another campaign"

    return [
        Spent(number, kinds[m.kind].title if m.kind in kinds else m.kind, m.note, origin(m))
        for number, advance in enumerate(document.advances, start=1)
        for m in advance.milestones
    ]


@transaction.atomic
def award(*, user: User, character_id: UUID, kinds: Sequence[str], note: str, token: UUID) -> None:
    """`token` comes with the form, so that sending it twice awards once."""
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    get_character(user, character_id, right_to_award(character))
    known = kinds_of(character)
    for place, kind in enumerate(kinds):
        if kind not in known or not known[kind].can_be_awarded:
            raise Refused("That is not a milestone of this game.")
        details = {"campaign": character.campaign, "author": user, "kind": kind, "note": note}
        award_id = uuid.uuid5(token, f"{character_id} {place} {kind} {note}")
        if character.awards.get_or_create(id=award_id, defaults=details)[1]:
            record_event(character, user, f"awarded a milestone: {known[kind].title}")


@transaction.atomic
def take_back_award(*, user: User, character_id: UUID, award_id: str) -> None:
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    get_character(user, character_id, right_to_award(character))
    for given in unspent(character):
        if given.id.hex == award_id:
            given.delete()
            record_event(character, user, f"took back a milestone: {given.kind}")


@transaction.atomic
def start_advance(*, user: Visitor, character_id: UUID) -> None:
    """Every unspent milestone goes into one new advance, which the wizard then edits."""
    character = get_character(user, character_id, for_update=True)
    if not (awards := unspent(character)):
        return
    if character.sheet.with_severity(Severity.TODO):
        raise Refused("Finish building first: some choices are still to make.")
    if character.document.advances and character.sheet.with_severity(Severity.ERROR):
        raise Refused("Mend the last advance first. It cannot be changed once another follows.")
    take_in_play(character, user)
    milestones = [{"id": each.id.hex, "kind": each.kind, "note": each.note} for each in awards]
    advance = Add(path=("advances",), item={"id": secrets.token_hex(5), "milestones": milestones})
    _edit(character, user, [advance], "Start spending milestones")


def take_in_play(character: Character, user: Visitor) -> None:
    """Put what was gained, lost and filled in into the draft. Call with the character locked."""
    reviewed = len(character.approved.document.advances) if character.approved else 0
    is_open = character.approved and len(character.document.advances) > reviewed
    new_advance = "" if is_open else secrets.token_hex(5)
    if operations := taking_in(character.document, character.play_changes, new_advance=new_advance):
        _edit(character, user, operations, "Take in what happened in play")
    if character.approved is None:
        forget_what_is_in(get_character(user, character.id))


def forget_what_is_in(character: Character) -> None:
    """Drop the changes from play that the played build now holds by itself."""
    if character.play_state and (changes := character.play_changes):
        played = character.approved.document if character.approved else character.document
        stored = character.play_state["changes"]
        kept = {key: stored[key] for key in still_pending(played, changes)}
        character.store_play_state(character.play_state | {"changes": kept})


def _edit(character: Character, user: Visitor, operations: list[Operation], label: str) -> None:
    try:
        edit_character(user=user, character_id=character.id, operations=operations, label=label)
    except InvalidEdit as error:
        raise Refused(str(error)) from error


def _milestones(document: Document) -> Iterable[Milestone]:
    return (milestone for advance in document.advances for milestone in advance.milestones)
