"""Making a move, invoking on its rolls, and undoing it. Each returns the character after it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.engine.document import Document
from rules.engine.editing import changed_in_play
from rules.engine.entries import Data
from rules.engine.operations import Conflict
from rules.engine.patches import Patch, apply_patches, patches_between
from rules.engine.play.actor import found
from rules.engine.play.current import actor_with, reevaluated
from rules.engine.play.dice import Dice
from rules.engine.play.history import (
    OVERTAKEN,
    Difference,
    checked,
    differences,
    reverted,
    reverted_where_possible,
)
from rules.engine.play.playbook import AnyActor, AnyTurn
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import Invoke, Report
from rules.engine.play.state import PlayState
from rules.engine.play.turn import Cup, Move, Turn
from rules.engine.validation import describe

MOST_INVOKES = 20


class Record(Data):
    """A move that was made, with all that is needed to undo it or to make it again."""

    move: dict[str, Any]
    ident: str
    report: Report
    differences: list[Difference]
    dice: dict[str, Dice] = {}
    invokes: tuple[Invoke, ...] = ()
    since_the_move: list[Difference] | None = None
    """After an invoke: the differences from before the move itself."""
    change: str = ""
    """What it did to the character's choices, if anything."""
    reversal: list[Patch] = []
    """What takes that back."""
    reversal_of_the_move: list[Patch] | None = None
    """After an invoke: what takes the choices back to before the move itself."""

    @property
    def of_the_whole_move(self) -> tuple[list[Difference], list[Patch]]:
        """The differences and the reversal of the move with all its invokes."""
        if self.since_the_move is None:
            return self.differences, self.reversal
        return self.since_the_move, self.reversal_of_the_move or []


@dataclass(frozen=True)
class Played:
    actor: AnyActor
    record: Record


def read_move(moves: Mapping[str, type[Move]], data: Mapping[str, Any], *, as_gm: bool) -> Move:
    model = found(moves, str(data.get("move")), "That is not a move of this game.")
    if model.is_for_gm and not as_gm:
        raise Refusal("Only the GM can do that.")
    try:
        return model.model_validate({key: value for key, value in data.items() if key != "move"})
    except ValidationError as error:
        first = error.errors()[0]
        what = " ".join(str(step) for step in first["loc"][:1]).replace("_", " ").capitalize()
        raise Refusal(f"{what}: {describe(first)}" if what else describe(first)) from error


def play(actor: AnyActor, move: Move, cup: Cup, ident: str) -> Played:
    """`ident` is letters and digits that no other move has. Raises `Refusal`."""
    return _play(actor, move, cup, ident, ())


def invoke(actor: AnyActor, record: Record, new: Invoke, cup: Cup) -> Played:
    """Make the move again from the state before it, with the same dice and one more invoke.

    So whatever hangs on the roll, such as drain or an empty gun, follows the new result.
    """
    if not any(roll.label == new.roll and roll.can_be_invoked for roll in record.report.rolls):
        raise Refusal("That roll cannot be changed.")
    if len(record.invokes) >= MOST_INVOKES:
        raise Refusal(f"One move takes at most {MOST_INVOKES} invokes.")
    before = _taken_back(actor, *record.of_the_whole_move)
    kept = {label: d for label, d in record.dice.items() if not (new.rerolls and label == new.roll)}
    move = read_move(actor.book.moves, record.move, as_gm=True)
    again = _play(before, move, replace(cup, thrown=kept), record.ident, (*record.invokes, new))
    update = {
        "since_the_move": again.record.differences,
        "reversal_of_the_move": again.record.reversal,
        "differences": differences(actor.state, again.actor.state),
        "reversal": _reversal(actor, again.actor),
    }
    return Played(again.actor, again.record.model_copy(update=update))


def undo(actor: AnyActor, record: Record) -> AnyActor:
    return _taken_back(actor, record.differences, record.reversal)


def reverse_change(actor: AnyActor, reversal: list[Patch], made: Iterable[Difference]) -> AnyActor:
    """Take back a lasting change, and whatever of its cost still stands. Raises `Refusal`."""
    state = reverted_where_possible(actor.state, made)
    return _changed(actor, _reversed(actor.base.document, reversal), state)


def _taken_back(actor: AnyActor, made: list[Difference], reversal: list[Patch]) -> AnyActor:
    state = reverted(actor.state, made)
    return _changed(actor, _reversed(actor.base.document, reversal), state)


def _reversed(document: Document, reversal: list[Patch]) -> Document:
    if not reversal:
        return document
    try:
        patched = apply_patches(document, reversal)
    except ValidationError as error:
        raise _no_room(error) from error
    if patched.overtaken:
        raise Refusal(OVERTAKEN)
    return patched.document


def _no_room(error: ValidationError) -> Refusal:
    return Refusal(f"The sheet has no room for that. {describe(error.errors()[0])}")


def _changed(actor: AnyActor, document: Document, state: PlayState) -> AnyActor:
    return actor_with(actor.book, reevaluated(actor, document), state)


def _reversal(before: AnyActor, after: AnyActor) -> list[Patch]:
    if after.base is before.base:
        return []
    return patches_between(after.base.document, before.base.document)


def _with_changes(turn: AnyTurn) -> Document:
    document = turn.actor.base.document
    try:
        for change in turn.changes:
            document = changed_in_play(document, change)
    except Conflict as error:
        raise Refusal("That has changed on the sheet meanwhile.") from error
    except ValidationError as error:
        raise _no_room(error) from error
    return document


def _play(actor: AnyActor, move: Move, cup: Cup, ident: str, invokes: tuple[Invoke, ...]) -> Played:
    book = actor.book
    working = replace(actor, state=actor.state.model_copy(deep=True))
    turn = Turn(cup, ident, book.throw(actor.rules), book.outcome, invokes, actor=working)
    payments = [_pay(turn, each) for each in invokes]
    try:
        move.play(turn)
    except ValidationError as error:
        raise Refusal(describe(error.errors()[0])) from error
    turn.report.lines[:0] = payments
    if turn.state.fate_points != actor.state.fate_points:
        turn.state.fate_point_moves += 1
    after = _changed(actor, _with_changes(turn), checked(turn.state))
    record = Record(
        move={"move": move.name, **move.model_dump(mode="json")},
        ident=ident,
        report=turn.report,
        differences=differences(actor.state, after.state),
        dice=cup.thrown,
        invokes=invokes,
        change="; ".join(change.label for change in turn.changes),
        reversal=_reversal(actor, after),
    )
    return Played(after, record)


def _pay(turn: AnyTurn, paid: Invoke) -> str:
    if paid.paid_with == "fate point":
        turn.spend_fate_points()
    elif paid.aspect_id:
        aspect = turn.state.aspects.get(paid.aspect_id)
        if aspect is None or not aspect.free_invokes:
            raise Refusal("That aspect has no free invoke left for this roll.")
        aspect.free_invokes -= 1
        if aspect.is_boost and not aspect.free_invokes:
            del turn.state.aspects[paid.aspect_id]
    effect = "rerolled" if paid.rerolls else "changed"
    cost = "" if paid.paid_with == "nothing" else f", for a {paid.paid_with}"
    return f"{paid.roll} {effect} {paid.label}{cost}."
