"""The rolls of a hacking run, by Ghosting or by ICEbreaking."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.intruding import conceal_opposition
from rules.engine.play.report import STYLE, Roll
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.play import hacked_systems
from rules.socc.play.damage import HACKING, STRESS
from rules.socc.play.hacked_systems import core, security
from rules.socc.play.live_runs import LiveRun, changing_run
from rules.socc.play.powers import powers_of
from rules.socc.play.setting_dice import DECOMPILING, DiceSettingMove
from rules.socc.play.skill_rolls import approach_modifiers
from rules.socc.play.spell_effects import place_aspect
from rules.socc.play.state import Approach, HeroActor, HeroContext

Action = Literal[
    "access", "ghost in", "scan", "steal", "manipulate", "break", "crash", "escape", "fight"
]
ACTIONS: dict[Action, str] = {
    "access": "Gain access",
    "ghost in": "Sneak toward the core",
    "scan": "Scan the system",
    "steal": "Steal data",
    "manipulate": "Manipulate the system",
    "break": "Break the ICE",
    "crash": "Crash the system",
    "escape": "Fight your way out",
    "fight": "Fight",
}
SYSTEM = "System"


def actions(run: LiveRun, approach: Approach) -> list[Action]:
    """Return what can be done now, apart from fighting an ICeman."""
    if approach == "Ghosting" and run.is_pinpointed:
        return []
    if not run.has_access:
        return ["access"]
    if approach == "Ghosting":
        return ["scan", "steal", "manipulate"] if hacked_systems.is_inside(run) else ["ghost in"]
    possible: dict[Action, object] = {
        "escape": run.steps_to_freedom,
        "break": not hacked_systems.is_broken(run),
        "steal": hacked_systems.is_inside(run),
        "manipulate": hacked_systems.is_inside(run),
        "crash": True,
    }
    return [action for action, is_possible in possible.items() if is_possible]


class Hack(DiceSettingMove):
    name = "hack"

    action: Action
    approach: Approach
    words: ShortText = ""
    makes: Literal["aspect", "block", "change"] = "aspect"
    iceman: ShortText = ""

    def play(self, context: HeroContext) -> None:
        with changing_run(context) as run:
            self._play(context, run)

    def _play(self, context: HeroContext, run: LiveRun) -> None:
        opposing = self._opposition(run)
        context.tell(f"{ACTIONS[self.action]}: {self.iceman or run.name}, by {self.approach}")
        theirs = context.roll(SYSTEM, opposing, is_own=False)
        extras = [*self._modifiers(context.actor, run), *self.prepare_roll(context, "Computers")]
        roll, _ = self.pay_and_roll(context, DECOMPILING, *extras, against=theirs.total)
        if not run.shows_quality:
            conceal_opposition(context, roll, theirs)
        run.spin = self.approach if roll.has_style else ""
        if self.approach == "ICEbreaking" and self.action != "fight":
            run.pinpoint()
        if self.action == "crash" and not hacked_systems.is_broken(run):
            run.is_besieged = True
        if roll.shifts >= 0:
            self._succeed(context, run, roll)
        elif self.approach == "Ghosting":
            _be_noticed(context, run, roll.margin)
        elif self.action == "fight":
            context.add_hit(roll.margin, STRESS, self.iceman, origin=HACKING)
            context.tell(f"It hits you for {roll.margin}.")
        else:
            hacked_systems.strike(context, run, roll.margin)
        if context.state.run and run.icemen and not run.is_pinpointed:
            run.pinpoint()
            context.tell("An ICeman sounds the alarm: no more Ghosting.")
        if context.state.run and run.spin:
            context.tell(f"Spin: +1 if your next roll is {run.spin}.")

    def _opposition(self, run: LiveRun) -> Source:
        if (self.action, self.approach) == ("fight", "ICEbreaking"):
            iceman = get_or_refuse(run.icemen, self.iceman, "That ICeman has gone.")
            return Source(iceman.quality, "quality")
        if self.iceman or self.action not in actions(run, self.approach):
            raise Refused("The hack has moved on, and that cannot be done now.")
        return Source(security(run), "quality")

    def _modifiers(self, actor: HeroActor, run: LiveRun) -> Iterator[Source]:
        yield from approach_modifiers(actor, run, self.approach)
        if self.approach == "Ghosting" and self.action in ("access", "ghost in"):
            yield from powers_of(actor).sources("stealth mode")

    def _succeed(self, context: HeroContext, run: LiveRun, roll: Roll) -> None:
        margin, at_least_one = roll.shifts, max(1, roll.shifts)
        if self.action == "access":
            run.has_access = True
            context.tell("You have access.")
        elif self.action == "ghost in":
            run.depth = min(core(run), run.depth + margin)
            progress = f"Depth {run.out_of(run.depth, core(run))}."
            context.tell("You reach the core." if run.depth == core(run) else progress)
        elif self.action == "scan":
            context.tell(f"Assess or declare {count(at_least_one, 'fact')} about the system.")
        elif self.action == "steal":
            run.files = min(99, run.files + at_least_one)
            context.tell(f"You take {count(at_least_one, 'file')}.")
        elif self.action == "manipulate":
            self._manipulate(context, roll)
        else:
            self._hit(context, run, margin)
        if self.approach == "ICEbreaking" and self.action in ("steal", "manipulate"):
            context.tell("Anyone who looks can tell that it was hacked.")

    def _manipulate(self, context: HeroContext, roll: Roll) -> None:
        words = self.words.strip()
        if self.makes == "aspect":
            place_aspect(context, context.new_key(), words or "Hacked", roll, "scene")
        else:
            done = f"A block of {signed(roll.total)}" if self.makes == "block" else "Done"
            context.tell(f"{done}: {words}." if words else f"{done}.")

    def _hit(self, context: HeroContext, run: LiveRun, margin: int) -> None:
        if self.action == "break":
            run.damage = min(core(run), run.damage + margin)
            progress = _damage_dealt(run, margin, run.damage, core(run))
            context.tell("Its defenses fall." if hacked_systems.is_broken(run) else progress)
        elif self.action == "escape":
            left = run.steps_to_freedom = max(0, run.steps_to_freedom - margin)
            to_go = f"{count(left, 'step')} to go." if run.shows_quality else "Still trapped."
            context.tell(to_go if left else "You are free to jack out.")
        elif self.action == "crash":
            run.quality_lost = min(run.quality, run.quality_lost + margin)
            now = f"is {signed(security(run))}" if run.shows_quality else f"drops by {margin}"
            context.tell(f"Its quality {now}.")
            if not security(run):
                hacked_systems.crash(context, run)
        else:
            iceman = run.icemen[self.iceman]
            iceman.damage = min(99, iceman.damage + margin)
            context.tell(_damage_dealt(run, margin, iceman.damage, iceman.quality + 2))
            if iceman.damage >= iceman.quality + 2:
                del run.icemen[self.iceman]
                outside = "" if run.is_pinpointed else " Its alarm sounds only in the real world."
                context.tell(f"It is crashed out.{outside}")


def _damage_dealt(run: LiveRun, margin: int, so_far: int, most: int) -> str:
    return f"Damage {run.out_of(so_far, most)}." if run.shows_stress else f"You deal {margin}."


def _be_noticed(context: HeroContext, run: LiveRun, margin: int) -> None:
    run.failures, run.is_on_alert = min(99, run.failures + 1), True
    if run.failures > 1 or margin >= STYLE:
        run.pinpoint()
        context.tell("You are pinpointed: jack out, or turn to ICEbreaking.")
        hacked_systems.strike(context, run, margin)
    else:
        penalty = "" if "stealth mode" in powers_of(context.actor) else ": −2 to further Ghosting"
        context.tell(f"The system is on alert{penalty}. Another failure pinpoints you.")
