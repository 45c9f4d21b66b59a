"""What each kind of runner prefers, and the words that make one a person."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.engine import finishing
from rules.engine.entries import CatalogueEntry, FrozenModel
from rules.shadowfate.entries.people import Column

Names = tuple[str, ...]


class Unlisted(CatalogueEntry):
    can_be_banned = False
    in_reference = False


class Kit(Unlisted):
    """Things that meet one need, of which a runner takes one."""

    kind = "kit"
    plural = "Kits"

    holds: Literal["weapon", "armor", "vehicle", "prop", "spell"]
    best: Names = Field(min_length=1)
    otherwise: Names = ()

    def references(self) -> Iterator[tuple[str, str]]:
        yield from ((self.holds, name) for name in (*self.best, *self.otherwise))


class Prop(Unlisted):
    """A tool that the book does not list. It becomes an item of the player's own."""

    kind = "prop"
    plural = "Tools of the trade"

    price: int
    availability: int


class Knack(Unlisted):
    """A stunt for a skill that Fate Core lacks. It becomes a stunt of the player's own."""

    kind = "knack"
    plural = "Knacks"

    skill: str
    role: str | None = None
    """Set where it would suit no other."""

    def references(self) -> Iterator[tuple[str, str]]:
        yield "skill", self.skill
        if self.role:
            yield "role", self.role


class Trade(Unlisted):
    """What a contact does for a living."""

    kind = "trade"
    plural = "Contacts’ trades"

    aspects: Names = Field(min_length=1)


class Roots(Unlisted):
    """What growing up as one metatype leaves behind. Its aliases are words for that metatype."""

    kind = "roots"
    plural = "Roots"

    metatype: str
    frequency: int = Field(gt=0)
    languages: Names = ()
    aspects: Names = Field(min_length=1)

    def references(self) -> Iterator[tuple[str, str]]:
        yield "metatype", self.metatype


class Preferences(CatalogueEntry):
    """Kits, implants, powers and vehicle groups are taken in order; the rest are drawn."""

    wants: dict[str, float]
    """Each point goes to the skill whose rank is furthest below this number."""
    stunts: Names
    gear: Names
    implants: Names = ()
    spells: Names = ()
    powers: Names = ()
    vehicles: Names = ()
    drones: Names = ()
    autosofts: Names = ()
    vehicle_groups: Names = ()
    programs: Names = ()
    contacts: Names
    knowledge: Names
    troubles: Names
    street_names: Names

    def references(self) -> Iterator[tuple[str, str]]:
        for kind, names in (
            ("skill", self.wants),
            ("stunt", self.stunts),
            ("kit", (*self.gear, *self.spells)),
            ("cyberware", self.implants),
            ("power", self.powers),
            ("vehicle", (*self.vehicles, *self.drones)),
            ("autosoft", self.autosofts),
            ("vehicle_group", self.vehicle_groups),
            ("trade", self.contacts),
        ):
            yield from ((kind, name) for name in names)


class Staples(Unlisted, Preferences):
    """What any runner falls back on when the role's own lists run out."""

    kind = "staples"
    plural = "Staples"

    given_names: Names
    family_names: Names
    contact_names: Names
    contact_quirks: Names
    languages: Names
    codes: Names
    other_vehicle_groups: Names
    subjects: dict[str, Names]
    """Answers for a pick that names something in free text, by the question's label."""


class Patron(FrozenModel):
    """A mentor spirit: the catalogue's or, with a text, the player's own."""

    name: str
    aspect: str
    text: str | None = None


class Role(finishing.Role, Preferences):
    archetype: str
    words: Names
    """What a player might call it. Several roles may share a word."""
    priorities: tuple[Column, ...]
    """The columns that matter, most important first."""
    metatypes: Names = ()
    """Those that take it up more often than others."""
    high_concepts: Names = Field(min_length=1)
    """Each follows the metatype's name."""
    aspects: Names = Field(min_length=1)
    codes: Names = ()
    deck_attributes: tuple[Literal["attack", "sleaze", "data_processing", "firewall"], ...] = ()
    """Where a deck's highest numbers go."""
    mentors: tuple[Patron, ...] = ()

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield "archetype", self.archetype
        yield from (("metatype", name) for name in self.metatypes)
        yield from (("mentor", mentor.name) for mentor in self.mentors if mentor.text is None)


KINDS: tuple[type[CatalogueEntry], ...] = (Role, Staples, Roots, Kit, Prop, Knack, Trade)
