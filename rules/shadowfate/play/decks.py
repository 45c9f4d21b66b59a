"""A deck or console in play: its attributes, reassigning them, and its programs."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import Literal, get_args

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.shadowfate.entries.equipment import Device
from rules.shadowfate.play.state import RunnerActor, RunnerContext

Attribute = Literal["Attack", "Sleaze", "Data Processing", "Firewall"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
USUAL_PROGRAM = 2
_WRITTEN_BONUS = re.compile(r"\+([1-9])\b ?")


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
    """Yield each program's bonus: the "+N" in its text, or else the usual amount."""
    if skill not in ("Cracking", "Electronics", "Firewall"):
        return
    build = actor.details.build
    for program in (*build.deck.programs, *build.rig.programs):
        if words := program.text.strip():
            written = _WRITTEN_BONUS.search(words)
            amount = int(written[1]) if written else USUAL_PROGRAM
            yield Bonus(amount, _WRITTEN_BONUS.sub("", words, count=1) or words)
