"""Things that a runner can do: stunts, spells and powers."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import model_validator

from rules.engine.document import Composition
from rules.engine.effect_kinds import OptionalEffect
from rules.engine.entries import CatalogueEntry, PickSubject
from rules.engine.wording import format_number, signed
from rules.shadowfate.entries.combat import CombatEntry, CounterAttack
from rules.shadowfate.entries.powers import AstralAbility, AstralPower, PowerOrImplant

Element = Literal["Acid", "Cold", "Electricity", "Fire"]
Working = Literal[
    "damage",
    "agony",
    "damage equal to Force",
    "detect",
    "probe",
    "advantage",
    "shifts set a difficulty",
    "Force sets a difficulty",
    "heal",
    "numb",
    "raise",
    "lower",
    "initiative",
    "armor",
]


class Stunt(CombatEntry):
    kind = "stunt"
    descriptive_fields = ("skill", "requires", "subject")
    plural = "Stunts"

    skill: str
    requires: str | None = None
    subject: PickSubject | None = None

    called_shot: OptionalEffect | None = None
    """The cost of naming an aspect that a hit with its skill inflicts."""
    aspect_for_style: bool = False
    """Whether an attack with its skill and with style may trade a shift for an aspect."""
    pins_at: int = 0
    """The difficulty of moving that a hit with its skill and a Full Auto weapon sets."""
    counter: CounterAttack | None = None
    stress_on_a_tie: int = 0
    """The least stress that a tie costs in a defense with its substitution."""
    ends_with_stress: bool = False
    """Whether its substitution stops defending once the runner is hurt in the scene."""
    ramming_relief: int = 0
    """What it takes off a hit that comes from ramming."""
    eases_consequence: OptionalEffect | None = None
    """The cost of clearing one's own mild consequence, or of making a moderate one mild."""
    eases_for_others: dict[str, int] = {}
    """The difficulty, by severity, of easing someone else's consequence a step with its skill."""
    mild_for_box: int = 0
    """The stress box in whose place a hit with its skill can force a mild consequence."""
    worsens_a_wound: bool = False
    """Whether its button's cost also pays for making a target's fresh consequence worse."""
    hidden_by: str = ""
    """The boost that keeps attacks off the runner while they have it."""
    shrugs_off: bool = False
    """Whether it can put a consequence off for a scene, after which that is one step worse."""

    def facts(self) -> list[tuple[str, str]]:
        needs = [("Needs", self.requires)] if self.requires else []
        return [("Skill", self.skill), *needs]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Skill": (self.skill,)}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield "skill", self.skill
        if self.counter and self.counter.skill:
            yield "skill", self.counter.skill
        if self.requires:
            yield "stunt", self.requires


class GrantedStunt(CombatEntry):
    """A stunt that comes with an archetype and cannot be chosen."""

    kind = "granted_stunt"
    descriptive_fields = ()
    plural = "Archetype stunts"

    astral: AstralAbility | None = None
    fires_mounted_with: str = ""
    """The skill that it lets fire a vehicle's weapons."""
    shields_with: str = ""
    """The skill with which it defends a friend against a spell."""


class StuntIdea(CatalogueEntry):
    """A starting point for a stunt of the player's own, adapted from the other game."""

    kind = "stunt_idea"
    plural = "Stunt ideas"

    archetype: str
    composed: Composition
    """The parts of the stunt that it adds, whose sentence is its text."""

    def profile(self) -> list[tuple[str, str]]:
        return [("Archetype", self.archetype)]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield "archetype", self.archetype


class SpellKeyword(CatalogueEntry):
    kind = "spell_keyword"
    plural = "Spell keywords"
    descriptive_fields = ()
    is_keyword = True


class Spell(CatalogueEntry):
    kind = "spell"
    plural = "Spells"
    glossary = SpellKeyword.kind

    category: Literal["Combat", "Detection", "Health", "Illusion", "Manipulation"]
    drain: int
    keywords: tuple[str, ...]
    subject: PickSubject | None = None

    does: Working | None = None
    """Its effect. If None, a Direct or Indirect spell deals damage and any other counts shifts."""
    resisted_by: str = ""
    """The defense against it, where the Direct and Indirect keywords do not say."""
    aspect: str = ""
    attribute: str = ""
    """What it raises or lowers, unless the player names that."""
    stun: bool = False
    element: Element | None = None
    fixed_damage: int = 0
    caps_skills: bool = False
    """Whether skills can be rolled through it while it is sustained, up to its Force."""

    def facts(self) -> list[tuple[str, str]]:
        return [("Drain", f"Force {signed(self.drain)}")]

    def profile(self) -> list[tuple[str, str]]:
        return [("Category", self.category), *self.facts()]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {"Category": (self.category,)}

    def tags(self) -> tuple[str, ...]:
        return tuple(keyword for keyword in self.keywords if keyword != self.category)


class Power(PowerOrImplant):
    kind = "power"
    descriptive_fields = ("cost", "subject", "family")
    plural = "Adept powers"
    ceilings = ("Cost",)

    cost: float
    astral: AstralPower | None = None
    subject: PickSubject | None = None
    family: str | None = None
    """A name shared by powers that exclude each other."""

    @model_validator(mode="before")
    @classmethod
    def _activate_astral_sight(cls, fields: Any) -> Any:
        """Let a power that gives astral sight be activated for a scene, unless it says how."""
        if isinstance(fields, dict) and fields.get("astral") == "perception":
            return fields | {"use": fields.get("use") or {"lasts": "scene"}}
        return fields

    def facts(self) -> list[tuple[str, str]]:
        activation = [("Activation", self.activation)] if self.activation else []
        return [("Cost", format_number(self.cost)), *activation]


class Mentor(CatalogueEntry):
    kind = "mentor"
    descriptive_fields = ("advantage", "disadvantage")
    plural = "Mentor spirits"

    advantage: str
    disadvantage: str

    def facts(self) -> list[tuple[str, str]]:
        return [("Advantage", self.advantage), ("Disadvantage", self.disadvantage)]
