"""Things that a runner owns."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import ConfigDict, Field

from rules.engine.entries import CatalogueEntry
from rules.engine.wording import format_number, signed
from rules.shadowfate.entries.powers import PowerOrImplant

Host = Literal["eye", "ear", "limb"]
Limb = Literal["arm", "leg", "hand or foot", "torso", "skull"]
Automatic = Literal["Burst", "Full auto"]
DroneTask = Literal["Perception", "Attack", "Defense", "Pilot", "Stealth", "Electronics"]
RoundType = Literal["grenade", "rocket"]
MountSize = Literal["standard", "heavy"]
ProgramBoost = Literal[
    "Matrix damage",
    "Matrix armor",
    "Biofeedback armor",
    "Dumpshock",
    "Breaking free",
    "Overwatch",
    "Drones",
    "Mount damage",
]

CONVERSION_DIVISOR = 3


class Goods(CatalogueEntry):
    ceilings: ClassVar[tuple[str, ...]] = ("Price", "Availability")

    price: int
    availability: int
    keywords: tuple[str, ...] = ()

    def facts(self) -> list[tuple[str, str]]:
        return [("Price", str(self.price)), ("Availability", str(self.availability))]

    def tags(self) -> tuple[str, ...]:
        return self.keywords


class Weapon(Goods):
    kind = "weapon"
    plural = "Weapons"

    type: str
    group: Literal["Melee", "Bows and thrown", "Pistols", "Long guns", "Heavy weapons"]
    skill: str
    damage: int | None
    """Its weapon rating. None where the weapon that fires it sets the damage."""
    ap: int | None
    stun: bool = False
    ammunition: bool = False
    needs_augmentation: bool = False
    slowest_mode: Automatic | None = None
    """The slowest fire mode of a gun that is marked Only."""
    launcher: bool = False
    """Whether the loaded round sets the damage."""
    loads: RoundType | None = None
    """The only rounds that a launcher takes. None if it takes any."""
    round_type: RoundType | None = None
    """What it is to a launcher, if one can fire it."""

    @property
    def is_gun(self) -> bool:
        return self.group not in ("Melee", "Bows and thrown")

    def facts(self) -> list[tuple[str, str]]:
        if self.damage is None or self.ap is None:
            return super().facts()
        return [("Damage", str(self.damage)), ("AP", signed(self.ap)), *super().facts()]

    def profile(self) -> list[tuple[str, str]]:
        stun = [("Damage type", "Stun")] if self.stun else []
        return [("Type", self.type), ("Skill", self.skill), *self.facts(), *stun]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Group": (self.group,), "Skill": (self.skill,)}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield "skill", self.skill


class Armor(Goods):
    kind = "armor"
    plural = "Armor"

    armor: int
    helmet: bool = False

    def facts(self) -> list[tuple[str, str]]:
        return [("Armor", signed(self.armor) if self.helmet else str(self.armor)), *super().facts()]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Type": ("Helmet" if self.helmet else "Suit",)}


class Vehicle(Goods):
    kind = "vehicle"
    plural = "Vehicles and drones"

    stress: int
    armor: int
    drone: bool = False
    mount: MountSize | None = None
    """A drone's weapon mount. Only a heavy one holds heavy weapons."""

    def facts(self) -> list[tuple[str, str]]:
        mount = [("Mount (ours)", self.mount.title())] if self.mount else []
        return [("Stress", str(self.stress)), ("Armor", str(self.armor)), *super().facts(), *mount]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Type": ("Drone" if self.drone else "Vehicle",)}


class Item(Goods):
    """Gear that is no weapon, armor or vehicle. The book lists none."""

    kind = "item"
    descriptive_fields = ("price", "availability", "keywords", "category")
    plural = "Other gear"

    category: str = ""

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Category": (self.category,)} if self.category else {}


