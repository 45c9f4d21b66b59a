"""Acid, cold, electricity and fire: what they leave on a target, or on the runner."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.effect_kinds import ARMOR
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Panel, PanelItem, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.wording import count
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import PHYSICAL, RunnerActor, RunnerContext

ON_FIRE, ACID_BURN = "On Fire", "Acid Burn"
BURN = 2
EFFECTS: dict[Element, str] = {
    "Acid": "Acid may leave Acid Burn: a free invoke next turn takes 1 armor for good.",
    "Cold": "Cold may leave the boost Brittle Armor, which takes 2 off armor when invoked.",
    "Electricity": "The shock gives the attacker a boost, for more damage or a lower initiative.",
    "Fire": "Fire may leave On Fire: 2 Physical as each turn starts, until it is put out.",
}
_LEFT_BY: dict[Element, str] = {"Fire": ON_FIRE, "Acid": ACID_BURN}
_BOOSTS: dict[Element, str] = {"Acid": ACID_BURN, "Cold": "Brittle Armor"}
_DIFFICULTIES = {ON_FIRE: 2, ACID_BURN: 3}


def element_input(actor: RunnerActor, label: str = "Damage type") -> Input | None:
    kinds = {"": "None"} | {element: element for element in get_args(Element)}
    asked = choice("element", label, kinds, rare=True)
    return asked if actor.house_rules.damage_types else None


def inflict(context: RunnerContext, element: Element, *, is_machine: bool) -> None:
    context.tell(EFFECTS[element])
    if element == "Electricity":
        context.add_aspect(f"Target: {'Short Out' if is_machine else 'Stunned'}", 1, boost=True)
    elif element == "Fire":
        context.add_aspect(f"Target: {ON_FIRE}")
    else:
        context.add_aspect(f"Target: {_BOOSTS[element]}", 1, boost=True)


def suffer(context: RunnerContext, element: Element, *, is_body: bool) -> None:
    context.tell(EFFECTS[element])
    if is_body and element in _LEFT_BY:
        context.state.hazards.setdefault(_LEFT_BY[element], 1)


class SufferHazard(Move):
    name = "suffer hazard"

    hazard: ShortText

    def play(self, context: RunnerContext) -> None:
        markers = get_or_refuse(context.state.hazards, self.hazard, GONE)
        if self.hazard == ON_FIRE:
            context.state.hazards[ON_FIRE] = markers + 1
            context.tell(f"Burned for {BURN} Physical")
            context.add_hit(BURN, PHYSICAL, "the fire")
        else:
            del context.state.hazards[self.hazard]
            context.tell("Acid ate 1 armor, for good")
            if context.actor.sheet.armor.value > 0:
                context.add_modifier(ACID_BURN, ARMOR, -1, "good")


class EndHazard(Move):
    name = "end hazard"

    hazard: ShortText
    skill: ShortText = ""
    """The skill to roll. Without one, the hazard ends with no roll."""

    def play(self, context: RunnerContext) -> None:
        get_or_refuse(context.state.hazards, self.hazard, GONE)
        context.tell(f"Getting rid of “{self.hazard}”")
        against = _DIFFICULTIES.get(self.hazard, 0)
        if self.skill:
            roll = context.roll_skill(self.skill, label="Overcome", against=against)
            if roll.shifts < 0:
                context.tell("It is still on you.")
                return
        del context.state.hazards[self.hazard]
        context.tell("It is gone.")


def _item(actor: RunnerActor, hazard: str, markers: int) -> PanelItem:
    is_fire = hazard == ON_FIRE
    skills = {name: f"{name} {skill.rating}" for name, skill in actor.skills.items()}
    end = EndHazard.offer(
        "Put it out" if is_fire else "Wash it off",
        choice("skill", "Skill to roll", {"": "No roll", **skills}, "Athletics"),
        throws=throws("Overcome"),
        note=f"Difficulty {_DIFFICULTIES.get(hazard, 0)}.",
        hazard=hazard,
    )
    suffer_label = f"Take {BURN} fire damage" if is_fire else "Lose 1 armor"
    return PanelItem(
        hazard,
        (end, SufferHazard.offer(suffer_label, hazard=hazard)),
        text="It burns as each of your turns starts." if is_fire else "The attacker may invoke it.",
        status=count(markers, "marker") if is_fire else "",
    )


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if hazards := actor.state.hazards:
        yield Panel("hazards", "Hazards", tuple(_item(actor, *pair) for pair in hazards.items()))


def _on_end(context: RunnerContext, period: Period) -> None:
    if period == "scene":
        context.state.hazards = {}


ELEMENTS = Subsystem(moves=(SufferHazard, EndHazard), panels=_panels, on_end=_on_end)
