"""Dice: thrown by a generator that the caller supplies, or by hand at the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.engine.entries import FrozenModel
from rules.engine.refused import Refused
from rules.engine.wording import signed

RandomSource = Callable[[int], int]
"""A function from a number of sides to a fair roll of 1 to that number."""


class RolledDice(FrozenModel):
    """How some dice fell."""

    total: int
    faces: tuple[int, ...] = ()
    """Each die's face. Empty for dice rolled by hand, of which only the total is known."""
    are_fate_dice: bool = True

    @property
    def shown(self) -> list[str]:
        if self.are_fate_dice:
            return ["+" if face > 0 else "−" if face else "0" for face in self.faces]
        return [signed(face) for face in self.faces]


@dataclass(frozen=True)
class DiceSpec:
    """Which dice to roll, such as 4dF."""

    kind: Literal["dF", "d6-d6", "d6"] = "dF"
    count: int = 4
    """The number of dice, if they are Fate dice."""

    @property
    def totals(self) -> range:
        if self.kind == "dF":
            return range(-self.count, self.count + 1)
        return range(1, 7) if self.kind == "d6" else range(-5, 6)

    def __str__(self) -> str:
        return f"{self.count}dF" if self.kind == "dF" else self.kind

    def by(self, generator: RandomSource) -> RolledDice:
        if self.kind == "dF":
            faces = tuple(generator(3) - 2 for _ in range(self.count))
        elif self.kind == "d6":
            faces = (generator(6),)
        else:
            faces = (generator(6), -generator(6))
        return RolledDice(total=sum(faces), faces=faces, are_fate_dice=self.kind == "dF")

    def by_hand(self, total: int) -> RolledDice:
        if total not in self.totals:
            raise Refused(f"{self} cannot come to {signed(total)}.")
        return RolledDice(total=total, are_fate_dice=self.kind == "dF")


FOUR_FATE_DICE = DiceSpec()


@dataclass
class DiceRoller:
    """A move's dice. They are kept by label, so that the move can be made again with an invoke."""

    generator: RandomSource
    by_hand: Mapping[str, int] = field(default_factory=dict)
    thrown: dict[str, RolledDice] = field(default_factory=dict)

    def throw(self, label: str, throw: DiceSpec) -> RolledDice:
        if label not in self.thrown:
            total = self.by_hand.get(label)
            self.thrown[label] = throw.by(self.generator) if total is None else throw.by_hand(total)
        return self.thrown[label]
