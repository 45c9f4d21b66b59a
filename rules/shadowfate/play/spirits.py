"""Summoning a spirit or compiling a sprite, and the services that it owes."""

from typing import Literal

from rules.engine.document import ShortText
from rules.engine.durations import Period
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.shadowfate.play import drain
from rules.shadowfate.play.rolls import SkillMove, by_outcome
from rules.shadowfate.play.stat_blocks import kinds_on_offer
from rules.shadowfate.play.state import Force, RunnerContext, Spirit, spirit_gauge

CONJURING, TASKING = "Conjuring", "Tasking"
_NO_SUCH_KIND = "Choose one of the kinds on the list."


class Summon(SkillMove):
    name = "summon"

    force: Force
    sort: ShortText = ""
    """What the player calls it."""
    kind: ShortText = ""
    is_sprite: bool = False

    def play(self, context: RunnerContext) -> None:
        if self.kind or self.is_sprite:
            kinds = kinds_on_offer(context.actor, is_sprite=self.is_sprite)
            get_or_refuse(kinds, self.kind, _NO_SUCH_KIND)
        sort = self.sort.strip() or self.kind or "A spirit"
        verb, skill = ("Compiling", TASKING) if self.is_sprite else ("Summoning", CONJURING)
        context.tell(f"{verb} at Force {self.force}: {sort}")
        roll = self.roll(context, skill, self.force)
        services = by_outcome(roll, failure=0, tie=1, success=2, style=3)
        context.state.spirits[context.new_key()] = Spirit(
            sort=sort, force=self.force, services=services, kind=self.kind, is_sprite=self.is_sprite
        )
        if services:
            context.tell(f"It owes you {count(services, 'service')}.")
        else:
            context.tell("It owes you nothing, unless you take 1 service at a major cost.")
        drain.resist_drain_after(context, roll, self.force, drain.spirit_powers(self.force))


class ChooseSpiritKind(Move):
    """Give a stat block to a spirit that was summoned without one."""

    name = "spirit kind"

    key: ShortText
    kind: ShortText

    def play(self, context: RunnerContext) -> None:
        spirit = get_or_refuse(context.state.spirits, self.key, GONE)
        kinds = kinds_on_offer(context.actor, is_sprite=spirit.is_sprite)
        spirit.kind = get_or_refuse(kinds, self.kind, _NO_SUCH_KIND).name
        context.tell(f"{spirit.sort} has the stat block of the {spirit.kind}")


class ChangeServices(Move):
    name = "services"

    key: ShortText
    by: Literal[-1, 1]

    def play(self, context: RunnerContext) -> None:
        spirit = get_or_refuse(context.state.spirits, self.key, GONE)
        if self.by > 0:
            cost = ", at a major cost" if spirit.has_resisted else ""
            context.tell(f"{spirit.sort} owes 1 more service{cost}")
        elif spirit.services:
            context.tell(f"{spirit.sort} performs a service")
        else:
            raise Refused("It owes you nothing.")
        spirit.services += self.by
        if not spirit.services and spirit.is_serving:
            context.tell("That was its last. It leaves when the scene ends.")
        elif not spirit.services:
            del context.state.spirits[self.key]
            context.tell("That was its last, and it leaves.")


class Dismiss(Move):
    name = "dismiss spirit"

    key: ShortText

    def play(self, context: RunnerContext) -> None:
        context.tell(f"{get_or_refuse(context.state.spirits, self.key, GONE).sort} is dismissed")
        del context.state.spirits[self.key]


def end_services(context: RunnerContext, period: Period) -> None:
    if period != "scene":
        return
    context.state.hits = context.actor.waiting_hits
    for key, spirit in list(context.state.spirits.items()):
        if spirit.is_serving and not spirit.services:
            context.tell(f"{spirit.sort} has done its last service, and leaves.")
        spirit.is_serving = False
        if spirit_gauge(key) not in context.actor.gauges:
            context.state.clear(spirit_gauge(key))
        if not spirit.services:
            del context.state.spirits[key]
