"""The fixture entries that guide the finisher: what each role prefers, and stories to use."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine.clashes import Clash, Reliance
from rules.engine.finishing import FinisherEntry, Meaning, Names, RefersTo, Role, Theme
from rules.engine.frozen import FrozenModel
from rules.socc.document import DEFAULT_DEVICE_STUNT
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Armor, Grade, SampleImprovement, Weapon
from rules.socc.entries.people import Lore, Race, Skill

BLANK = re.compile(r"\{([a-z-]+)\}")
"""A placeholder for a word from the list of that name, the same word throughout a character."""


class EntryWithBlanks(FinisherEntry):
    """An entry whose texts may hold a `BLANK`."""

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("word_list", name) for name in BLANK.findall(self.model_dump_json()))


class Episode(FrozenModel):
    """A story for one phase, and the aspects that could come of it."""

    story: str
    aspects: Names = Field(min_length=2)


class WordList(EntryWithBlanks):
    kind = "word_list"
    plural = "Word lists"

    words: Names = Field(min_length=1)


class PhaseStories(EntryWithBlanks):
    """What could happen to anyone in the phase of this name."""

    kind = "chapter"
    plural = "Chapters"

    name: Annotated[str, RefersTo("phase")]
    episodes: tuple[Episode, ...] = Field(min_length=1)


class Heritage(EntryWithBlanks):
    """The names, childhoods and stunts of one race. Without a `race`, it is for humans."""

    kind = "heritage"
    plural = "Heritages"

    race: Annotated[str | None, RefersTo("race")] = None
    share: int = 1
    """How common it is, beside the others."""
    keywords: Names
    language: Annotated[str | None, RefersTo("language")] = None
    stunts: Annotated[dict[str, str], RefersTo("stunt")] = {}
    """Each racial stunt, and the skill that makes it worth having."""
    aspects: Names = ()
    """Aspects that name the race."""
    childhoods: tuple[Episode, ...] = ()
    given_names: Names = Field(min_length=1)
    surnames: Names = Field(min_length=1)

    @property
    def concept_words(self) -> Names:
        return self.keywords

    def meaning(self) -> Meaning:
        return Meaning.same_as("race", self.race) if self.race else Meaning()

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for name in self.stunts.values())


class TraditionStories(EntryWithBlanks):
    """How a character comes to the tradition of this name, and what its talismans are called."""

    kind = "calling"
    plural = "Callings"

    name: Annotated[str, RefersTo("tradition")]
    race: Annotated[str | None, RefersTo("race")] = None
    keywords: Names
    initiations: tuple[Episode, ...] = Field(min_length=1)
    talismans: Names = Field(min_length=1)

    @property
    def concept_words(self) -> Names:
        return self.keywords

    def meaning(self) -> Meaning:
        return Meaning.same_as("tradition", self.name)


class Blueprint(EntryWithBlanks):
    """A design for an implant, gadget, talisman or artifact."""

    kind = "blueprint"
    plural = "Blueprints"

    stunt: Annotated[str, RefersTo("stunt")] = DEFAULT_DEVICE_STUNT
    body_part: str = ""
    can_be_grown: bool = False
    """Whether it makes sense as bioware."""
    sample: Annotated[str, RefersTo("sample_device")] = ""
    """The ready-made device that it builds on, so that a ban on that holds for this too."""
    skill: Annotated[str | None, RefersTo("skill")] = None
    """The skill without which nobody would want it."""
    models: Names = ()
    """What it may be called, if not by its name."""
    improvements: tuple[SampleImprovement, ...] = ()
    """The improvements that its text describes."""
    extras: tuple[SampleImprovement, ...] = ()
    """What to add, in order, with points to spare."""

    def meaning(self) -> Meaning:
        return Meaning(wanted=(("stunt", self.stunt),), signs=(("stunt", self.stunt),))

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("improvement", part.name) for part in (*self.improvements, *self.extras))


class Ally(EntryWithBlanks):
    """A template for a companion."""

    kind = "ally"
    plural = "Allies"

    stunts: Annotated[Names, RefersTo("stunt")] = Field(min_length=1)
    """The stunts that could give such a companion."""
    names: Names = Field(min_length=1)
    advances: Annotated[Names, RefersTo("advance")]
    """Its advances in the order of buying, once for each take."""
    skills: Annotated[Names, RefersTo("skill")]
    tricks: Annotated[Names, RefersTo("stunt")] = ()
    """Its own stunts."""


class HeroRole(Role, EntryWithBlanks):
    heritages: Annotated[Names, RefersTo("heritage")] = ()
    """The heritages that are likelier in this role."""
    skills: tuple[Names, ...] = Field(min_length=1)
    """Its skills in tiers, best first. The order within a tier is random."""
    weaknesses: Annotated[Names, RefersTo("skill")]
    signature: Annotated[Names, RefersTo("stunt")]
    """The stunts that define the role."""
    stunts: Annotated[Names, RefersTo("stunt")]
    subjects: Annotated[dict[str, Names], RefersTo("stunt")] = {}
    traditions: Annotated[Names, RefersTo("calling")] = ()
    lores: Annotated[Names, RefersTo("lore")] = ()
    signature_lore: Annotated[str | None, RefersTo("lore")] = None
    """A lore that it has whatever its tradition."""
    grades: Annotated[Names, RefersTo("grade")] = ()
    tools: Annotated[Names, RefersTo("blueprint")] = ()
    """Devices, one of which it cannot work without."""
    devices: Annotated[Names, RefersTo("blueprint")] = ()
    allies: Annotated[Names, RefersTo("ally")] = ()
    weapons: Annotated[Names, RefersTo("weapon")] = ()
    armor: Annotated[str, RefersTo("armor")] = "Light armor"
    handles: Names = Field(min_length=1)
    traits: Names = Field(min_length=1)
    """Aspects that need no story."""
    careers: tuple[Episode, ...] = Field(min_length=1)
    runs: tuple[Episode, ...] = Field(min_length=1)

    @property
    def best_skills(self) -> Names:
        return self.skills[0]

    def meaning(self) -> Meaning:
        return Meaning(signs=tuple(("skill", name) for name in self.best_skills))

    def tier_of(self, skill: str | None) -> int | None:
        return next((place for place, tier in enumerate(self.skills) if skill in tier), None)

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for tier in self.skills for name in tier)


KINDS = (
    *(HeroRole, Heritage, TraditionStories, PhaseStories, Blueprint, Ally, WordList),
    *(Theme, Clash, Reliance),
)
CONCEPT_KINDS = (
    *(Weapon, Armor, Grade, Stunt, Lore, Skill, Race),
    *(Blueprint, TraditionStories, HeroRole, Heritage, Theme),
)
