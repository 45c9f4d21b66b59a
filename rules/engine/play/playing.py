"""Making a move, invoking on its rolls, and undoing it. Each returns a new state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.engine.entries import Data
from rules.engine.play.actor import found
from rules.engine.play.dice import Dice
from rules.engine.play.history import Difference, checked, differences, reverted
from rules.engine.play.playbook import AnyActor, AnyTurn
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import Invoke, Report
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
    made = record.differences if record.since_the_move is None else record.since_the_move
    before = with_state(actor, reverted(actor.state, made))
    kept = {label: d for label, d in record.dice.items() if not (new.rerolls and label == new.roll)}
    move = read_move(actor.book.moves, record.move, as_gm=True)
    again = _play(before, move, replace(cup, thrown=kept), record.ident, (*record.invokes, new))
    update = {
        "since_the_move": again.record.differences,
        "differences": differences(actor.state, again.actor.state),
    }
    return Played(again.actor, again.record.model_copy(update=update))


def undo(actor: AnyActor, record: Record) -> AnyActor:
    return with_state(actor, reverted(actor.state, record.differences))


def with_state(actor: AnyActor, state: Any) -> AnyActor:
    """The actor in another state, less anything on a track or a box that this takes away."""
    same_numbers = (state.modifiers, state.changes) == (actor.state.modifiers, actor.state.changes)
    sheet = actor.sheet if same_numbers else actor.sheet_for(state)
    return settled(replace(actor, sheet=sheet, state=state))


def settled(actor: AnyActor) -> AnyActor:
    state, gauges = actor.state, actor.gauges
    marks = {
        key: {box: True for box in boxes if box in map(str, range(1, gauges[key].boxes + 1))}
        for key, boxes in state.marks.items()
        if key in gauges
    }
    update = {
        "marks": {key: boxes for key, boxes in marks.items() if boxes},
        "hits": {key: hit for key, hit in state.hits.items() if hit.gauge in gauges},
        "out": {key: way for key, way in state.out.items() if key in gauges},
    }
    if all(getattr(state, name) == value for name, value in update.items()):
        return actor
    return replace(actor, state=state.model_copy(update=update))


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
    after = with_state(actor, checked(turn.state))
    record = Record(
        move={"move": move.name, **move.model_dump(mode="json")},
        ident=ident,
        report=turn.report,
        differences=differences(actor.state, after.state),
        dice=cup.thrown,
        invokes=invokes,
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
