"""The rolls of a hacking run, by Ghosting or by ICEbreaking."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Line
from rules.engine.numbers import Source
from rules.engine.play.actor import found
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import STYLE, Roll
from rules.engine.wording import count, signed
from rules.socc.play import systems
from rules.socc.play.bonuses import help_in
from rules.socc.play.powers import powers_of
from rules.socc.play.setting_dice import DECOMPILING, SettingDice
from rules.socc.play.spells import place_aspect
from rules.socc.play.state import Approach, HeroActor, HeroTurn, Run
from rules.socc.play.stress import HACKING, STRESS
from rules.socc.play.systems import core, security

Action = Literal[
    "access", "ghost in", "scan", "steal", "manipulate", "break", "crash", "escape", "fight"
]
ACTIONS: dict[Action, str] = {
    "access": "Gain access",
    "ghost in": "Ghost in",
    "scan": "Scan",
    "steal": "Steal data",
    "manipulate": "Manipulate",
    "break": "Break the ICE",
    "crash": "Crash it",
    "escape": "Fight your way out",
    "fight": "Fight",
}
SYSTEM = "System"
ALERT = -2


def actions(run: Run, approach: Approach) -> list[Action]:
    """What can be done now, bar fighting an ICeman."""
    if approach == "Ghosting" and run.is_pinpointed:
        return []
    if not run.has_access:
        return ["access"]
    if approach == "Ghosting":
        return ["scan", "steal", "manipulate"] if systems.is_inside(run) else ["ghost in"]
    possible: dict[Action, object] = {
        "escape": run.steps_to_freedom,
        "break": not systems.is_broken(run),
        "steal": systems.is_inside(run),
        "manipulate": systems.is_inside(run),
        "crash": True,
    }
    return [action for action, is_possible in possible.items() if is_possible]


class Hack(SettingDice):
    name = "hack"

    action: Action
    approach: Approach
    words: Line = ""
    makes: Literal["aspect", "block", "change"] = "aspect"
    iceman: Line = ""

    def play(self, turn: HeroTurn) -> None:
        actor, run = turn.actor, systems.current_run(turn)
        opposing = self._opposition(run)
        turn.tell(f"{ACTIONS[self.action]}: {self.iceman or run.name}, by {self.approach}")
        against = turn.roll(SYSTEM, opposing, is_own=False).total
        extras = [*self._modifiers(actor, run), *help_in(actor, HACKING, "Computers")]
        extras += self.extras(actor, "Computers")
        roll, _ = self.paid_test(turn, DECOMPILING, *extras, against=against)
        run.spin = self.approach if roll.has_style else ""
        if self.approach == "ICEbreaking" and self.action != "fight":
            run.is_pinpointed = True
        if self.action == "crash" and not systems.is_broken(run):
            run.is_besieged = True
        if roll.shifts >= 0:
            self._succeed(turn, run, roll)
        elif self.approach == "Ghosting":
            _be_noticed(turn, run, roll.margin)
        elif self.action == "fight":
            turn.add_hit(roll.margin, STRESS, self.iceman, origin=HACKING)
            turn.tell(f"It hits you for {roll.margin}.")
        else:
            systems.strike(turn, run, roll.margin)
        if turn.state.run and run.icemen and not run.is_pinpointed:
            run.is_pinpointed = True
            turn.tell("An ICeman sounds the alarm: no more Ghosting.")
        if turn.state.run and run.spin:
            turn.tell(f"Spin: +1 if your next roll is {run.spin}.")

    def _opposition(self, run: Run) -> Source:
        if (self.action, self.approach) == ("fight", "ICEbreaking"):
            return Source(
                found(run.icemen, self.iceman, "That ICeman has gone.").quality, "quality"
            )
        if self.iceman or self.action not in actions(run, self.approach):
            raise Refusal("The run has moved on, and that cannot be done now.")
        return Source(security(run), "quality")

    def _modifiers(self, actor: HeroActor, run: Run) -> Iterator[Source]:
        powers = powers_of(actor)
        yield Source(run.spin == self.approach, "for spin")
        if self.approach == "ICEbreaking":
            yield from powers.sources("icebreaking bonus")
        elif "stealth mode" not in powers:
            yield Source(ALERT * bool(run.failures), "on alert")
        elif self.action in ("access", "ghost in"):
            yield from powers.sources("stealth mode")

    def _succeed(self, turn: HeroTurn, run: Run, roll: Roll) -> None:
        margin, at_least_one = roll.shifts, max(1, roll.shifts)
        if self.action == "access":
            run.has_access = True
            turn.tell("You have access.")
        elif self.action == "ghost in":
            run.depth = min(core(run), run.depth + margin)
            is_there = run.depth == core(run)
            turn.tell("You reach the core." if is_there else f"Depth {run.depth} of {core(run)}.")
        elif self.action == "scan":
            turn.tell(f"Assess or declare {count(at_least_one, 'fact')} about the system.")
        elif self.action == "steal":
            run.files = min(99, run.files + at_least_one)
            turn.tell(f"You take {count(at_least_one, 'file')}.")
        elif self.action == "manipulate":
            self._manipulate(turn, roll)
        else:
            self._hit(turn, run, margin)
        if self.approach == "ICEbreaking" and self.action in ("steal", "manipulate"):
            turn.tell("Anyone who looks can tell that it was hacked.")

    def _manipulate(self, turn: HeroTurn, roll: Roll) -> None:
        words = self.words.strip()
        if self.makes == "aspect":
            place_aspect(turn, turn.new_key(), words or "Hacked", roll, "scene")
        else:
            done = f"A block of {signed(roll.total)}" if self.makes == "block" else "Done"
            turn.tell(f"{done}: {words}." if words else f"{done}.")

    def _hit(self, turn: HeroTurn, run: Run, margin: int) -> None:
        if self.action == "break":
            run.damage = min(core(run), run.damage + margin)
            is_down = systems.is_broken(run)
            turn.tell("Its defenses fall." if is_down else f"Damage {run.damage} of {core(run)}.")
        elif self.action == "escape":
            left = run.steps_to_freedom = max(0, run.steps_to_freedom - margin)
            turn.tell(f"{count(left, 'step')} to go." if left else "You are free to jack out.")
        elif self.action == "crash":
            run.quality_lost = min(run.quality, run.quality_lost + margin)
            turn.tell(f"Its quality is {signed(security(run))}.")
            if not security(run):
                systems.crash(turn, run)
        else:
            iceman = run.icemen[self.iceman]
            iceman.damage = min(99, iceman.damage + margin)
            turn.tell(f"Damage {iceman.damage} of {iceman.quality + 2}.")
            if iceman.damage >= iceman.quality + 2:
                del run.icemen[self.iceman]
                outside = "" if run.is_pinpointed else " Its alarm sounds only in the real world."
                turn.tell(f"It is crashed out.{outside}")


def _be_noticed(turn: HeroTurn, run: Run, margin: int) -> None:
    run.failures = min(99, run.failures + 1)
    if run.failures > 1 or margin >= STYLE:
        run.is_pinpointed = True
        turn.tell("You are pinpointed: jack out, or turn to ICEbreaking.")
        systems.strike(turn, run, margin)
    else:
        penalty = "" if "stealth mode" in powers_of(turn.actor) else ": −2 to further Ghosting"
        turn.tell(f"The system is on alert{penalty}. Another failure pinpoints you.")
