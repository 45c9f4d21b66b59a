"""Summoning a spirit, and the services that it owes."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Line
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE
from rules.engine.play.offers import Item, Panel, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Period
from rules.engine.play.turn import Move, RollingMove, rolling_inputs
from rules.engine.sheet import Row
from rules.engine.wording import count
from rules.shadowfate.play import drain
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import Force, RunnerActor, RunnerTurn, Spirit

CONJURING = "Conjuring"


class Summon(RollingMove):
    name = "summon"

    force: Force
    sort: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        sort = self.sort.strip() or "A spirit"
        turn.tell(f"Summoning at Force {self.force}: {sort}")
        roll = turn.test(CONJURING, *self.extras(turn.actor, CONJURING), against=self.force)
        services = 3 if roll.has_style else 2 if roll.shifts > 0 else int(roll.shifts == 0)
        turn.state.spirits[turn.new_key()] = Spirit(sort=sort, force=self.force, services=services)
        if services:
            turn.tell(f"It owes you {count(services, 'service')}.")
        else:
            turn.tell("It owes you nothing, unless you take 1 service at a major cost.")
        difficulty = self.force + drain.spirit_powers(self.force)
        track = drain.track_of(turn.actor, self.force)
        drain.resist_drain(turn, difficulty, track, drain.struggle(roll))


class ChangeServices(Move):
    name = "services"

    key: Line
    by: Literal[-1, 1]

    def play(self, turn: RunnerTurn) -> None:
        spirit = found(turn.state.spirits, self.key, GONE)
        if self.by > 0:
            cost = "" if spirit.services else ", at a major cost"
            turn.tell(f"{spirit.sort} owes 1 more service{cost}")
        elif spirit.services:
            turn.tell(f"{spirit.sort} performs a service")
        else:
            raise Refusal("It owes you nothing.")
        spirit.services += self.by
        if not spirit.services:
            del turn.state.spirits[self.key]
            turn.tell("That was its last, and it leaves.")


class Dismiss(Move):
    name = "dismiss spirit"

    key: Line

    def play(self, turn: RunnerTurn) -> None:
        turn.tell(f"{found(turn.state.spirits, self.key, GONE).sort} is dismissed")
        del turn.state.spirits[self.key]


def _item(key: str, spirit: Spirit) -> Item:
    changes = {"Use a service": -1, "Add one": 1} if spirit.services else {"1 at a major cost": 1}
    offers = [
        ChangeServices.offer(label, title=spirit.sort, key=key, by=by)
        for label, by in changes.items()
    ]
    powers = drain.spirit_powers(spirit.force)
    return Item(
        spirit.sort,
        (*offers, Dismiss.offer("Dismiss", title=spirit.sort, key=key)),
        (("Force", str(spirit.force)), ("Optional powers", str(powers))),
        status=count(spirit.services, "service") if spirit.services else "It resisted",
    )


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = tuple(_item(*pair) for pair in actor.state.spirits.items())
    if CONJURING in actor.skills:
        summon = Summon.offer(
            "Summon",
            drain.force_input(actor),
            text("sort", "What sort of spirit"),
            *rolling_inputs(actor, CONJURING),
            throws=throws(CONJURING, drain.DRAIN),
            title="Summon a spirit",
            note="The Force is the difficulty.",
        )
        yield Panel("spirits", "Spirits", items, (summon,))
    elif items:
        yield Panel("spirits", "Spirits", items)


def _on_end(turn: RunnerTurn, period: Period) -> None:
    if period == "scene":
        turn.state.spirits = {key: s for key, s in turn.state.spirits.items() if s.services}


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for spirit in actor.state.spirits.values():
        owed = f"Force {spirit.force}. It owes {count(spirit.services, 'service')}."
        yield Row(spirit.sort, text=owed, note="Spirit")


SPIRITS = Subsystem(
    moves=(Summon, ChangeServices, Dismiss), panels=_panels, in_play=_in_play, on_end=_on_end
)
