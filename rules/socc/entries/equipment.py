"""Devices, their improvements, and ordinary weapons and armor."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.entries import CatalogueEntry, PickSubject
from rules.engine.frozen import FrozenModel
from rules.engine.wording import signed
from rules.socc.entries.powers import PoweredEntry

DeviceKind = Literal["gadget", "cyberware", "talisman", "artifact"]
Fuel = Literal["casting", "hacking", "mana", "unraveling"]


class Reserve(FrozenModel):
    name: str
    points: int
    refills: Literal["session", "day"] = "session"
    fuels: Fuel | None = None
    """What a point buys: a casting or hacking die, one mana, or a mild consequence to unravel."""


class Improvement(PoweredEntry):
    kind = "improvement"
    descriptive_fields = (
        "group",
        "cost",
        "only_on",
        "never_on",
        "needs_stunt",
        "useless_without",
        "subject",
        "once",
    )
    plural = "Improvements"

    group: Literal["Gadget", "Combat", "Cyberware", "Artifact", "Talisman"]
    cost: int = 1
    only_on: DeviceKind | None = None
    never_on: DeviceKind | None = None
    needs_stunt: str | None = None
    useless_without: str | None = None
    """A stunt without which it is legal but does nothing."""
    subject: PickSubject | None = None
    once: bool = False
    """Whether a device can have it only once, or once for each subject if it has one."""
    reserve: Reserve | None = None
    attack: int = 0
    arms: bool = False
    """Whether it makes a weapon of the device."""
    damage: int = 0
    """Bonus damage. Each such improvement after the first needs a flaw."""

    def facts(self) -> list[tuple[str, str]]:
        needs = self.needs_stunt or self.useless_without
        return [("Cost", str(self.cost)), *([("Needs", needs)] if needs else [])]

    def profile(self) -> list[tuple[str, str]]:
        return [("Group", self.group), *self.facts()]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Group": (self.group,)}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("stunt", name) for name in (self.needs_stunt, self.useless_without) if name)


class Grade(CatalogueEntry):
    kind = "grade"
    descriptive_fields = ()
    plural = "Cyberware grades"

    allows_interface: bool = True


class SampleImprovement(FrozenModel):
    name: str
    subject: str = ""
    interface: bool = False


class SampleDevice(CatalogueEntry):
    kind = "sample_device"
    plural = "Sample cyberware"

    body_part: str
    improvements: tuple[SampleImprovement, ...]

    def facts(self) -> list[tuple[str, str]]:
        names = ", ".join(improvement.name for improvement in self.improvements)
        return [("Body part", self.body_part), ("Improvements", names or "none")]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Body part": (self.body_part,)}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("improvement", improvement.name) for improvement in self.improvements)


class Weapon(PoweredEntry):
    kind = "weapon"
    plural = "Weapons"

    skill: str
    damage: int

    def facts(self) -> list[tuple[str, str]]:
        return [("Skill", self.skill), ("Damage", signed(self.damage))]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Skill": (self.skill,)}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield "skill", self.skill


class WeaponModifier(PoweredEntry):
    kind = "weapon_modifier"
    descriptive_fields = ()
    plural = "Weapon modifiers"


class Flaw(PoweredEntry):
    kind = "flaw"
    descriptive_fields = ()
    plural = "Flaws"

    damage: int = 0
    buys_improvement: bool = False
    """Whether it pays for one more improvement, in place of allowing more damage."""


class Armor(CatalogueEntry):
    kind = "armor"
    plural = "Armor"

    armor: int

    def facts(self) -> list[tuple[str, str]]:
        return [("Armor", str(self.armor))]
