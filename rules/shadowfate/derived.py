"""The values derived from a runner's choices. The `derive_` functions fill these in."""

from dataclasses import dataclass

from rules.engine.advancement import Stage
from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath, Pick, StuntPick, SubjectPick, TextItem
from rules.engine.effects import Effects
from rules.engine.names import same_name
from rules.engine.numbers import Budget, Number
from rules.engine.picks import Picked
from rules.engine.wording import signed
from rules.shadowfate.document import (
    AspectItem,
    Build,
    DronePick,
    GearPick,
    HouseRules,
    ImplantPick,
    ProgramItem,
)
from rules.shadowfate.entries.abilities import GrantedStunt, Mentor, Power, Spell, Stunt
from rules.shadowfate.entries.equipment import (
    Armor,
    Autosoft,
    Console,
    Cyberdeck,
    Implant,
    Item,
    Program,
    Vehicle,
    Weapon,
)
from rules.shadowfate.entries.people import (
    Archetype,
    Choice,
    Column,
    GearSlots,
    Letter,
    Lifestyle,
    Metatype,
    Pool,
    Priority,
    Skill,
    Special,
    Template,
)

OTHER_ASPECTS = 3
VEHICLE_GAUGE = "Machine: "
"""The prefix that turns a vehicle's key into the key of its gauge."""


@dataclass(frozen=True)
class Concept:
    """The build and its rules, metatype and archetype, from which all else is derived."""

    build: Build
    rules: HouseRules
    catalogue: Catalogue
    metatype: Metatype | None
    archetype: Archetype | None
    stages: tuple[Stage[Build], ...] = ()
    """The advances. With any, `build` is the latest, and the limits of creation have ended."""

    @property
    def has_advances(self) -> bool:
        return bool(self.stages)

    @property
    def templates(self) -> list[Template]:
        return [template for template in (self.metatype, self.archetype) if template]

    @property
    def title(self) -> str:
        return " ".join(template.name for template in self.templates)

    @property
    def special(self) -> Special | None:
        return self.archetype.special if self.archetype else None

    def has_special(self, name: str) -> bool:
        return self.special is not None and self.special.name == name

    @property
    def has_living_deck(self) -> bool:
        return self.rules.our_additions and self.has_special("Resonance")

    @property
    def has_deck(self) -> bool:
        return self.has_special("Cyberdeck") or self.has_living_deck

    def letter(self, column: Column) -> Letter | None:
        letter: Letter | None = getattr(self.build.priorities, column)
        return letter

    def priority(self, column: Column) -> Priority | None:
        return self.catalogue.find(Priority, self.letter(column))


@dataclass(frozen=True)
class Question:
    """A choice that the metatype or archetype asks for, and its answer so far."""

    choice: Choice
    source: str
    amount: int
    answers: list[str]
    skills: list[Skill]
    """The answers that are allowed, and so get the ranks."""

    @property
    def path(self) -> KeyPath:
        return ("build", "choices", self.choice.key)

    @property
    def prompt(self) -> str:
        ranks = f", at {signed(self.amount)}" if self.amount else ""
        return f"{self.source}: {self.choice.label}{ranks}"


@dataclass(frozen=True)
class Rank:
    skill: Skill
    label: str
    """The name on the sheet, such as "Magic" for Special."""
    bought: int
    rank: Number
    cap: Number
    unlocked: bool

    @property
    def in_use(self) -> bool:
        return self.unlocked or self.rank.value > 0

    @property
    def free(self) -> int:
        return self.rank.whole - self.bought

    @property
    def path(self) -> KeyPath:
        return ("build", "bought", self.skill.name)


@dataclass(frozen=True)
class Ranks:
    by_name: dict[str, Rank]
    pools: dict[Pool, Budget]
    questions: list[Question]
    unknown: list[str]

    def of(self, name: str) -> int:
        return self.by_name[name].rank.whole

    @property
    def lacks_points(self) -> bool:
        return not all(pool.total.value for pool in self.pools.values())


@dataclass(frozen=True)
class Installed:
    picked: Picked[Implant, ImplantPick]
    options: list[Picked[Implant, Pick]]
    points: float
    granted: bool = False

    @property
    def slots_used(self) -> int:
        return sum(option.entry.uses for option in self.options if option.entry)


@dataclass(frozen=True)
class Chrome:
    installed: list[Installed]
    points: Budget
    """The Augmentation points."""

    @property
    def working(self) -> list[Picked[Implant, Pick]]:
        """The implants and options that take effect. One that spans two limbs counts once."""
        working: list[Picked[Implant, Pick]] = []
        for implant in self.installed:
            for picked in (implant.picked, *implant.options):
                spans_limbs = picked.entry and picked.entry.needs_pair
                if not (spans_limbs and any(other.entry is picked.entry for other in working)):
                    working.append(picked)
        return working


