"""Offering a concession: leaving a conflict on one's own terms."""

from dataclasses import replace

from rules.engine.play.defending import attacks_on
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.socc.play.damage import STRESS
from rules.socc.play.state import HeroActor, HeroContext


class Concede(Move):
    name = "concede"
    is_refused: bool = False

    def play(self, context: HeroContext) -> None:
        if obstacle := _obstacle(context.actor):
            raise Refused(obstacle)
        name = context.table.name(context.who)
        if self.is_refused:
            context.state.fate_points += 1
            context.tell("A fair concession was refused")
            context.tell("You gain a fate point, and whoever refused it loses one.")
            is_against_the_gm = context.actor.scene and not context.table.is_gms(context.who)
            if is_against_the_gm and context.table.gm_fate_points:
                context.spend_gm_fate_points(1)
        else:
            context.state.out[STRESS] = "Conceded"
            context.tell("Conceded the conflict")
            if context.actor.scene:
                context.announce(f"{name} concedes.")


def _obstacle(actor: HeroActor) -> str:
    """Return why a hero cannot concede now, or "" if they can."""
    state = actor.state
    if actor.way_out:
        return "You are out of this conflict already."
    is_hit = state.deferred_hits or any(hit.gauge == STRESS for hit in state.hits.values())
    if is_hit or any(not incoming.part for incoming in attacks_on(actor)):
        return "The dice have been rolled. Deal with that attack first."
    return ""


def concede_offer() -> Offer:
    offer = Concede.offer(
        "Concede",
        switch("is_refused", "They refuse, and the GM finds my terms fair: gain a fate point"),
        note="You are out of the conflict, on terms that you offer and they accept.",
    )
    return replace(offer, only_if=lambda actor: not _obstacle(actor))


CONCEDING = Subsystem(moves=(Concede,))
