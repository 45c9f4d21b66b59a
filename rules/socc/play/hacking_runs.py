"""Starting, adjusting and leaving a hacking run, and the rolls around one."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source, rung
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.play import hacked_systems
from rules.socc.play.bonuses import companion_help
from rules.socc.play.damage import HACKING
from rules.socc.play.devices import unused_name
from rules.socc.play.hacked_systems import core, current_run, security
from rules.socc.play.powers import powers_of
from rules.socc.play.setting_dice import DECOMPILING, DiceSettingMove
from rules.socc.play.state import Countermeasure, HeroContext, Iceman, Run, SystemKind

Quality = Annotated[int, Field(ge=1, le=8)]
QUALITIES = {str(rank): f"{rung(rank)} {signed(rank)}" for rank in range(1, 9)}


class StartRun(Move):
    name = "start a run"

    system: ShortText = ""
    kind: SystemKind = "Secure"
    quality: Quality
    countermeasures: list[Countermeasure] = Field(default=[], max_length=3)

    def play(self, context: HeroContext) -> None:
        name = self.system.strip() or "The system"
        if context.state.run:
            raise Refused(f"Jack out of {context.state.run.name} first.")
        if name.casefold() in map(str.casefold, context.state.lockouts):
            raise Refused(f"You are locked out of {name} until an admin resets it.")
        context.state.run = Run(
            name=name,
            kind=self.kind,
            quality=self.quality,
            countermeasures=self.countermeasures,
            has_access=self.kind == "Open",
        )
        context.tell(f"Hacking: {name}")
        context.tell(f"It is {self.kind.lower()}, and of {QUALITIES[str(self.quality)]} quality.")
        by_thought = "decompile" in powers_of(context.actor)
        if self.kind == "Closed":
            context.tell(f"You have to {'touch it' if by_thought else 'be at its own terminal'}.")
        elif by_thought:
            zones = count(max(0, context.actor.skill("Computers").rank), "zone")
            context.tell(f"By thought, you reach a terminal in sight within {zones}.")


class JackOut(Move):
    name = "jack out"

    def play(self, context: HeroContext) -> None:
        run = current_run(context)
        if run.steps_to_freedom:
            raise Refused("You are trapped, and have to fight your way out first.")
        haul = f", with {count(run.files, 'file')}" if run.files else ""
        context.tell(f"Jacked out of {run.name}{haul}")
        hacked_systems.end_run(context)


class MeetIceman(Move):
    name = "meet an iceman"

    quality: Quality

    def play(self, context: HeroContext) -> None:
        run = current_run(context)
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
        run = current_run(context)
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
        context.tell(f"{'; '.join(f'{label} {value}' for label, value in run_facts(run))}.")


class LiftLockout(Move):
    name = "lift a lockout"

    system: ShortText

    def play(self, context: HeroContext) -> None:
        get_or_refuse(context.state.lockouts, self.system, GONE)
        del context.state.lockouts[self.system]
        context.tell(f"An admin reset {self.system}")


class RollComputers(DiceSettingMove):
    """A Computers roll outside a run, with any dice set by Decompiling or a reserve."""

    name = "roll computers"

    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        context.tell("Computers")
        extras = companion_help(context.actor, HACKING, "Computers")
        extras += self.prepare_roll(context, "Computers")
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


def run_facts(run: Run) -> list[tuple[str, str]]:
    facts = [
        (run.kind, f"{rung(security(run))} {signed(security(run))}"),
        ("Depth", "Core" if run.depth >= core(run) else f"{run.depth} of {core(run)}"),
        ("Damage", "Broken" if hacked_systems.is_broken(run) else f"{run.damage} of {core(run)}"),
    ]
    counts = (("Files", run.files), ("Steps out", run.steps_to_freedom))
    return facts + [(label, str(amount)) for label, amount in counts if amount]
