"""Trading and losing things, and having them on hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.operations import Operation, Remove, Set
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.basics import NonBlankText
from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.shadowfate.play.rolls import SkillMove, create_advantage
from rules.shadowfate.play.shop_items import ShoppingMove, add_operations, get_shop_item
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor, RunnerContext, RunnerState
from rules.shadowfate.rig import VEHICLE

HAGGLING = "Haggling"
_GONE = "That is not on the sheet any more."


@dataclass(frozen=True)
class OwnedItem:
    name: str
    removal: Operation
    price: int | None = None
    """Its worth in a trade. None if it cannot be traded."""


class Trade(ShoppingMove):
    name = "trade"

    gives: ShortText
    haggles_with: Literal["Negotiation", "Etiquette", "nothing"] = "Negotiation"
    against: SignedNumber = 2

    def play(self, context: RunnerContext) -> None:
        given = get_or_refuse(belongings_of(context.actor), self.gives, _GONE)
        wanted = get_shop_item(context.actor, self.wish)
        if given.price is None or wanted.price > given.price:
            raise Refused(f"{wanted.name} has price {wanted.price}. Offer something worth as much.")
        context.tell(f"Trading {given.name} for {wanted.name}")
        haggles = wanted.price == given.price and self.haggles_with != "nothing"
        if haggles and self.roll(context, self.haggles_with, self.against, HAGGLING).shifts < 0:
            context.tell("No deal.")
            return
        operations = [given.removal, *add_operations(context, wanted)]
        _forget(context.state, self.gives)
        context.change_build(f"Traded {given.name} for {wanted.name}", operations)
        context.tell("It is a deal, and on your sheet.")


class Lose(Move):
    name = "lose"

    thing: ShortText
    reason: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        lost = get_or_refuse(belongings_of(context.actor), self.thing, _GONE)
        reason = f": {self.reason.strip()}" if self.reason.strip() else ""
        context.tell(f"Lost {lost.name}{reason}")
        _forget(context.state, self.thing)
        context.change_build(context.report.title, [lost.removal])


class HaveOnHand(SkillMove):
    name = "on hand"

    called: NonBlankText
    price: Count = 1

    def play(self, context: RunnerContext) -> None:
        context.tell(f"Reaching for {self.called}")
        roll = self.roll(context, "Lifestyle", self.price)
        create_advantage(context, roll, self.called)
        if roll.shifts < 0:
            context.tell("You did not bring it.")


def belongings_of(actor: RunnerActor) -> dict[str, OwnedItem]:
    """Return what can be lost by key, with the second and later of one name numbered."""
    owned = dict(_belongings(actor))
    labels = with_unique_names({key: item.name[:MAX_KEY_LENGTH] for key, item in owned.items()})
    return {key: replace(item, name=labels[key]) for key, item in owned.items()}


def _belongings(actor: RunnerActor) -> Iterator[tuple[str, OwnedItem]]:
    runner = actor.details
    if vehicle := runner.rig.vehicle:
        removal = Set(path=VEHICLE, old=runner.build.rig.vehicle, new="")
        yield next(iter(runner.vehicles)), OwnedItem(vehicle.name, removal, vehicle.price)
    for drone in runner.rig.drones:
        price = drone.entry.price if drone.entry else 0
        yield drone.ref, OwnedItem(drone.name, Remove(path=drone.path), price)
    for item in runner.gear.items:
        picked = item.picked
        yield picked.ref, OwnedItem(picked.name, Remove(path=picked.path), item.price)
    for implant in runner.chrome.installed:
        for part in () if implant.granted else (implant.picked, *implant.options):
            yield part.ref, OwnedItem(f"{part.name} (implant)", Remove(path=part.path))
    for contact in runner.build.contacts:
        path, name = (*runner.contacts.path, contact.id), contact.name.strip() or "Unnamed"
        yield "/".join(path), OwnedItem(f"{name} (contact)", Remove(path=path))


def _forget(state: RunnerState, key: str) -> None:
    """Drop what the state keeps about a thing that has gone."""
    state.magazines.pop(key, None)
    state.autosofts.pop(key, None)
    state.stowed.pop(key, None)
    if state.link.jumped_in == key:
        state.link.jumped_in = ""


BELONGINGS = Subsystem(moves=(Trade, Lose, HaveOnHand))
