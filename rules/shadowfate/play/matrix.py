"""Acting in the Matrix, under the standard, detailed and basic rules."""

from typing import Literal

from rules.engine.document import Count, Line, Modifier
from rules.engine.numbers import Source
from rules.engine.play.actor import found
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import Roll
from rules.engine.play.turn import Move, RollingMove
from rules.shadowfate.play import link
from rules.shadowfate.play.decks import Attribute, attribute_bonus, rating_of
from rules.shadowfate.play.rolls import create_advantage, setting_aside
from rules.shadowfate.play.state import MATRIX, RunnerActor, RunnerTurn

CRACKING, ELECTRONICS, FIREWALL = "Cracking", "Electronics", "Firewall"
Purpose = Literal["Overcome", "Advantage", "Attack"]
SYSTEMS = {
    1: "Simple",
    3: "Average",
    5: "Smart",
    7: "Advanced",
    9: "Cutting edge",
    11: "Bleeding edge",
}
STANDARD_ACTIONS: dict[str, tuple[str, Attribute]] = {
    "Attack": (CRACKING, "Attack"),
    "Sleaze": (CRACKING, "Sleaze"),
    "Data Processing": (ELECTRONICS, "Data Processing"),
}
NAMED_ACTIONS: dict[str, tuple[str, Attribute]] = {
    "Hack on the Fly": (CRACKING, "Sleaze"),
    "Brute Force": (CRACKING, "Attack"),
    "Check Overwatch Score": (CRACKING, "Sleaze"),
    "Control Device": (CRACKING, "Sleaze"),
    "Crack File": (CRACKING, "Attack"),
    "Crash Program": (CRACKING, "Attack"),
    "Data Spike": (CRACKING, "Attack"),
    "Hide": (CRACKING, "Sleaze"),
    "Jam Signals": (CRACKING, "Attack"),
    "Jump into Rigged Device": (CRACKING, "Data Processing"),
    "Snoop": (CRACKING, "Sleaze"),
    "Spoof Command": (CRACKING, "Sleaze"),
    "Matrix Perception": (ELECTRONICS, "Data Processing"),
    "Disarm Data Bomb": (ELECTRONICS, "Firewall"),
    "Edit File": (ELECTRONICS, "Data Processing"),
    "Erase Mark": (ELECTRONICS, "Attack"),
    "Erase Matrix Signature": (ELECTRONICS, "Attack"),
    "Format Device": (ELECTRONICS, "Sleaze"),
    "Matrix Search": (ELECTRONICS, "Data Processing"),
    "Reboot Device": (ELECTRONICS, "Data Processing"),
    "Set Data Bomb": (ELECTRONICS, "Sleaze"),
    "Trace Icon": (ELECTRONICS, "Data Processing"),
}
FULL_DEFENSE = "Full Matrix Defense"
FULL_DEFENSE_BONUS = 2
UNROLLED_ACTIONS = (
    FULL_DEFENSE,
    "Change Icon",
    "Enter or Exit a Host",
    "Grid Hop",
    "Invite Mark",
    "Send Message",
)


def actions_of(actor: RunnerActor) -> dict[str, tuple[str, Attribute]]:
    return STANDARD_ACTIONS if actor.rules.matrix == "standard" else NAMED_ACTIONS


class SystemMove(RollingMove):
    system: Modifier = 3
    against: Modifier | None = None
    """Someone's roll, in place of the system's difficulty."""

    def difficulty(self, turn: RunnerTurn) -> int:
        link.online(turn.actor).system = self.system
        return self.system if self.against is None else self.against


class Hack(SystemMove):
    name = "hack"

    action: Line
    skill: Line
    purpose: Purpose = "Overcome"
    aspect: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        actor, against = turn.actor, self.difficulty(turn)
        skill, attribute = found(actions_of(actor), self.action, "These rules have no such action.")
        if skill != self.skill:
            raise Refusal(f"{self.action} rolls {skill}.")
        turn.tell(f"Matrix: {self.action}")
        turn.state.link.is_guarded = False
        extras = [attribute_bonus(actor, attribute), link.mode_bonus(turn.state.link, skill)]
        with setting_aside(turn, link.DISTRACTION):
            roll = turn.test(skill, *extras, *self.extras(actor, skill), against=against)
        self._take_effect(turn, roll)
        if skill == CRACKING:
            link.earn_overwatch(turn, roll)

    def _take_effect(self, turn: RunnerTurn, roll: Roll) -> None:
        if self.purpose == "Advantage":
            create_advantage(turn, roll, self.aspect.strip() or "Marked!")
        elif self.purpose == "Attack" and roll.shifts > 0:
            turn.tell(f"A hit of {roll.shifts} on its Matrix track.")
        elif self.purpose == "Attack" and roll.shifts == 0:
            turn.add_aspect("An opening", 1, boost=True)
            turn.tell("A tie gives you a boost.")


class DefendDevice(SystemMove):
    name = "firewall"

    has_biofeedback: bool = False

    def play(self, turn: RunnerTurn) -> None:
        actor, against = turn.actor, self.difficulty(turn)
        turn.tell("Matrix: defending")
        sources = [rating_of(actor)]
        sources += [] if actor.rules.matrix == "basic" else [attribute_bonus(actor, "Firewall")]
        sources.append(Source(FULL_DEFENSE_BONUS * turn.state.link.is_guarded, FULL_DEFENSE))
        with setting_aside(turn, link.DISTRACTION):
            extras = (*actor.on_all_rolls, *self.extras(actor, FIREWALL))
            roll = turn.roll(FIREWALL, *sources, *extras, against=against)
        if roll.shifts < 0:
            turn.tell(f"A hit of {roll.margin} gets through.")
            if MATRIX in actor.gauges:
                turn.add_hit(roll.margin, MATRIX, "a Matrix attack")
            if self.has_biofeedback:
                link.biofeedback(turn, roll.margin)
        elif roll.shifts == 0:
            turn.tell("A tie gives the attacker a boost.")


class ActWithoutRoll(Move):
    name = "matrix action"

    action: Line

    def play(self, turn: RunnerTurn) -> None:
        link.online(turn.actor)
        if self.action not in UNROLLED_ACTIONS:
            raise Refusal("That action takes a roll.")
        turn.tell(f"Matrix: {self.action}")
        if self.action == FULL_DEFENSE:
            turn.tell(f"Until your next Matrix action, you defend at +{FULL_DEFENSE_BONUS}.")
        turn.state.link.is_guarded = self.action == FULL_DEFENSE


class TakeBiofeedback(Move):
    name = "biofeedback"

    amount: Count

    def play(self, turn: RunnerTurn) -> None:
        link.online(turn.actor)
        turn.tell("Hit by biofeedback")
        link.biofeedback(turn, self.amount)
