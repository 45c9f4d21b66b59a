"""A foe's stat block: all that a GM writes about someone who is not a built character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.document import (
    ByName,
    Count,
    FateAction,
    LenientModel,
    LongText,
    ShortText,
    SignedNumber,
)
from rules.engine.names import name_key

MAX_LINES = 12
"""The most aspects, attacks or stunts in one stat block."""
MAX_STRESS = 12
USUAL_STRESS = 2

MATRIX_KIND = "matrix"
"""The kind of attack that the rules of hacking offer and answer."""

FoeRank = Literal["nameless", "supporting", "main"]


class FoeAttack(LenientModel):
    """A weapon, a spell or anything else that a foe attacks with."""

    name: ShortText
    skill: ShortText
    kind: ShortText = ""
    """What sort of attack it is, such as "ranged", which decides the defense."""
    damage: SignedNumber = 0
    ap: SignedNumber = 0
    keywords: Annotated[tuple[ShortText, ...], Field(max_length=MAX_LINES)] = ()
    """What else its game says of it, such as "Stun" or "Lethal"."""

    def has(self, keyword: str) -> bool:
        return name_key(keyword) in map(name_key, self.keywords)


class FoeStunt(LenientModel):
    """A foe's stunt. With a skill, its bonus is offered on that skill's rolls."""

    name: ShortText
    text: ShortText = ""
    skill: ShortText = ""
    bonus: SignedNumber = 2
    action: FateAction | None = None


class FoeStats(LenientModel):
    """A stat block. No rule of creation applies to it."""

    name: ShortText
    rank: FoeRank = "nameless"
    count: Annotated[Count, Field(ge=1)] = 1
    """How many act as one, in a mob or a group of minions."""
    aspects: Annotated[tuple[ShortText, ...], Field(max_length=MAX_LINES)] = ()
    skills: ByName[SignedNumber] = {}
    stress: Annotated[Count, Field(le=MAX_STRESS)] = 0
    """The stress boxes of each one of them."""
    consequences: Annotated[Count, Field(le=3)] = 0
    """How many of mild, moderate and severe it can take."""
    armor: Count = 0
    initiative: SignedNumber | None = None
    """None if it follows from the skills."""
    is_machine: bool = False
    is_astral: bool = False
    """Whether astral attacks reach it, in a game that has those."""
    size: ShortText = ""
    """The name of one of its game's sizes, if it has those. Empty for the usual one."""
    attacks: Annotated[tuple[FoeAttack, ...], Field(max_length=MAX_LINES)] = ()
    stunts: Annotated[tuple[FoeStunt, ...], Field(max_length=MAX_LINES)] = ()
    notes: LongText = ""
