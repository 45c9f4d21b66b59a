"""A runner's vehicles and drones: their tracks, their autosofts, and how many obey at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.numbers import Source
from rules.engine.picks import entries_of
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.offers import Gauge
from rules.engine.play.references import GAUGES, KEYS, References
from rules.shadowfate.derived import VEHICLE_GAUGE
from rules.shadowfate.entries.equipment import Autosoft, Vehicle, VehicleGroup
from rules.shadowfate.play.state import LONGEST_KEY, RunnerActor
from rules.shadowfate.sections import DRONES_PER_RATING

PILOT = "Pilot"
DRONE_SKILL = 1
AUTOSOFT_POINTS = 2
DRONES_WITHOUT_A_CONSOLE = 1
_USUAL_GROUP = "Ground Vehicles"


@dataclass(frozen=True)
class Machine:
    key: str
    label: str
    """Its name, numbered if the runner has several."""
    entry: Vehicle

    @property
    def gauge(self) -> str:
        return gauge_key(self.key)


def gauge_key(key: str) -> str:
    return VEHICLE_GAUGE + key


def machines_of(actor: RunnerActor) -> dict[str, Machine]:
    """Return the vehicles and drones by key, in the order of the printed sheet."""
    vehicles = actor.details.vehicles
    labels = with_unique_names({key: entry.name[:LONGEST_KEY] for key, entry in vehicles.items()})
    return {key: Machine(key, labels[key], entry) for key, entry in vehicles.items()}


def machine_references(actor: RunnerActor) -> Iterator[References]:
    labels = {key: machine.label for key, machine in machines_of(actor).items()}
    machines = References(labels, (("autosofts", KEYS), ("stowed", KEYS), ("link", "jumped_in")))
    yield machines
    yield machines.prefixed(VEHICLE_GAUGE, *GAUGES)


def machine_called(actor: RunnerActor, key: str) -> Machine:
    return get_or_refuse(
        machines_of(actor), key, "That vehicle or drone is not on the sheet any more."
    )


def machine_gauges(actor: RunnerActor) -> Iterator[Gauge]:
    for machine in machines_of(actor).values():
        entry = machine.entry
        yield Gauge(machine.gauge, machine.label, entry.stress, armor=entry.armor, clears="scene")


def command_limit(actor: RunnerActor) -> int:
    console = actor.details.rig.console
    return DRONES_PER_RATING * console.rating if console else DRONES_WITHOUT_A_CONSOLE


def commanded(actor: RunnerActor) -> list[str]:
    """The drones that are in action, as far as the limit goes."""
    ready = [
        key
        for key, machine in machines_of(actor).items()
        if machine.entry.drone
        and key not in actor.state.stowed
        and machine.gauge not in actor.state.out
    ]
    return ready[: command_limit(actor)]


def autosofts_of(actor: RunnerActor) -> dict[str, Autosoft]:
    return {each.name: each for each in entries_of(actor.details.rig.autosofts)}


def running(actor: RunnerActor, drone: str) -> list[tuple[Autosoft, int]]:
    """One autosoft at +2, or two at +1. Until the player chooses, they are the first two."""
    owned = autosofts_of(actor)
    chosen = actor.state.autosofts.get(drone, list(owned)[:AUTOSOFT_POINTS])
    loaded = [owned[name] for name in chosen if name in owned]
    return [(autosoft, AUTOSOFT_POINTS // len(loaded)) for autosoft in loaded]


def drone_rating(actor: RunnerActor, drone: str, task: str) -> list[Source]:
    return [
        Source(DRONE_SKILL, "drone"),
        *(Source(amount, soft.name) for soft, amount in running(actor, drone) if soft.task == task),
        Source(int(actor.state.link.jumped_in == drone), "jumped in"),
    ]


def group_penalty(actor: RunnerActor, vehicle: Vehicle) -> Source:
    """How far the rating for its group falls short of Pilot."""
    catalogue = actor.details.catalogue
    groups = (catalogue.find(VehicleGroup, word) for word in (*vehicle.keywords, _USUAL_GROUP))
    group = next(filter(None, groups))
    held = actor.details.vehicle_groups
    ratings = (n for item, n in held if catalogue.find(VehicleGroup, item.text) is group)
    pilot = actor.rating(PILOT)
    return Source(min(0, next(ratings, 0) - pilot), f"with {group.name}")


def lesser_groups(actor: RunnerActor, skill: str) -> Iterator[Source]:
    if skill == PILOT:
        for group, rating in actor.details.vehicle_groups:
            if lower := rating - actor.rating(skill):
                yield Source(lower, f"with {group.text}")
