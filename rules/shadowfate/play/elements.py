"""Acid, cold, electricity and fire: what they leave on a target, or on the runner."""

from typing import get_args

from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Input, choice
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play.hazards import ACID_BURN, ON_FIRE, add_hazard
from rules.shadowfate.play.opponents import inflict_aspect, is_machine
from rules.shadowfate.play.state import RunnerActor, RunnerContext

EFFECTS: dict[Element, str] = {
    "Acid": "Acid may leave Acid Burn: a free invoke next turn takes 1 armor for good.",
    "Cold": "Cold may leave the boost Brittle Armor, which takes 2 off armor when invoked.",
    "Electricity": "The shock gives the attacker a boost, for more damage or a lower initiative.",
    "Fire": "Fire may leave On Fire: 2 Physical as each turn starts, until it is put out.",
}
_LEFT_BY: dict[Element, str] = {"Fire": ON_FIRE, "Acid": ACID_BURN}
_BOOSTS: dict[Element, str] = {"Acid": ACID_BURN, "Cold": "Brittle Armor"}


def element_input(actor: RunnerActor, label: str = "Damage type") -> Input | None:
    kinds = {"": "None"} | {element: element for element in get_args(Element)}
    asked = choice("element", label, kinds, rare=True)
    return asked if actor.house_rules.damage_types else None


def inflict(context: RunnerContext, element: Element, *, on_machine: bool) -> None:
    """Note on the attacker's sheet what an element leaves on a foe who is on paper."""
    context.tell(EFFECTS[element])
    if element == "Electricity":
        context.add_aspect(f"Target: {'Short Out' if on_machine else 'Stunned'}", 1, boost=True)
    elif element == "Fire":
        context.add_aspect(f"Target: {ON_FIRE}")
    else:
        context.add_aspect(f"Target: {_BOOSTS[element]}", 1, boost=True)


def suffer(context: RunnerContext, element: Element, *, is_body: bool) -> None:
    context.tell(EFFECTS[element])
    if is_body and element in _LEFT_BY:
        context.state.hazards.setdefault(_LEFT_BY[element], 1)


def leave_on_target(context: AnyContext, part: str, element: Element, by: str) -> None:
    """Put on a target what a hit with an element leaves. The free invoke is the attacker's."""
    if element in _LEFT_BY:
        hazard, invokes = _LEFT_BY[element], int(element == "Acid")
        if part:
            inflict_aspect(context, part, by, hazard, invokes)
        else:
            add_hazard(context, hazard, by, hazard, invokes)
        return
    shock = "Short Out" if is_machine(context.actor, part) else "Stunned"
    inflict_aspect(context, part, by, _BOOSTS.get(element, shock), 1, is_boost=True)
