"""What cyberdecks and rigger consoles have in common."""

from collections.abc import Iterator
from typing import TypeVar

from rules.engine.document import KeyPath
from rules.engine.operations import Operation, Set
from rules.engine.options import Option, reasons
from rules.engine.picks import unknown_name
from rules.engine.problems import Fault, Problem, Rule
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.equipment import Device

DeviceT = TypeVar("DeviceT", bound=Device)


def chosen_or_default(
    concept: Concept, kind: type[DeviceT], name: str, rank: int
) -> DeviceT | None:
    if name.strip():
        return concept.catalogue.find(kind, name)
    defaults = (device for device in concept.catalogue.all(kind) if device.default)
    return next((device for device in defaults if device.rating == rank), None)


def nearest_first(runner: Runner, kind: type[DeviceT]) -> list[DeviceT]:
    rank = runner.ranks.of("Special")
    return sorted(runner.catalogue.all(kind), key=lambda device: abs(device.rating - rank))


def rating_faults(runner: Runner, device: Device) -> Iterator[Fault]:
    special = runner.ranks.by_name["Special"]
    if gap := abs(device.rating - special.rank.whole):
        reason = f"rating {device.rating}; it must equal your {special.label} rank, {special.rank}"
        yield Fault("rating", reason, "Choose another model, or change that rank.", gap)


def check_device(
    runner: Runner, rule: Rule, kind: type[Device], name: str, path: KeyPath
) -> Iterator[Problem]:
    if device := runner.catalogue.find(kind, name):
        for fault in rating_faults(runner, device):
            yield rule.broken(device.name, path, fault)
    elif name.strip():
        yield unknown_name(runner.catalogue, name, path, kind)


def device_option(
    runner: Runner,
    device: Device,
    current: Device | None,
    path: KeyPath,
    stored: str,
    *also: Operation,
) -> Option:
    """Return a device's option. The default stores no name, so that it follows the rank."""
    faults = list(rating_faults(runner, device))
    name = "" if device.default and not faults else device.name
    return Option(
        key=device.slug,
        label=device.name,
        operations=(Set(path=path, old=stored, new=name), *also),
        reasons=() if device is current else reasons(faults),
        selected=device is current,
        entry=device,
        facts=tuple(fact for fact in device.facts() if fact[0] not in ("Price", "Availability")),
    )
