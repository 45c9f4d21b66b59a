"""Stunts that ease a consequence, or put it off for a scene."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.harm import describe_harm
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.state import TakenConsequence
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import capitalized
from rules.shadowfate.entries.abilities import Stunt
from rules.shadowfate.play.abilities import stunt_cost, stunt_with
from rules.shadowfate.play.state import WEALTH, RunnerActor, RunnerContext

MILD, MODERATE = "Mild", "Moderate"
_WORSE = {MILD: MODERATE, MODERATE: "Severe"}
_MILDER = {worse: milder for milder, worse in _WORSE.items()}


class EaseConsequence(Move):
    name = "ease consequence"

    slot: ShortText

    def play(self, context: RunnerContext) -> None:
        harm = get_or_refuse(context.state.harms, self.slot, GONE)
        if not (stunt := _easing_stunt(context.actor, self.slot, harm)):
            raise Refused("No stunt can ease that consequence now.")
        context.tell(f"Used {stunt.name} on {describe_harm(harm)}")
        context.pay(stunt_cost(stunt, stunt.eases_consequence), stunt.name)
        ease(context, self.slot)


class ShrugOff(Move):
    name = "shrug off"

    slot: ShortText

    def play(self, context: RunnerContext) -> None:
        harm = get_or_refuse(context.state.harms, self.slot, GONE)
        if not _shrugging_stunt(context.actor, self.slot, harm):
            raise Refused("No stunt can put that consequence off now.")
        context.state.shrugged_off = self.slot
        context.tell(f"Shrugged off {describe_harm(harm)}")
        context.tell("No one can invoke or compel it in this scene. Then it is one step worse.")


def ease(context: RunnerContext, key: str) -> None:
    """Make a consequence one step milder. A mild one clears."""
    state = context.state
    if milder := _MILDER.get(state.harms[key].severity):
        change_severity(context, key, milder)
        return
    del state.harms[key]
    if state.shrugged_off == key:
        state.shrugged_off = ""
    context.tell("It is gone altogether.")


def change_severity(context: RunnerContext, key: str, severity: str) -> None:
    """Give a consequence another severity, and move it to that slot if it is free."""
    state = context.state
    state.harms[key].severity = severity
    context.tell(f"It is now {severity.lower()}.")
    if slot := _free_slot(context.actor, severity):
        state.harms[slot] = state.harms.pop(key)
        if state.shrugged_off == key:
            state.shrugged_off = slot


def end_shrugging(context: RunnerContext) -> None:
    """Bring back the consequence that was shrugged off, one step worse."""
    key, context.state.shrugged_off = context.state.shrugged_off, ""
    harm = context.state.harms.get(key)
    if harm and harm.severity in _WORSE:
        context.tell(f"{capitalized(describe_harm(harm))} comes back worse.")
        harm.clears_in = 0
        change_severity(context, key, _WORSE[harm.severity])


def in_play(actor: RunnerActor) -> Iterator[Row]:
    if harm := actor.state.harms.get(actor.state.shrugged_off):
        yield Row(capitalized(describe_harm(harm)), text="Shrugged off for the scene.")


def stunt_offers(actor: RunnerActor, key: str, harm: TakenConsequence) -> Iterator[Offer]:
    if stunt := _easing_stunt(actor, key, harm):
        note = capitalized(str(stunt_cost(stunt, stunt.eases_consequence)))
        yield EaseConsequence.offer(f"Use {stunt.name}", note=note, slot=key)
    if stunt := _shrugging_stunt(actor, key, harm):
        yield ShrugOff.offer(f"Use {stunt.name}", note=stunt.text, slot=key)


def _easing_stunt(actor: RunnerActor, key: str, harm: TakenConsequence) -> Stunt | None:
    stunt = stunt_with(actor, lambda stunt: stunt.eases_consequence)
    if not stunt or stunt_cost(stunt, stunt.eases_consequence).is_used_up(actor.state.used):
        return None
    has_room = harm.severity == MILD or _free_slot(actor, MILD)
    return stunt if has_room and _is_light_wound(actor, key, harm) else None


def _shrugging_stunt(actor: RunnerActor, key: str, harm: TakenConsequence) -> Stunt | None:
    if actor.state.shrugged_off in actor.state.harms or not _is_light_wound(actor, key, harm):
        return None
    return stunt_with(actor, lambda stunt: stunt.shrugs_off)


def _is_light_wound(actor: RunnerActor, key: str, harm: TakenConsequence) -> bool:
    return harm.severity in _WORSE and key not in actor.gauge(WEALTH).slots


def _free_slot(actor: RunnerActor, severity: str) -> str:
    """Return the shared slot of a severity, if it is free."""
    slots = (k for k, slot in actor.slots.items() if slot.label == severity and not slot.only)
    return next((slot for slot in slots if slot not in actor.state.harms), "")
