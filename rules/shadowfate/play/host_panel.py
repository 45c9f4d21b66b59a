"""What a GM does with a ShadowFate host: fires its countermeasures, and marks its stress."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.play.context import SceneContext
from rules.engine.play.host_moves import HostMove, let_go
from rules.engine.play.host_panel import aimed_at_intruder
from rules.engine.play.hosts import Host, HostRules, Intruder
from rules.engine.play.intruding import intruder_as_target, intruder_names
from rules.engine.play.offers import Offer, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import count, join_and
from rules.shadowfate.play import hosts
from rules.shadowfate.play.rolls import throws


class FireCountermeasure(HostMove):
    name = "fire a countermeasure"

    countermeasure: ShortText
    who: ShortText

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        if self.countermeasure not in host.stats.countermeasures:
            raise Refused(f"{host.stats.name} has no such countermeasure any more.")
        context.tell(f"{host.stats.name} fires {self.countermeasure}")
        host.state.known[self.countermeasure] = True
        hosts.raise_alert(context, host)
        hosts.fire(context, host, self.who, [self.countermeasure])


class MarkHost(HostMove):
    name = "mark host"

    boxes: Annotated[list[ShortText], Field(max_length=10)] = []
    is_on_alert: bool = False
    is_crashed: bool = False

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        host.state.boxes = {box: True for box in _boxes(host) if box in self.boxes}
        host.state.is_on_alert, host.state.is_crashed = self.is_on_alert, self.is_crashed
        context.tell(f"{host.stats.name} {'has crashed' if self.is_crashed else 'was corrected'}")
        context.report.gm_lines.append(f"{_describe_stress(host, True)}.")
        if self.is_crashed:
            let_go(context, self.key, host.state.intruders)


class SetMarks(HostMove):
    name = "set marks"

    who: ShortText
    marks: Annotated[int, Field(ge=0, le=hosts.MAX_MARKS)]

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        name = intruder_as_target(context.table, host, self.who).name
        host.state.intruders[self.who].marks = self.marks
        context.tell(f"{name} has {count(self.marks, 'mark')} on {host.stats.name}")


def _boxes(host: Host) -> list[str]:
    return [str(box) for box in range(1, hosts.boxes_of(host) + 1)]


def _describe_stress(host: Host, shows_rating: bool) -> str:
    marked = join_and(box for box in _boxes(host) if box in host.state.boxes) or "none"
    size = f" of {hosts.boxes_of(host)}" if shows_rating else ""
    return f"Boxes marked: {marked}{size}"


def _describe_intruder(intruder: Intruder) -> str:
    flags = {"link-locked": intruder.is_locked, "traced": intruder.is_pinpointed}
    return ", ".join([count(intruder.marks, "mark"), *(word for word in flags if flags[word])])


def _offers(table: Table, key: str) -> Iterator[Offer]:
    host = table.scene.hosts[key]
    state, title = host.state, host.stats.name
    for name in host.stats.countermeasures:
        dice = throws(hosts.IC) if name in (hosts.IC, hosts.BLACK_IC) else None
        fire = FireCountermeasure.offer(
            f"Fire {name}", throws=dice, title=f"{title}: {name}", key=key, countermeasure=name
        )
        yield from aimed_at_intruder(table, host, fire)
    yield MarkHost.offer(
        "Mark stress",
        *(
            choice("boxes[]", f"Box {n}", {"": "Clear", n: "Marked"}, n if n in state.boxes else "")
            for n in _boxes(host)
        ),
        switch("is_on_alert", "It is on alert", on=state.is_on_alert),
        switch("is_crashed", "It has crashed", on=state.is_crashed),
        title=title,
        key=key,
    )
    for who, name in intruder_names(table, host).items():
        marks = number("marks", "Marks", range(hosts.MAX_MARKS + 1), state.intruders[who].marks)
        yield SetMarks.offer(f"Change {name}’s marks", marks, key=key, who=who)


HOST_RULES = HostRules(
    noun="host",
    rating_word="difficulty",
    ratings=hosts.DIFFICULTIES,
    usual_rating=5,
    countermeasures=hosts.COUNTERMEASURES,
    describe_stress=_describe_stress,
    describe_intruder=_describe_intruder,
    offers=_offers,
    let_go=hosts.release,
)
HOST_DEFENSES = Subsystem(scene_moves=(FireCountermeasure, MarkHost, SetMarks))
