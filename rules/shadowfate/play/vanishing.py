"""A stunt whose boost keeps attacks off its runner."""

from rules.engine.play.playbook import Subsystem
from rules.shadowfate.play.abilities import stunt_with
from rules.shadowfate.play.state import RunnerActor


def _why_out_of_reach(actor: RunnerActor) -> str:
    boosts = {aspect.text for aspect in actor.state.aspects.values() if aspect.is_boost}
    if stunt_with(actor, lambda stunt: stunt.hidden_by and stunt.hidden_by in boosts):
        return "has vanished. Find them with Perception first, and remove their boost."
    return ""


VANISHING = Subsystem(why_out_of_reach=_why_out_of_reach)
