"""Driving, commanding drones, and jumping in."""

from typing import Literal

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.numbers import Source, total
from rules.engine.play.move import Move
from rules.engine.play.rolling import RollingMove
from rules.engine.play.state import Hit
from rules.engine.refused import Refused
from rules.engine.wording import join_and
from rules.shadowfate.derived import VEHICLE_GAUGE
from rules.shadowfate.entries.equipment import DroneTask
from rules.shadowfate.play import connection, vehicles
from rules.shadowfate.play.damage import Damage, DamagingMove
from rules.shadowfate.play.powers import power_bonuses
from rules.shadowfate.play.state import MATRIX, RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import PILOT, OwnedVehicle
from rules.shadowfate.rig import command_limit

DRONE = "Drone"


class Drive(RollingMove):
    name = "drive"

    machine: ShortText
    against: SignedNumber | None = None

    def play(self, context: RunnerContext) -> None:
        actor, vehicle = context.actor, vehicles.get_unwrecked(context.actor, self.machine)
        context.tell(f"Piloting the {vehicle.label}")
        vehicles.bring_into_scene(context, vehicle)
        extras = driving_bonuses(actor, vehicle)
        context.roll_skill(PILOT, *extras, *self.prepare_roll(context, PILOT), against=self.against)


class CommandDrone(DamagingMove):
    name = "drone roll"

    machine: ShortText
    task: DroneTask | Literal["Something else"]
    against: SignedNumber | None = None
    situation: SignedNumber = 0
    weapon: Count = 0
    ap: SignedNumber = 0

    def play(self, context: RunnerContext) -> None:
        drone = vehicles.get_unwrecked(context.actor, self.machine)
        vehicles.check_command(context.actor, drone)
        context.tell(f"{drone.label}: {self.task}")
        sources = vehicles.drone_rating(context.actor, self.machine, self.task)
        situation = Source(self.situation, "for the situation")
        targets = self.chosen_targets(context) if self.task == "Attack" else []
        roll = context.roll(DRONE, *sources, situation, against=None if targets else self.against)
        if self.task == "Attack":
            damage = Damage(total("Weapon rating", Source(self.weapon, "its weapon")), self.ap)
            self.strike(context, roll, targets, damage, "ranged", by_part=drone.gauge)


class LoadAutosofts(Move):
    name = "load autosofts"

    machine: ShortText
    first: ShortText = ""
    second: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        drone = vehicles.get_vehicle(context.actor, self.machine)
        chosen = list(dict.fromkeys(filter(None, (self.first, self.second))))
        if not set(chosen) <= set(vehicles.autosofts_of(context.actor)):
            raise Refused("That autosoft is not on your console.")
        context.state.autosofts[self.machine] = chosen
        names = loadout(context.actor, self.machine) or "no autosoft"
        context.tell(f"The {drone.label} runs {names}")


class Stow(Move):
    name = "stow"

    machine: ShortText
    is_stowed: bool

    def play(self, context: RunnerContext) -> None:
        vehicle = vehicles.get_vehicle(context.actor, self.machine)
        limit = command_limit(context.actor.details)
        context.tell(f"{'Stowed' if self.is_stowed else 'Deployed'} the {vehicle.label}")
        if self.is_stowed:
            context.state.stowed[vehicle.key] = True
            if context.state.link.jumped_in == vehicle.key:
                context.state.link.jumped_in = ""
        elif len(vehicles.commanded_drones(context.actor)) < limit:
            context.state.stowed.pop(vehicle.key, None)
        else:
            raise Refused(f"You can command only {limit} at once. Stow another first.")


class JumpIn(Move):
    name = "jump in"

    machine: ShortText
    mode: Literal["Cold VR", "Hot VR"] = "Cold VR"
    """The mode to enter, for a rigger who is not in VR yet."""

    def play(self, context: RunnerContext) -> None:
        actor, vehicle = context.actor, vehicles.get_unwrecked(context.actor, self.machine)
        if not rig_bonuses(actor) or MATRIX in context.state.out:
            raise Refused("Jumping in takes a control rig, and a console that is not bricked.")
        if vehicle.entry.drone:
            vehicles.check_command(actor, vehicle)
        link = connection.require_online(actor) if context.state.link.mode else context.state.link
        context.tell(f"Jumped into the {vehicle.label}")
        if link.mode in (None, "AR"):
            connection.connect(context, self.mode)
        link.jumped_in = vehicle.key
        context.tell("Half of its damage comes to you as biofeedback.")


class JumpOut(Move):
    name = "jump out"

    def play(self, context: RunnerContext) -> None:
        if not context.state.link.jumped_in:
            raise Refused("You are not jumped in.")
        vehicle = vehicles.vehicles_of(context.actor).get(context.state.link.jumped_in)
        context.tell(f"Jumped out of the {vehicle.label}" if vehicle else "Jumped out")
        context.state.link.jumped_in = ""


def rig_bonuses(actor: RunnerActor) -> list[Source]:
    """Return the control rig's bonus to Pilot. Without one, the runner cannot jump in."""
    return power_bonuses(actor, lambda power: power.rigged_bonus)


def driving_bonuses(actor: RunnerActor, vehicle: OwnedVehicle) -> list[Source]:
    rigged = rig_bonuses(actor) if actor.state.link.jumped_in == vehicle.key else []
    return [vehicles.group_penalty(actor, vehicle.entry), *rigged]


def loadout(actor: RunnerActor, drone: str) -> str:
    loaded = vehicles.loaded_autosofts(actor, drone)
    return join_and(f"{soft.name} +{amount}" for soft, amount in loaded)


def share_hit(context: RunnerContext, hit: Hit) -> None:
    jumped_in = context.state.link.jumped_in
    if jumped_in and hit.gauge == VEHICLE_GAUGE + jumped_in:
        connection.biofeedback(context, (hit.amount + 1) // 2)
        if hit.gauge in context.state.out:
            connection.dump(context)
