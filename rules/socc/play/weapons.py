"""Everything that a character can attack with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.numbers import Source
from rules.engine.picks import entries_of
from rules.engine.play.actor import with_unique_names
from rules.socc.derived import Carried, Device
from rules.socc.device_effects import attack_bonuses, narrow_damage, weapon_skills
from rules.socc.entries.equipment import Weapon
from rules.socc.entries.powers import PoweredEntry
from rules.socc.improvements import damage
from rules.socc.play.devices import MAX_NAME_LENGTH, device_labels, working_devices
from rules.socc.play.powers import Powers, powers_in
from rules.socc.play.state import HeroActor

FISTS = "Fists"
UNARMED = "Unarmed"


@dataclass(frozen=True)
class ReadyWeapon:
    """A weapon, a device or bare hands, with the numbers for an attack."""

    name: str
    skill: str
    powers: Powers
    attack: tuple[Source, ...] = ()
    damage: int = 0
    tags: tuple[str, ...] = ()
    """Its modifiers and flaws."""


def weapons_of(actor: HeroActor) -> dict[str, ReadyWeapon]:
    """Return everything to attack with, by key."""
    gear = (item for item in actor.details.gear if item.kind == "weapon")
    weapons = {item.picked.ref: _gear_weapon(actor, item) for item in gear}
    labels = device_labels(actor)
    for key, device in working_devices(actor).items():
        for weapon in _device_weapons(labels[key], device):
            weapons[f"{key} with {weapon.skill}"] = weapon
            for place, bonus in enumerate(narrow_damage(device), start=1):
                name, more = f"{weapon.name}, for {bonus.label}", weapon.damage + int(bonus.amount)
                aimed = replace(weapon, name=name[:MAX_NAME_LENGTH], damage=more)
                weapons[f"{key} with {weapon.skill} {place}"] = aimed
    return weapons | {UNARMED: ReadyWeapon(UNARMED, FISTS, Powers(()))}


def weapon_labels(weapons: dict[str, ReadyWeapon]) -> dict[str, str]:
    """Return the weapons' names by key, with duplicates numbered."""
    names = {key: weapon.name[:MAX_NAME_LENGTH] for key, weapon in weapons.items()}
    return with_unique_names(names)


def _gear_weapon(actor: HeroActor, item: Carried) -> ReadyWeapon:
    flaws = entries_of(item.flaws)
    listed = [item.weapon] if isinstance(item.weapon, Weapon) else []
    extras: list[PoweredEntry] = [*entries_of(item.modifiers), *flaws]
    return ReadyWeapon(
        item.picked.name,
        actor.details.skill_named(item.weapon.skill) or "Weapons",
        damage=item.weapon.damage + sum(flaw.damage for flaw in flaws),
        tags=tuple(entry.name for entry in extras),
        powers=powers_in([*listed, *extras]),
    )


def _device_weapons(name: str, device: Device) -> Iterator[ReadyWeapon]:
    skills, flaws = weapon_skills(device), entries_of(device.flaws)
    for skill in skills:
        yield ReadyWeapon(
            f"{name} ({skill})" if len(skills) > 1 else name,
            skill,
            powers_in([*entries_of(device.improvements), *flaws]),
            tuple(attack_bonuses(device, skill)),
            damage(device).whole,
            tuple(flaw.name for flaw in flaws),
        )
