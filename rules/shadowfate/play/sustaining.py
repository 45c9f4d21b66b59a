"""Keeping a spell up, and what that costs."""

from collections.abc import Iterator

from rules.engine.document import MAX_LINE, Line
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE
from rules.engine.play.offers import Item
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import ALL_ROLLS, Hit, Modifier, Period
from rules.engine.play.turn import Move
from rules.engine.sheet import Row
from rules.shadowfate.play.drain import BURDEN
from rules.shadowfate.play.spell_effects import Casting
from rules.shadowfate.play.state import RunnerActor, RunnerTurn, Sustained


class DropSpell(Move):
    name = "drop spell"

    key: Line

    def play(self, turn: RunnerTurn) -> None:
        turn.tell(f"Dropped {found(turn.state.sustained, self.key, GONE).spell}")
        _drop(turn, self.key)


def sustain(turn: RunnerTurn, casting: Casting, effect: str) -> None:
    name = casting.spell.name
    turn.state.sustained[casting.key] = Sustained(
        spell=name, force=casting.force, is_on_self=casting.is_on_self, effect=effect[:MAX_LINE]
    )
    turn.state.modifiers[_burden_of(casting.key)] = Modifier(
        label=f"sustaining {name}", target=ALL_ROLLS, amount=-1, lasts="removed", owner=BURDEN
    )
    turn.tell("While you sustain it, all but drain is 1 harder for you.")


def sustained_items(actor: RunnerActor) -> Iterator[Item]:
    for key, kept in actor.state.sustained.items():
        yield Item(
            f"Sustaining {kept.spell}",
            (DropSpell.offer("Drop", title=kept.spell, key=key),),
            text=kept.effect,
            status=f"Force {kept.force}{', on you' if kept.is_on_self else ''}",
        )


def _burden_of(key: str) -> str:
    return f"{key} burden"


def _drop(turn: RunnerTurn, key: str) -> None:
    state = turn.state
    del state.sustained[key]
    state.drop_modifiers(key)
    state.modifiers.pop(_burden_of(key), None)
    state.aspects.pop(key, None)


def _drop_all(turn: RunnerTurn) -> None:
    for key, kept in list(turn.state.sustained.items()):
        turn.tell(f"{kept.spell} ends.")
        _drop(turn, key)


def _on_end(turn: RunnerTurn, period: Period) -> None:
    if period == "day":
        _drop_all(turn)


def _on_hit(turn: RunnerTurn, hit: Hit) -> None:
    if turn.actor.way_out == "Taken out":
        _drop_all(turn)


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for item in sustained_items(actor):
        yield Row(item.title, text=item.text, note=item.status)


SUSTAINING = Subsystem(moves=(DropSpell,), in_play=_in_play, on_end=_on_end, on_hit=_on_hit)
