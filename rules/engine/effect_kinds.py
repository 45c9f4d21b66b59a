"""The vocabulary of effects, which the catalogue, homebrew and composed stunts share."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.document import FateAction
from rules.engine.durations import Duration, Period
from rules.engine.frozen import FrozenModel

SUBJECT = "$subject"
"""In place of a skill: the one that the player named as the pick's subject."""
ANY_SKILL = "$any"
"""In a list of skills: every skill."""
INITIATIVE, ARMOR, ALL_ROLLS = "Initiative", "Armor", "All rolls"
"""What play can modify, besides a skill."""

Skills = Annotated[tuple[str, ...], Field(min_length=1)]

RollResult = Literal["tie", "style"]

Stat = Literal[
    "armor",
    "armor_penalty",
    "initiative",
    "knowledge",
    "languages",
    "lore_points",
    "melee_damage",
    "mild_stun",
    "social_initiative",
    "stress",
    "unarmed_damage",
]


class RatingEffect(FrozenModel):
    """A permanent change to a skill's rating."""

    effect: Literal["rating"]
    skill: str
    amount: int


class StatEffect(FrozenModel):
    """A permanent change to a derived number."""

    effect: Literal["stat"]
    stat: Stat
    amount: int


class OptionalEffect(FrozenModel):
    """An effect that the player chooses to apply, perhaps at a cost."""

    fate_points: int = Field(default=0, ge=0, le=9)
    per: Period | None = None
    """The period in which it works only `times` times. One entry's effects share the count."""
    times: int = Field(default=1, ge=1, le=9)


class RollEffect(OptionalEffect):
    """An effect that is offered on a roll."""

    when: str
    """The condition, worded to follow a skill. It is shown, and never searched."""
    actions: tuple[FateAction, ...] = ()
    """The only actions that it is offered for. Empty for all."""


class ConditionalEffect(RollEffect):
    """A bonus or penalty that is listed beside the ratings of `skills` and never added to them."""

    effect: Literal["conditional"]
    skills: Skills
    amount: int
    no_stack: str = ""
    """A name shared by bonuses of which only the largest counts, such as a stunt's tiers.

    Penalties of that name are compared among themselves.
    """
    automatic: bool = False
    """Whether the move that it is for adds it unasked. Only a plain roll then offers it."""
    but_not: tuple[str, ...] = ()
    """The skills that `ANY_SKILL` leaves out."""
    only_on: RollResult | None = None
    """The result that a roll must have without it. Such a bonus, if automatic, is never asked."""


class ComplementEffect(RollEffect):
    """A bonus of 1 to each of `skills` that is rated lower than `skill`."""

    effect: Literal["complement"]
    skill: str
    skills: Skills
    amount: int = 0
    """What is added to `skill` before the two are compared."""
    can_hinder: bool = False
    """Whether it is a penalty of 1 to those that are rated higher."""


class SubstitutionEffect(RollEffect):
    """Permission to roll `skill`, changed by `amount`, in place of others."""

    effect: Literal["substitution"]
    skill: str
    instead_of: Skills
    amount: int = 0


class TimedChange(FrozenModel):
    """A change to a skill, `INITIATIVE`, `ARMOR` or `ALL_ROLLS`, for a while."""

    target: str
    amount: int
    lasts: Duration = "scene"


class UseEffect(OptionalEffect):
    """A button on the live sheet. It takes the cost, makes any test, and applies the results."""

    effect: Literal["use"]
    label: str = "Use it"
    test: str = ""
    """A skill to roll first. The results follow unless it fails."""
    against: int | None = None
    """The test's difficulty. None if the player is asked."""
    above: str = ""
    """A skill whose rating is added to that difficulty."""
    changes: tuple[TimedChange, ...] = ()
    initiative_skill: str = ""
    """A skill that sets initiative for the scene."""
    aspect: str = ""
    """An aspect that it creates for the scene, which the player may reword."""
    free_invokes: int = Field(default=0, ge=0, le=9)
    is_boost: bool = False


Effect = Annotated[
    RatingEffect
    | StatEffect
    | ConditionalEffect
    | ComplementEffect
    | SubstitutionEffect
    | UseEffect,
    Field(discriminator="effect"),
]


def skills_named_by(effect: Effect) -> Iterator[str]:
    """Yield the skills that an effect names outright."""
    names: tuple[str, ...] = ()
    match effect:
        case RatingEffect():
            names = (effect.skill,)
        case ConditionalEffect():
            names = (*effect.skills, *effect.but_not)
        case ComplementEffect():
            names = (effect.skill, *effect.skills)
        case SubstitutionEffect():
            names = (effect.skill, *effect.instead_of)
        case UseEffect():
            targets = (change.target for change in effect.changes)
            names = (effect.test, effect.above, effect.initiative_skill, *targets)
    not_skills = ("", SUBJECT, ANY_SKILL, INITIATIVE, ARMOR, ALL_ROLLS)
    return (name for name in names if name not in not_skills)
