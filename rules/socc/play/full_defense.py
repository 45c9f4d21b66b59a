"""Full defense: giving up a round's action for a bonus to all its defenses."""

from rules.engine.durations import Period
from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.socc.play.state import HeroActor, HeroContext

FULL_DEFENSE_BONUS = 2


def is_on_full_defense(actor: HeroActor) -> bool:
    begun_in = actor.state.full_defense_round
    return begun_in is not None and begun_in == _round(actor)


def begin_full_defense(context: HeroContext) -> None:
    context.state.full_defense_round = _round(context.actor)


def end_full_defense(context: HeroContext) -> None:
    """End it, for someone who acts after all."""
    if is_on_full_defense(context.actor):
        context.tell("That ends your full defense.")
    context.state.full_defense_round = None


class TakeFullDefense(Move):
    name = "full defense"

    def play(self, context: HeroContext) -> None:
        if is_on_full_defense(context.actor):
            raise Refused("You are on full defense already.")
        begin_full_defense(context)
        context.tell("Full defense")
        context.tell("+2 to every defense this round, in place of your action.")


def _round(actor: HeroActor) -> int:
    """Return the round, which is 0 where nobody counts them."""
    return actor.scene.round if actor.scene else 0


def _on_end(context: HeroContext, period: Period) -> None:
    lasts_on = period == "turn" and _round(context.actor) and is_on_full_defense(context.actor)
    if not lasts_on:
        context.state.full_defense_round = None


FULL_DEFENSE = Subsystem(on_skill_attack=end_full_defense, moves=(TakeFullDefense,), on_end=_on_end)
