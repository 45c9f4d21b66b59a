"""What an entry does in a fight, beyond what the shared vocabulary of effects can say."""

from typing import Literal

from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel

AttackKind = Literal["melee", "ranged", "threat", "spell", "hacking"]
Visibility = Literal["Darkness", "Smoke or fog", "Thermal smoke", "Glare"]
Hindrance = Visibility | Literal["Range"]


class CombatEntry(CatalogueEntry):
    """The base of stunts, powers, implants and metatypes."""

    defends_against: tuple[AttackKind, ...] | None = None
    """The only attacks against which a defense offers its effects. None for all."""
    offsets: dict[Hindrance, int] = {}
    """How much it takes off the penalty for each hindrance to sight."""
    ignores_visibility: bool = False


class CounterAttack(FrozenModel):
    """What a defense with style in melee gives in place of its boost: an aspect or a hit."""

    skill: str = ""
    """The skill that has to be rolled. Empty for any."""
    aspect: str = ""
    hit: int = 0
