"""Driving, commanding drones, and jumping in."""

from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source, total
from rules.engine.play.context import RollingMove
from rules.engine.play.move import Move
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.wording import join_and
from rules.shadowfate.entries.equipment import DroneTask
from rules.shadowfate.play import connection, vehicles
from rules.shadowfate.play.damage import Blow, land
from rules.shadowfate.play.powers import granted
from rules.shadowfate.play.state import MATRIX, RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import PILOT, Machine

DRONE = "Drone"


class Drive(RollingMove):
    name = "drive"

    machine: ShortText
    against: SignedNumber | None = None

    def play(self, context: RunnerContext) -> None:
        actor, machine = context.actor, _working(context.actor, self.machine)
        context.tell(f"Piloting the {machine.label}")
        extras = driving_bonuses(actor, machine)
        context.roll_skill(PILOT, *extras, *self.extras(actor, PILOT), against=self.against)


class CommandDrone(Move):
    name = "drone roll"

    machine: ShortText
    task: DroneTask | Literal["Something else"]
    against: SignedNumber | None = None
    situation: SignedNumber = 0
    weapon: Count = 0
    ap: SignedNumber = 0
    armor: Count = 0

    def play(self, context: RunnerContext) -> None:
        drone = _working(context.actor, self.machine)
        _check_command(context.actor, drone)
        context.tell(f"{drone.label}: {self.task}")
        sources = vehicles.drone_rating(context.actor, self.machine, self.task)
        situation = Source(self.situation, "for the situation")
        roll = context.roll(DRONE, *sources, situation, against=self.against)
        if self.task == "Attack":
            blow = Blow(total("Weapon rating", Source(self.weapon, "its weapon")), self.ap)
            land(context, roll, blow, self.armor)


class LoadAutosofts(Move):
    name = "load autosofts"

    machine: ShortText
    first: ShortText = ""
    second: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        drone = vehicles.machine_called(context.actor, self.machine)
        chosen = list(dict.fromkeys(filter(None, (self.first, self.second))))
        if not set(chosen) <= set(vehicles.autosofts_of(context.actor)):
            raise Refused("That autosoft is not on your console.")
        context.state.autosofts[self.machine] = chosen
        context.tell(
            f"The {drone.label} runs {loadout(context.actor, self.machine) or 'no autosoft'}"
        )


class Stow(Move):
    name = "stow"

    machine: ShortText
    is_stowed: bool

    def play(self, context: RunnerContext) -> None:
        machine = vehicles.machine_called(context.actor, self.machine)
        context.tell(f"{'Stowed' if self.is_stowed else 'Deployed'} the {machine.label}")
        if self.is_stowed:
            context.state.stowed[machine.key] = True
            if context.state.link.jumped_in == machine.key:
                context.state.link.jumped_in = ""
        elif len(vehicles.commanded(context.actor)) < vehicles.command_limit(context.actor):
            context.state.stowed.pop(machine.key, None)
        else:
            raise Refused(_too_many(context.actor))


class JumpIn(Move):
    name = "jump in"

    machine: ShortText
    mode: Literal["Cold VR", "Hot VR"] = "Cold VR"
    """For a rigger who is not in VR yet."""

    def play(self, context: RunnerContext) -> None:
        actor, machine = context.actor, _working(context.actor, self.machine)
        if not can_jump_in(actor) or MATRIX in context.state.out:
            raise Refused("Jumping in takes a control rig, and a console that is not bricked.")
        if machine.entry.drone:
            _check_command(actor, machine)
        state = connection.online(actor) if context.state.link.mode else context.state.link
        context.tell(f"Jumped into the {machine.label}")
        if state.mode in (None, "AR"):
            connection.connect(context, self.mode)
        state.jumped_in = machine.key
        context.tell("Half of its damage comes to you as biofeedback.")


class JumpOut(Move):
    name = "jump out"

    def play(self, context: RunnerContext) -> None:
        if not context.state.link.jumped_in:
            raise Refused("You are not jumped in.")
        machine = vehicles.machines_of(context.actor).get(context.state.link.jumped_in)
        context.tell(f"Jumped out of the {machine.label}" if machine else "Jumped out")
        context.state.link.jumped_in = ""


def rig_bonuses(actor: RunnerActor) -> list[Source]:
    return granted(actor, lambda gift: gift.rigged_bonus)


def can_jump_in(actor: RunnerActor) -> bool:
    return bool(rig_bonuses(actor))


def driving_bonuses(actor: RunnerActor, machine: Machine) -> list[Source]:
    is_rigged = actor.state.link.jumped_in == machine.key
    return [
        vehicles.group_penalty(actor, machine.entry),
        *(rig_bonuses(actor) if is_rigged else ()),
    ]


def loadout(actor: RunnerActor, drone: str) -> str:
    return join_and(f"{soft.name} +{amount}" for soft, amount in vehicles.running(actor, drone))


def feel_the_hit(context: RunnerContext, hit: Hit) -> None:
    jumped_in = context.state.link.jumped_in
    if jumped_in and hit.gauge == vehicles.gauge_key(jumped_in):
        connection.biofeedback(context, (hit.amount + 1) // 2)
        if hit.gauge in context.state.out:
            connection.dump(context)


def _working(actor: RunnerActor, key: str) -> Machine:
    machine = vehicles.machine_called(actor, key)
    if machine.gauge in actor.state.out:
        raise Refused(f"The {machine.label} is wrecked.")
    return machine


def _check_command(actor: RunnerActor, machine: Machine) -> None:
    if machine.key not in vehicles.commanded(actor):
        raise Refused(f"The {machine.label} is not a drone under your command.")


def _too_many(actor: RunnerActor) -> str:
    return f"You can command only {vehicles.command_limit(actor)} at once. Stow another first."
