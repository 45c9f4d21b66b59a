"""A power that lets a scene's first mild consequence absorb a second hit."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.play import harm
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.shadowfate.entries.powers import PowerOrImplant
from rules.shadowfate.play.powers import powers_of
from rules.shadowfate.play.state import WEALTH, RunnerActor, RunnerContext
from rules.shadowfate.play.toughness import MILD


class ResistPain(Move):
    name = "resist pain"

    hit: ShortText

    def play(self, context: RunnerContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, harm.HIT_SETTLED)
        if not (power := _power_against(context.actor, hit)):
            raise Refused("That works once a scene, after you have taken a mild consequence in it.")
        context.state.used[power.key] = "scene"
        context.tell(f"Used {power.name} on a hit of {hit.amount}")
        if hit.amount > power.pain_relief:
            hit.amount -= power.pain_relief
            context.tell(f"{hit.amount} is left to absorb.")
        else:
            context.tell("Nothing is left of it.")
            harm.settle(context, self.hit)


def pain_offers(actor: RunnerActor, key: str, hit: Hit) -> Iterator[Offer]:
    if power := _power_against(actor, hit):
        yield ResistPain.offer(f"Take {power.pain_relief} off with {power.name}", hit=key)


def _power_against(actor: RunnerActor, hit: Hit) -> PowerOrImplant | None:
    debts = actor.gauge(WEALTH).slots
    wounds = (taken for key, taken in actor.state.harms.items() if key not in debts)
    has_mild = any(wound.severity == MILD and wound.is_fresh for wound in wounds)
    if not (has_mild and actor.gauge(hit.gauge).is_body):
        return None
    powers = (power for power in powers_of(actor).values() if power.pain_relief)
    return next((power for power in powers if power.key not in actor.state.used), None)
