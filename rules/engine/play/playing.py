"""Making a move on a character, a foe or the scene."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.choices import errors_by_kind, reversal_between, with_changes
from rules.engine.play.context import BaseContext, MoveContext, SceneContext
from rules.engine.play.defending import Answer, next_automatic_defense
from rules.engine.play.dice import DiceRoller
from rules.engine.play.differences import revalidate
from rules.engine.play.move import Move
from rules.engine.play.records import MoveRecord, MoveResult, changes_between
from rules.engine.play.report import MoveReport, RollAdjustment
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.play.table import Table
from rules.engine.play.working_table import WorkingTable
from rules.engine.refused import Refused
from rules.engine.validation import describe_error, describe_first_error

_GM_ONLY = "Only the GM can do that."


def moves_of(table: Table, who: str) -> Mapping[str, type[Move]]:
    return table.playbook.scene_moves if who == SCENE else table.actor(who).playbook.moves


def read_move(moves: Mapping[str, type[Move]], data: Mapping[str, Any], *, as_gm: bool) -> Move:
    model = get_or_refuse(moves, str(data.get("move")), "That is not a move of this game.")
    if model.is_for_gm and not as_gm:
        raise Refused(_GM_ONLY)
    try:
        move = model.model_validate({key: value for key, value in data.items() if key != "move"})
    except ValidationError as error:
        raise Refused(describe_first_error(error)) from error
    if move.asks_for_a_gm and not as_gm:
        raise Refused(_GM_ONLY)
    return move


def play(table: Table, who: str, move: Move, roller: DiceRoller, ident: str) -> MoveResult:
    """Make a move, and the defenses of any foes that answer it by themselves. Raises `Refused`.

    `ident` is letters and digits that no other move has.
    """
    return with_automatic_defenses(play_one(table, who, move, roller, ident), roller)


def with_automatic_defenses(result: MoveResult, roller: DiceRoller) -> MoveResult:
    """Return a result with the answer of each target that defends itself."""
    table, records, attack = result.table, list(result.records), result.record.ident
    while found := next_automatic_defense(table, attack):
        who, offer = found
        move = read_move(moves_of(table, who), offer.move, as_gm=True)
        ident = f"{attack}d{len(records)}x"
        defense = play_one(table, who, move, DiceRoller(roller.generator), ident)
        table = defense.table
        records.append(defense.record.model_copy(update={"is_automatic": True}))
    return MoveResult(table, tuple(records))


def play_one(
    table: Table,
    who: str,
    move: Move,
    roller: DiceRoller,
    ident: str,
    invokes: tuple[RollAdjustment, ...] = (),
    circumstances: tuple[Source, ...] | None = None,
) -> MoveResult:
    """Make just this move, with invokes that have been paid for. Raises `Refused`."""
    working = WorkingTable(table)
    context: BaseContext
    if who == SCENE:
        context = SceneContext(working, who, roller, ident)
    else:
        context = MoveContext(working, who, roller, ident, invokes, actor=working.actor(who))
        context.circumstances = circumstances
        _refuse_if_out(context, move)
    try:
        move.play(context)
        _call_on_reached(context)
        _call_on_out(context)
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error
    after = _table_after(context)
    record = MoveRecord(
        who=who,
        move=move.as_data(),
        ident=ident,
        report=_whole_report(context, after),
        dice=roller.thrown,
        invokes=invokes,
        turn=table.scene.turn,
        answers=context.answers,
        **changes_between(table, after, who),
        **_of_the_mover(context, after),
    )
    return MoveResult(after, (record,))


def _refuse_if_out(context: MoveContext[Any, Any], move: Move) -> None:
    # An attack that was rolled before they went out can still be answered, even with a spell.
    is_an_answer = isinstance(move, Answer) and move.answers
    actor = context.actor
    if move.name in actor.playbook.barred_when_out and actor.way_out and not is_an_answer:
        raise Refused(f"{actor.way_out}: come back into action first.")


def _call_on_reached(context: BaseContext) -> None:
    scene = context.working.copied_scene or context.table.scene
    begins = (
        [scene.acting] if is_foe(scene.acting) and scene.turn != context.table.scene.turn else []
    )
    for key in dict.fromkeys([*context.contexts, *begins]):
        if key != SCENE and (key in scene.foes or not is_foe(key)):
            for subsystem in context.on(key).actor.playbook.subsystems:
                subsystem.on_reached(context.on(key))


def _call_on_out(context: BaseContext) -> None:
    """Call `on_out` once for each one who is newly out, even if another's `on_out` did that."""
    called: set[str] = set()
    while newly := [key for key in context.contexts.keys() - called if _is_newly_out(context, key)]:
        called.update(newly)
        for each in map(context.on, sorted(newly)):
            for subsystem in each.actor.playbook.subsystems:
                subsystem.on_out(each)


def _is_newly_out(context: BaseContext, key: str) -> bool:
    if key == SCENE or (is_foe(key) and key not in context.scene.foes):
        return False
    way, before = context.on(key).actor.way_out, context.table.find(key)
    return bool(way) and way != (before.way_out if before else "")


def _table_after(context: BaseContext) -> Table:
    working, table = context.working, context.table
    for key, actor in working.characters.items():
        before = context.table.actor(key)
        if actor.state.fate_points != before.state.fate_points:
            actor.state.fate_point_moves += 1
        after = with_changes(before, revalidate(actor.state), context.on(key).changes)
        table = table.with_character(key, after)
    if working.copied_scene is not None:
        table = table.with_scene(revalidate(working.copied_scene))
    if working.copied_archive is not None:
        table = table.with_archive(revalidate(working.copied_archive))
    return table


def _whole_report(context: BaseContext, after: Table) -> MoveReport:
    report = context.report
    for key, each in context.contexts.items():
        if is_foe(key):
            each.report.foe_name = (after if key in after.scene.foes else context.table).name(key)
        if each is not context and each.report.title:
            report.others[key] = each.report
    report.is_hidden |= after.is_hidden(context.who)
    return report


def _of_the_mover(context: BaseContext, after: Table) -> dict[str, Any]:
    """Return what a record needs in order to make an actor's move again, or to undo its change."""
    if not isinstance(context, MoveContext):
        return {}
    before = context.table.actor(context.who)
    fields: dict[str, Any] = {}
    if context.answers or any(roll.can_be_invoked for roll in context.report.rolls):
        state = before.state.without_notes()
        fields["state_before"] = state.model_dump(mode="json", exclude_defaults=True)
        fields["circumstances"] = context.circumstances
    if context.changes:
        fields["change"] = "; ".join(change.label for change in context.changes)
        fields["reversal"] = reversal_between(before, after.actor(context.who))
        fields["errors_before"] = sorted(errors_by_kind(before))
    return fields
