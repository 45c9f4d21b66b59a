"""Spells that one lore alone can cast, with rules and costs of their own."""

from typing import Literal

from pydantic import Field

from rules.engine.frozen import FrozenModel

Charm = Literal[
    "fate blessing",
    "fate curse",
    "luck blessing",
    "luck curse",
    "haste",
    "slowness",
    "likeness",
    "shell",
    "lore ward",
    "spell ward",
    "mana ward",
]
"""What a spell does to the numbers of the character that it is on."""


class EffectCost(FrozenModel):
    """A choice that the caster pays for in Effect."""

    label: str
    steps: dict[str, int] = Field(min_length=1)
    """The cost of each answer."""


class SpecialSpell(FrozenModel):
    name: str
    """What it does, worded to follow "Cast to"."""
    costs: tuple[EffectCost, ...] = ()
    prices_size: bool = False
    """Whether its costs take the place of the usual one for a large target."""
    spare: str = ""
    """What the Effect counts, once the costs are paid."""
    charms: tuple[Charm, ...] = ()
    """The caster chooses one."""
    moves_fate_points: bool = False
    is_instant: bool = False
