"""A stunt that makes a target take a mild consequence in place of a stress box."""

from rules.engine.costs import Cost
from rules.engine.play.attacking import attacker_of
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import take_consequences
from rules.engine.play.offers import Gauge
from rules.engine.play.scene import OpenAttack
from rules.engine.play.state import Hit
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.play.abilities import usable_stunt
from rules.shadowfate.play.state import RunnerActor, RunnerState

_WOUND = "Deep Cut"


def wounding_stunt(actor: RunnerActor, skill: str = "") -> tuple[Stunt, Cost] | None:
    """Return the runner's stunt that can still do this, with a skill if one is given."""
    return usable_stunt(actor, lambda stunt: stunt.mild_for_box and skill in ("", stunt.skill))


def force_wound(context: AnyContext, attack: OpenAttack, gauge: Gauge, amount: int) -> bool:
    """Turn a hit into a mild consequence if the stunt's box would take it, and return whether so.

    The stunt is used up only then.
    """
    attacker, actor = attacker_of(context, attack), context.actor
    is_a_runner = attacker and isinstance(attacker.state, RunnerState)
    if not (usable := wounding_stunt(attacker.actor) if is_a_runner else None):
        return False
    stunt, cost = usable
    box = next((box for box in actor.free_boxes(gauge) if box >= amount), None)
    mild = [key for key in actor.free_slots(gauge) if actor.slots[key].label == "Mild"]
    if box != stunt.mild_for_box or not mild:
        return False
    attacker.tell(f"Used {stunt.name}.")
    attacker.pay(cost, stunt.name)
    context.announce(f"{attack.by_name} forces a mild consequence.")
    take_consequences(context, Hit(amount=amount, gauge=gauge.key), mild[:1], [_WOUND])
    return True
