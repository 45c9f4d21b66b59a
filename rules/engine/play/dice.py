"""Dice: thrown by a generator that the caller supplies, or by hand at the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import contains
from typing import Literal

from rules.engine.frozen import FrozenModel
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
    is_single_d6: bool = False
    is_offline: bool = False
    """Whether a phone rolled them, while it had no connection."""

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

    @property
    def faces_of_each_die(self) -> tuple[tuple[int, ...], ...]:
        if self.kind == "dF":
            return ((-1, 0, 1),) * self.count
        plus, minus = (1, 2, 3, 4, 5, 6), (-1, -2, -3, -4, -5, -6)
        return (plus,) if self.kind == "d6" else (plus, minus)

    def by(self, generator: RandomSource) -> RolledDice:
        faces = tuple(die[generator(len(die)) - 1] for die in self.faces_of_each_die)
        return self._rolled(sum(faces), faces)

    def by_phone(self, faces: tuple[int, ...]) -> RolledDice:
        """Return the dice that a phone rolled offline. Raises `Refused` if they are not these."""
        dice = self.faces_of_each_die
        if len(faces) != len(dice) or not all(map(contains, dice, faces)):
            raise Refused(f"Those dice are not {self}, which this roll takes. Roll it again.")
        return self._rolled(sum(faces), faces, is_offline=True)

    def by_hand(self, total: int) -> RolledDice:
        if total not in self.totals:
            raise Refused(f"{self} cannot come to {signed(total)}.")
        return self._rolled(total, ())

    def _rolled(
        self, total: int, faces: tuple[int, ...], *, is_offline: bool = False
    ) -> RolledDice:
        return RolledDice(
            total=total,
            faces=faces,
            are_fate_dice=self.kind == "dF",
            is_single_d6=self.kind == "d6",
            is_offline=is_offline,
        )


FOUR_FATE_DICE = DiceSpec()


@dataclass
class DiceRoller:
    """A move's dice. They are kept by label, so that the move can be made again with an invoke."""

    generator: RandomSource
    by_hand: Mapping[str, int] = field(default_factory=dict)
    thrown: dict[str, RolledDice] = field(default_factory=dict)
    by_phone: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The faces that were rolled offline."""

    def throw(self, label: str, dice: DiceSpec) -> RolledDice:
        if label not in self.thrown:
            self.thrown[label] = self._throw_anew(label, dice)
        return self.thrown[label]

    def _throw_anew(self, label: str, dice: DiceSpec) -> RolledDice:
        if label in self.by_hand:
            return dice.by_hand(self.by_hand[label])
        if label in self.by_phone:
            return dice.by_phone(self.by_phone[label])
        return dice.by(self.generator)
