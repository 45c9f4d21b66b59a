"""Giving up one's action, for a bonus to every defense until one's next turn."""

from collections.abc import Iterator

from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.defending import DEFENSE
from rules.engine.play.dice import RolledDice
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.shadowfate.play.state import RunnerActor, RunnerContext

_BONUS = Source(2, "full defense")
_EFFECT = "+2 to every defense until your next turn."
_THIS_TURN_AND_NEXT, _NEXT_TURN = 2, 1


class FullDefense(Move):
    name = "full defense"

    is_on: bool = True

    def play(self, context: RunnerContext) -> None:
        actor, scene = context.actor, context.table.scene
        if self.is_on == bool(full_defense_bonus(actor)):
            raise Refused("You have done that already.")
        if not self.is_on:
            context.state.full_defense = 0
            context.tell("Ended full defense")
            return
        is_anothers_turn = scene.acting not in ("", context.who)
        context.state.full_defense = _NEXT_TURN if is_anothers_turn else _THIS_TURN_AND_NEXT
        context.tell("Full defense")
        context.tell(f"{_EFFECT} It takes your action.")


def full_defense_bonus(actor: RunnerActor) -> list[Source]:
    turns = actor.state.full_defense
    has_next_turn_begun = turns == _NEXT_TURN and actor.scene and actor.scene.is_acting(actor.key)
    return [_BONUS] if turns and not has_next_turn_begun else []


def full_defense_offer(actor: RunnerActor) -> Offer:
    if full_defense_bonus(actor):
        return FullDefense.offer("End full defense", is_on=False)
    return FullDefense.offer("Go on full defense", is_on=True)


def _on_roll(context: RunnerContext, label: str, dice: RolledDice) -> list[Source]:
    return full_defense_bonus(context.actor) if label == DEFENSE else []


def _on_end(context: RunnerContext, period: Period) -> None:
    turns = context.state.full_defense
    context.state.full_defense = max(0, turns - 1) if period == "turn" else 0


def _on_out(context: RunnerContext) -> None:
    context.state.full_defense = 0


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    if full_defense_bonus(actor):
        yield Row("Full defense", text=_EFFECT)


FULL_DEFENSE = Subsystem(
    moves=(FullDefense,),
    barred_when_out=(FullDefense,),
    in_play=_in_play,
    on_roll=_on_roll,
    on_end=_on_end,
    on_out=_on_out,
)
