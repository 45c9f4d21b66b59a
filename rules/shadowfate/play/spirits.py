"""Summoning a spirit, and the services that it owes."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import rolling_inputs
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import count
from rules.shadowfate.play import drain
from rules.shadowfate.play.rolls import SkillMove, by_outcome, throws
from rules.shadowfate.play.state import Force, RunnerActor, RunnerContext, Spirit

CONJURING = "Conjuring"


class Summon(SkillMove):
    name = "summon"

    force: Force
    sort: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        sort = self.sort.strip() or "A spirit"
        context.tell(f"Summoning at Force {self.force}: {sort}")
        roll = self.roll(context, CONJURING, self.force)
        services = by_outcome(roll, failure=0, tie=1, success=2, style=3)
        spirit = Spirit(sort=sort, force=self.force, services=services)
        context.state.spirits[context.new_key()] = spirit
        if services:
            context.tell(f"It owes you {count(services, 'service')}.")
        else:
            context.tell("It owes you nothing, unless you take 1 service at a major cost.")
        drain.resist_drain_after(context, roll, self.force, drain.spirit_powers(self.force))


class ChangeServices(Move):
    name = "services"

    key: ShortText
    by: Literal[-1, 1]

    def play(self, context: RunnerContext) -> None:
        spirit = get_or_refuse(context.state.spirits, self.key, GONE)
        if self.by > 0:
            cost = "" if spirit.services else ", at a major cost"
            context.tell(f"{spirit.sort} owes 1 more service{cost}")
        elif spirit.services:
            context.tell(f"{spirit.sort} performs a service")
        else:
            raise Refused("It owes you nothing.")
        spirit.services += self.by
        if not spirit.services:
            del context.state.spirits[self.key]
            context.tell("That was its last, and it leaves.")


class Dismiss(Move):
    name = "dismiss spirit"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        context.tell(f"{get_or_refuse(context.state.spirits, self.key, GONE).sort} is dismissed")
        del context.state.spirits[self.key]


def _item(key: str, spirit: Spirit) -> PanelItem:
    changes = {"Use a service": -1, "Add a service": 1}
    if not spirit.services:
        changes = {"Take a service at a major cost": 1}
    title, force = spirit.sort, spirit.force
    offers = []
    for label, by in changes.items():
        offers.append(ChangeServices.offer(label, title=title, key=key, by=by))
    offers.append(Dismiss.offer("Dismiss", title=title, key=key))
    facts = (("Force", str(force)), ("Optional powers", str(drain.spirit_powers(force))))
    status = count(spirit.services, "service") if spirit.services else "It resisted"
    return PanelItem(title, tuple(offers), facts, status=status)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = tuple(_item(*pair) for pair in actor.state.spirits.items())
    if CONJURING in actor.skills:
        summon = Summon.offer(
            "Summon a spirit",
            drain.force_input(actor),
            text("sort", "What sort of spirit"),
            *rolling_inputs(actor, CONJURING),
            throws=throws(CONJURING, drain.DRAIN),
            note="Roll Conjuring against the Force, and then resist drain.",
        )
        yield Panel("spirits", "Spirits", items, (summon,))
    elif items:
        yield Panel("spirits", "Spirits", items)


def _on_end(context: RunnerContext, period: Period) -> None:
    if period == "scene":
        context.state.spirits = {key: s for key, s in context.state.spirits.items() if s.services}


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for spirit in actor.state.spirits.values():
        owed = f"Force {spirit.force}. It owes {count(spirit.services, 'service')}."
        yield Row(spirit.sort, text=owed, note="Spirit")


SPIRITS = Subsystem(
    moves=(Summon, ChangeServices, Dismiss), panels=_panels, in_play=_in_play, on_end=_on_end
)
