"""Being connected: the three modes, Overwatch, biofeedback, link-lock and dumpshock."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText
from rules.engine.effect_kinds import ALL_ROLLS, INITIATIVE
from rules.engine.play.defending import attacks_on
from rules.engine.play.dice import FOUR_FATE_DICE
from rules.engine.play.foe_stats import MATRIX_KIND
from rules.engine.play.hosts import Host
from rules.engine.play.intruding import conceal_opposition, find_host, leave_hosts
from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.state import CONCEDED, Hit
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.play.decks import attribute_bonus, device_of, lowered_by_programs
from rules.shadowfate.play.rolls import without_modifiers
from rules.shadowfate.play.state import (
    MATRIX,
    PHYSICAL,
    STUN,
    Connection,
    Mode,
    RunnerActor,
    RunnerContext,
)
from rules.shadowfate.programs import program_boosts

CONVERGENCE = "convergence"
CONVERGENCE_BASE = 14
DUMPSHOCK = 4
DISTRACTION, DISTRACTED = "Distraction of AR", "distracted by AR"
BREAKING_FREE = "Breaking free"
CRACKING: dict[Mode, int] = {"AR": -1, "Cold VR": 0, "Hot VR": 1}
_INITIATIVE: dict[Mode, int] = {"Cold VR": 1, "Hot VR": 2}
_BIOFEEDBACK: dict[Mode | None, str] = {"Cold VR": STUN, "Hot VR": PHYSICAL}
_SPEED = "Speed of VR"
_MAX_OVERWATCH = 99


class Connect(Move):
    """Jack in, or change mode."""

    name = "connect"

    mode: Mode

    def play(self, context: RunnerContext) -> None:
        link = context.state.link
        if MATRIX in context.state.out:
            raise Refused("Your device is bricked. Get it back in action first.")
        if link.mode and (link.is_locked or link.is_dumped):
            raise Refused("You cannot change mode while you are link-locked or being dumped.")
        _refuse_while_attacked(context.actor)
        context.tell(f"{'Switched to' if link.mode else 'Jacked in using'} {self.mode}")
        connect(context, self.mode)


class JackOut(Move):
    name = "jack out"

    skill: ShortText = "Willpower"

    def play(self, context: RunnerContext) -> None:
        link = require_online(context.actor)
        _refuse_while_attacked(context.actor)
        context.tell("Jacking out" if link.is_locked else "Jacked out")
        if link.is_locked and self._break_free(context).shifts < 0:
            context.tell("The link-lock holds.")
        else:
            disconnect(context)

    def _break_free(self, context: RunnerContext) -> Roll:
        if self.skill not in ways_to_break_free(context.actor):
            raise Refused(f"{self.skill} does not break a link-lock.")
        extras = [] if self.skill == "Willpower" else [attribute_bonus(context.actor, "Firewall")]
        extras += program_boosts(context.actor.details, "Breaking free")
        host = locking_host(context.actor)
        against = host.stats.rating if host else context.state.link.system
        with without_modifiers(context, DISTRACTION):
            roll = context.roll_skill(self.skill, *extras, label=BREAKING_FREE, against=against)
        if host and not host.state.shows_rating:
            conceal_opposition(context, roll)
        return roll


class BeDumped(Move):
    name = "dumpshock"

    def play(self, context: RunnerContext) -> None:
        if context.state.link.mode is None:
            raise Refused("You are not jacked in.")
        context.tell("Dumped")
        if track := _BIOFEEDBACK.get(context.state.link.mode):
            filters = program_boosts(context.actor.details, "Dumpshock")
            roll = context.roll_skill("Willpower", *filters, label="Dumpshock", against=DUMPSHOCK)
            context.add_hit(-roll.shifts, track, "dumpshock")
            context.add_aspect("Dumpshock")
            taken = f"{-roll.shifts} {track}" if roll.shifts < 0 else "no damage"
            context.tell(f"You take {taken}. The GM has a free invoke on “Dumpshock” this scene.")
        else:
            context.tell("There is no dumpshock in AR.")
        disconnect(context)


class SetOverwatch(Move):
    """Set Overwatch by hand. It skips the convergence check, which would reveal the number."""

    name = "set link"

    overwatch: Count
    is_locked: bool = False
    has_converged: bool = False

    def play(self, context: RunnerContext) -> None:
        link = require_online(context.actor)
        link.overwatch, link.is_locked = self.overwatch, self.is_locked
        link.has_converged = self.has_converged
        if not self.is_locked and locking_host(context.actor):
            for host in context.scene.hosts.values():
                if intruder := host.state.intruders.get(context.who):
                    intruder.is_locked = False
        context.tell(f"Set Overwatch to {self.overwatch} by hand")
        context.tell(f"{status_of(link)}.")


class BeLocked(Move):
    name = "link-lock"

    def play(self, context: RunnerContext) -> None:
        require_online(context.actor).is_locked = True
        context.tell("Link-locked")
        context.tell("To jack out, overcome the system’s difficulty first.")


class SetConvergence(Move):
    name = "set convergence"
    is_for_gm = True

    number: Count

    def play(self, context: RunnerContext) -> None:
        require_online(context.actor)
        context.state.secrets[CONVERGENCE] = self.number
        context.tell("The GM set the convergence number")
        context.report.gm_lines.append(f"Convergence at {self.number}.")
        _check_convergence(context)


def require_online(actor: RunnerActor) -> Connection:
    """Return the connection, or refuse unless the runner is jacked in."""
    link = actor.state.link
    if link.mode is None:
        raise Refused("Jack in first.")
    if link.is_dumped:
        raise Refused("You have been dumped. Resist the dumpshock first.")
    return link


def connect(context: RunnerContext, mode: Mode) -> None:
    link = context.state.link
    if context.actor.way_out:
        raise Refused("You are out of action, and cannot jack in.")
    _secret_number(context)
    _drop_modifiers(context)
    link.mode = mode
    if mode == "AR":
        link.jumped_in = ""
        context.add_modifier(DISTRACTED, ALL_ROLLS, -1, "removed", DISTRACTION)
        context.tell("Cracking is at −1, and anything outside the Matrix is 1 harder.")
    else:
        context.add_modifier(mode, INITIATIVE, _INITIATIVE[mode], "removed", _SPEED)
        context.tell(f"Initiative +{_INITIATIVE[mode]}, and biofeedback is {_BIOFEEDBACK[mode]}.")


def disconnect(context: RunnerContext) -> None:
    if context.state.link.overwatch:
        context.tell("Overwatch is back to 0.")
    context.state.link = Connection(system=context.state.link.system)
    context.state.secrets.pop(CONVERGENCE, None)
    leave_hosts(context)
    _drop_modifiers(context)


def locking_host(actor: RunnerActor) -> Host | None:
    """Return the host that has link-locked the runner, or else the one that they are in."""
    for host in actor.scene.hosts.values() if actor.scene else ():
        if (intruder := host.state.intruders.get(actor.key)) and intruder.is_locked:
            return host
    return find_host(actor, actor.state.link.host)


def earn_overwatch(context: RunnerContext, shifts: int) -> None:
    """Add the Overwatch of a Cracking roll that has won by `shifts`."""
    if shifts > 0:
        earned = 0 if shifts >= STYLE else 1
    else:
        earned = lowered_by_programs(context, "Overwatch", 3 if shifts else 2)
    link = context.state.link
    link.overwatch = min(link.overwatch + earned, _MAX_OVERWATCH)
    context.tell(f"Overwatch +{earned}, to {link.overwatch}." if earned else "No Overwatch.")
    _check_convergence(context)


def biofeedback(context: RunnerContext, amount: int) -> None:
    track = _BIOFEEDBACK.get(context.state.link.mode)
    amount = lowered_by_programs(context, "Biofeedback armor", amount) if track else amount
    context.tell(f"Biofeedback: {amount} {track}." if track else "There is no biofeedback in AR.")
    if track:
        context.add_hit(amount, track, "biofeedback")


def dump(context: RunnerContext) -> None:
    """Throw the runner out. Dumpshock is a separate move, so that its roll can be invoked on."""
    if context.state.link.mode == "AR":
        disconnect(context)
    elif context.state.link.mode:
        context.state.link.is_dumped, context.state.link.jumped_in = True, ""
        context.tell("You are thrown out of the Matrix. Resist the dumpshock next.")


def ways_to_break_free(actor: RunnerActor) -> list[str]:
    return ["Willpower", *(["Electronics"] if actor.house_rules.matrix == "detailed" else [])]


def status_of(link: Connection) -> str:
    flags = {"converged": link.has_converged, "locked": link.is_locked, "dumped": link.is_dumped}
    return ", ".join([link.mode or "Offline", *(word for word, is_so in flags.items() if is_so)])


def _secret_number(context: RunnerContext) -> int:
    """Return the convergence number, rolling it if the state has none."""
    secrets = context.state.secrets
    if CONVERGENCE not in secrets:
        # No form can name this throw, so no player can choose its dice.
        dice = context.roller.throw(f"Convergence {context.ident}", FOUR_FATE_DICE).total
        secrets[CONVERGENCE] = CONVERGENCE_BASE + dice
        told = f"Convergence at {secrets[CONVERGENCE]}: the dice came to {signed(dice)}."
        context.report.gm_lines.append(told)
    return secrets[CONVERGENCE]


def _check_convergence(context: RunnerContext) -> None:
    link = context.state.link
    if link.overwatch >= _secret_number(context) and not link.has_converged:
        link.has_converged = True
        context.tell("Convergence! The grid has found you, and the GM says what follows.")


def _refuse_while_attacked(actor: RunnerActor) -> None:
    if any(each.attack.kind == MATRIX_KIND and not each.part for each in attacks_on(actor)):
        raise Refused("An attack in the Matrix has been rolled against you. Answer it first.")


def _drop_modifiers(context: RunnerContext) -> None:
    context.state.drop_modifiers(DISTRACTION)
    context.state.drop_modifiers(_SPEED)


def _on_hit(context: RunnerContext, hit: Hit) -> None:
    if hit.gauge == MATRIX and MATRIX in context.state.out and (device := device_of(context.actor)):
        context.tell(f"The {device.name} is bricked.")
        dump(context)


def _on_out(context: RunnerContext) -> None:
    """End the connection of someone who is taken out, with no dumpshock, and their sprites."""
    state = context.state
    if context.actor.way_out == CONCEDED:
        return
    if state.link.mode:
        is_living = context.actor.details.concept.has_living_deck
        cause = "Your living deck goes dark" if is_living else "Your connection drops"
        context.tell(f"{cause}, and you are out of the Matrix.")
        disconnect(context)
    for key, sprite in list(state.spirits.items()):
        if sprite.is_sprite:
            context.tell(f"{sprite.sort} is gone.")
            del state.spirits[key]


def _figures(actor: RunnerActor) -> Iterator[tuple[str, str]]:
    if actor.state.link.mode:
        converged = ", converged" if actor.state.link.has_converged else ""
        yield "Overwatch", f"{actor.state.link.overwatch}{converged}"


CONNECTION = Subsystem(
    moves=(Connect, JackOut, BeDumped, SetOverwatch, BeLocked, SetConvergence),
    figures=_figures,
    on_hit=_on_hit,
    on_out=_on_out,
)
