"""The weapon mounts of drones, whether those are in the rig or among the gear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.catalogue import SWITCHED_OFF
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Set
from rules.engine.options import Option, add_option
from rules.engine.picks import Picked, unknown_name
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.shadowfate.availability import availability_faults
from rules.shadowfate.derived import Runner
from rules.shadowfate.document import DronePick
from rules.shadowfate.entries.equipment import MountSize, Vehicle, Weapon
from rules.shadowfate.keywords import tags

KEY = "weapon"
"""The key of a drone's pick that names the gun."""


@dataclass(frozen=True)
class WeaponMount:
    drone: Picked[CatalogueEntry, DronePick]
    size: MountSize | None
    """None where a gun is named for something that has no mount under these rules."""
    weapon: Weapon | None

    @property
    def path(self) -> KeyPath:
        return (*self.drone.path, KEY)

    def holds(self, weapon: Weapon) -> bool:
        if self.size is None or not weapon.is_gun or weapon.ammunition:
            return False
        return self.size == "heavy" or weapon.group != "Heavy weapons"

    def change_to(self, weapon: Weapon | None) -> Set:
        stored = self.drone.pick.weapon or None
        return Set(path=self.path, old=stored, new=weapon.name if weapon else None)


def mounts_of(runner: Runner) -> dict[str, WeaponMount]:
    """Return the mounts, by their drone's key."""
    picks: list[Picked[CatalogueEntry, DronePick]] = [*runner.rig.drones]
    picks += [item.picked for item in runner.gear.items]
    mounts = {}
    for picked in picks:
        size = _listed_size(picked.entry) if runner.concept.rules.our_additions else None
        if size or picked.pick.weapon.strip():
            weapon = runner.catalogue.find(Weapon, picked.pick.weapon)
            mounts[picked.ref] = WeaponMount(picked, size, weapon)
    return mounts


def check_mounts(runner: Runner) -> Iterator[Problem]:
    for mount in mounts_of(runner).values():
        if mount.weapon:
            rule, name = Rule(mount.path[1]), f"{mount.weapon.name} on {mount.drone.name}"
            for fault in _faults(runner, mount, mount.weapon):
                yield rule.broken(name, mount.path, fault)
        elif (stored := mount.drone.pick.weapon).strip():
            yield unknown_name(runner.catalogue, stored, mount.path, Weapon)


def mount_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the guns that fit the mount of the drone whose key is `about`."""
    if (mount := mounts_of(runner).get(about)) is None:
        return
    for weapon in filter(mount.holds, runner.catalogue.all(Weapon)):
        is_held = weapon is mount.weapon
        option = add_option(
            weapon,
            mount.path,
            () if is_held else _faults(runner, mount, weapon),
            selected=is_held,
            group=weapon.group,
            note=weapon.type,
            tags=tags(runner.catalogue, weapon.keywords),
        )
        yield replace(option, operations=(mount.change_to(weapon),))


def empty_mount_options(runner: Runner, about: str) -> Iterator[Option]:
    mount = mounts_of(runner).get(about)
    if mount and mount.drone.pick.weapon:
        yield Option("none", "Take the gun off", (mount.change_to(None),))


def mount_row(runner: Runner, mount: WeaponMount) -> Row:
    """Return the row that stands under a drone's, for the gun on its mount."""
    weapon = mount.weapon
    if weapon is None:
        return Row(mount.drone.pick.weapon, ("",), note="Not in the catalogue", nested=True)
    text = f"Damage {weapon.damage}{' Stun' if weapon.stun else ''}, AP {signed(weapon.ap or 0)}."
    if weapon.launcher:
        text = "Its round sets the damage."
    labels = tags(runner.catalogue, weapon.keywords)
    return Row(weapon.name, ("",), text, "On a mount, which is ours", labels, nested=True)


def _listed_size(entry: CatalogueEntry | None) -> MountSize | None:
    return entry.mount if isinstance(entry, Vehicle) and entry.drone else None


def _faults(runner: Runner, mount: WeaponMount, weapon: Weapon) -> Iterator[Fault]:
    drone, advice = mount.drone.entry, "Take the gun off."
    if mount.size is None or not isinstance(drone, Vehicle):
        reason = f"a mount {SWITCHED_OFF}" if _listed_size(drone) else "that has no weapon mount"
        yield Fault("mount", reason, advice)
        return
    if not mount.holds(weapon):
        yield Fault("mount", f"a {mount.size} mount cannot hold it", advice)
    if (excess := weapon.price - drone.price) > 0 and not runner.concept.has_advances:
        reason = f"price {weapon.price}; this drone comes with a gun of up to {drone.price}"
        yield Fault("price", reason, "Choose a cheaper gun.", excess)
    yield from availability_faults(weapon.availability, runner.concept.rules)