@dataclass(frozen=True)
class Magic:
    pool: Budget
    spells: list[Picked[Spell, SubjectPick]]
    powers: list[Picked[Power, SubjectPick]]
    learns_spells: bool
    learns_powers: bool
    only_prepares: bool
    """Whether the runner has Enchanting and no Sorcery, and so casts only preparations."""


@dataclass(frozen=True)
class Carried:
    picked: Picked[Weapon | Armor | Vehicle | Item, GearPick]
    kind: str
    price: int
    availability: int


@dataclass(frozen=True)
class Slot:
    rule: GearSlots
    price: int
    source: str
    holds: Carried | None = None


@dataclass(frozen=True)
class Gear:
    items: list[Carried]
    slots: list[Slot]
    budget: Budget


@dataclass(frozen=True)
class Decking:
    model: Cyberdeck | None
    array: dict[str, int]
    programs: Budget


@dataclass(frozen=True)
class Rigging:
    console: Console | None
    vehicle: Vehicle | None
    drones: list[Picked[Vehicle, DronePick]]
    autosofts: list[Picked[Autosoft, Pick]]
    drone_slots: Budget
    software: Budget


@dataclass(frozen=True)
class LoadedProgram:
    item: ProgramItem
    entry: Program | None
    """None for the player's own."""
    path: KeyPath

    @property
    def name(self) -> str:
        return self.entry.name if self.entry else self.item.text.strip()

    @property
    def is_blank(self) -> bool:
        return not self.name

    @property
    def ref(self) -> str:
        return "/".join(self.path)


@dataclass(frozen=True)
class Programs:
    on_deck: list[LoadedProgram]
    on_console: list[LoadedProgram]

    @property
    def all(self) -> list[LoadedProgram]:
        return [*self.on_deck, *self.on_console]


@dataclass(frozen=True)
class Stunts:
    chosen: list[Picked[Stunt, StuntPick]]
    granted: list[GrantedStunt]
    budget: Budget
    free: int


@dataclass(frozen=True)
class OwnAspect:
    item: AspectItem
    mentor: Mentor | None

    @property
    def path(self) -> KeyPath:
        return ("build", "aspects", self.item.id)

    @property
    def has_mentor(self) -> bool:
        return bool(self.item.mentor.strip()) or self.item.mentor_text is not None

    @property
    def own_mentor_text(self) -> str:
        return (self.item.mentor_text or "").strip()


@dataclass(frozen=True)
class Runner:
    concept: Concept
    ranks: Ranks
    effects: Effects
    ratings: dict[str, Number]
    lifestyle: Lifestyle
    starting_lifestyle: Lifestyle
    """The lifestyle at creation, which sets the starting cash."""
    chrome: Chrome
    magic: Magic
    gear: Gear
    deck: Decking
    rig: Rigging
    programs: Programs
    stunts: Stunts
    refresh: Number
    aspects: list[OwnAspect]
    contacts: Budget
    knowledge: Budget
    pilot: Budget

    @property
    def build(self) -> Build:
        return self.concept.build

    @property
    def catalogue(self) -> Catalogue:
        return self.concept.catalogue

    def skill_named(self, name: str) -> str | None:
        """Return a skill's name on the sheet, such as "Magic" for Special."""
        if skill := self.catalogue.find(Skill, name):
            return self.ranks.by_name[skill.name].label
        special = self.ranks.by_name["Special"].label
        return special if same_name(name, special) else None

    @property
    def vehicles(self) -> dict[str, Vehicle]:
        """The vehicles and drones, by their key in the play state."""
        own = self.rig.vehicle
        vehicles = {f"build/rig/vehicle/{own.slug}": own} if own else {}
        for picked in (*self.rig.drones, *(item.picked for item in self.gear.items)):
            if isinstance(picked.entry, Vehicle):
                vehicles[picked.ref] = picked.entry
        return vehicles

    @property
    def vehicle_groups(self) -> list[tuple[TextItem, int]]:
        """Each vehicle group with its rating, which counts down from the Pilot rating."""
        pilot = self.ratings["Pilot"].whole
        return [(group, max(0, pilot - place)) for place, group in enumerate(self.build.pilot)]

    @property
    def has_spare_aspects(self) -> bool:
        return len(self.aspects) > OTHER_ASPECTS

    @property
    def rank_tables(self) -> list[tuple[str, Budget, list[tuple[Rank, Number]]]]:
        """Each pool, with the ranks that can be or have been bought from it and their ratings."""
        pools: tuple[Pool, ...] = ("attributes", "resources", "skills")
        rows: dict[Pool, list[tuple[Rank, Number]]] = {pool: [] for pool in pools}
        for name, rank in self.ranks.by_name.items():
            if rank.in_use:
                rows[rank.skill.pool].append((rank, self.ratings[name]))
        return [(pool.title(), self.ranks.pools[pool], rows[pool]) for pool in rows]
