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


class ImprovementSubject(PickSubject):
    any_lore: bool = False

    @property
    def is_a_choice(self) -> bool:
        return self.any_lore or super().is_a_choice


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
    needs_no_stunt_on: DeviceKind | None = None
    useless_without: str | None = None
    """A stunt without which it is legal but does nothing."""
    subject: ImprovementSubject | None = None
    skill: PickSubject | None = None
    """The list for the skill that it attacks with, helps or rolls, where its subject is words."""
    instead_of: PickSubject | None = None
    """The list for a skill that its own is rolled in place of."""
    is_craftsmanship: bool = False
    once: bool = False
    """Whether a device can have it only once, or once for each subject if it has one."""
    reserve: Reserve | None = None
    attack: int = 0
    arms: bool = False
    """Whether it makes a weapon of the device."""
    damage: int = 0
    """Bonus damage. Each such improvement after the first needs a flaw."""
    explosion: int = 0
    """The damage with which it makes the device go off, when thrown or jolted."""

    def stunt_needed_on(self, kind: DeviceKind) -> str | None:
        return None if kind == self.needs_no_stunt_on else self.needs_stunt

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
    is_technological: bool = False
    """Whether it makes its owner a technological target for spells."""


class SampleImprovement(FrozenModel):
    name: str
    subject: str = ""
    skill: str = ""
    instead_of: str = ""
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
