"""Trading and losing things, and having them on hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rules.engine.document import Count, Line, Modifier
from rules.engine.operations import Operation, Remove, Set
from rules.engine.play.actor import found, keyed
from rules.engine.play.basics import Written
from rules.engine.play.playbook import Subsystem
from rules.engine.play.refusal import Refusal
from rules.engine.play.turn import Move, RollingMove
from rules.shadowfate.play.machines import gauge_key
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.state import LONGEST_KEY, RunnerActor, RunnerTurn
from rules.shadowfate.play.wares import WishingMove, gaining, ware_for
from rules.shadowfate.rig import VEHICLE

HAGGLING = "Haggling"
_GONE = "That is not on the sheet any more."


@dataclass(frozen=True)
class Belonging:
    name: str
    removal: Operation
    price: int | None = None
    """None for what cannot be traded."""


class Trade(WishingMove):
    name = "trade"

    gives: Line
    haggles_with: Literal["Negotiation", "Etiquette", "nothing"] = "Negotiation"
    against: Modifier = 2

    def play(self, turn: RunnerTurn) -> None:
        given = found(belongings_of(turn.actor), self.gives, _GONE)
        ware = ware_for(turn.actor, self.wish)
        if given.price is None or ware.price > given.price:
            raise Refusal(f"{ware.name} has price {ware.price}. Offer something worth as much.")
        turn.tell(f"Trading {self.gives} for {ware.name}")
        if ware.price == given.price and self.haggles_with != "nothing":
            extras = self.extras(turn.actor, self.haggles_with)
            if (
                turn.test(self.haggles_with, *extras, label=HAGGLING, against=self.against).shifts
                < 0
            ):
                turn.tell("No deal.")
                return
        operations = [given.removal, *gaining(turn, ware)]
        _close_ranks(turn, self.gives)
        turn.change_build(f"Traded {given.name} for {ware.name}", operations)
        turn.tell("It is a deal, and on your sheet.")


class Lose(Move):
    name = "lose"

    thing: Line
    reason: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        lost = found(belongings_of(turn.actor), self.thing, _GONE)
        reason = f": {self.reason.strip()}" if self.reason.strip() else ""
        turn.tell(f"Lost {self.thing}{reason}")
        _close_ranks(turn, self.thing)
        turn.change_build(turn.report.title, [lost.removal])


class HaveOnHand(RollingMove):
    name = "on hand"

    called: Written
    price: Count = 1

    def play(self, turn: RunnerTurn) -> None:
        turn.tell(f"Reaching for {self.called}")
        roll = turn.test("Lifestyle", *self.extras(turn.actor, "Lifestyle"), against=self.price)
        create_advantage(turn, roll, self.called)
        if roll.shifts < 0:
            turn.tell("You did not bring it.")


def belongings_of(actor: RunnerActor) -> dict[str, Belonging]:
    """Copies are numbered as in the panels of weapons and of vehicles."""
    return keyed((each.name[:LONGEST_KEY], each) for each in _belongings(actor))


def _belongings(actor: RunnerActor) -> Iterator[Belonging]:
    runner = actor.details
    if vehicle := runner.rig.vehicle:
        removal = Set(path=VEHICLE, old=runner.build.rig.vehicle, new="")
        yield Belonging(vehicle.name, removal, vehicle.price)
    for drone in runner.rig.drones:
        yield Belonging(
            drone.name, Remove(path=drone.path), drone.entry.price if drone.entry else 0
        )
    for item in runner.gear.items:
        yield Belonging(item.picked.name, Remove(path=item.picked.path), item.price)
    for implant in runner.chrome.installed:
        for picked in () if implant.granted else (implant.picked, *implant.options):
            yield Belonging(f"{picked.name} (implant)", Remove(path=picked.path))
    for contact in runner.build.contacts:
        path = (*runner.contacts.path, contact.id)
        yield Belonging(f"{contact.name.strip() or 'Unnamed'} (contact)", Remove(path=path))


def _close_ranks(turn: RunnerTurn, gone: str) -> None:
    """Later copies of the thing move up a number, and what has happened to each moves with it."""
    state, owned = turn.state, belongings_of(turn.actor)
    copies = [key for key, each in owned.items() if each.name == owned[gone].name]
    later = copies[copies.index(gone) :]
    tables: list[tuple[dict[str, Any], Callable[[str], str]]] = [
        (state.magazines, str),
        (state.autosofts, str),
        (state.stowed, str),
        (state.marks, gauge_key),
        (state.out, gauge_key),
    ]
    moved_up = dict(zip(later[1:], later, strict=False))
    for table, key_of in tables:
        table.pop(key_of(gone), None)
        for old, new in moved_up.items():
            if key_of(old) in table:
                table[key_of(new)] = table.pop(key_of(old))
    if state.link.jumped_in in later:
        state.link.jumped_in = moved_up.get(state.link.jumped_in, "")


BELONGINGS = Subsystem(moves=(Trade, Lose, HaveOnHand))
