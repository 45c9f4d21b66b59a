"""What each game decides about how its foes fight. The engine's moves for foes do the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.offers import Input


@dataclass(frozen=True)
class MemberHit:
    """What a hit does to one member of a group. One who marks no box falls."""

    boxes: Sequence[int] = ()
    overflow: int = 0
    """What is left of the hit once they have fallen."""


@dataclass(frozen=True)
class FoeRules:
    """One game's rules for foes."""

    plain_attacks: tuple[FoeAttack, ...]
    """An attack for each fighting skill. It also gives the kind of a listed one that has none."""
    defense_skills: tuple[str, ...]
    dodge_skills: tuple[str, ...]
    """Those of them that defend against a shot or a blow."""
    hit_member: Callable[[Sequence[int], int], MemberHit]
    """Returns what a hit does to one of a group, given their free boxes and its size."""
    deal_paper_hit: Callable[[Any, Any, int], object]
    """Adds a hit, given the foe's context, the `PaperAttack` and the shifts (0 or more)."""
    paper_inputs: tuple[Input, ...]
    """What it asks about a `PaperAttack`."""
    reward_style: Callable[[Any], object]
    """Gives what a defense earns by 3 shifts or more, given the foe's context."""
    pay_for_conceding: Callable[[Any], object]
    """Gives the GM fate points, given the context of the foe that concedes."""
    shield: Callable[[Any, str], object] | None = None
    """Lets others take a new hit first, given the foe's context and the hit's key."""
    use_of_overflow: str = ""
    """What the attacker can do with overflow that nobody is left to take, if anything."""
