"""The sorts of attack, and how each is defended against."""

from dataclasses import dataclass

from rules.shadowfate.entries.combat import AttackKind
from rules.shadowfate.play.state import PHYSICAL, STUN

PERCEPTION = "Perception"
ASTRAL = "astral"


@dataclass(frozen=True)
class Defense:
    """A defense against one sort of attack."""

    button: str
    """Its label against a foe on paper. Empty if another panel has that defense."""
    words: str
    kind: AttackKind
    skills: tuple[str, ...]
    is_dodged: bool = True
    """Whether it needs sight, and armor counts if it fails."""
    track: str = PHYSICAL


DEFENSES = {
    "ranged": Defense("Dodge", "against a shot", "ranged", ("Reaction", PERCEPTION)),
    "melee": Defense("Parry", "in melee", "melee", ("Athletics", "Close Combat")),
    "direct spell": Defense(
        "Resist a spell", "against a direct spell", "spell", ("Willpower", "Body"), is_dodged=False
    ),
    "indirect spell": Defense(
        "Dodge a spell", "against an indirect spell", "spell", ("Reaction", PERCEPTION)
    ),
    "threat": Defense(
        "Resist a threat", "against a threat", "threat", ("Willpower",), is_dodged=False, track=STUN
    ),
    ASTRAL: Defense(
        "", "against an astral attack", "spell", ("Close Combat", "Willpower"), is_dodged=False
    ),
}
