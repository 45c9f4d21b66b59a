"""What a runner is: priorities, metatype, archetype, skills and lifestyle."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.entries import Data, Entry
from rules.engine.wording import either, figure, signed

Letter = Literal["A", "B", "C", "D", "E"]
Column = Literal["metatype", "attributes", "skills", "magic", "resources"]
Pool = Literal["attributes", "skills", "resources"]
ChoiceKey = Literal[
    "human_skill",
    "magic_skill",
    "samurai_skill",
    "operative_skill",
    "operative_resource",
    "face_ranks",
]


class Priority(Entry):
    kind = "priority"
    plural = "Priority table"

    attributes: int
    skills: int
    resources: int
    refresh: int = 0
    """The bonus for putting this letter on Metatype."""

    def points(self, pool: Pool) -> int:
        points: int = getattr(self, pool)
        return points

    def facts(self) -> list[tuple[str, str]]:
        return [
            ("Attributes", str(self.attributes)),
            ("Skills", str(self.skills)),
            ("Resources", str(self.resources)),
        ]


class Skill(Entry):
    kind = "skill"
    plural = "Skills"

    type: Literal["Attribute", "Active", "Social", "Magic", "Resonance", "Resources"]
    locked: bool = False
    """Whether only an archetype opens it."""
    fixed_cap: int | None = None
    """A ceiling that no house rule lifts."""

    @property
    def pool(self) -> Pool:
        if self.type == "Attribute":
            return "attributes"
        return "resources" if self.type == "Resources" else "skills"

    def facts(self) -> list[tuple[str, str]]:
        return [("Type", self.type)]


class Lifestyle(Entry):
    kind = "lifestyle"
    plural = "Lifestyles"

    rating: int
    wealth_boxes: int
    sustain: int

    def facts(self) -> list[tuple[str, str]]:
        return [
            ("Rating", signed(self.rating)),
            ("Wealth boxes", str(self.wealth_boxes)),
            ("A month", f"{figure(self.sustain)}¥"),
        ]


class Choice(Data):
    """A question whose answer says where free ranks go."""

    key: ChoiceKey
    label: str
    among: Literal["skills", "resources"] | tuple[str, ...]
    count: int = 1
    unlocks: bool = False
    """Whether the answer also opens that skill, which makes it needed even for no ranks."""


class FreeRanks(Data):
    skill: str | None = None
    label: str = ""
    """What to call `skill`, where the archetype has its own name for it."""
    choice: Choice | None = None
    amount: int | dict[Letter, int] = 1
    """A number, or one for each Magic letter."""
    house_rule: str | None = None
    """The setting that replaces `amount`."""


class Template(Entry):
    """What metatypes and archetypes have in common."""

    refresh: int = 0
    cost_house_rule: str | None = None
    """The setting whose value is paid in place of `refresh`."""
    free_ranks: tuple[FreeRanks, ...] = ()
    gives: tuple[str, ...]
    """Benefits in words, besides the free ranks."""

    def facts(self) -> list[tuple[str, str]]:
        return [("Refresh", signed(self.refresh)), ("Gives", "; ".join(self.gives))]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        for grant in self.free_ranks:
            if grant.skill:
                yield "skill", grant.skill
            if grant.choice and isinstance(grant.choice.among, tuple):
                yield from (("skill", name) for name in grant.choice.among)


class Metatype(Template):
    kind = "metatype"
    plural = "Metatypes"

    letters: tuple[Letter, ...]
    higher_caps: tuple[str, ...] = ()
    """Skills that may be one above the usual cap."""
    upkeep_factor: int = 1
    keywords: tuple[str, ...] = ()

    def facts(self) -> list[tuple[str, str]]:
        return [("Metatype priority", either(self.letters)), *super().facts()]


class Needs(Data):
    column: Column
    letters: tuple[Letter, ...]


class Special(Data):
    name: Literal["Magic", "Resonance", "Cyberdeck", "Rigger"]
    cap: int | dict[Letter, int]


class GearSlots(Data):
    count: int
    holds: Literal["weapon", "armor", "anything"]
    price: int | None = None
    """None where the lifestyle sets the limit."""


class GrantedImplant(Data):
    name: str
    essence: float


class Archetype(Template):
    kind = "archetype"
    plural = "Archetypes"

    needs: Needs | None = None
    special: Special | None = None
    unlocks: tuple[str, ...] = ()
    spells: bool = False
    """Whether it learns spells, once Sorcery is open to it."""
    powers: bool = False
    granted_stunts: tuple[str, ...] = ()
    granted_implants: tuple[GrantedImplant, ...] = ()
    extra_stunts: int = 0
    contacts_per_rank: int = 2
    gear_slots: tuple[GearSlots, ...] = ()
    needs_codex: bool = False
    leans_on: tuple[Pool, Pool, Pool]
    """The pools from most to least useful, for suggesting priorities."""

    def facts(self) -> list[tuple[str, str]]:
        if self.needs is None:
            return super().facts()
        needs = (f"{self.needs.column.title()} priority", either(self.needs.letters))
        return [needs, *super().facts()]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for name in self.unlocks)
        yield from (("granted_stunt", name) for name in self.granted_stunts)
        yield from (("cyberware", implant.name) for implant in self.granted_implants)
