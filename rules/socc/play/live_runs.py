"""A run as the rules see it, whether its system is on paper or is one of the scene's.

The numbers of a scene's system stay in the scene, since the hacker can read their own state.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from rules.engine.play.hosts import Host, HostGuard, Intruder
from rules.engine.play.intruding import find_host
from rules.engine.refused import Refused
from rules.socc.play.state import Countermeasure, HeroActor, HeroContext, Iceman, Run, SystemKind

OVER = "That hack is over."
_OF_THE_INTRUDER = {"has_access", "depth", "failures", "is_pinpointed", "steps_to_freedom"}


class LiveRun(Run):
    """A run with all of its system's numbers, and what the hacker may see of them. Never stored."""

    is_on_alert: bool = False
    shows_quality: bool = True
    shows_stress: bool = True
    known: list[str] = []
    """The countermeasures that the hacker knows of."""

    def pinpoint(self) -> None:
        self.is_pinpointed = self.is_on_alert = True

    def out_of(self, amount: int, most: int) -> str:
        """Return progress along a track, whose length would give away a hidden Quality."""
        return f"{amount} of {most}" if self.shows_quality else str(amount)


def kind_of(host: Host) -> SystemKind:
    kinds: tuple[SystemKind, ...] = get_args(SystemKind)
    return next((kind for kind in kinds if kind == host.stats.kind), "Secure")


def live_run(actor: HeroActor) -> LiveRun | None:
    """Return a copy of the hacker's run. None if there is none, or if its system has gone."""
    run = actor.state.run
    if run is None:
        return None
    if not run.host:
        known = list(run.countermeasures)
        return LiveRun(**run.model_dump(), is_on_alert=bool(run.failures), known=known)
    host = find_host(actor, run.host)
    return _joined(run, host, actor.key) if host and not host.state.is_crashed else None


def current_run(context: HeroContext) -> LiveRun:
    if run := live_run(context.actor):
        return run
    raise Refused(OVER)


@contextmanager
def changing_run(context: HeroContext) -> Iterator[LiveRun]:
    """Yield the hacker's run, and then keep each change with the hacker or with the system."""
    run = current_run(context)
    yield run
    state = context.state
    if run.host:
        _keep_on_the_host(run, context.scene.hosts[run.host], context.who, bool(state.run))
        if state.run:
            state.run.spin, state.run.files = run.spin, run.files
    elif state.run:
        state.run = Run(**run.model_dump(include=set(Run.model_fields)))


def _joined(run: Run, host: Host, who: str) -> LiveRun:
    stats, state = host.stats, host.state
    return LiveRun(
        **run.model_dump(include={"host", "spin", "files"}),
        **state.intruders.get(who, Intruder()).model_dump(include=_OF_THE_INTRUDER),
        name=stats.name,
        kind=kind_of(host),
        quality=stats.rating,
        countermeasures=[c for c in get_args(Countermeasure) if c in stats.countermeasures],
        damage=state.damage,
        quality_lost=state.rating_lost,
        is_besieged=state.is_besieged,
        icemen={key: Iceman(quality=g.rating, damage=g.damage) for key, g in state.guards.items()},
        is_on_alert=state.is_on_alert,
        shows_quality=state.shows_rating,
        shows_stress=state.shows_stress,
        known=host.known_countermeasures,
    )


def _keep_on_the_host(run: LiveRun, host: Host, who: str, is_inside: bool) -> None:
    state = host.state
    state.damage, state.rating_lost = run.damage, run.quality_lost
    state.is_on_alert, state.is_besieged = run.is_on_alert, run.is_besieged
    state.guards = {k: HostGuard(rating=i.quality, damage=i.damage) for k, i in run.icemen.items()}
    for name in run.known:
        state.known[name] = True
    if is_inside:
        state.intruders[who] = Intruder(**run.model_dump(include=_OF_THE_INTRUDER))
