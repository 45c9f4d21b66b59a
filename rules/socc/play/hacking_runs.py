"""Starting, adjusting and leaving a hacking run, and the rolls around one."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source, rung
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.defending import attacks_on
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.hosts import Intruder
from rules.engine.play.intruding import enter_host, has_hosts, host_names
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.play import hacked_systems
from rules.socc.play.devices import unused_name
from rules.socc.play.hacked_systems import core, security
from rules.socc.play.live_runs import OVER, LiveRun, current_run, kind_of, live_run
from rules.socc.play.powers import powers_of
from rules.socc.play.setting_dice import DECOMPILING, DiceSettingMove
from rules.socc.play.state import Countermeasure, HeroActor, HeroContext, Iceman, Run, SystemKind

Quality = Annotated[int, Field(ge=1, le=8)]
QUALITIES = {str(rank): f"{rung(rank)} {signed(rank)}" for rank in range(1, 9)}


class StartRun(Move):
    """Start a run on a system that is on paper."""

    name = "start a run"

    system: ShortText = ""
    kind: SystemKind = "Secure"
    quality: Quality
    countermeasures: list[Countermeasure] = Field(default=[], max_length=3)

    def play(self, context: HeroContext) -> None:
        if has_hosts(context.actor.scene):
            raise Refused("The GM has put a system in the scene. Choose that.")
        run = Run(
            name=self.system.strip() or "The system",
            kind=self.kind,
            quality=self.quality,
            countermeasures=self.countermeasures,
            has_access=self.kind == "Open",
        )
        _start(context, run, f", and of {QUALITIES[str(self.quality)]} quality")


class EnterSystem(Move):
    """Start a run on one of the scene's systems."""

    name = "enter a system"

    host: ShortText

    def play(self, context: HeroContext) -> None:
        host = enter_host(context, self.host)
        kind = kind_of(host)
        _start(context, Run(host=self.host, name=host.stats.name, kind=kind, quality=0))
        host.state.intruders[context.who] = Intruder(has_access=kind == "Open")


def _start(context: HeroContext, run: Run, more: str = "") -> None:
    if context.actor.way_out:
        raise Refused("You are out of action, and cannot start a run.")
    if context.state.run:
        raise Refused(f"Jack out of {context.state.run.name} first.")
    if is_locked_out(context.actor, run.name):
        raise Refused(f"You are locked out of {run.name} until an admin resets it.")
    context.state.run = run
    context.tell(f"Hacking: {run.name}")
    context.tell(f"It is {run.kind.lower()}{more}.")
    by_thought = "decompile" in powers_of(context.actor)
    if run.kind == "Closed":
        context.tell(f"You have to {'touch it' if by_thought else 'be at its own terminal'}.")
    elif by_thought:
        zones = count(max(0, context.actor.skill("Computers").rank), "zone")
        context.tell(f"By thought, you reach a terminal in sight within {zones}.")


def is_locked_out(actor: HeroActor, name: str) -> bool:
    return name.casefold() in map(str.casefold, actor.state.lockouts)


def is_gms_system(actor: HeroActor, name: str) -> bool:
    return name.casefold() in map(str.casefold, host_names(actor.scene).values())


class JackOut(Move):
    name = "jack out"

    def play(self, context: HeroContext) -> None:
        run = live_run(context.actor) or context.state.run
        if run is None:
            raise Refused(OVER)
        if run.steps_to_freedom:
            raise Refused("You are trapped, and have to fight your way out first.")
        if any(
            each.attack.kind == MATRIX_KIND and not each.part for each in attacks_on(context.actor)
        ):
            raise Refused("An attack in VR has been rolled against you. Answer it first.")
        haul = f", with {count(run.files, 'file')}" if run.files else ""
        context.tell(f"Jacked out of {run.name}{haul}")
        hacked_systems.end_run(context)


