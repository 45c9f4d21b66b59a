"""Acting in the Matrix, under the standard, detailed and basic rules."""

from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.hosts import Host
from rules.engine.play.intruding import conceal_opposition, enter_host
from rules.engine.play.move import Move
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove
from rules.engine.refused import Refused
from rules.shadowfate.play import connection, hosts
from rules.shadowfate.play.decks import (
    Attribute,
    attribute_bonus,
    raised_by_programs,
    rating_of,
)
from rules.shadowfate.play.matrix_blows import take_matrix_hit
from rules.shadowfate.play.matrix_rolls import CRACKING, ELECTRONICS, ONE_ATTRIBUTE
from rules.shadowfate.play.rolls import create_advantage, without_modifiers
from rules.shadowfate.play.state import RunnerActor, RunnerContext

FIREWALL = "Firewall"
Purpose = Literal["Overcome", "Advantage", "Attack"]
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
    host: ShortText = ""
    """The key of the scene's host that it is against. Without one, the system is on paper."""

    def play(self, context: RunnerContext) -> None:
        link, rules = connection.require_online(context.actor), context.actor.house_rules
        actions = STANDARD_ACTIONS if rules.matrix == "standard" else NAMED_ACTIONS
        skill, attribute = get_or_refuse(actions, self.action, "These rules have no such action.")
        if skill != self.skill:
            raise Refused(f"{self.action} rolls {skill}.")
        host = enter_host(context, self.host) if self.host else None
        against = host.stats.rating if host else self.difficulty(context)
        link.host, had_converged = self.host, link.has_converged
        context.tell(f"Matrix: {self.action}{f', on {host.stats.name}' if host else ''}")
        roll = roll_action(context, self, skill, attribute, against=against)
        if host and not host.state.shows_rating:
            conceal_opposition(context, roll)
        if self.purpose == "Advantage":
            self._create_advantage(context, roll, host)
        elif self.purpose == "Attack":
            damage_system(context, roll, self.host)
        if host and skill == CRACKING:
            is_found = link.has_converged and not had_converged
            hosts.react(context, self.host, roll, is_loud=attribute == "Attack", is_found=is_found)

    def _create_advantage(self, context: RunnerContext, roll: Roll, host: Host | None) -> None:
        words = self.aspect.strip()
        mark = f"Marked! ({host.stats.name})" if host else "Marked!"
        create_advantage(context, roll, words or mark)
        if host and not words:
            hosts.place_marks(context, host, roll)


class DefendDevice(SystemMove):
    """A defense against an attack that is on paper."""

    name = "firewall"

    has_biofeedback: bool = False

    def play(self, context: RunnerContext) -> None:
        against = self.difficulty(context)
        context.tell("Matrix: defending")
        roll = roll_firewall(context, self, against)
        if roll.shifts < 0:
            take_matrix_hit(context, roll.margin, "a Matrix attack")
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


def roll_action(
    context: RunnerContext,
    move: RollingMove,
    skill: str,
    attribute: Attribute,
    *,
    against: int | None,
    label: str = "",
) -> Roll:
    """Roll a Matrix action with its attribute. The mode, noise and Overwatch follow the skill."""
    offered = context.actor.bonuses(skill)
    if any(offered[key].no_stack == ONE_ATTRIBUTE for key in move.bonuses if key in offered):
        raise Refused("This action’s attribute is counted already.")
    extras = attribute_bonus(context.actor, attribute), *move.prepare_roll(context, skill)
    return context.roll_skill(skill, *extras, label=label, against=against)


def roll_firewall(context: RunnerContext, move: RollingMove, against: int) -> Roll:
    with without_modifiers(context, connection.DISTRACTION):
        extras = (*context.actor.on_all_rolls, *move.prepare_roll(context, FIREWALL))
        return context.roll(FIREWALL, *firewall_sources(context.actor), *extras, against=against)


def firewall_sources(actor: RunnerActor) -> list[Source]:
    sources = [rating_of(actor)]
    if actor.house_rules.matrix != "basic":
        sources.append(attribute_bonus(actor, "Firewall"))
    return [*sources, Source(FULL_DEFENSE_BONUS * actor.state.link.is_guarded, FULL_DEFENSE)]


def damage_system(context: RunnerContext, roll: Roll, host: str = "") -> None:
    """Apply a decker's attack to one of the scene's hosts, or tell what it does on paper."""
    if roll.shifts > 0:
        deal_hit(context, raised_by_programs(context, "Matrix damage", roll.shifts), host)
    elif roll.shifts == 0:
        deal_hit(context, 0, host)


def deal_hit(context: RunnerContext, hit: int, host: str) -> None:
    if not hit:
        context.add_aspect("An opening", 1, boost=True)
        context.tell("A tie gives you a boost.")
    elif host:
        hosts.take_hit(context, host, hit)
    else:
        context.tell(f"A hit of {hit} on its Matrix track.")
