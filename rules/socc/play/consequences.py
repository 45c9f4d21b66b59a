"""What consequences and compels cost, and how rest heals."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, ShortText
from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import describe_harm, slot_name, slot_offers
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem, choice, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import TakenConsequence
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.socc.play.charms import curse_on_refusal
from rules.socc.play.damage import STRESS, slot_suits
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

SEVERITIES = ("Mild", "Moderate", "Severe")
MINUTES_PER_BOX = 10
MINUTES_FOR_MILD = 60
_MINUTES_WITH_FAST_HEALING = {"Mild": 15, "Moderate": 60}
_ESCALATED = 2
_REST_TIMES = {str(tens): f"{tens * MINUTES_PER_BOX} minutes" for tens in range(1, 13)}
_TAGGED = "A tagged consequence"
_GAINS = {"Severe": "+3, or a reroll at +1"}


class BeTagged(Move):
    name = "be tagged"

    slot: ShortText
    paid: bool = False

    def play(self, context: HeroContext) -> None:
        harm = get_or_refuse(context.state.harms, self.slot, GONE)
        context.tell(f"A foe tags {describe_harm(harm)}")
        context.tell(f"They get {_GAINS.get(harm.severity, '+2, or a reroll')}.")
        suffer_a_tag(context, harm)
        if self.paid:
            context.state.fate_points += 1
            context.tell("Their fate point comes to you.")


def suffer_a_tag(context: AnyContext, harm: TakenConsequence) -> None:
    """Give a hero or a foe the penalty for having a consequence tagged, unless it is mild."""
    if harm.severity != "Mild":
        context.state.drop_modifiers(_TAGGED)
        context.add_modifier(_TAGGED, ALL_ROLLS, -1, "turn", owner=_TAGGED)
        context.tell("Recovering from the tag costs −1 on your next round.")


class Compel(Move):
    """An answer to a compel: one that was made aloud, or one that waits in the scene."""

    name = "compel"

    answer: Literal["accept", "refuse"]
    is_escalated: bool = False

    def play(self, context: HeroContext) -> None:
        if self.is_escalated:
            powers_of(context.actor).require("escalated compels")
        stakes = _ESCALATED if self.is_escalated else 1
        if self.answer == "accept":
            context.state.fate_points += stakes
            gain = count(stakes, "fate point") if self.is_escalated else "a fate point"
            context.tell(f"Accepted a compel, for {gain}")
        else:
            penalty = stakes + curse_on_refusal(context)
            context.add_modifier("A refused compel", ALL_ROLLS, -penalty, "turn")
            context.tell(f"Refused a compel, for −{penalty} on the next round")


class Rest(Move):
    name = "rest"

    tens_of_minutes: Count = 1

    def play(self, context: HeroContext) -> None:
        minutes = self.tens_of_minutes * MINUTES_PER_BOX
        context.tell(f"Rested for {minutes} minutes")
        healed = sorted(context.state.marked(STRESS), reverse=True)[: self.tens_of_minutes]
        for box in healed:
            context.state.clear(STRESS, box)
        context.tell(f"Cleared {count(len(healed), 'box', 'boxes')}.")
        if minutes >= MINUTES_FOR_MILD:
            _heal(context, "Mild")
        for severity, needed in _MINUTES_WITH_FAST_HEALING.items():
            for key in _healing_fast(context.actor, severity) if minutes >= needed else ():
                context.tell(f"Healed {describe_harm(context.state.harms.pop(key))}.")


class EaseSevere(Move):
    name = "ease"

    slot: ShortText

    def play(self, context: HeroContext) -> None:
        harm = get_or_refuse(context.state.harms, self.slot, GONE)
        context.tell("Days of healing")
        if harm.severity != "Severe" or not ease(context, self.slot):
            raise Refused("It becomes a moderate consequence, so that slot must be free.")


def ease(context: HeroContext, key: str) -> bool:
    """Lower a consequence one step, or heal a mild one. Return False if no slot is free."""
    harms, harm = context.state.harms, context.state.harms[key]
    if harm.severity not in SEVERITIES[1:]:
        context.tell(f"Healed {describe_harm(harms.pop(key))}.")
        return True
    milder = SEVERITIES[SEVERITIES.index(harm.severity) - 1]
    if slot := free_slot(context.actor, milder):
        context.tell(f"Eased {describe_harm(harm)} to {milder.lower()}.")
        harms[slot] = harms.pop(key).model_copy(update={"severity": milder})
    return bool(slot)


def free_slot(actor: HeroActor, severity: str) -> str:
    """Return the key of a free, unrestricted consequence slot of a severity, if there is one."""
    keys = (key for key, slot in actor.slots.items() if slot.label == severity and not slot.only)
    filled = (*actor.state.harms, *actor.state.spent_slots)
    return next((key for key in keys if key not in filled), "")


def is_physical(actor: HeroActor, key: str) -> bool:
    """Return whether a consequence is physical. One written by hand is, if its slot can be."""
    origin, slot = actor.state.harms[key].origin, actor.slots.get(key)
    return origin == "physical" if origin else not slot or slot_suits(slot.only, "physical")


def _healing_fast(actor: HeroActor, severity: str) -> list[str]:
    """Return the slots whose consequences of a severity heal sooner than usual."""
    harms = actor.state.harms if "fast healing" in powers_of(actor) else {}
    return [key for key in harms if harms[key].severity == severity and is_physical(actor, key)]


def _heal(context: HeroContext, severity: str) -> None:
    if severity == "Mild":
        context.state.spent_slots = {}
    for key, harm in list(context.state.harms.items()):
        if harm.severity == severity:
            context.tell(f"Healed {describe_harm(context.state.harms.pop(key))}.")


def _heal_with_time(context: HeroContext, period: Period) -> None:
    if period == "day":
        _heal(context, "Mild")
        _heal(context, "Moderate")
        for key in _healing_fast(context.actor, "Severe"):
            ease(context, key)
    elif period == "scenario":
        for key in [key for key, harm in context.state.harms.items() if harm.severity == "Severe"]:
            ease(context, key)


def _harm_item(actor: HeroActor, key: str) -> PanelItem:
    harm = actor.state.harms[key]
    tag = BeTagged.offer(
        "Let a foe tag it",
        switch("paid", "They paid a fate point, which comes to me"),
        title=f"A foe tags the {harm.severity.lower()} consequence",
        note="Each foe can tag your consequences once a round.",
        slot=key,
    )
    offers = [tag, *slot_offers(actor, key)]
    if harm.severity == "Severe":
        offers.append(EaseSevere.offer("Heal it to moderate", title="After days of rest", slot=key))
    kind = slot_name(actor.slots[key]) if key in actor.slots else harm.severity
    return PanelItem(harm.text or "Not named yet", tuple(offers), text=kind)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    harms = actor.state.harms
    free = (offer for key in actor.slots if key not in harms for offer in slot_offers(actor, key))
    taken = tuple(_harm_item(actor, key) for key in harms)
    yield Panel("consequences", "Consequences", taken, tuple(free))
    rest = Rest.offer(
        "Rest",
        choice("tens_of_minutes", "For how long", _REST_TIMES),
        note="Each 10 minutes clears a box, and an hour a mild consequence.",
    )
    escalated = None
    if held := powers_of(actor).first("escalated compels"):
        aspect = held.power.when or "a fitting aspect"
        escalated = switch("is_escalated", f"It is on {aspect}, and so doubled ({held.entry.name})")
    compels = (
        Compel.offer("Accept a compel", escalated, answer="accept"),
        Compel.offer("Refuse a compel", escalated, answer="refuse"),
    )
    yield Panel("compels", "Compels and rest", offers=(*compels, rest))


CONSEQUENCES = Subsystem(
    moves=(BeTagged, Compel, Rest, EaseSevere), panels=_panels, on_end=_heal_with_time
)
