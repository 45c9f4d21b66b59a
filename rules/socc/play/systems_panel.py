"""What a GM does with one of the scene's systems: attacks with its IC, and corrects its numbers."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText
from rules.engine.numbers import Source
from rules.engine.play.context import SceneContext
from rules.engine.play.host_moves import HostMove, let_go
from rules.engine.play.host_panel import aimed_at_intruder
from rules.engine.play.hosts import Host, HostGuard, HostRules, Intruder
from rules.engine.play.intruding import intruder_as_target, intruder_names
from rules.engine.play.offers import Offer, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.socc.play import hacked_systems
from rules.socc.play.devices import unused_name
from rules.socc.play.hacking import SYSTEM
from rules.socc.play.hacking_runs import QUALITIES, Quality
from rules.socc.play.state import Countermeasure, HeroContext
from rules.socc.play.vr_blows import VrBlow, open_vr_blow

MAX_ICEMEN = 6
_COUNTERMEASURES = {
    "Trace and Trap": "finds a hacker’s body, and traps them",
    "Black IC": "consequences count half",
    "Eject": "throws a hacker out",
}


class AttackWithIc(HostMove):
    """The system's own attack. It is rolled in the open, so its Quality is known from then on."""

    name = "attack with ic"

    who: ShortText
    countermeasure: Countermeasure | None = None

    def play(self, context: SceneContext) -> None:
        host, what = self.host(context), self.countermeasure or "IC"
        target, state = intruder_as_target(context.table, host, self.who), host.state
        if self.countermeasure:
            if self.countermeasure not in host.stats.countermeasures:
                raise Refused(f"{host.stats.name} has no such countermeasure any more.")
            state.known[self.countermeasure] = True
        state.shows_rating = state.is_on_alert = state.intruders[self.who].is_pinpointed = True
        context.tell(f"{host.stats.name} attacks with {what}")
        quality = Source(max(0, host.stats.rating - state.rating_lost), "quality")
        roll = context.roll(SYSTEM, quality, is_own=False)
        blow = VrBlow(countermeasures=(self.countermeasure,) if self.countermeasure else ())
        open_vr_blow(context, roll, [target], blow, what=what, source=host.stats.name)


class SendIceman(HostMove):
    name = "send an iceman"

    quality: Quality

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        guards = host.state.guards
        if len(guards) >= MAX_ICEMEN:
            raise Refused(f"A system holds at most {MAX_ICEMEN} ICemen.")
        guards[unused_name("ICeman", guards)] = HostGuard(rating=self.quality)
        context.tell(f"An ICeman appears in {host.stats.name}")
        context.report.gm_lines.append(f"It is {QUALITIES[str(self.quality)]}.")


class MarkSystem(HostMove):
    name = "mark system"

    damage: Count = 0
    quality_lost: Count = 0
    is_on_alert: bool = False
    is_besieged: bool = False
    is_crashed: bool = False
    has_no_icemen: bool = False

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        state, quality = host.state, host.stats.rating
        state.damage = min(self.damage, _core(host))
        state.rating_lost = min(self.quality_lost, quality - 1)
        state.is_on_alert, state.is_besieged = self.is_on_alert, self.is_besieged
        state.is_crashed = self.is_crashed
        if self.has_no_icemen:
            state.guards = {}
        context.tell(f"{host.stats.name} {'has crashed' if self.is_crashed else 'was corrected'}")
        context.report.gm_lines.append(f"{_describe_stress(host, True)}.")
        if self.is_crashed:
            let_go(context, self.key, state.intruders)


class CorrectIntruder(HostMove):
    name = "correct intruder"

    who: ShortText
    depth: Count = 0
    failures: Count = 0
    steps_to_freedom: Count = 0
    has_access: bool = False
    is_pinpointed: bool = False

    def play(self, context: SceneContext) -> None:
        host = self.host(context)
        name = intruder_as_target(context.table, host, self.who).name
        intruder = Intruder(**self.model_dump(exclude={"key", "who"}))
        intruder.depth = min(intruder.depth, _core(host))
        host.state.intruders[self.who] = intruder
        context.tell(f"Corrected {name}’s run in {host.stats.name}")
        context.report.gm_lines.append(f"Now: {_describe_intruder(intruder)}.")