class Implant(Goods, PowerOrImplant):
    kind = "cyberware"
    descriptive_fields = (
        "price",
        "availability",
        "keywords",
        "category",
        "essence",
        "family",
        "limb",
        "fits",
        "uses",
        "needs_limb",
        "needs_pair",
    )
    plural = "Cyberware"
    ceilings = ("Points", *Goods.ceilings)
    model_config = ConfigDict(serialize_by_alias=True)

    category: str
    points: float = Field(alias="essence")
    """The Augmentation points that it takes. Fixtures and files use the book's column heading."""
    unconverted: bool = False
    """Whether the book prints its availability on Shadowrun's scale."""
    family: str | None = None
    """A name shared by the grades of one implant, which exclude each other."""

    hosts: Host | None = None
    slots: int = 0
    limb: Limb | None = None

    fits: Host | None = None
    """The kind of host that an option goes into. None for any other implant."""
    uses: int = 1
    needs_limb: Limb | None = None
    needs_pair: bool = False

    @property
    def converted_availability(self) -> int:
        if self.unconverted:
            return round(self.availability / CONVERSION_DIVISOR)
        return self.availability

    def facts(self) -> list[tuple[str, str]]:
        points = ("Points", format_number(self.points))
        facts = [("Slots used", str(self.uses)) if self.fits else points]
        if self.hosts:
            facts.append(("Slots", str(self.slots)))
        if self.activation:
            facts.append(("Activation", self.activation))
        return facts + super().facts()

    def profile(self) -> list[tuple[str, str]]:
        facts = dict(self.facts()) | {"Availability": str(self.converted_availability)}
        return [("Category", self.category), *facts.items()]

    def passages(self) -> list[tuple[str, str]]:
        printed = (
            f"The book prints {self.availability}, which we divide by {CONVERSION_DIVISOR}. "
            "With the house rule “Convert availability” off, it stands as printed."
        )
        return [*super().passages(), *([("Availability", printed)] if self.unconverted else [])]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Category": (self.category,)}


class Device(Goods):
    """A deck or console. The default is the one that a rank gives when none is chosen."""

    rating: int
    default: bool = False

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Rating": (str(self.rating),)}


class Cyberdeck(Device):
    kind = "cyberdeck"
    plural = "Cyberdecks"

    array: tuple[int, int, int, int]
    programs: int

    def facts(self) -> list[tuple[str, str]]:
        return [
            ("Rating", str(self.rating)),
            ("Array", " ".join(map(str, self.array))),
            ("Programs", str(self.programs)),
            *super().facts(),
        ]


class Console(Device):
    kind = "console"
    plural = "Rigger consoles"

    data_processing: int
    firewall: int

    def facts(self) -> list[tuple[str, str]]:
        return [
            ("Rating", str(self.rating)),
            ("Data Processing", str(self.data_processing)),
            ("Firewall", str(self.firewall)),
            *super().facts(),
        ]


class Autosoft(CatalogueEntry):
    kind = "autosoft"
    plural = "Autosofts"

    task: DroneTask


class Program(CatalogueEntry):
    """Software for a deck or console, which works as a stunt does."""

    kind = "program"
    plural = "Programs"
    descriptive_fields = ("category",)

    category: Literal["Hacking", "Data", "Defense", "Rigging"]
    defends: str = ""
    """When it gives a stunt's bonus to defend in the Matrix, which is no skill's roll."""
    boosts: dict[ProgramBoost, int] = {}
    """By how much it improves each of these, unasked."""

    def profile(self) -> list[tuple[str, str]]:
        return [("Category", self.category)]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Category": (self.category,)}


class VehicleGroup(CatalogueEntry):
    kind = "vehicle_group"
    plural = "Vehicle groups"


class Keyword(CatalogueEntry):
    """A glossary entry. Its aliases are the forms in which the gear tables print it."""

    kind = "keyword"
    descriptive_fields = ()
    plural = "Keywords"
    is_keyword = True
