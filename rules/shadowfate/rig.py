"""A Rigger's console, vehicle, drones and software. None of it takes a gear slot."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.operations import Set
from rules.engine.options import Option, add_option, unaffordable
from rules.engine.picks import entries_of, resolve, unknown_name, unknown_picks
from rules.engine.problems import UNSPENT, Fault, Problem, Rule, check_slots
from rules.shadowfate.availability import availability_faults
from rules.shadowfate.derived import Concept, Ranks, Rigging, Runner
from rules.shadowfate.devices import check_device, chosen_or_default, device_option, nearest_first
from rules.shadowfate.document import Rig
from rules.shadowfate.entries.equipment import Autosoft, Console, Vehicle
from rules.shadowfate.keywords import tags
from rules.shadowfate.programs import total_boost

RIG = Rule("rig")
PATH = ("build", "rig")
VEHICLE = (*PATH, "vehicle")
DRONES = (*PATH, "drones")
AUTOSOFTS = (*PATH, "autosofts")
HIGHEST_VEHICLE_PRICE = 6
DRONES_PER_RATING = 3
DRONES_WITHOUT_A_CONSOLE = 1


def derive_rig(concept: Concept, ranks: Ranks) -> Rigging:
    rig, catalogue = concept.build.rig, concept.catalogue
    console, rank = None, 0
    if concept.has_special("Rigger"):
        rank = ranks.of("Special")
        console = chosen_or_default(concept, Console, rig.console, rank)
    software = Number("Autosofts and programs")
    if console:
        software = total(software.label, Source(console.rating, "console rating"))
    drones = total("Drones", Source(rank, "Rigger"))
    return Rigging(
        console=console,
        vehicle=catalogue.find(Vehicle, rig.vehicle),
        drones=resolve(catalogue, Vehicle, rig.drones, DRONES),
        autosofts=resolve(catalogue, Autosoft, rig.autosofts, AUTOSOFTS),
        drone_slots=Budget("drones", drones, len(rig.drones), DRONES),
        software=Budget("software", software, len(rig.autosofts) + len(rig.programs), AUTOSOFTS),
    )


def command_limit(runner: Runner) -> int:
    """Return how many drones the runner commands at once."""
    if console := runner.rig.console:
        return DRONES_PER_RATING * console.rating + total_boost(runner, "Drones")
    return DRONES_WITHOUT_A_CONSOLE


def check_rig(runner: Runner) -> Iterator[Problem]:
    rig = runner.rig
    if not runner.concept.has_special("Rigger"):
        if runner.build.rig != Rig():
            message = "Only a Rigger has a rig."
            advice = "Discard it, or change your archetype."
            yield RIG.error("archetype", PATH, message, advice=advice)
        return
    if runner.ranks.of("Special") < 1:
        message = "A Rigger needs the Rigger resource at 1 or more."
        advice = "Spend a resource point on it."
        yield RIG.error("no-rank", runner.ranks.by_name["Special"].path, message, advice=advice)

    yield from check_device(runner, RIG, Console, runner.build.rig.console, (*PATH, "console"))
    yield from _check_vehicle(runner)
    yield from unknown_picks(runner.catalogue, rig.drones, Vehicle)
    for drone in rig.drones:
        for fault in _drone_faults(runner, drone.entry) if drone.entry else ():
            yield RIG.broken(drone.name, drone.path, fault)
    if not runner.concept.has_advances:
        yield from check_slots(RIG, rig.drone_slots, "drone", "Remove one, or raise Rigger.")

    for position, autosoft in enumerate(rig.autosofts):
        if sum(other.name == autosoft.name for other in rig.autosofts[:position]) >= 2:
            message = f"A drone runs {autosoft.name} at +2 at most, so a third adds nothing."
            yield RIG.hint("third-autosoft", autosoft.path, message)
        if autosoft.unknown:
            reason = f"“{autosoft.name}” is not one of the book’s autosofts."
            yield RIG.hint("own-autosoft", autosoft.path, f"{reason} Clear it with your GM.")
    if rig.console:
        advice = "Remove an autosoft or a program, or raise Rigger."
        yield from check_slots(RIG, rig.software, "autosoft", advice)


def console_options(runner: Runner, about: str) -> Iterator[Option]:
    stored = runner.build.rig.console
    for console in nearest_first(runner, Console):
        yield device_option(runner, console, runner.rig.console, (*PATH, "console"), stored)


def vehicle_options(runner: Runner, about: str) -> Iterator[Option]:
    for vehicle in runner.catalogue.all(Vehicle):
        if vehicle.drone:
            continue
        selected = vehicle is runner.rig.vehicle
        faults = () if selected else _vehicle_faults(runner, vehicle)
        labels = tags(runner.catalogue, vehicle.keywords)
        choose = Set(path=VEHICLE, old=runner.build.rig.vehicle, new=vehicle.name)
        option = add_option(vehicle, VEHICLE, faults, selected=selected, tags=labels)
        yield replace(option, operations=(choose,))


def no_vehicle_options(runner: Runner, about: str) -> Iterator[Option]:
    if stored := runner.build.rig.vehicle:
        yield Option("none", "Give up the vehicle", (Set(path=VEHICLE, old=stored, new=""),))


def drone_options(runner: Runner, about: str) -> Iterator[Option]:
    owned = entries_of(runner.rig.drones)
    for drone in runner.catalogue.all(Vehicle):
        if drone.drone:
            cost = 0 if runner.concept.has_advances else 1
            faults = [*_drone_faults(runner, drone), *unaffordable(runner.rig.drone_slots, cost)]
            labels = tags(runner.catalogue, drone.keywords)
            yield add_option(drone, DRONES, faults, selected=drone in owned, tags=labels)


def autosoft_options(runner: Runner, about: str) -> Iterator[Option]:
    owned = entries_of(runner.rig.autosofts)
    for autosoft in runner.catalogue.all(Autosoft):
        faults = unaffordable(runner.rig.software, 1)
        yield add_option(autosoft, AUTOSOFTS, faults, selected=autosoft in owned)


def discard_rig_options(runner: Runner, about: str) -> Iterator[Option]:
    discard = Set(path=PATH, old=runner.build.rig.model_dump(), new=Rig().model_dump())
    if runner.build.rig != Rig():
        yield Option("discard", "Discard the rig", (discard,))


def _check_vehicle(runner: Runner) -> Iterator[Problem]:
    name, vehicle = runner.build.rig.vehicle, runner.rig.vehicle
    if vehicle:
        for fault in _vehicle_faults(runner, vehicle):
            yield RIG.broken(vehicle.name, VEHICLE, fault)
    elif name.strip():
        yield unknown_name(runner.catalogue, name, VEHICLE, Vehicle)
    elif not runner.concept.has_advances:
        yield RIG.hint(UNSPENT, VEHICLE, "A Rigger may start with a vehicle.")


def _vehicle_faults(runner: Runner, vehicle: Vehicle) -> Iterator[Fault]:
    advice = "Choose another vehicle."
    if vehicle.drone:
        yield Fault("drone", "it is a drone, not a vehicle", advice)
    if (excess := vehicle.price - HIGHEST_VEHICLE_PRICE) > 0 and not runner.concept.has_advances:
        reason = f"price {vehicle.price}; a Rigger’s vehicle may cost {HIGHEST_VEHICLE_PRICE}"
        yield Fault("price", reason, advice, excess)
    yield from availability_faults(vehicle.availability, runner.concept.rules)


def _drone_faults(runner: Runner, drone: Vehicle) -> Iterator[Fault]:
    if not drone.drone:
        yield Fault("not-a-drone", "it is a vehicle, not a drone")
    yield from availability_faults(drone.availability, runner.concept.rules)
