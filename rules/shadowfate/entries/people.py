"""What a runner is: priorities, metatype, archetype, skills and lifestyle."""

from collections.abc import Iterator, Mapping
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.engine.effect_wording import describe_effect
from rules.engine.entries import MAX_PEOPLE_NAME, CatalogueEntry
from rules.engine.frozen import FrozenModel
from rules.engine.wording import format_number, join_or, signed
from rules.shadowfate.entries.combat import CombatEntry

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
METATYPE_CHOICE: ChoiceKey = "human_skill"
"""Where a build keeps its answer to a metatype's choice."""
MAX_FREE_RANKS = 5


def _by_letter(amount: int | Mapping[Letter, int]) -> str:
    if isinstance(amount, int):
        return str(amount)
    return join_or(f"{number} at priority {letter}" for letter, number in amount.items())


class Priority(CatalogueEntry):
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
        return [(pool.title(), str(self.points(pool))) for pool in get_args(Pool)]

    def profile(self) -> list[tuple[str, str]]:
        return [*self.facts(), ("Refresh on Metatype", signed(self.refresh))]


class Skill(CatalogueEntry):
    kind = "skill"
    plural = "Skills"

    type: Literal["Attribute", "Active", "Social", "Magic", "Resonance", "Resources"]
    locked: bool = False
    """Whether only an archetype opens it."""
    fixed_cap: int | None = None
    """A ceiling that no house rule lifts."""
    shadowrun: tuple[str, ...] = ()
    """The skills of Shadowrun's fifth edition that the book folds into it."""
    fate_core: tuple[str, ...] = ()
    """The skills of Fate Core whose part it plays."""

    @property
    def pool(self) -> Pool:
        if self.type == "Attribute":
            return "attributes"
        return "resources" if self.type == "Resources" else "skills"

    def facts(self) -> list[tuple[str, str]]:
        return [("Type", self.type)]

    def profile(self) -> list[tuple[str, str]]:
        return [*self.facts(), ("Open to", "Some archetypes" if self.locked else "Everyone")]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Type": (self.type,)}

    def counterparts(self) -> dict[str, tuple[str, ...]]:
        games = {"Shadowrun": self.shadowrun, "Fate Core": self.fate_core}
        return {title: names for title, names in games.items() if names}


class Lifestyle(CatalogueEntry):
    kind = "lifestyle"
    plural = "Lifestyles"

    rating: int
    wealth_boxes: int
    sustain: int

    def facts(self) -> list[tuple[str, str]]:
        return [
            ("Rating", signed(self.rating)),
            ("Wealth boxes", str(self.wealth_boxes)),
            ("A month", f"{format_number(self.sustain)}¥"),
        ]


class Choice(FrozenModel):
    """A question whose answer says where free ranks go."""

    key: ChoiceKey
    label: str
    among: Literal["skills", "resources"] | tuple[str, ...]
    count: int = 1
    unlocks: bool = False
    """Whether the answer also opens that skill, which makes it needed even for no ranks."""


class FreeRanks(FrozenModel):
    skill: str | None = None
    label: str = ""
    """What to call `skill`, where the archetype has its own name for it."""
    choice: Choice | None = None
    amount: int | dict[Letter, int] = 1
    """A number, or one for each Magic letter."""
    house_rule: Literal["troll_body"] | None = None
    """The setting that replaces `amount`."""

    def __str__(self) -> str:
        where = self.choice.label if self.choice else self.label or self.skill
        each = " each" if self.choice and self.choice.count > 1 else ""
        return f"{where} ({_by_letter(self.amount)}{each})"


