"""What each sort of character prefers, and the words that its life is told in."""

import re
from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.engine import finishing
from rules.engine.entries import CatalogueEntry, FrozenModel
from rules.socc.document import DEFAULT_DEVICE_STUNT
from rules.socc.entries.equipment import SampleImprovement

BLANK = re.compile(r"\{([a-z-]+)\}")
"""In a text, stands for a word from the list of that name, the same one throughout a character."""

References = Iterator[tuple[str, str]]


def _named(kind: str, names: Iterable[str | None]) -> References:
    return ((kind, name) for name in names if name)


def _blanks(texts: Iterable[str]) -> References:
    return (("word_list", name) for text in texts for name in BLANK.findall(text))


class Material(CatalogueEntry):
    """Something that only the finisher reads."""

    can_be_banned = False
    in_reference = False


class Episode(FrozenModel):
    story: str
    aspects: tuple[str, ...] = Field(min_length=2)


def _told(episodes: Iterable[Episode]) -> References:
    return _blanks(text for episode in episodes for text in (episode.story, *episode.aspects))


class WordList(Material):
    kind = "word_list"
    plural = "Word lists"

    words: tuple[str, ...] = Field(min_length=1)

    def references(self) -> References:
        return _blanks(self.words)


class Chapter(Material):
    """What could happen to anyone in the phase of this name."""

    kind = "chapter"
    plural = "Chapters"

    episodes: tuple[Episode, ...] = Field(min_length=1)

    def references(self) -> References:
        yield "phase", self.name
        yield from _told(self.episodes)


class Heritage(Material):
    kind = "heritage"
    plural = "Heritages"

    race: str | None = None
    share: int = 1
    """How common it is, beside the others."""
    keywords: tuple[str, ...]
    language: str | None = None
    stunts: dict[str, str] = {}
    """Each racial stunt, and the skill that makes it worth having."""
    aspects: tuple[str, ...] = ()
    """Each of these says what the race is."""
    childhoods: tuple[Episode, ...] = ()
    given_names: tuple[str, ...] = Field(min_length=1)
    surnames: tuple[str, ...] = Field(min_length=1)

    def references(self) -> References:
        yield from _named("race", [self.race])
        yield from _named("language", [self.language])
        yield from _named("stunt", self.stunts)
        yield from _named("skill", self.stunts.values())
        yield from _told(self.childhoods)


class Calling(Material):
    """How one comes to the tradition of this name."""

    kind = "calling"
    plural = "Callings"

    race: str | None = None
    keywords: tuple[str, ...]
    initiations: tuple[Episode, ...] = Field(min_length=1)
    talismans: tuple[str, ...] = Field(min_length=1)

    def references(self) -> References:
        yield "tradition", self.name
        yield from _named("race", [self.race])
        yield from _told(self.initiations)


class Blueprint(Material):
    kind = "blueprint"
    plural = "Blueprints"

    stunt: str = DEFAULT_DEVICE_STUNT
    body_part: str = ""
    can_be_grown: bool = False
    """Whether it makes sense as bioware."""
    sample: str = ""
    """The ready-made device that it builds on, so that a ban on that holds for this too."""
    skill: str | None = None
    """The skill without which nobody would want it."""
    models: tuple[str, ...] = ()
    """What it may be called, if not by its name."""
    improvements: tuple[SampleImprovement, ...] = ()
    """What its text promises."""
    extras: tuple[SampleImprovement, ...] = ()
    """What to add, in order, with points to spare."""

    def references(self) -> References:
        yield "stunt", self.stunt
        yield from _named("sample_device", [self.sample])
        yield from _named("skill", [self.skill])
        yield from _named("improvement", (i.name for i in (*self.improvements, *self.extras)))
        yield from _blanks(self.models)


class Ally(Material):
    kind = "ally"
    plural = "Allies"

    stunts: tuple[str, ...] = Field(min_length=1)
    """Those that could give such a companion."""
    names: tuple[str, ...] = Field(min_length=1)
    advances: tuple[str, ...]
    """In the order of buying, once for each take."""
    skills: tuple[str, ...]
    tricks: tuple[str, ...] = ()
    """Its own stunts."""

    def references(self) -> References:
        yield from _named("stunt", (*self.stunts, *self.tricks))
        yield from _named("advance", self.advances)
        yield from _named("skill", self.skills)
        yield from _blanks(self.names)


class Role(finishing.Role):
    keywords: tuple[str, ...]
    """Words that point to it in a concept or an aspect."""
    heritages: tuple[str, ...] = ()
    """Those that take to it more often."""
    skills: tuple[tuple[str, ...], ...] = Field(min_length=1)
    """In tiers, best first. The order within a tier is left to chance."""
    weaknesses: tuple[str, ...]
    signature: tuple[str, ...]
    """The stunts that make the role."""
    stunts: tuple[str, ...]
    subjects: dict[str, tuple[str, ...]] = {}
    traditions: tuple[str, ...] = ()
    lores: tuple[str, ...] = ()
    signature_lore: str | None = None
    """One that it has whatever its tradition."""
    grades: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Blueprints, one of which it cannot work without."""
    devices: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    armor: str = "Light armor"
    handles: tuple[str, ...] = Field(min_length=1)
    traits: tuple[str, ...] = Field(min_length=1)
    """Aspects that need no story."""
    careers: tuple[Episode, ...] = Field(min_length=1)
    runs: tuple[Episode, ...] = Field(min_length=1)

    def tier_of(self, skill: str | None) -> int | None:
        return next((place for place, tier in enumerate(self.skills) if skill in tier), None)

    def references(self) -> References:
        yield from _named("heritage", self.heritages)
        for tier in (*self.skills, self.weaknesses):
            yield from _named("skill", tier)
        yield from _named("stunt", (*self.signature, *self.stunts, *self.subjects))
        yield from _named("calling", self.traditions)
        yield from _named("lore", (*self.lores, self.signature_lore))
        yield from _named("grade", self.grades)
        yield from _named("blueprint", (*self.tools, *self.devices))
        yield from _named("ally", self.allies)
        yield from _named("weapon", self.weapons)
        yield "armor", self.armor
        yield from _told((*self.careers, *self.runs))


KINDS: tuple[type[CatalogueEntry], ...] = (
    Role,
    Heritage,
    Calling,
    Chapter,
    Blueprint,
    Ally,
    WordList,
)
