"""Being connected: the three modes, Overwatch, biofeedback, link-lock and dumpshock."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.document import Count, Line
from rules.engine.numbers import Source
from rules.engine.play.dice import FOUR_FATE_DICE
from rules.engine.play.offers import Offer, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.refusal import Refusal
from rules.engine.play.report import Roll
from rules.engine.play.state import ALL_ROLLS, Hit
from rules.engine.play.turn import Move
from rules.engine.wording import signed
from rules.shadowfate.play.decks import attribute_bonus, device_of
from rules.shadowfate.play.rolls import setting_aside, throws
from rules.shadowfate.play.state import MATRIX, PHYSICAL, STUN, Link, Mode, RunnerActor, RunnerTurn

CONVERGENCE = "convergence"
CONVERGENCE_BASE = 14
DUMPSHOCK = 4
DISTRACTION = "Distraction of AR"
BREAKING_FREE = "Breaking free"
CRACKING: dict[Mode, int] = {"AR": -1, "Cold VR": 0, "Hot VR": 1}
_INITIATIVE: dict[Mode, int] = {"Cold VR": 1, "Hot VR": 2}
_BIOFEEDBACK: dict[Mode | None, str] = {"Cold VR": STUN, "Hot VR": PHYSICAL}
_SPEED = "Speed of VR"
_MOST_OVERWATCH = 99


class Connect(Move):
    """Jack in, or change mode."""

    name = "connect"

    mode: Mode

    def play(self, turn: RunnerTurn) -> None:
        link = turn.state.link
        if MATRIX in turn.state.out:
            raise Refusal("Your device is bricked. Get it back in action first.")
        if link.mode and (link.is_locked or link.is_dumped):
            raise Refusal("You cannot change mode while you are link-locked or being dumped.")
        turn.tell(f"{'Switched to' if link.mode else 'Jacked in, in'} {self.mode}")
        connect(turn, self.mode)


class JackOut(Move):
    name = "jack out"

    skill: Line = "Willpower"

    def play(self, turn: RunnerTurn) -> None:
        link = online(turn.actor)
        turn.tell("Jacking out" if link.is_locked else "Jacked out")
        if link.is_locked and self._break_free(turn).shifts < 0:
            turn.tell("The link-lock holds.")
        else:
            disconnect(turn)

    def _break_free(self, turn: RunnerTurn) -> Roll:
        if self.skill not in ways_to_break_free(turn.actor):
            raise Refusal(f"{self.skill} does not break a link-lock.")
        extras = [] if self.skill == "Willpower" else [attribute_bonus(turn.actor, "Firewall")]
        with setting_aside(turn, DISTRACTION):
            against = turn.state.link.system
            return turn.test(self.skill, *extras, label=BREAKING_FREE, against=against)


class BeDumped(Move):
    name = "dumpshock"

    def play(self, turn: RunnerTurn) -> None:
        if turn.state.link.mode is None:
            raise Refusal("You are not jacked in.")
        turn.tell("Dumped")
        if track := _BIOFEEDBACK.get(turn.state.link.mode):
            roll = turn.test("Willpower", label="Dumpshock", against=DUMPSHOCK)
            turn.add_hit(-roll.shifts, track, "dumpshock")
            turn.add_aspect("Dumpshock")
            taken = f"{-roll.shifts} {track}" if roll.shifts < 0 else "no damage"
            turn.tell(f"You take {taken}. The GM has a free invoke on “Dumpshock” this scene.")
        else:
            turn.tell("There is no dumpshock in AR.")
        disconnect(turn)


class SetLink(Move):
    """It never looks at the secret number, so it cannot be used to find it."""

    name = "set link"

    overwatch: Count
    is_locked: bool = False
    has_converged: bool = False

    def play(self, turn: RunnerTurn) -> None:
        link = online(turn.actor)
        link.overwatch, link.is_locked = self.overwatch, self.is_locked
        link.has_converged = self.has_converged
        turn.tell(f"Set Overwatch to {self.overwatch} by hand")
        turn.tell(f"{status_of(link)}.")


class BeLocked(Move):
    name = "link-lock"

    def play(self, turn: RunnerTurn) -> None:
        online(turn.actor).is_locked = True
        turn.tell("Link-locked")
        turn.tell("To jack out, overcome the system’s difficulty first.")


class SetConvergence(Move):
    name = "set convergence"
    is_for_gm = True

    number: Count

    def play(self, turn: RunnerTurn) -> None:
        online(turn.actor)
        turn.state.secrets[CONVERGENCE] = self.number
        turn.tell("The GM set the convergence number")
        turn.report.gm_lines.append(f"Convergence at {self.number}.")
        _check_convergence(turn)


def online(actor: RunnerActor) -> Link:
    link = actor.state.link
    if link.mode is None:
        raise Refusal("Jack in first.")
    if link.is_dumped:
        raise Refusal("You have been dumped. Resist the dumpshock first.")
    return link


def connect(turn: RunnerTurn, mode: Mode) -> None:
    link = turn.state.link
    _secret_number(turn)
    _drop_modifiers(turn)
    link.mode = mode
    if mode == "AR":
        link.jumped_in = ""
        turn.add_modifier("distracted by AR", ALL_ROLLS, -1, "removed", DISTRACTION)
        turn.tell("Cracking is at −1, and anything outside the Matrix is 1 harder.")
    else:
        turn.add_modifier(mode, "Initiative", _INITIATIVE[mode], "removed", _SPEED)
        turn.tell(f"Initiative +{_INITIATIVE[mode]}, and biofeedback is {_BIOFEEDBACK[mode]}.")


def disconnect(turn: RunnerTurn) -> None:
    if turn.state.link.overwatch:
        turn.tell("Overwatch is back to 0.")
    turn.state.link = Link(system=turn.state.link.system)
    turn.state.secrets.pop(CONVERGENCE, None)
    _drop_modifiers(turn)


def earn_overwatch(turn: RunnerTurn, roll: Roll) -> None:
    earned = 0 if roll.has_style else 1 if roll.shifts > 0 else 2 if roll.shifts == 0 else 3
    link = turn.state.link
    link.overwatch = min(link.overwatch + earned, _MOST_OVERWATCH)
    turn.tell(f"Overwatch +{earned}, to {link.overwatch}." if earned else "No Overwatch.")
    _check_convergence(turn)


def biofeedback(turn: RunnerTurn, amount: int) -> None:
    track = _BIOFEEDBACK.get(turn.state.link.mode)
    turn.tell(f"Biofeedback: {amount} {track}." if track else "There is no biofeedback in AR.")
    if track:
        turn.add_hit(amount, track, "biofeedback")


def dump(turn: RunnerTurn) -> None:
    """The roll is a move of its own, so that it can be made by hand and invoked on."""
    if turn.state.link.mode == "AR":
        disconnect(turn)
    elif turn.state.link.mode:
        turn.state.link.is_dumped, turn.state.link.jumped_in = True, ""
        turn.tell("You are dumped. Resist the dumpshock, in the Matrix panel.")


def mode_bonus(link: Link, skill: str) -> Source:
    return Source(CRACKING[link.mode] if link.mode and skill == "Cracking" else 0, str(link.mode))


def ways_to_break_free(actor: RunnerActor) -> list[str]:
    return ["Willpower", *(["Electronics"] if actor.rules.matrix == "detailed" else [])]


def status_of(link: Link) -> str:
    flags = {"converged": link.has_converged, "locked": link.is_locked, "dumped": link.is_dumped}
    return ", ".join([link.mode or "Offline", *(word for word, is_so in flags.items() if is_so)])


def connect_offer(link: Link) -> Offer:
    others = [mode for mode in get_args(Mode) if mode != link.mode]
    return Connect.offer(
        "Change mode" if link.mode else "Jack in",
        choice("mode", "Mode", others, "Cold VR" if "Cold VR" in others else ""),
        note="AR: Cracking −1, no biofeedback. Cold VR: initiative +1, Stun biofeedback. "
        "Hot VR: Cracking +1, initiative +2, Physical biofeedback.",
    )


def dumped_offer(link: Link) -> Offer:
    return BeDumped.offer(
        "Resist dumpshock" if link.is_dumped else "Dumped",
        throws=None if link.mode == "AR" else throws("Dumpshock"),
        note=f"Roll Willpower against +{DUMPSHOCK}, and leave the Matrix.",
    )


def _secret_number(turn: RunnerTurn) -> int:
    """Rolled when it is first needed, and again if a character file has left it behind."""
    secrets = turn.state.secrets
    if CONVERGENCE not in secrets:
        # No form can name this throw, so no player can choose its dice.
        dice = turn.cup.throw(f"Convergence {turn.ident}", FOUR_FATE_DICE).total
        secrets[CONVERGENCE] = CONVERGENCE_BASE + dice
        told = f"Convergence at {secrets[CONVERGENCE]}: the dice came to {signed(dice)}."
        turn.report.gm_lines.append(told)
    return secrets[CONVERGENCE]


def _check_convergence(turn: RunnerTurn) -> None:
    link = turn.state.link
    if link.overwatch >= _secret_number(turn) and not link.has_converged:
        link.has_converged = True
        turn.tell("Convergence! The grid has found you, and the GM says what follows.")


def _drop_modifiers(turn: RunnerTurn) -> None:
    turn.state.drop_modifiers(DISTRACTION)
    turn.state.drop_modifiers(_SPEED)


def _on_hit(turn: RunnerTurn, hit: Hit) -> None:
    if hit.gauge == MATRIX and MATRIX in turn.state.out and (device := device_of(turn.actor)):
        turn.tell(f"The {device.name} is bricked.")
        dump(turn)


def _figures(actor: RunnerActor) -> Iterator[tuple[str, str]]:
    if actor.state.link.mode:
        converged = ", converged" if actor.state.link.has_converged else ""
        yield "Overwatch", f"{actor.state.link.overwatch}{converged}"


LINK = Subsystem(
    moves=(Connect, JackOut, BeDumped, SetLink, BeLocked, SetConvergence),
    figures=_figures,
    on_hit=_on_hit,
)
