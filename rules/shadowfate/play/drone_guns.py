"""The gun on a drone's mount: firing it, reloading it, and exchanging it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.document import Count, KeyPath, ShortText, SignedNumber
from rules.engine.numbers import Number, Source, total
from rules.engine.operations import Add, Operation, Remove
from rules.engine.picks import Picked
from rules.engine.play.actor import get_or_refuse, with_unique_names
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Offer, choice
from rules.engine.play.rolling import situation_input
from rules.engine.refused import Refused
from rules.shadowfate import gear
from rules.shadowfate.derived import Carried
from rules.shadowfate.document import GearPick
from rules.shadowfate.entries.equipment import Weapon
from rules.shadowfate.mounts import WeaponMount, mounts_of
from rules.shadowfate.play import guns, vehicles
from rules.shadowfate.play.damage import Damage, DamagingMove, target_inputs
from rules.shadowfate.play.rigging import DRONE
from rules.shadowfate.play.rolls import paper_defense, throws
from rules.shadowfate.play.rounds import ZONE, has_blast, round_inputs, with_round
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor, RunnerContext
from rules.shadowfate.play.vehicles import OwnedVehicle
from rules.shadowfate.play.weapons import MODE_DAMAGE, FireMode, ReadyWeapon, modes_of, ready_weapon
from rules.shadowfate.programs import program_boosts

_FIRE_LABELS = {"Single": "Fire", "Burst": "Fire a burst", "Full auto": "Fire full auto"}


class FireDroneGun(DamagingMove):
    name = "drone attack"

    machine: ShortText
    mode: FireMode = "Single"
    against: SignedNumber | None = None
    situation: SignedNumber = 0
    round: ShortText = ""
    round_damage: Count = 0
    round_ap: SignedNumber = 0

    def play(self, context: RunnerContext) -> None:
        actor, drone = context.actor, vehicles.get_unwrecked(context.actor, self.machine)
        vehicles.check_command(actor, drone)
        gun = _get_gun(actor, drone)
        if self.mode not in modes_of(actor, gun):
            raise Refused(f"The {gun.label} cannot fire that way.")
        if guns.magazine_of(actor, drone.key).is_empty:
            raise Refused(f"The {gun.label} is empty.")
        how = "Attack" if self.mode == "Single" else self.mode
        context.tell(f"{drone.label}: {how} with the {gun.label}")
        gun = with_round(context, gun, self.round)
        if gun.is_launcher:
            gun = replace(gun, damage=self.round_damage, ap=self.round_ap)

        rating = vehicles.drone_rating(actor, drone.key, "Attack")
        situation = Source(self.situation, "for the situation")
        targets = self.chosen_targets(context, is_area=has_blast(gun))
        roll = context.roll(DRONE, *rating, situation, against=None if targets else self.against)
        track = STUN if gun.stun else PHYSICAL
        damage = Damage(weapon_rating(actor, gun, self.mode), gun.ap, track, gun.element)
        self.strike(
            context, roll, targets, damage, "ranged", is_area=has_blast(gun), by_part=drone.gauge
        )
        ammo_check = partial(context.roll, guns.AMMO, *rating)
        guns.check_ammunition(context, drone.key, gun, self.mode, ammo_check)


class ReloadDroneGun(Move):
    name = "reload drone"

    machine: ShortText

    def play(self, context: RunnerContext) -> None:
        drone = vehicles.get_unwrecked(context.actor, self.machine)
        if _get_gun(context.actor, drone).has("Disposable"):
            raise Refused("It fires once, and cannot be reloaded.")
        context.state.magazines.pop(drone.key, None)
        context.tell(f"Reloaded the {drone.label}")
        context.tell("That takes the drone an exchange.")


class MountGun(Move):
    """Move a gun from the runner's gear to a mount. Any gun that was there joins the gear."""

    name = "mount gun"

    machine: ShortText
    gun: ShortText = ""
    """The key of a gun among the gear. Empty to leave the mount bare."""

    def play(self, context: RunnerContext) -> None:
        actor, drone = context.actor, vehicles.get_vehicle(context.actor, self.machine)
        mount = get_or_refuse(mounts_of(actor.details), drone.key, "It has no weapon mount.")
        operations: list[Operation] = []
        if self.gun:
            unfit = "You have no such gun that fits this mount."
            path, gun = get_or_refuse(_guns_that_fit(actor, mount), self.gun, unfit)
            context.tell(f"Mounted the {gun.name} on the {drone.label}")
            operations += [Remove(path=path), mount.change_to(gun)]
        elif mount.weapon:
            context.tell(f"Took the gun off the {drone.label}")
            operations.append(mount.change_to(None))
        else:
            raise Refused("Choose a gun to mount.")

        # Each gun keeps its ammunition as it is.
        magazines = context.state.magazines
        taken_off = magazines.pop(drone.key, None)
        if put_on := magazines.pop(self.gun, None):
            magazines[drone.key] = put_on
        if mount.weapon:
            item_id = context.new_key()
            operations.append(Add(path=gear.PATH, item={"id": item_id, "name": mount.weapon.name}))
            context.tell(f"The {mount.weapon.name} is among your weapons now.")
            if taken_off:
                magazines["/".join((*gear.PATH, item_id))] = taken_off
        context.change_build(context.report.title, operations)


