"""Stunts, with what they need and what they grant as data."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.engine.entries import PickSubject
from rules.engine.frozen import FrozenModel
from rules.engine.wording import count, join_or, signed
from rules.socc.entries.equipment import Reserve
from rules.socc.entries.powers import PoweredEntry


class NeedsStunt(FrozenModel):
    """A requirement that any one of the named stunts meets."""

    needs: Literal["stunt"]
    names: tuple[str, ...] = Field(min_length=1)

    def __str__(self) -> str:
        return join_or(self.names)


class NeedsOthers(FrozenModel):
    """A requirement for stunts of a skill, besides this one and those that it needs by name."""

    needs: Literal["others"]
    skill: str
    count: int

    def __str__(self) -> str:
        return count(self.count, f"other {self.skill} stunt")


class NeedsSkill(FrozenModel):
    needs: Literal["skill"]
    skill: str
    rank: int

    def __str__(self) -> str:
        return f"{self.skill} at {signed(self.rank)} or better"


class NeedsAspect(FrozenModel):
    """A requirement for an aspect, which the GM judges. `about` follows "an aspect"."""

    needs: Literal["aspect"]
    about: str

    def __str__(self) -> str:
        return f"an aspect {self.about}"


class NeedsElement(FrozenModel):
    needs: Literal["element"]
    stunt: str
    element: str

    def __str__(self) -> str:
        return f"{self.stunt} with {self.element}"


Requirement = Annotated[
    NeedsStunt | NeedsOthers | NeedsSkill | NeedsAspect | NeedsElement, Field(discriminator="needs")
]


class DeviceGrant(FrozenModel):
    makes: Literal["gadget", "talisman", "artifact"]
    improvements: int
    pooled: bool = False
    """Whether all takes share one budget; otherwise each take makes one device."""
    body_parts: bool = False
    """Whether its devices may be cyberware."""
    free_craftsmanship: str | None = None
    """The skill that gets a Craftsmanship bonus at no cost."""
    fate_points: int = Field(default=0, ge=0, le=9)
    """What it costs to make one in play."""
    lasts: Literal["session", "scenario"] = "scenario"
    """How long one that is made in play lasts, and so how often that can be done."""


class CompanionGrant(FrozenModel):
    free: tuple[str, ...] = ()
    chosen: int
    max_companions: int | None = None
    min_skilled_or_quality: int = 0
    must_know: str | None = None
    usual_skills: tuple[str, ...] = ()
    """The skills that it should have. One other is allowed."""
    exists: Literal["anywhere", "in VR", "without a body"] = "anywhere"
    summoned_with: str | None = None
    """The skill to roll against its quality, unless a fate point brings it."""
    varies_freely: bool = False
    """Whether Variable Summons works at every call, without a fate point."""


class Caller(CompanionGrant):
    """A companion that a stunt lets the player design and summon in play."""

    name: str


class Boost(FrozenModel):
    """What each take adds to the devices, companions or elements of another stunt."""

    stunt: str
    improvements: int = 0
    advances: int = 0
    elements: int = 0
    skill: str | None = None
    """A skill that those companions have at their quality plus `above_quality`."""
    above_quality: int = 0


class Element(FrozenModel):
    name: str
    text: str


class ExtraConsequence(FrozenModel):
    severity: Literal["mild", "moderate", "severe"]
    only: str = ""


_ORIGINS = {"base": "Base game", "revised": "Revised", "new": "New"}


class Stunt(PoweredEntry):
    kind = "stunt"
    descriptive_fields = (
        "origin",
        "skill",
        "also_skill",
        "races",
        "requires",
        "excludes",
        "repeatable",
        "max_takes",
        "subject",
    )
    plural = "Stunts"

    origin: Literal["base", "revised", "new"]
    skill: str | None = None
    also_skill: str | None = None
    """A second skill under which the book lists it."""
    races: tuple[str, ...] = ()
    requires: tuple[Requirement, ...] = ()
    excludes: tuple[str, ...] = ()
    repeatable: bool = False
    max_takes: int | None = None
    subject: PickSubject | None = None

    devices: DeviceGrant | None = None
    companions: CompanionGrant | None = None
    leads_others: bool = False
    """Whether it gives companions that are not built at creation."""
    callers: tuple[Caller, ...] = ()
    devices_in_play: DeviceGrant | None = None
    boosts: Boost | None = None
    elements: tuple[Element, ...] = ()
    """Features of which the player chooses one, and more through boosts."""
    consequence: ExtraConsequence | None = None
    reserve: Reserve | None = None
    size: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_initiative_skill(cls, fields: Any) -> Any:
        """Turn the `initiative_skill` that a stored homebrew stunt may have into an effect."""
        if not isinstance(fields, dict) or "initiative_skill" not in fields:
            return fields
        fields = dict(fields)
        effects = fields.get("effects", [])
        if (skill := fields.pop("initiative_skill")) and isinstance(effects, list | tuple):
            use = {"effect": "use", "label": "Use it for initiative", "initiative_skill": skill}
            fields["effects"] = [*effects, use]
        return fields

    def facts(self) -> list[tuple[str, str]]:
        facts = [("Skill", self.skill)] if self.skill else []
        if self.races:
            facts.append(("Race", join_or(self.races)))
        if self.requires:
            facts.append(("Needs", "; ".join(map(str, self.requires))))
        if self.excludes:
            facts.append(("Not with", join_or(self.excludes)))
        return facts

    def profile(self) -> list[tuple[str, str]]:
        facts = [*self.facts(), ("Source", _ORIGINS[self.origin])]
        if self.repeatable:
            facts.append(("Takes", f"Up to {self.max_takes}" if self.max_takes else "Any number"))
        return facts

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {
            "Skill": tuple(skill for skill in (self.skill, self.also_skill) if skill),
            "Race": self.races,
            "Source": (_ORIGINS[self.origin],),
            "Prerequisites": ("Some" if self.requires or self.races else "None",),
        }

    def passages(self) -> list[tuple[str, str]]:
        return [(element.name, element.text) for element in self.elements]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        skills = [self.skill, self.also_skill, self.boosts.skill if self.boosts else None]
        stunts = [*self.excludes, self.boosts.stunt if self.boosts else None]
        for requirement in self.requires:
            if isinstance(requirement, NeedsStunt):
                stunts += requirement.names
            elif isinstance(requirement, NeedsElement):
                stunts.append(requirement.stunt)
            elif isinstance(requirement, NeedsOthers | NeedsSkill):
                skills.append(requirement.skill)
        if self.devices:
            skills.append(self.devices.free_craftsmanship)
        for grant in filter(None, (self.companions, *self.callers)):
            skills += [grant.must_know, grant.summoned_with, *grant.usual_skills]
            yield from (("advance", name) for name in grant.free)
        yield from (("skill", name) for name in skills if name)
        yield from (("stunt", name) for name in stunts if name)
        yield from (("race", name) for name in self.races)
        if self.size:
            yield "size", self.size
