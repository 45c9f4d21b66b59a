"""A stunt that makes the consequence which a target has just taken one step worse."""

from collections.abc import Iterator

from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import take_consequences
from rules.engine.play.offers import Aim, Gauge, Panel
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import TAKEN_OUT, Hit
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import capitalized
from rules.shadowfate.play.abilities import usable_stunt
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext


class WorsenAWound(AimedMove):
    name = "worsen a wound"

    def play(self, context: RunnerContext) -> None:
        if not (usable := usable_stunt(context.actor, lambda stunt: stunt.worsens_a_wound)):
            raise Refused("No stunt can make a consequence worse now.")
        targets = self.chosen_targets(context)
        victim = context.on(targets[0].who) if targets and not targets[0].part else None
        if victim is None or not (wounds := _fresh_wounds(victim.actor, context.who)):
            raise Refused("Choose someone who has just taken a consequence from you.")
        stunt, cost = usable
        context.tell(f"Used {stunt.name} on {targets[0].name}")
        context.pay(cost, stunt.name)
        slot = max(wounds, key=lambda key: victim.actor.slots[key].absorbs)
        context.announce(f"{targets[0].name} {_worsen(victim, slot, wounds[slot])}.")


def _fresh_wounds(actor: AnyActor, attacker: str) -> dict[str, Gauge]:
    """Return the slots of this scene's consequences from an attacker, each with its gauge.

    One that was written in by hand may be anyone's doing.
    """
    harms, gauges = actor.state.harms.items(), map(actor.gauge_hit, (STUN, PHYSICAL))
    fresh = [key for key, harm in harms if harm.is_fresh and harm.owner in ("", attacker)]
    slots = {slot: gauge for gauge in gauges for slot in gauge.slots}
    return {key: gauge for key, gauge in slots.items() if key in fresh}


def _worsen(victim: AnyContext, slot: str, gauge: Gauge) -> str:
    """Make a consequence worse, and return what happens to its bearer in words."""
    harms, slots = victim.state.harms, victim.actor.slots
    free = sorted(victim.actor.free_slots(gauge), key=lambda key: slots[key].absorbs)
    if worse := next((key for key in free if slots[key].absorbs > slots[slot].absorbs), ""):
        harms[worse] = harms.pop(slot).model_copy(update={"severity": slots[worse].label})
        victim.tell(
            f"A {slots[slot].label.lower()} consequence is now {slots[worse].label.lower()}"
        )
        return "is hurt worse"
    if free:
        take_consequences(victim, Hit(amount=1, gauge=gauge.key), free[:1], ())
        return "takes another consequence"
    victim.state.out[gauge.key] = TAKEN_OUT
    return "has no consequence left to take, and is taken out"


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if actor.scene and (usable := usable_stunt(actor, lambda stunt: stunt.worsens_a_wound)):
        stunt, cost = usable
        offer = WorsenAWound.offer(
            "Worsen their consequence",
            aim=Aim("Whom you have hurt", nobody="", needs_an_actor=True),
            note=capitalized(str(cost)),
        )
        yield Panel("killing", stunt.name, offers=(offer,))


KILLING_STROKES = Subsystem(moves=(WorsenAWound,), panels=_panels)