def gun_on(actor: RunnerActor, mount: WeaponMount | None) -> ReadyWeapon | None:
    if mount is None or (entry := mount.weapon) is None:
        return None
    item = Carried(Picked(GearPick(), entry, mount.path), entry.kind, entry.price, 0)
    gun = ready_weapon(actor, item)
    return gun and replace(gun, label=entry.name)


def weapon_rating(actor: RunnerActor, gun: ReadyWeapon, mode: FireMode = "Single") -> Number:
    sources = (Source(gun.damage, gun.name), Source(MODE_DAMAGE[mode], mode.lower()))
    return total("Weapon rating", *sources, *program_boosts(actor.details, "Mount damage"))


def firing_offers(actor: RunnerActor, drone: OwnedVehicle, gun: ReadyWeapon) -> Iterator[Offer]:
    magazine, title = guns.magazine_of(actor, drone.key), f"{drone.label}: {gun.label}"
    for mode in () if magazine.is_empty else modes_of(actor, gun):
        yield FireDroneGun.offer(
            _FIRE_LABELS[mode],
            paper_defense(),
            *target_inputs(actor, gun.element),
            *(round_inputs(actor, gun) if gun.is_launcher else ()),
            situation_input(),
            aim=ZONE if has_blast(gun) else Aim(),
            throws=throws(DRONE) | guns.ammo_throws(actor, gun, mode),
            title=title,
            note=f"It adds {MODE_DAMAGE[mode]} to the damage." if mode != "Single" else "",
            machine=drone.key,
            mode=mode,
        )
    if (magazine.is_empty or magazine.full_auto_markers) and not gun.has("Disposable"):
        yield ReloadDroneGun.offer("Reload", title=title, machine=drone.key)


def mounting_offers(actor: RunnerActor, drone: OwnedVehicle, mount: WeaponMount) -> Iterator[Offer]:
    fitting = _guns_that_fit(actor, mount)
    names = with_unique_names({key: gun.name for key, (_, gun) in fitting.items()})
    if names:
        yield MountGun.offer(
            "Change its gun" if mount.weapon else "Mount a gun",
            choice("gun", "One of your guns", names),
            title=drone.label,
            note="Weapon mounts are one of our additions.",
            machine=drone.key,
        )
    if mount.weapon:
        yield MountGun.offer("Take its gun off", title=drone.label, machine=drone.key, gun="")


def _get_gun(actor: RunnerActor, drone: OwnedVehicle) -> ReadyWeapon:
    if gun := gun_on(actor, mounts_of(actor.details).get(drone.key)):
        return gun
    raise Refused(f"The {drone.label} has no gun.")


def _guns_that_fit(actor: RunnerActor, mount: WeaponMount) -> dict[str, tuple[KeyPath, Weapon]]:
    picks = (item.picked for item in actor.details.gear.items)
    return {
        picked.ref: (picked.path, picked.entry)
        for picked in picks
        if isinstance(picked.entry, Weapon) and mount.holds(picked.entry)
    }
