"""What an attack does to its target, whether it is a shot, a spell or a drone's."""

from dataclasses import dataclass

from rules.engine.numbers import Number
from rules.engine.play.offers import Input, number, switch
from rules.engine.play.report import Roll
from rules.engine.wording import signed
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play import elements
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext


@dataclass(frozen=True)
class Damage:
    weapon: Number
    ap: int = 0
    track: str = PHYSICAL
    element: Element | None = None
    style_aspect: str = ""
    """The aspect that a hit with style gains, for 1 less damage."""


def target_inputs(actor: RunnerActor, element: Element | None) -> list[Input]:
    asked = [number("armor", "Their armor", range(13), 0)]
    if element == "Electricity" and actor.house_rules.damage_types:
        asked.append(switch("is_machine", "The target is a drone or a device"))
    return asked


def resolve_attack(
    context: RunnerContext, roll: Roll, damage: Damage, armor: int, *, is_machine: bool = False
) -> None:
    """Report what an attack's roll does to its target."""
    element = damage.element if context.actor.house_rules.damage_types else None
    track = damage.track
    if element == "Electricity":
        track = PHYSICAL if is_machine else STUN
    is_miss = roll.against is not None and roll.shifts < 0
    if len(damage.weapon.sources) > 1 and not is_miss:
        context.tell(f"Weapon rating {damage.weapon} = {damage.weapon.arithmetic}.")
    if roll.against is None:
        context.tell(
            f"If {signed(roll.total)} ties or beats their defense, the hit is the shifts + "
            f"{damage.weapon} {track}, less their armor after AP {signed(damage.ap)}."
        )
        if element:
            context.tell(elements.EFFECTS[element])
    elif is_miss:
        context.tell("A miss.")
    else:
        trades_a_shift = roll.has_style and bool(damage.style_aspect)
        hit = hit_size(roll.shifts - trades_a_shift, damage.weapon.whole, armor, damage.ap)
        if trades_a_shift:
            context.add_aspect(damage.style_aspect, 1)
            context.tell(f"One shift buys the aspect “{damage.style_aspect}”, with 1 free invoke.")
        if hit.value <= 0:
            context.tell(f"It does no damage ({hit.arithmetic}), so you get a boost.")
            context.add_aspect("An opening", 1, boost=True)
            return
        context.tell(f"A hit of {hit} {track} = {hit.arithmetic}.")
        if roll.has_style and not trades_a_shift:
            context.tell("With style, you may deal 1 less damage to gain a boost.")
        if element:
            elements.inflict(context, element, is_machine=is_machine)