class Template(CatalogueEntry):
    """The base of metatypes and archetypes."""

    refresh: int = 0
    cost_house_rule: Literal["troll_cost"] | None = None
    """The setting whose value is paid in place of `refresh`."""
    free_ranks: tuple[FreeRanks, ...] = ()
    gives: tuple[str, ...] = ()
    """Benefits in words, besides the free ranks."""

    @property
    def benefits(self) -> tuple[str, ...]:
        return self.gives

    def facts(self) -> list[tuple[str, str]]:
        return [("Refresh", signed(self.refresh)), ("Gives", "; ".join(self.benefits))]

    def passages(self) -> list[tuple[str, str]]:
        return [("Free ranks", "; ".join(map(str, self.free_ranks)))] if self.free_ranks else []

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        for grant in self.free_ranks:
            if grant.skill:
                yield "skill", grant.skill
            if grant.choice and isinstance(grant.choice.among, tuple):
                yield from (("skill", name) for name in grant.choice.among)


class Metatype(Template, CombatEntry):
    kind = "metatype"
    plural = "Metatypes"

    name: str = Field(min_length=1, max_length=MAX_PEOPLE_NAME)
    letters: tuple[Letter, ...] = Field(min_length=1)
    higher_caps: tuple[str, ...] = ()
    """Skills that may be one above the usual cap."""
    upkeep_factor: int = Field(default=1, ge=1)
    keywords: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check_free_ranks(self) -> Self:
        choices = [grant.choice for grant in self.free_ranks if grant.choice]
        if len(choices) > 1 or not all(map(_is_one_skill, choices)):
            raise ValueError(
                f"A metatype offers one choice of one skill, under the key “{METATYPE_CHOICE}”."
            )
        for grant in self.free_ranks:
            if bool(grant.skill) == bool(grant.choice):
                raise ValueError("Free ranks need either a skill or a choice.")
            amounts = grant.amount.values() if isinstance(grant.amount, dict) else [grant.amount]
            if not all(0 <= amount <= MAX_FREE_RANKS for amount in amounts):
                raise ValueError(f"Free ranks go from 0 to {MAX_FREE_RANKS}.")
        return self

    @property
    def benefits(self) -> tuple[str, ...]:
        """What it gives. Homebrew has this worded from its data, so that the two agree."""
        if not self.homebrew:
            return self.gives
        caps = (f"{skill} may go one past the cap" for skill in self.higher_caps)
        upkeep = [f"Upkeep × {self.upkeep_factor}"] if self.upkeep_factor > 1 else []
        return (*self.gives, *caps, *map(describe_effect, self.effects), *upkeep)

    def facts(self) -> list[tuple[str, str]]:
        return [("Metatype priority", join_or(self.letters)), *super().facts()]

    def tags(self) -> tuple[str, ...]:
        return self.keywords

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for name in self.higher_caps)


def _is_one_skill(choice: Choice) -> bool:
    return choice.key == METATYPE_CHOICE and choice.count == 1 and bool(choice.among)


class RequiredPriority(FrozenModel):
    column: Column
    letters: tuple[Letter, ...]


class Special(FrozenModel):
    name: Literal["Magic", "Resonance", "Cyberdeck", "Rigger"]
    cap: int | dict[Letter, int]


class GearSlots(FrozenModel):
    count: int
    holds: Literal["weapon", "armor", "anything"]
    price: int | None = None
    """The highest price. None where the lifestyle sets it."""


class GrantedImplant(FrozenModel):
    name: str
    points: float


class Archetype(Template):
    kind = "archetype"
    plural = "Archetypes"

    needs: RequiredPriority | None = None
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
        needs = (f"{self.needs.column.title()} priority", join_or(self.needs.letters))
        return [needs, *super().facts()]

    def profile(self) -> list[tuple[str, str]]:
        needs = "Nothing"
        if self.needs:
            needs = f"{self.needs.column.title()} {join_or(self.needs.letters)}"
        special = [("Special", self.special.name)] if self.special else []
        return [("Needs", needs), *special, *super().facts()]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Special": (self.special.name,)} if self.special else {}

    def passages(self) -> list[tuple[str, str]]:
        if self.special is None:
            return super().passages()
        return [*super().passages(), (f"{self.special.name} cap", _by_letter(self.special.cap))]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for name in self.unlocks)
        yield from (("granted_stunt", name) for name in self.granted_stunts)
        yield from (("cyberware", implant.name) for implant in self.granted_implants)
