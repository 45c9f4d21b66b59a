"""Making a move, invoking on its rolls, and undoing it. Each returns the character after it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.engine.document import Document
from rules.engine.editing import changed_in_play
from rules.engine.frozen import FrozenModel
from rules.engine.operations import Conflict
from rules.engine.patches import Patch, apply_patches, patches_between
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext, MoveContext
from rules.engine.play.current import actor_with
from rules.engine.play.dice import DiceRoller, RolledDice
from rules.engine.play.differences import (
    OVERTAKEN,
    Difference,
    differences,
    revalidate,
    revert,
    revert_where_possible,
)
from rules.engine.play.move import Move
from rules.engine.play.report import MoveReport, RollAdjustment
from rules.engine.play.state import PlayState
from rules.engine.problems import Problem, Severity
from rules.engine.refused import Refused
from rules.engine.ruleset import BANNED, flag_forbidden, waive
from rules.engine.validation import describe_error, describe_first_error

MAX_INVOKES = 20


class MoveRecord(FrozenModel):
    """A move that was made, with all that is needed to undo it or to make it again."""

    move: dict[str, Any]
    ident: str
    report: MoveReport
    differences: list[Difference]
    dice: dict[str, RolledDice] = {}
    invokes: tuple[RollAdjustment, ...] = ()
    since_the_move: list[Difference] | None = None
    """After an invoke: the differences from before the move itself."""
    change: str = ""
    """A label for what it did to the character's choices, if anything."""
    reversal: list[Patch] = []
    """The patches that undo that change."""
    reversal_of_the_move: list[Patch] | None = None
    """After an invoke: what takes the choices back to before the move itself."""
    errors_before: list[str] | None = None
    """For a change to the choices: the kinds of error, waived or not, that it started with."""

    @property
    def whole_move_changes(self) -> tuple[list[Difference], list[Patch]]:
        """The differences and the reversal of the move with all its invokes."""
        if self.since_the_move is None:
            return self.differences, self.reversal
        return self.since_the_move, self.reversal_of_the_move or []


@dataclass(frozen=True)
class MoveResult:
    """The actor after a move, and the move's record."""

    actor: AnyActor
    record: MoveRecord


def read_move(moves: Mapping[str, type[Move]], data: Mapping[str, Any], *, as_gm: bool) -> Move:
    model = get_or_refuse(moves, str(data.get("move")), "That is not a move of this game.")
    if model.is_for_gm and not as_gm:
        raise Refused("Only the GM can do that.")
    try:
        return model.model_validate({key: value for key, value in data.items() if key != "move"})
    except ValidationError as error:
        raise Refused(describe_first_error(error)) from error


def play(
    actor: AnyActor,
    move: Move,
    roller: DiceRoller,
    ident: str,
    invokes: tuple[RollAdjustment, ...] = (),
) -> MoveResult:
    """Make a move, or raise `Refused`. `ident` is letters and digits that no other move has."""
    playbook = actor.playbook
    working = replace(actor, state=actor.state.model_copy(deep=True))
    context = MoveContext(
        roller, ident, playbook.throw(actor.house_rules), playbook.outcome, invokes, actor=working
    )
    payments = [_pay(context, paid) for paid in invokes]
    try:
        move.play(context)
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error
    context.report.lines[:0] = payments
    if context.state.fate_points != actor.state.fate_points:
        context.state.fate_point_moves += 1
    after = _rebuild(actor, _with_changes(context), revalidate(context.state))
    record = MoveRecord(
        move=move.as_data(),
        ident=ident,
        report=context.report,
        differences=differences(actor.state, after.state),
        dice=roller.thrown,
        invokes=invokes,
        change="; ".join(change.label for change in context.changes),
        reversal=_reversal(actor, after),
        errors_before=sorted(_errors_by_kind(actor)) if context.changes else None,
    )
    return MoveResult(after, record)


