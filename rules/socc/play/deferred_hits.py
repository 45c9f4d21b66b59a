"""Paying to stay standing: hits that are put off, and land together later."""

from collections.abc import Iterator

from rules.engine.costs import Cost
from rules.engine.durations import Period
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import join_and
from rules.socc.play.damage import STRESS
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext


class DeferHits(Move):
    name = "put off hits"

    def play(self, context: HeroContext) -> None:
        state, stunt = context.state, powers_of(context.actor).require("defer hits").entry.name
        waiting = [key for key, hit in state.hits.items() if _is_bodily(hit)]
        if not waiting:
            raise Refused("No physical hit is waiting.")
        context.tell(f"Used {stunt}")
        context.pay(Cost(fate_points=1), stunt)
        state.deferred_hits |= {key: state.hits.pop(key) for key in waiting}
        context.tell("The damage lands when your next turn ends, or with the next hit.")


def defer_offers(actor: HeroActor, hit: Hit) -> Iterator[Offer]:
    if actor.fate_points and _is_bodily(hit) and "defer hits" in powers_of(actor):
        yield DeferHits.offer("Pay to keep standing")


def _is_bodily(hit: Hit) -> bool:
    return hit.gauge == STRESS and hit.origin == "physical"


def _land(context: HeroContext) -> None:
    state = context.state
    if state.deferred_hits and not context.actor.way_out:
        context.tell(f"What was put off lands now: {_amounts(context.actor)}.")
        state.hits |= state.deferred_hits
    state.deferred_hits = {}


def _amounts(actor: HeroActor) -> str:
    return join_and(f"a hit of {hit.amount}" for hit in actor.state.deferred_hits.values())


def _on_hit(context: HeroContext, hit: Hit) -> None:
    if hit.gauge == STRESS:
        _land(context)


def _on_end(context: HeroContext, period: Period) -> None:
    _land(context)


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    amounts = [str(hit.amount) for hit in actor.state.deferred_hits.values()]
    return [("Hits put off", ", ".join(amounts))] if amounts else []


def _in_play(actor: HeroActor) -> list[Row]:
    return [Row("Put off", text=f"{_amounts(actor)}.")] if actor.state.deferred_hits else []


DEFERRED_HITS = Subsystem(
    moves=(DeferHits,), figures=_figures, in_play=_in_play, on_hit=_on_hit, on_end=_on_end
)
