"""A deck or console in play: its attributes, reassigning them, and its programs."""

from collections.abc import Iterator
from itertools import permutations
from typing import Literal, get_args

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.shadowfate.entries.equipment import Device, ProgramBoost
from rules.shadowfate.play.state import RunnerActor, RunnerContext
from rules.shadowfate.programs import defense_bonuses, program_boosts

Attribute = Literal["Attack", "Sleaze", "Data Processing", "Firewall"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


class Reassign(Move):
    name = "reassign"

    array: ShortText

    def play(self, context: RunnerContext) -> None:
        gone = "Your deck cannot be set that way."
        context.state.array = list(get_or_refuse(arrangements(context.actor), self.array, gone))
        context.tell("Reassigned the deck")
        context.tell(f"{self.array}. That takes an action.")


def device_of(actor: RunnerActor) -> Device | None:
    return actor.details.deck.model or actor.details.rig.console


def rating_of(actor: RunnerActor) -> Source:
    device = device_of(actor)
    return Source(device.rating if device else 0, "device rating")


def array_of(actor: RunnerActor) -> dict[Attribute, int]:
    """Return the device's attributes, as reassigned if that still fits. Empty in basic rules."""
    if actor.house_rules.matrix == "basic":
        return {}
    if console := actor.details.rig.console:
        return {"Data Processing": console.data_processing, "Firewall": console.firewall}
    built, reassigned = list(actor.details.deck.array.values()), actor.state.array
    numbers = reassigned if sorted(reassigned) == sorted(built) else built
    return dict(zip(ATTRIBUTES, numbers, strict=False))


def attribute_bonus(actor: RunnerActor, attribute: Attribute) -> Source:
    if actor.house_rules.matrix == "basic":
        return rating_of(actor)
    return Source(array_of(actor).get(attribute, 0), attribute)


def arrangements(actor: RunnerActor) -> dict[str, tuple[int, ...]]:
    if not (actor.details.deck.model and (array := array_of(actor))):
        return {}
    orders = sorted(permutations(array.values()), reverse=True)
    return {describe_array(order): order for order in orders}


def describe_array(numbers: tuple[int, ...]) -> str:
    return "Attack {}, Sleaze {}, Data {}, Firewall {}".format(*numbers)


def program_bonuses(actor: RunnerActor, skill: str) -> Iterator[Bonus]:
    """Yield the bonuses to a Matrix defense. Those to a skill are on the sheet."""
    if skill == "Firewall":
        yield from defense_bonuses(actor.details.programs)


def raised_by_programs(context: RunnerContext, boost: ProgramBoost, amount: int) -> int:
    for source in program_boosts(context.actor.details, boost):
        context.tell(f"{source.label} adds {int(source.amount)}.")
        amount += int(source.amount)
    return amount


def lowered_by_programs(context: RunnerContext, boost: ProgramBoost, amount: int) -> int:
    for source in program_boosts(context.actor.details, boost):
        if taken := min(amount, int(source.amount)):
            context.tell(f"{source.label} takes off {taken}.")
            amount -= taken
    return amount
