"""The GM's moves on the scene's hosts: adding, changing, revealing and removing them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import NonBlankText
from rules.engine.play.context import BaseContext, SceneContext
from rules.engine.play.hosts import (
    MAX_COUNTERMEASURES,
    MAX_HOSTS,
    Host,
    HostRating,
    HostRules,
    HostStats,
)
from rules.engine.play.intruding import HOST_GONE, intruder_as_target
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import capitalized, join_and

_Names = Annotated[list[ShortText], Field(max_length=MAX_COUNTERMEASURES)]


class HostMove(Move):
    """A GM's move on one host. The players read what it tells, unless the host is hidden."""

    is_for_gm = True

    key: ShortText

    def host(self, context: SceneContext) -> Host:
        host = get_or_refuse(context.scene.hosts, self.key, HOST_GONE)
        context.report.is_hidden = host.is_hidden
        return host


class HostWritingMove(Move):
    """A move whose form has all of a host's stats."""

    is_for_gm = True

    called: NonBlankText
    rating: HostRating
    kind: ShortText = ""
    countermeasures: _Names = []

    def stats(self, rules: HostRules) -> HostStats:
        chosen = set(filter(None, self.countermeasures))
        is_kind = not self.kind or self.kind in rules.kinds
        if not (self.rating in rules.ratings and is_kind and chosen <= set(rules.countermeasures)):
            raise Refused(f"No {rules.noun} of this game is like that. Choose from the lists.")
        return HostStats(
            name=self.called,
            rating=self.rating,
            kind=self.kind or next(iter(rules.kinds), ""),
            countermeasures=tuple(name for name in rules.countermeasures if name in chosen),
        )


class AddHost(HostWritingMove):
    name = "add host"

    is_hidden: bool = False

    def play(self, context: SceneContext) -> None:
        rules = context.table.playbook.hosts
        if len(context.scene.hosts) >= MAX_HOSTS:
            raise Refused(f"A scene holds at most {MAX_HOSTS} {rules.noun}s. Remove one first.")
        host = Host(stats=self.stats(rules), is_hidden=self.is_hidden)
        context.scene.hosts[context.new_key()] = host
        context.report.is_hidden = self.is_hidden
        context.tell(f"A {rules.noun} in the scene: {self.called}")
        context.report.gm_lines.append(describe_host(rules, host, is_gm=True))


class ChangeHost(HostMove, HostWritingMove):
    name = "change host"

    def play(self, context: SceneContext) -> None:
        rules, host = context.table.playbook.hosts, self.host(context)
        host.stats = self.stats(rules)
        context.tell(f"Changed {self.called}")
        context.report.gm_lines.append(describe_host(rules, host, is_gm=True))


class UnhideHost(HostMove):
    name = "unhide host"

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        host.is_hidden = context.report.is_hidden = False
        context.tell(f"A {context.table.playbook.hosts.noun} in the scene: {host.stats.name}")


class RevealHost(HostMove):
    """Say all that the players see of a host."""

    name = "reveal host"

    is_hidden: bool = False
    shows_rating: bool = False
    shows_stress: bool = False
    known: _Names = []

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        if self.is_hidden and host.state.intruders:
            raise Refused(f"Someone is inside {host.stats.name}, so it cannot be hidden.")
        host.is_hidden = context.report.is_hidden = self.is_hidden
        host.state.shows_rating, host.state.shows_stress = self.shows_rating, self.shows_stress
        host.state.known = {name: True for name in host.stats.countermeasures if name in self.known}
        context.tell(f"What is known of {host.stats.name}")
        context.tell(describe_host(context.table.playbook.hosts, host, is_gm=False) or "Its name.")


class RemoveHost(HostMove):
    name = "remove host"

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        context.tell(f"{host.stats.name} leaves the scene")
        let_go(context, self.key, host.state.intruders)
        del context.scene.hosts[self.key]


class RemoveIntruder(HostMove):
    name = "remove intruder"

    who: ShortText

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        name = intruder_as_target(context.table, host, self.who).name
        context.tell(f"{name} is out of {host.stats.name}")
        let_go(context, self.key, [self.who])


def let_go(context: BaseContext, key: str, intruders: Iterable[str]) -> None:
    """Take hackers out of a host unharmed, whether it holds them or not."""
    for who in list(intruders):
        if context.table.find(who):
            context.table.playbook.hosts.let_go(context.on(who), key)
        context.scene.hosts[key].state.intruders.pop(who, None)


def describe_host(rules: HostRules, host: Host, *, is_gm: bool) -> str:
    """Return a host's numbers and countermeasures, as far as the reader may see them."""
    stats, state = host.stats, host.state
    shows_rating = is_gm or state.shows_rating
    parts = [stats.kind] if stats.kind and is_gm else []
    if shows_rating:
        rating = rules.ratings.get(stats.rating, stats.rating)
        lost = f", less {state.rating_lost}" if state.rating_lost else ""
        parts.append(f"{capitalized(rules.rating_word)}: {rating}{lost}")
    if is_gm or state.shows_stress:
        parts.append(rules.describe_stress(host, shows_rating))
    if names := stats.countermeasures if is_gm else host.known_countermeasures:
        parts.append(f"Guarded by {join_and(names)}")
    return " ".join(f"{part}." for part in parts)
