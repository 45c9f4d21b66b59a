"""The fixture entries that guide the finisher: what each role prefers, and lists of words."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.clashes import Clash, Reliance
from rules.engine.document import Composition, FateAction, StuntPick
from rules.engine.finishing import FinisherEntry, Meaning, Names, RefersTo, Role, Theme
from rules.engine.frozen import FrozenModel
from rules.shadowfate.document import ProgramRoll
from rules.shadowfate.entries.abilities import Power, Spell, Stunt
from rules.shadowfate.entries.equipment import Armor, Implant, Item, Vehicle, Weapon
from rules.shadowfate.entries.people import Archetype, Column, Metatype, Skill

COMMON_TO_ROLES = ("Body", "Reaction", "Willpower", "Special")
"""What a role may want most without being known for it."""


class Alternatives(FinisherEntry):
    """A kit: things that meet one need, of which a runner takes one."""

    kind = "kit"
    plural = "Kits"

    holds: Literal["weapon", "armor", "vehicle", "item", "spell"]
    best: Names = Field(min_length=1)
    otherwise: Names = ()

    def meaning(self) -> Meaning:
        contents = tuple(self.references())
        return Meaning(contents, contents, contents)

    def references(self) -> Iterator[tuple[str, str]]:
        yield from ((self.holds, name) for name in (*self.best, *self.otherwise))


class CustomStunt(FinisherEntry):
    """A composed stunt that gives +2 to a skill. Its text is the circumstance."""

    kind = "knack"
    plural = "Knacks"

    skill: Annotated[str, RefersTo("skill")]
    action: FateAction
    roles: Annotated[Names, RefersTo("role")] = ()
    """The only roles that it suits, if it does not suit all."""

    def as_pick(self) -> StuntPick:
        parts = Composition(skill=self.skill, action=self.action, when=self.text)
        return StuntPick(name=self.name, composed=parts)


class Occupation(FinisherEntry):
    """What a contact does for a living."""

    kind = "trade"
    plural = "Contacts’ trades"

    aspects: Names = Field(min_length=1)


class Background(FinisherEntry):
    """The aspects and languages of one metatype. Its aliases are words for that metatype."""

    kind = "roots"
    plural = "Roots"

    metatype: Annotated[str, RefersTo("metatype")]
    frequency: int = Field(gt=0)
    languages: Names = ()
    aspects: Names = Field(min_length=1)

    def meaning(self) -> Meaning:
        return Meaning.same_as("metatype", self.metatype)


class Preferences(FinisherEntry):
    """What to pick. Kits, implants, powers and vehicle groups go in order, the rest at random."""

    wants: Annotated[dict[str, float], RefersTo("skill")]
    """A target rank for each skill. Each point goes to the one that is furthest below it."""
    stunts: Annotated[Names, RefersTo("stunt")]
    gear: Annotated[Names, RefersTo("kit")]
    implants: Annotated[Names, RefersTo("cyberware")] = ()
    spells: Annotated[Names, RefersTo("kit")] = ()
    powers: Annotated[Names, RefersTo("power")] = ()
    vehicles: Annotated[Names, RefersTo("vehicle")] = ()
    drones: Annotated[Names, RefersTo("vehicle")] = ()
    autosofts: Annotated[Names, RefersTo("autosoft")] = ()
    vehicle_groups: Annotated[Names, RefersTo("vehicle_group")] = ()
    programs: Annotated[Names, RefersTo("program")] = ()
    contacts: Annotated[Names, RefersTo("trade")]
    knowledge: Names
    troubles: Names
    street_names: Names


class OwnProgram(FrozenModel):
    """A program of the player's own, for when the catalogue's are not allowed."""

    text: str
    bonus_to: ProgramRoll
    when: str


class Defaults(Preferences):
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
    preparations: Annotated[Names, RefersTo("kit")]
    """The spells that are worth making ahead and handing to someone else."""
    spares: Annotated[Names, RefersTo("kit")]
    """What goes in the slots that are left when everyday gear is not allowed."""
    drone_guns: Annotated[Names, RefersTo("kit")]
    console_programs: Annotated[Names, RefersTo("program")]
    own_programs: tuple[OwnProgram, ...]
    own_console_programs: tuple[OwnProgram, ...]
    subjects: dict[str, Names]
    """Answers for a pick that names something in free text, by the question's label."""


class MentorChoice(FrozenModel):
    """A mentor spirit and its aspect."""

    name: str
    aspect: str


class RunnerRole(Role, Preferences):
    archetype: Annotated[str, RefersTo("archetype")]
    priorities: tuple[Column, ...]
    """The columns that matter, most important first."""
    metatypes: Annotated[Names, RefersTo("metatype")] = ()
    """The metatypes that are likelier in this role."""
    high_concepts: Names = Field(min_length=1)
    """Phrases that follow the metatype's name."""
    aspects: Names = Field(min_length=1)
    codes: Names = ()
    deck_attributes: tuple[Literal["attack", "sleaze", "data_processing", "firewall"], ...] = ()
    """Where a deck's highest numbers go."""
    mentors: tuple[MentorChoice, ...] = ()
    mentor_chance: float = 0.5
    needs_additions: bool = False
    """Whether its main skill does nothing when our additions are switched off."""

    @property
    def best_skills(self) -> Names:
        skills = (name for name in self.wants if name not in COMMON_TO_ROLES)
        return (max(skills, key=self.wants.__getitem__),)

    def meaning(self) -> Meaning:
        return Meaning(signs=(("archetype", self.archetype), ("skill", self.best_skills[0])))

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("mentor", mentor.name) for mentor in self.mentors)


KINDS = (
    *(RunnerRole, Defaults, Background, Alternatives, CustomStunt, Occupation),
    *(Theme, Clash, Reliance),
)
CONCEPT_KINDS = (
    *(Weapon, Armor, Vehicle, Implant, Spell, Power, Stunt, Skill, Archetype, Metatype),
    *(Item, Alternatives, RunnerRole, Background, Theme),
)
