"""Driving, commanding drones, and jumping in."""

from typing import Literal

from rules.engine.document import Count, Line, Modifier
from rules.engine.numbers import Source, total
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Hit
from rules.engine.play.turn import Move, RollingMove
from rules.engine.wording import each
from rules.shadowfate.entries.equipment import DroneTask
from rules.shadowfate.play import link, machines
from rules.shadowfate.play.blows import Blow, land
from rules.shadowfate.play.gifts import granted
from rules.shadowfate.play.machines import PILOT, Machine
from rules.shadowfate.play.state import MATRIX, RunnerActor, RunnerTurn

DRONE = "Drone"


class Drive(RollingMove):
    name = "drive"

    machine: Line
    against: Modifier | None = None

    def play(self, turn: RunnerTurn) -> None:
        actor, machine = turn.actor, _working(turn.actor, self.machine)
        turn.tell(f"Piloting the {machine.label}")
        extras = driving_bonuses(actor, machine)
        turn.test(PILOT, *extras, *self.extras(actor, PILOT), against=self.against)


class CommandDrone(Move):
    name = "drone roll"

    machine: Line
    task: DroneTask | Literal["Something else"]
    against: Modifier | None = None
    situation: Modifier = 0
    weapon: Count = 0
    ap: Modifier = 0
    armor: Count = 0

    def play(self, turn: RunnerTurn) -> None:
        drone = _working(turn.actor, self.machine)
        _check_command(turn.actor, drone)
        turn.tell(f"{drone.label}: {self.task}")
        sources = machines.drone_rating(turn.actor, self.machine, self.task)
        situation = Source(self.situation, "for the situation")
        roll = turn.roll(DRONE, *sources, situation, against=self.against)
        if self.task == "Attack":
            blow = Blow(total("Weapon rating", Source(self.weapon, "its weapon")), self.ap)
            land(turn, roll, blow, self.armor)


class LoadAutosofts(Move):
    name = "load autosofts"

    machine: Line
    first: Line = ""
    second: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        drone = machines.machine_called(turn.actor, self.machine)
        chosen = list(dict.fromkeys(filter(None, (self.first, self.second))))
        if not set(chosen) <= set(machines.autosofts_of(turn.actor)):
            raise Refusal("That autosoft is not on your console.")
        turn.state.autosofts[self.machine] = chosen
        turn.tell(f"The {drone.label} runs {loadout(turn.actor, self.machine) or 'no autosoft'}")


class Stow(Move):
    name = "stow"

    machine: Line
    is_stowed: bool

    def play(self, turn: RunnerTurn) -> None:
        machine = machines.machine_called(turn.actor, self.machine)
        turn.tell(f"{'Stowed' if self.is_stowed else 'Deployed'} the {machine.label}")
        if self.is_stowed:
            turn.state.stowed[machine.key] = True
            if turn.state.link.jumped_in == machine.key:
                turn.state.link.jumped_in = ""
        elif len(machines.commanded(turn.actor)) < machines.command_limit(turn.actor):
            turn.state.stowed.pop(machine.key, None)
        else:
            raise Refusal(_too_many(turn.actor))


class JumpIn(Move):
    name = "jump in"

    machine: Line
    mode: Literal["Cold VR", "Hot VR"] = "Cold VR"
    """For a rigger who is not in VR yet."""

    def play(self, turn: RunnerTurn) -> None:
        actor, machine = turn.actor, _working(turn.actor, self.machine)
        if not can_jump_in(actor) or MATRIX in turn.state.out:
            raise Refusal("Jumping in takes a control rig, and a console that is not bricked.")
        if machine.entry.drone:
            _check_command(actor, machine)
        state = link.online(actor) if turn.state.link.mode else turn.state.link
        turn.tell(f"Jumped into the {machine.label}")
        if state.mode in (None, "AR"):
            link.connect(turn, self.mode)
        state.jumped_in = machine.key
        turn.tell("Half of its damage comes to you as biofeedback.")


class JumpOut(Move):
    name = "jump out"

    def play(self, turn: RunnerTurn) -> None:
        if not turn.state.link.jumped_in:
            raise Refusal("You are not jumped in.")
        machine = machines.machines_of(turn.actor).get(turn.state.link.jumped_in)
        turn.tell(f"Jumped out of the {machine.label}" if machine else "Jumped out")
        turn.state.link.jumped_in = ""


def rig_bonuses(actor: RunnerActor) -> list[Source]:
    return granted(actor, lambda gift: gift.rigged_bonus)


def can_jump_in(actor: RunnerActor) -> bool:
    return bool(rig_bonuses(actor))


def driving_bonuses(actor: RunnerActor, machine: Machine) -> list[Source]:
    is_rigged = actor.state.link.jumped_in == machine.key
    return [
        machines.group_penalty(actor, machine.entry),
        *(rig_bonuses(actor) if is_rigged else ()),
    ]


def loadout(actor: RunnerActor, drone: str) -> str:
    return each(f"{soft.name} +{amount}" for soft, amount in machines.running(actor, drone))


def feel_the_hit(turn: RunnerTurn, hit: Hit) -> None:
    jumped_in = turn.state.link.jumped_in
    if jumped_in and hit.gauge == machines.gauge_key(jumped_in):
        link.biofeedback(turn, (hit.amount + 1) // 2)
        if hit.gauge in turn.state.out:
            link.dump(turn)


def _working(actor: RunnerActor, key: str) -> Machine:
    machine = machines.machine_called(actor, key)
    if machine.gauge in actor.state.out:
        raise Refusal(f"The {machine.label} is wrecked.")
    return machine


def _check_command(actor: RunnerActor, machine: Machine) -> None:
    if machine.key not in machines.commanded(actor):
        raise Refusal(f"The {machine.label} is not a drone under your command.")


def _too_many(actor: RunnerActor) -> str:
    return f"You can command only {machines.command_limit(actor)} at once. Stow another first."
