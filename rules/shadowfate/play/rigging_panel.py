"""Vehicles and drones on the live sheet."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.numbers import Source
from rules.engine.play.offers import Aim, Offer, Panel, PanelItem, choice, number
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, rolling_inputs, situation_input
from rules.engine.wording import count, signed
from rules.shadowfate.entries.equipment import DroneTask
from rules.shadowfate.mounts import WeaponMount, mounts_of
from rules.shadowfate.play import drone_guns, guns, ramming, rigging, vehicles
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.vehicles import PILOT, OwnedVehicle
from rules.shadowfate.play.weapons import ReadyWeapon
from rules.shadowfate.rig import command_limit


def _sum(sources: list[Source]) -> int:
    return int(sum(source.amount for source in sources))


def _pilot_rating(actor: RunnerActor, vehicle: OwnedVehicle) -> str:
    return signed(actor.rating(PILOT) + _sum(rigging.driving_bonuses(actor, vehicle)))


def _drive_offer(actor: RunnerActor, vehicle: OwnedVehicle) -> Offer:
    groups = list(vehicles.group_penalties(actor, PILOT))
    return rigging.Drive.offer(
        "Roll Pilot",
        opposition(),
        *rolling_inputs(
            actor, PILOT, fits=lambda bonus: not (bonus.is_automatic or bonus in groups)
        ),
        throws=throws(PILOT),
        title=f"{vehicle.label}, at {_pilot_rating(actor, vehicle)}",
        machine=vehicle.key,
    )


def _own_weapon_offer(drone: OwnedVehicle) -> Offer:
    """Return the attack of a drone whose weapon is not on the sheet, at someone at the table."""
    return rigging.CommandDrone.offer(
        "Attack",
        number("weapon", "Its weapon’s damage", range(16), 0),
        number("ap", "Its weapon’s AP", range(-8, 5), 0, signs=True),
        situation_input(),
        aim=Aim(),
        throws=throws(rigging.DRONE),
        title=drone.label,
        machine=drone.key,
        task="Attack",
    )


def _drone_offers(
    actor: RunnerActor, vehicle: OwnedVehicle, gun: ReadyWeapon | None
) -> Iterator[Offer]:
    key = vehicle.key
    tasks = {
        task: f"{task} {signed(_sum(vehicles.drone_rating(actor, key, task)))}"
        for task in (*get_args(DroneTask), "Something else")
    }
    typed_weapon = [
        number("weapon", "Its weapon’s damage", range(16), 0, rare=True),
        number("ap", "Its weapon’s AP", range(-8, 5), 0, signs=True, rare=True),
        number("armor", "Its target’s armor", range(13), 0, rare=True),
    ]
    if gun:
        del tasks["Attack"]
        yield from drone_guns.firing_offers(actor, vehicle, gun)
    yield rigging.CommandDrone.offer(
        "Command",
        choice("task", "Its task", tasks),
        opposition(),
        *(() if gun else typed_weapon),
        situation_input(),
        throws=throws(rigging.DRONE),
        title=vehicle.label,
        machine=key,
    )
    if actor.scene and not gun:
        yield _own_weapon_offer(vehicle)
    if owned := vehicles.autosofts_of(actor):
        names = {"": "None"} | {name: name for name in owned}
        first, second, *_ = [
            *(soft.name for soft, _ in vehicles.loaded_autosofts(actor, key)),
            "",
            "",
        ]
        yield rigging.LoadAutosofts.offer(
            "Load autosofts",
            choice("first", "First autosoft", names, first),
            choice("second", "Second autosoft", names, second),
            title=vehicle.label,
            note="One alone runs at +2, and two at +1 each.",
            machine=key,
        )


def _jump_offers(actor: RunnerActor, vehicle: OwnedVehicle) -> Iterator[Offer]:
    key, link = vehicle.key, actor.state.link
    if link.jumped_in == key:
        yield rigging.JumpOut.offer("Jump out", title=vehicle.label)
    elif rigging.rig_bonuses(actor):
        mode = choice("mode", "Mode", ("Cold VR", "Hot VR")) if link.mode in (None, "AR") else None
        note = "Cold VR: initiative +1, Stun biofeedback. Hot VR: initiative +2, Physical."
        yield rigging.JumpIn.offer("Jump in", mode, title=vehicle.label, note=note, machine=key)


def _gun_facts(actor: RunnerActor, drone: str, gun: ReadyWeapon) -> Iterator[tuple[str, str]]:
    yield "Attack", signed(_sum(vehicles.drone_rating(actor, drone, "Attack")))
    if not gun.is_launcher:
        yield "Damage", str(drone_guns.weapon_rating(actor, gun))


def _item(
    actor: RunnerActor,
    vehicle: OwnedVehicle,
    mount: WeaponMount | None,
    commanded: list[str],
    is_crowded: bool,
) -> PanelItem:
    key, label, entry = vehicle.key, vehicle.label, vehicle.entry
    offers, status = [], "Jumped in" if actor.state.link.jumped_in == key else ""
    gun = drone_guns.gun_on(actor, mount)
    if gun and guns.magazine_of(actor, key).is_empty:
        status = f"{status}, empty" if status else "Empty"
    if vehicle.gauge in actor.state.out:
        status = "Wrecked"
    elif not entry.drone:
        offers = [_drive_offer(actor, vehicle), *_jump_offers(actor, vehicle)]
        offers.append(ramming.ram_offer(actor, vehicle))
    elif key in commanded:
        offers = [*_drone_offers(actor, vehicle, gun), *_jump_offers(actor, vehicle)]
        if is_crowded:
            offers.append(rigging.Stow.offer("Stow", title=label, machine=key, is_stowed=True))
    else:
        status = "Stowed"
        offers = [rigging.Stow.offer("Deploy", title=label, machine=key, is_stowed=False)]
    offers += drone_guns.mounting_offers(actor, vehicle, mount) if mount else ()
    facts = [] if entry.drone else [(PILOT, _pilot_rating(actor, vehicle))]
    facts += _gun_facts(actor, key, gun) if gun else ()
    facts.append(("Armor", str(entry.armor)))
    loadout = rigging.loadout(actor, key) if entry.drone else ""
    words = f"It runs {loadout}." if loadout else ""
    return PanelItem(label, tuple(offers), tuple(facts), words, status, vehicle.gauge)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if owned := vehicles.vehicles_of(actor).values():
        limit, commanded = command_limit(actor.details), vehicles.commanded_drones(actor)
        is_crowded = sum(vehicle.entry.drone for vehicle in owned) > limit
        mounts = mounts_of(actor.details)
        items = tuple(_item(actor, v, mounts.get(v.key), commanded, is_crowded) for v in owned)
        note = f"You command {count(limit, 'drone')} at once." if is_crowded else ""
        yield Panel("vehicles", "Vehicles and drones", items, note=note)


RIGGING = Subsystem(
    moves=(
        rigging.Drive,
        ramming.Ram,
        rigging.CommandDrone,
        rigging.LoadAutosofts,
        rigging.Stow,
        rigging.JumpIn,
        rigging.JumpOut,
        drone_guns.FireDroneGun,
        drone_guns.ReloadDroneGun,
        drone_guns.MountGun,
    ),
    panels=_panels,
    gauges=vehicles.vehicle_gauges,
    references=vehicles.vehicle_references,
    bonuses=vehicles.group_penalties,
    on_hit=rigging.share_hit,
)
