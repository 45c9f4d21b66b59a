"""Making a move again with an invoke, so that whatever depended on its roll follows.

The move is played on the mover's state as it was then, and its differences are made on the state as
it is now. So nothing that came later counts. An attack's defenses are made again after it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from rules.engine.play.choices import reversal_between
from rules.engine.play.contest_state import counted_rolls
from rules.engine.play.current import actor_with
from rules.engine.play.dice import DiceRoller
from rules.engine.play.differences import apply
from rules.engine.play.invoking import payment_line
from rules.engine.play.paying import PayForInvoke
from rules.engine.play.playing import moves_of, play_one, read_move, with_automatic_defenses
from rules.engine.play.records import MoveRecord, MoveResult, changes_between
from rules.engine.play.report import RollAdjustment
from rules.engine.play.scene import SCENE, is_foe, split_target
from rules.engine.play.table import Table
from rules.engine.play.undoing import take_back
from rules.engine.refused import Refused

MAX_INVOKES = 20
SETTLED = "That roll is settled."


def is_settled(table: Table, record: MoveRecord, answers: Sequence[MoveRecord] = ()) -> bool:
    """Return whether it is too late to invoke: a hit has been absorbed, or its time has passed.

    `answers` are the moves that have answered it, if it is an attack, in the order made.
    """
    if record.state_before is None or not _is_in_time(table, record, record.state_before):
        return True
    try:
        before = _before(table, [record, *answers])
    except Refused:
        return True
    mover = before.find(record.who)
    if mover is None or _has_lost_a_target(before, record):
        return True
    # Going out ends what they keep up, which the move must not start again.
    return mover.is_down and mover.state.out != record.state_before.get("out", {})


def invoke(
    table: Table,
    record: MoveRecord,
    new: RollAdjustment,
    roller: DiceRoller,
    answers: Sequence[MoveRecord] = (),
) -> MoveResult:
    """Pay for an invoke, and make the move and its answers again. Raises `Refused`.

    The result has a record for each of those, in the same order. The first undoes them all.
    """
    if not any(roll.label == new.roll and roll.can_be_invoked for roll in record.report.rolls):
        raise Refused("That roll cannot be changed.")
    if len(record.invokes) >= MAX_INVOKES:
        raise Refused(f"One move takes at most {MAX_INVOKES} invokes.")
    if is_settled(table, record, answers):
        raise Refused(SETTLED)
    paying = PayForInvoke(invoke=new)
    paid = play_one(table, record.who, paying, roller, f"{record.ident}i{len(record.invokes)}x")
    kept = {label: d for label, d in record.dice.items() if not (new.rerolls and label == new.roll)}
    invoked = record.model_copy(update={"dice": kept, "invokes": (*record.invokes, new)})

    now, first = _again(_before(paid.table, [record, *answers]), invoked, roller)
    if _buys_nothing(record, first, new):
        raise Refused("That would add nothing to this roll, so nothing was spent.")
    first.report.announcements += paid.record.report.announcements
    first.report.others = paid.record.report.others | first.report.others
    later = []
    for answer in answers:
        now, remade = _again(now, answer, DiceRoller(roller.generator))
        later.append(remade.model_copy(update={"is_automatic": True}))
    all_changes = changes_between(table, now, record.who)
    if not is_foe(record.who):
        all_changes["reversal"] = reversal_between(table.actor(record.who), now.actor(record.who))
    result = MoveResult(now, (first.model_copy(update=all_changes), *later))
    return with_automatic_defenses(result, roller)


def _is_in_time(table: Table, record: MoveRecord, then: Mapping[str, Any]) -> bool:
    """Return whether a roll's turn still lasts or something holds it open, within its scene."""
    scene, mover = table.scene, table.find(record.who)
    if mover is None or mover.state.scenes_ended != then.get("scenes_ended", 0):
        return False
    is_open = (record.answers or record.ident) in scene.attacks
    turns_since = mover.state.turns_ended - then.get("turns_ended", 0)
    # A roll in a contest or a challenge stays open for as long as that says, whatever the turn.
    counted = counted_rolls(scene.contest, scene.challenge)
    return counted.get(record.ident, is_open or (record.turn == scene.turn and not turns_since))


def _has_lost_a_target(table: Table, record: MoveRecord) -> bool:
    """Return whether someone whom a move was aimed at has left, or is now hidden from its mover."""
    targets = [split_target(key)[0] for key in record.move.get("targets", ())]
    is_unseen = any(map(table.is_hidden, targets)) and not table.is_gms(record.who)
    return is_unseen or any(key not in table.present() for key in targets if key != record.who)


def _buys_nothing(before: MoveRecord, after: MoveRecord, new: RollAdjustment) -> bool:
    """Return whether an invoke left the total no higher, as it does at a spell's cap."""
    old, made = ({r.label: r.total for r in each.report.rolls} for each in (before, after))
    is_for_a_bonus = new.paid_with != "nothing" and not new.rerolls
    return is_for_a_bonus and new.roll in made and made[new.roll] <= old[new.roll]


def _before(table: Table, records: Sequence[MoveRecord]) -> Table:
    for record in reversed(records):
        table = take_back(table, record.who, *record.whole_move_changes)
    return table


def _again(table: Table, record: MoveRecord, roller: DiceRoller) -> tuple[Table, MoveRecord]:
    """Make a move again with its dice and invokes. The record has nothing of its own to undo."""
    who, roller = record.who, replace(roller, thrown=dict(record.dice))
    move = read_move(moves_of(table, who), record.move, as_gm=True)
    then = _as_it_was(table, record)
    result = play_one(then, who, move, roller, record.ident, record.invokes, record.circumstances)
    made = result.record
    for key, changes in made.changes.items():
        if key == SCENE:
            table = table.with_scene(apply(table.scene, changes))
        else:
            actor, base = table.actor(key), result.table.actor(key).base
            state = apply(actor.state, changes)
            table = table.with_character(key, actor_with(actor.playbook, base, state))
    made.report.lines[:0] = map(payment_line, record.invokes)
    update = {
        "turn": record.turn,
        "since_the_move": made.differences,
        "elsewhere_since_the_move": made.elsewhere,
        "reversal_of_the_move": made.reversal,
        "differences": [],
        "elsewhere": {},
        "reversal": [],
    }
    return table, made.model_copy(update=update)


def _as_it_was(table: Table, record: MoveRecord) -> Table:
    """Return the table with the mover in the state that the move was first made in."""
    who, actor = record.who, table.actor(record.who)
    try:
        state = actor.playbook.state_model.model_validate(record.state_before)
    except ValidationError as error:
        raise Refused(SETTLED) from error
    if not is_foe(who):
        return table.with_character(who, actor_with(actor.playbook, actor.base, state))
    foes = table.scene.foes | {who: table.scene.foes[who].model_copy(update={"state": state})}
    return table.with_scene(table.scene.model_copy(update={"foes": foes}))
