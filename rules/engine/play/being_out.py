"""Marking someone as taken out or dead by hand, and showing that they are."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import ComeBack, body_keys
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import CONCEDED, DEAD, TAKEN_OUT
from rules.engine.refused import Refused


class MarkOut(Move):
    name = "mark out"

    way: Literal["Taken out", "Dead"]

    def play(self, context: AnyContext) -> None:
        if context.actor.way_out == self.way:
            raise Refused(f"Marked as {self.way.lower()} already.")
        first, *others = body_keys(context.actor)
        for key in others:
            context.state.out.pop(key, None)
        context.state.out[first] = self.way
        context.tell(self.way)


def _panels(actor: AnyActor) -> Iterator[Panel]:
    way = actor.way_out
    marks = tuple(
        MarkOut.offer(f"Mark as {other.lower()}", way=other)
        for other in (TAKEN_OUT, DEAD)
        if other != way
    )
    if not way:
        note = "For what no hit caused. It ends whatever is being kept up."
        yield Panel("going-out", "Out of action", offers=marks, note=note)
        return
    gauge = next(key for key in body_keys(actor) if key in actor.state.out)
    until = "the scene ends" if way == CONCEDED else "someone says otherwise"
    note = f"No attacks or spells until {until}."
    back = ComeBack.offer("Get back into action", gauge=gauge)
    yield Panel("out", way, offers=(back, *marks), note=note)


BEING_OUT = Subsystem(moves=(MarkOut,), panels=_panels)