def invoke(
    actor: AnyActor, record: MoveRecord, new: RollAdjustment, roller: DiceRoller
) -> MoveResult:
    """Make the move again from the state before it, with the same dice and one more invoke.

    Whatever depends on the roll, such as drain or an empty gun, follows the new result.
    """
    if not any(roll.label == new.roll and roll.can_be_invoked for roll in record.report.rolls):
        raise Refused("That roll cannot be changed.")
    if len(record.invokes) >= MAX_INVOKES:
        raise Refused(f"One move takes at most {MAX_INVOKES} invokes.")
    made, reversal = record.whole_move_changes
    before = _restore(actor, revert(actor.state, made), reversal)
    kept = {label: d for label, d in record.dice.items() if not (new.rerolls and label == new.roll)}
    move = read_move(actor.playbook.moves, record.move, as_gm=True)
    again = play(before, move, replace(roller, thrown=kept), record.ident, (*record.invokes, new))
    update = {
        "since_the_move": again.record.differences,
        "reversal_of_the_move": again.record.reversal,
        "differences": differences(actor.state, again.actor.state),
        "reversal": _reversal(actor, again.actor),
    }
    return MoveResult(again.actor, again.record.model_copy(update=update))


def undo(actor: AnyActor, record: MoveRecord) -> AnyActor:
    """Take a move back. Raises `Refused` if a later one conflicts, or has used the room it made."""
    undone = _restore(actor, revert(actor.state, record.differences), record.reversal)
    if record.errors_before is not None:
        known = {*record.errors_before, *_errors_by_kind(actor)}
        for kind, error in _errors_by_kind(undone).items():
            if kind not in known:
                raise Refused(f"{error.what_is_wrong} Undo what took its place first.")
    return undone


def _errors_by_kind(actor: AnyActor) -> dict[str, Problem]:
    """Return the errors, waived or not, but for bans, which no move brings about."""
    sheet = actor.base
    errors = (*sheet.with_severity(Severity.ERROR), *(each.problem for each in sheet.waivers))
    return {f"{error.rule}/{error.code}": error for error in errors if error.rule != BANNED.id}


def reverse_change(actor: AnyActor, reversal: list[Patch], made: Iterable[Difference]) -> AnyActor:
    """Take back a lasting change, and whatever of its cost still stands. Raises `Refused`."""
    return _restore(actor, revert_where_possible(actor.state, made), reversal)


def _restore(actor: AnyActor, state: PlayState, reversal: list[Patch]) -> AnyActor:
    """Return the actor in an earlier state, with the reversal applied to its choices."""
    if not reversal:
        return actor_with(actor.playbook, actor.base, state)
    try:
        patched = apply_patches(actor.base.document, reversal)
    except ValidationError as error:
        raise _no_room(error) from error
    if patched.overtaken:
        raise Refused(OVERTAKEN)
    return _rebuild(actor, patched.document, state)


def _no_room(error: ValidationError) -> Refused:
    return Refused(f"The sheet has no room for that. {describe_error(error.errors()[0])}")


def _rebuild(actor: AnyActor, document: Document, state: PlayState) -> AnyActor:
    """Return the actor with other choices and state, under the same rules and waivers."""
    base = actor.base
    if document is not base.document:
        sheet = actor.playbook.evaluate(document, base.catalogue)
        base = waive(flag_forbidden(sheet), base.waivers)
    return actor_with(actor.playbook, base, state)


def _reversal(before: AnyActor, after: AnyActor) -> list[Patch]:
    if after.base is before.base:
        return []
    return patches_between(after.base.document, before.base.document)


def _with_changes(context: AnyContext) -> Document:
    document = context.actor.base.document
    try:
        for change in context.changes:
            document = changed_in_play(document, change)
    except Conflict as error:
        raise Refused("That has changed on the sheet meanwhile.") from error
    except ValidationError as error:
        raise _no_room(error) from error
    return document


def _pay(context: AnyContext, paid: RollAdjustment) -> str:
    if paid.paid_with == "fate point":
        context.spend_fate_points()
    elif paid.aspect_id:
        aspect = context.state.aspects.get(paid.aspect_id)
        if aspect is None or not aspect.free_invokes:
            raise Refused("That aspect has no free invoke left for this roll.")
        aspect.free_invokes -= 1
        if aspect.is_boost and not aspect.free_invokes:
            del context.state.aspects[paid.aspect_id]
    effect = "rerolled" if paid.rerolls else "changed"
    cost = "" if paid.paid_with == "nothing" else f", for a {paid.paid_with}"
    return f"{paid.roll} {effect} {paid.label}{cost}."