def _paper_run(context: HeroContext) -> Run:
    run = context.state.run
    if run is None:
        raise Refused(OVER)
    if run.host:
        raise Refused("That system is the GM’s, who can change it at the table.")
    return run


class MeetIceman(Move):
    name = "meet an iceman"

    quality: Quality

    def play(self, context: HeroContext) -> None:
        run = _paper_run(context)
        key = unused_name("ICeman", run.icemen)
        run.icemen[key] = Iceman(quality=self.quality)
        context.tell(f"An ICeman, {QUALITIES[str(self.quality)]}")
        if not run.is_pinpointed:
            context.tell("Crash it out with your next roll, or it sounds the alarm.")


class AdjustRun(Move):
    name = "adjust a run"

    quality: Quality
    quality_lost: Count = 0
    depth: Count = 0
    damage: Count = 0
    failures: Count = 0
    steps_to_freedom: Count = 0
    files: Count = 0
    has_access: bool = False
    is_pinpointed: bool = False
    is_besieged: bool = False
    has_no_icemen: bool = False
    countermeasure: Countermeasure | None = None
    """A countermeasure to add, or to remove if the system has it."""

    def play(self, context: HeroContext) -> None:
        run = _paper_run(context)
        if self.quality_lost >= self.quality:
            raise Refused("With no quality left it has crashed. Jack out instead.")
        run = run.model_copy(update=self.model_dump(include=set(Run.model_fields)))
        run.depth, run.damage = min(run.depth, core(run)), min(run.damage, core(run))
        if self.countermeasure:
            run.countermeasures = sorted({*run.countermeasures} ^ {self.countermeasure})
        if self.has_no_icemen:
            run.icemen = {}
        context.state.run = run
        context.tell(f"Corrected the numbers of {run.name}")
        facts = run_facts(current_run(context))
        context.tell(f"{'; '.join(f'{label} {value}' for label, value in facts)}.")


class LiftLockout(Move):
    name = "lift a lockout"

    system: ShortText

    def play(self, context: HeroContext) -> None:
        get_or_refuse(context.state.lockouts, self.system, GONE)
        if is_gms_system(context.actor, self.system) and not self.is_for_gm:
            raise Refused("That system is the GM’s, who can lift the lockout.")
        del context.state.lockouts[self.system]
        context.tell(f"An admin reset {self.system}")


class LiftGmsLockout(LiftLockout):
    name = "lift a lockout as the gm"
    is_for_gm = True


class RollComputers(DiceSettingMove):
    """A Computers roll outside a run, with any dice set by Decompiling or a reserve."""

    name = "roll computers"

    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        context.tell("Computers")
        extras = self.prepare_roll(context, "Computers")
        self.pay_and_roll(context, DECOMPILING, *extras, against=self.against)


class Search(Move):
    name = "search a system"

    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        actor, run = context.actor, current_run(context)
        if not hacked_systems.is_inside(run):
            raise Refused("You have to be inside to search it.")
        is_limited = actor.rating("Computers") < actor.rating("Investigation")
        context.tell(f"Searching {run.name}")
        penalty = Source(-is_limited, "for lower Computers")
        context.roll_skill("Investigation", penalty, against=self.against)


def run_facts(run: LiveRun) -> list[tuple[str, str]]:
    """Return what the hacker knows of a run."""
    quality = f"{rung(security(run))} {signed(security(run))}" if run.shows_quality else "system"
    depth = "Core" if run.depth >= core(run) else run.out_of(run.depth, core(run))
    facts = [(run.kind, quality), ("Depth", depth)]
    if hacked_systems.is_broken(run):
        facts.append(("Damage", "Broken"))
    elif run.shows_stress:
        facts.append(("Damage", run.out_of(run.damage, core(run))))
    counts = (("Files", run.files), ("Steps out", run.steps_to_freedom * run.shows_quality))
    return facts + [(label, str(amount)) for label, amount in counts if amount]
