"""What a power or an implant does at the table, beyond the numbers on the sheet."""

from typing import Literal

from rules.engine.frozen import FrozenModel
from rules.shadowfate.entries.combat import CombatEntry

AstralAbility = Literal["perception", "projection", "armor"]
"""What a stunt or power gives in astral space. With "armor", its armor counts there too."""
AstralPower = Literal["perception", "armor"]
"""The abilities that a power can give."""


class PowerUse(FrozenModel):
    """What activating a power or an implant does."""

    targets: tuple[str, ...] = ()
    """Skills, "Initiative" or "Armor", of which the player picks one. Empty for any roll."""
    amount: int = 0
    when: str = ""
    """A condition. With one, the amount is a bonus to tick on a roll and changes no number."""
    lasts: Literal["roll", "scene", "removed"] | None = None
    """How long it lasts. None if it is over at once."""
    rounds: int = 0
    """The number of the runner's turns after which it ends early."""
    drain: int = 0
    """The difficulty of the drain that follows its end."""
    once_a_turn: bool = False
    test: str = ""
    """A skill that has to reach `against` first."""
    against: int = 0
    aspect: str = ""
    """The advantage that the test creates."""
    hardens_blows: bool = False
    """Whether it lets unarmed damage be Physical."""
    hinders_sight: bool = False
    """Whether attacks, and defenses that need sight, take its amount unasked."""
    ignores_visibility: bool = False
    swaps_knowledge: int = 0
    """How many knowledge skills it changes."""
    swaps_rank: int = 0
    """The rank of the two active skills that it exchanges for others."""


class PowerOrImplant(CombatEntry):
    activation: str | None = None
    """The fate point cost; in parentheses when only part of the effect needs it."""
    use: PowerUse | None = None

    weapon_rating: int = 0
    """Extra weapon rating in Close Combat."""
    weapon_rating_when: str = ""
    surge: int = 0
    """More weapon rating for one Close Combat attack in each scene."""
    smart_bonus: int = 0
    """A bonus to Firearms with a Smart weapon."""
    rigged_bonus: int = 0
    """A bonus to Pilot while jumped in."""
    recoil_ignored: int = 0
    boost_when_treated: bool = False
    pain_relief: int = 0
    """What it takes off one hit in a scene in which the runner has taken a mild consequence."""
