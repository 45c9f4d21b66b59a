"""Acting in the Matrix, under the standard, detailed and basic rules."""

from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove
from rules.engine.refused import Refused
from rules.shadowfate.play import connection
from rules.shadowfate.play.decks import (
    Attribute,
    attribute_bonus,
    lowered_by_programs,
    raised_by_programs,
    rating_of,
)
from rules.shadowfate.play.rolls import create_advantage, without_modifiers
from rules.shadowfate.play.state import MATRIX, STUN, RunnerContext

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


class SystemMove(RollingMove):
    system: SignedNumber = 3
    against: SignedNumber | None = None
    """Someone's roll, in place of the system's difficulty."""

    def difficulty(self, context: RunnerContext) -> int:
        connection.require_online(context.actor).system = self.system
        return self.system if self.against is None else self.against


class Hack(SystemMove):
    name = "hack"

    action: ShortText
    skill: ShortText
    purpose: Purpose = "Overcome"
    aspect: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        actor, against = context.actor, self.difficulty(context)
        actions = STANDARD_ACTIONS if actor.house_rules.matrix == "standard" else NAMED_ACTIONS
        skill, attribute = get_or_refuse(actions, self.action, "These rules have no such action.")
        if skill != self.skill:
            raise Refused(f"{self.action} rolls {skill}.")
        context.tell(f"Matrix: {self.action}")
        actor.state.link.is_guarded = False
        extras = [attribute_bonus(actor, attribute), connection.mode_bonus(actor.state.link, skill)]
        with without_modifiers(context, connection.DISTRACTION):
            roll = context.roll_skill(
                skill, *extras, *self.prepare_roll(context, skill), against=against
            )
        self._take_effect(context, roll)
        if skill == CRACKING:
            connection.earn_overwatch(context, roll)

    def _take_effect(self, context: RunnerContext, roll: Roll) -> None:
        if self.purpose == "Advantage":
            create_advantage(context, roll, self.aspect.strip() or "Marked!")
        elif self.purpose == "Attack" and roll.shifts > 0:
            hit = raised_by_programs(context, "Matrix damage", roll.shifts)
            context.tell(f"A hit of {hit} on its Matrix track.")
        elif self.purpose == "Attack" and roll.shifts == 0:
            context.add_aspect("An opening", 1, boost=True)
            context.tell("A tie gives you a boost.")


class DefendDevice(SystemMove):
    name = "firewall"

    has_biofeedback: bool = False

    def play(self, context: RunnerContext) -> None:
        actor, against = context.actor, self.difficulty(context)
        context.tell("Matrix: defending")
        sources = [rating_of(actor)]
        if actor.house_rules.matrix != "basic":
            sources.append(attribute_bonus(actor, "Firewall"))
        sources.append(Source(FULL_DEFENSE_BONUS * context.state.link.is_guarded, FULL_DEFENSE))
        with without_modifiers(context, connection.DISTRACTION):
            extras = (*actor.on_all_rolls, *self.prepare_roll(context, FIREWALL))
            roll = context.roll(FIREWALL, *sources, *extras, against=against)
        if roll.shifts < 0:
            context.tell(f"A hit of {roll.margin} gets through.")
            hit = lowered_by_programs(context, "Matrix armor", roll.margin)
            track = STUN if actor.details.concept.has_living_deck else MATRIX
            if track in actor.gauges:
                context.add_hit(hit, track, "a Matrix attack")
            if self.has_biofeedback:
                connection.biofeedback(context, roll.margin)
        elif roll.shifts == 0:
            context.tell("A tie gives the attacker a boost.")


class ActWithoutRoll(Move):
    name = "matrix action"

    action: ShortText

    def play(self, context: RunnerContext) -> None:
        connection.require_online(context.actor)
        if self.action not in UNROLLED_ACTIONS:
            raise Refused("That action takes a roll.")
        context.tell(f"Matrix: {self.action}")
        if self.action == FULL_DEFENSE:
            context.tell(f"Until your next Matrix action, you defend at +{FULL_DEFENSE_BONUS}.")
        context.state.link.is_guarded = self.action == FULL_DEFENSE


class TakeBiofeedback(Move):
    name = "biofeedback"

    amount: Count

    def play(self, context: RunnerContext) -> None:
        connection.require_online(context.actor)
        context.tell("Hit by biofeedback")
        connection.biofeedback(context, self.amount)
