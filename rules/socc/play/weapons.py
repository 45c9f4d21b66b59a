"""Everything that a character can attack with."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.numbers import Source
from rules.engine.picks import entries_of
from rules.engine.play.actor import with_unique_names
from rules.socc import improvements
from rules.socc.derived import Carried, Device
from rules.socc.entries.equipment import Weapon
from rules.socc.entries.powers import Empowered
from rules.socc.play.devices import MOST_NAME, device_labels, working_devices
from rules.socc.play.powers import Powers, powers_in
from rules.socc.play.state import HeroActor

FISTS = "Fists"
UNARMED = "Unarmed"


@dataclass(frozen=True)
class Arm:
    name: str
    skill: str
    powers: Powers
    attack: tuple[Source, ...] = ()
    damage: int = 0
    tags: tuple[str, ...] = ()
    """Its modifiers and flaws."""


def arsenal(actor: HeroActor) -> dict[str, Arm]:
    """Return everything to attack with, by key."""
    weapons = (item for item in actor.details.gear if item.kind == "weapon")
    arms = {item.picked.ref: _carried(actor, item) for item in weapons}
    labels = device_labels(actor)
    for key, device in working_devices(actor).items():
        arms |= {f"{key} with {arm.skill}": arm for arm in _fitted(labels[key], device)}
    return arms | {UNARMED: Arm(UNARMED, FISTS, Powers(()))}


def arm_labels(arms: dict[str, Arm]) -> dict[str, str]:
    """Return their names by key, with the second and later of one name numbered."""
    return with_unique_names({key: arm.name[:MOST_NAME] for key, arm in arms.items()})


def _carried(actor: HeroActor, item: Carried) -> Arm:
    picked, flaws = item.picked, entries_of(item.flaws)
    listed = [picked.entry] if isinstance(picked.entry, Weapon) else []
    figures = listed[0] if listed else picked.pick
    extras: list[Empowered] = [*entries_of(item.modifiers), *flaws]
    return Arm(
        picked.name,
        actor.details.skill_named(figures.skill) or "Weapons",
        damage=figures.damage + sum(flaw.damage for flaw in flaws),
        tags=tuple(entry.name for entry in extras),
        powers=powers_in([*listed, *extras]),
    )


def _fitted(name: str, device: Device) -> Iterator[Arm]:
    skills, flaws = improvements.weapon_skills(device), entries_of(device.flaws)
    for skill in skills:
        yield Arm(
            f"{name} ({skill})" if len(skills) > 1 else name,
            skill,
            powers_in([*entries_of(device.improvements), *flaws]),
            tuple(improvements.attack_bonuses(device, skill)),
            improvements.damage(device).whole,
            tuple(flaw.name for flaw in flaws),
        )
