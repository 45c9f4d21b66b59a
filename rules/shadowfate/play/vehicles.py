"""A runner's vehicles and drones: their tracks, their autosofts, and how many obey at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.numbers import Source
from rules.engine.optional_effects import Bonus
from rules.engine.picks import entries_of
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.offers import Gauge
from rules.engine.play.references import GAUGES, KEYS, USED, KeyNames
from rules.engine.refused import Refused
from rules.shadowfate.derived import VEHICLE_GAUGE
from rules.shadowfate.entries.equipment import Autosoft, Vehicle, VehicleGroup
from rules.shadowfate.play.noise import noise_penalty
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor, RunnerContext
from rules.shadowfate.rig import command_limit

PILOT = "Pilot"
DRONE_SKILL = 1
AUTOSOFT_POINTS = 2
_USUAL_GROUP = "Ground Vehicles"


@dataclass(frozen=True)
class OwnedVehicle:
    key: str
    label: str
    """Its name, numbered if the runner has several."""
    entry: Vehicle

    @property
    def gauge(self) -> str:
        return VEHICLE_GAUGE + self.key


def vehicles_of(actor: RunnerActor) -> dict[str, OwnedVehicle]:
    """Return the vehicles and drones by key, in the order of the printed sheet."""
    vehicles = actor.details.vehicles
    labels = with_unique_names(
        {key: entry.name[:MAX_KEY_LENGTH] for key, entry in vehicles.items()}
    )
    return {key: OwnedVehicle(key, labels[key], entry) for key, entry in vehicles.items()}


def vehicle_references(actor: RunnerActor) -> Iterator[KeyNames]:
    labels = {key: vehicle.label for key, vehicle in vehicles_of(actor).items()}
    keyed = ((field, KEYS) for field in ("autosofts", "stowed", "magazines"))
    references = KeyNames(labels, (*keyed, ("link", "jumped_in")))
    yield references
    yield references.prefixed(VEHICLE_GAUGE, *GAUGES, USED)


def get_vehicle(actor: RunnerActor, key: str) -> OwnedVehicle:
    gone = "That vehicle or drone is not on the sheet any more."
    return get_or_refuse(vehicles_of(actor), key, gone)


def vehicle_gauges(actor: RunnerActor) -> Iterator[Gauge]:
    if not (owned := vehicles_of(actor)):
        return
    in_action = (*commanded_drones(actor), actor.state.link.jumped_in)
    for key, vehicle in owned.items():
        yield Gauge(
            vehicle.gauge,
            vehicle.label,
            vehicle.entry.stress,
            armor=vehicle.entry.armor,
            is_a_target=key in in_action or vehicle.gauge in actor.state.used,
            clears="scene",
        )


def bring_into_scene(context: RunnerContext, vehicle: OwnedVehicle) -> None:
    """Let others aim at a vehicle for the rest of the scene."""
    if context.actor.scene:
        context.state.used[vehicle.gauge] = "scene"


def commanded_drones(actor: RunnerActor) -> list[str]:
    """Return the keys of the drones in action, up to the command limit."""
    state = actor.state
    drones = (vehicle for vehicle in vehicles_of(actor).values() if vehicle.entry.drone)
    ready = [d.key for d in drones if d.key not in state.stowed and d.gauge not in state.out]
    return ready[: command_limit(actor.details)]


def get_unwrecked(actor: RunnerActor, key: str) -> OwnedVehicle:
    vehicle = get_vehicle(actor, key)
    if vehicle.gauge in actor.state.out:
        raise Refused(f"The {vehicle.label} is wrecked.")
    return vehicle


def check_command(actor: RunnerActor, vehicle: OwnedVehicle) -> None:
    if vehicle.key not in commanded_drones(actor):
        raise Refused(f"The {vehicle.label} is not a drone under your command.")


def autosofts_of(actor: RunnerActor) -> dict[str, Autosoft]:
    return {soft.name: soft for soft in entries_of(actor.details.rig.autosofts)}


def loaded_autosofts(actor: RunnerActor, drone: str) -> list[tuple[Autosoft, int]]:
    """Return a drone's autosofts with their bonus: one at +2, or two at +1."""
    owned = autosofts_of(actor)
    chosen = actor.state.autosofts.get(drone, list(owned)[:AUTOSOFT_POINTS])
    loaded = [owned[name] for name in chosen if name in owned]
    return [(autosoft, AUTOSOFT_POINTS // len(loaded)) for autosoft in loaded]


def drone_rating(actor: RunnerActor, drone: str, task: str) -> list[Source]:
    loaded = loaded_autosofts(actor, drone)
    autosofts = [Source(amount, soft.name) for soft, amount in loaded if soft.task == task]
    jumped_in = Source(int(actor.state.link.jumped_in == drone), "jumped in")
    noise = [] if task == "Defense" else noise_penalty(actor)
    return [Source(DRONE_SKILL, "drone"), *autosofts, jumped_in, *noise]


def group_penalty(actor: RunnerActor, vehicle: Vehicle) -> Source:
    """Return how far the rating for a vehicle's group falls short of Pilot."""
    catalogue = actor.details.catalogue
    groups = (catalogue.find(VehicleGroup, word) for word in (*vehicle.keywords, _USUAL_GROUP))
    group = next(filter(None, groups))
    held = actor.details.vehicle_groups
    ratings = (n for item, n in held if catalogue.find(VehicleGroup, item.text) is group)
    return Source(min(0, next(ratings, 0) - actor.rating(PILOT)), f"with {group.name}")


def group_penalties(actor: RunnerActor, skill: str) -> Iterator[Bonus]:
    """Yield the penalty on Pilot for each vehicle group that is rated lower."""
    if skill == PILOT:
        for group, rating in actor.details.vehicle_groups:
            if lower := rating - actor.rating(skill):
                yield Bonus(lower, f"with {group.text}")
