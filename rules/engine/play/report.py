"""A move's report for the log: its rolls and its lines of text."""

from typing import Literal

from pydantic import BaseModel

from rules.engine.frozen import FrozenModel
from rules.engine.numbers import LADDER, Number, Source, rung
from rules.engine.play.dice import RolledDice

STYLE = 3


class RollAdjustment(FrozenModel):
    """A change to one roll, made after seeing it: an invoke or an override."""

    roll: str
    label: str
    amount: int = 0
    rerolls: bool = False
    paid_with: Literal["fate point", "free invoke", "nothing"] = "nothing"
    aspect: str = ""
    """The key of the `AspectInPlay` that it invokes. Empty for one on paper."""
    aspect_id: str = ""
    """The key of the temporary aspect whose free invoke it spends."""
    is_against_the_bearer: bool = False


class Roll(FrozenModel):
    """The dice with everything added to them, and what they were rolled against."""

    label: str
    dice: RolledDice
    sources: tuple[Source, ...]
    """All that adds up to the total, the dice included."""
    against: int | None = None
    outcome: str = ""
    can_be_invoked: bool = True

    @property
    def total(self) -> int:
        return int(sum(source.amount for source in self.sources))

    @property
    def arithmetic(self) -> str:
        return Number(self.label, self.sources).arithmetic

    @property
    def rung(self) -> str:
        return rung(self.total)

    @property
    def shifts(self) -> int:
        return self.total - (self.against or 0)

    @property
    def margin(self) -> int:
        return abs(self.shifts)

    @property
    def is_on_the_ladder(self) -> bool:
        """Whether the total has an adjective. A roll of dice alone, with no rating, has none."""
        return len(self.sources) > 1 and self.total in LADDER

    @property
    def has_style(self) -> bool:
        return self.shifts >= STYLE


class MoveReport(BaseModel):
    """What people are shown of a move. The first line told is its title."""

    title: str = ""
    rolls: list[Roll] = []
    lines: list[str] = []
    gm_lines: list[str] = []
    announcements: list[str] = []
    """What the whole table learns, even of a closed sheet or a foe."""
    is_hidden: bool = False
    """Whether only the GMs may learn of the move at all."""
    foe_name: str = ""
    """Whom it is about, if that is a foe, who may have gone when the log is read."""
    others: dict[str, "MoveReport"] = {}
    """What the move did to other characters and foes, by key. Each is as private as its sheet."""

    @property
    def main_roll(self) -> Roll | None:
        """The roll of the thing attempted: an attack, not its defense or its ammo check."""
        return self.rolls[self._main_place] if self.rolls else None

    @property
    def other_rolls(self) -> list[Roll]:
        """The opposition's roll and those that followed, in the order that they were made."""
        return [roll for place, roll in enumerate(self.rolls) if place != self._main_place]

    @property
    def _main_place(self) -> int:
        # A move rolls the opposition, then the attempt, then whatever the attempt leads to.
        for place, roll in enumerate(self.rolls):
            if roll.can_be_invoked:
                return place
        # The log of someone who has left keeps only numbers, which still show who was opposed.
        if len(self.rolls) > 1:
            first, second = self.rolls[:2]
            if first.against is None and second.against == first.total:
                return 1
        return 0