def _core(host: Host) -> int:
    return host.stats.rating + 2


def _describe_stress(host: Host, shows_quality: bool) -> str:
    def taken(damage: int, quality: int) -> str:
        return f"{damage} of {quality + 2}" if shows_quality else str(damage)

    state = host.state
    icemen = (f"{name}: damage {taken(g.damage, g.rating)}" for name, g in state.guards.items())
    return ". ".join([f"Damage {taken(state.damage, host.stats.rating)}", *icemen])


def _describe_intruder(intruder: Intruder) -> str:
    steps = intruder.steps_to_freedom
    parts = {
        f"depth {intruder.depth}" if intruder.has_access else "no access yet": True,
        count(intruder.failures, "failure"): intruder.failures,
        "pinpointed": intruder.is_pinpointed,
        f"trapped, {count(steps, 'step')} from the way out": steps,
    }
    return ", ".join(words for words, is_so in parts.items() if is_so)


def _attack_offers(table: Table, key: str, host: Host) -> Iterator[Offer]:
    for name in (*(each for each in host.stats.countermeasures if each in _COUNTERMEASURES), None):
        offer = AttackWithIc.offer(
            f"Fire {name}" if name else "Attack with plain IC",
            throws={SYSTEM: table.playbook.throw(table.house_rules)},
            title=f"{host.stats.name}: {name or 'IC'}",
            note="It rolls in the open, which shows its quality.",
            key=key,
            countermeasure=name,
        )
        yield from aimed_at_intruder(table, host, offer)


def _offers(table: Table, key: str) -> Iterator[Offer]:
    host = table.scene.hosts[key]
    state, title, track = host.state, host.stats.name, range(_core(host) + 1)
    yield from _attack_offers(table, key, host)
    yield MarkSystem.offer(
        "Mark stress",
        number("damage", "Damage to its defenses", track, state.damage),
        number("quality_lost", "Quality lost", range(host.stats.rating), state.rating_lost),
        switch("is_on_alert", "It is on alert", on=state.is_on_alert),
        switch("is_besieged", "All its IC is out", on=state.is_besieged),
        switch("is_crashed", "It has crashed", on=state.is_crashed),
        switch("has_no_icemen", "The ICemen have gone") if state.guards else None,
        title=title,
        key=key,
    )
    if state.intruders:
        quality = choice("quality", "Its quality", QUALITIES, str(host.stats.rating))
        yield SendIceman.offer("Send an ICeman", quality, title=f"An ICeman in {title}", key=key)
    for who, name in intruder_names(table, host).items():
        intruder = state.intruders[who]
        yield CorrectIntruder.offer(
            f"Correct {name}’s run",
            number("depth", "Depth reached", track, intruder.depth),
            number("failures", "Ghosting failures", range(3), min(2, intruder.failures)),
            number("steps_to_freedom", "Steps out of a trap", track, intruder.steps_to_freedom),
            switch("has_access", "They have access", on=intruder.has_access),
            switch("is_pinpointed", "They are pinpointed", on=intruder.is_pinpointed),
            key=key,
            who=who,
        )


def _let_go(context: HeroContext, key: str) -> None:
    if hacked_systems.is_in(context, key):
        context.tell("You are jacked out.")
        hacked_systems.end_run(context)


HOST_RULES = HostRules(
    noun="system",
    rating_word="quality",
    ratings={int(rank): label for rank, label in QUALITIES.items()},
    usual_rating=3,
    countermeasures=_COUNTERMEASURES,
    describe_stress=_describe_stress,
    describe_intruder=_describe_intruder,
    offers=_offers,
    let_go=_let_go,
    kinds=("Secure", "Open", "Closed"),
)
SYSTEMS = Subsystem(scene_moves=(AttackWithIc, SendIceman, MarkSystem, CorrectIntruder))
