"""A foe's full defense: no action, for a bonus to every defense until its next turn."""

from collections.abc import Iterator

from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.defending import DEFENSE
from rules.engine.play.dice import RolledDice
from rules.engine.play.foes import FoeActor, FoeContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused

_BONUS = 2
_TURNS_LEFT = "full defense"
"""The marker for how many of its own turns have yet to end."""


class SetFullDefense(Move):
    name = "full defense"

    is_on: bool

    def play(self, context: FoeContext) -> None:
        if self.is_on == bool(full_defense_bonus(context.actor)):
            raise Refused("That has been done already.")
        if self.is_on:
            is_own_turn = context.table.scene.acting == context.who
            context.state.markers[_TURNS_LEFT] = 2 if is_own_turn else 1
            context.tell("Full defense")
            context.tell("+2 to every defense until its next turn, in place of its action.")
        else:
            end_full_defense(context)
            context.tell("Ended full defense")


def full_defense_bonus(actor: FoeActor) -> int:
    turns = actor.state.markers.get(_TURNS_LEFT, 0)
    has_next_turn_begun = turns == 1 and actor.scene and actor.scene.is_acting(actor.key)
    return _BONUS if turns and not has_next_turn_begun else 0


def end_full_defense(context: FoeContext) -> None:
    context.state.markers.pop(_TURNS_LEFT, None)


def full_defense_offer(actor: FoeActor) -> Offer:
    if full_defense_bonus(actor):
        return SetFullDefense.offer("End full defense", is_on=False)
    return SetFullDefense.offer("Go on full defense", is_on=True)


def _on_roll(context: FoeContext, label: str, dice: RolledDice) -> list[Source]:
    return [Source(full_defense_bonus(context.actor), "full defense")] if label == DEFENSE else []


def _on_end(context: FoeContext, period: Period) -> None:
    if period == "turn" and (turns := context.state.markers.pop(_TURNS_LEFT, 0)) > 1:
        context.state.markers[_TURNS_LEFT] = turns - 1


def _figures(actor: FoeActor) -> Iterator[tuple[str, str]]:
    if full_defense_bonus(actor):
        yield "Full defense", f"+{_BONUS}"


FOE_FULL_DEFENSE = Subsystem(
    moves=(SetFullDefense,),
    barred_when_out=(SetFullDefense,),
    figures=_figures,
    on_roll=_on_roll,
    on_end=_on_end,
    on_out=end_full_defense,
)
