"""Numbers that keep their sources, so that a sheet can explain them."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from rules.engine.wording import format_number, signed

LADDER = {
    8: "Legendary",
    7: "Epic",
    6: "Fantastic",
    5: "Superb",
    4: "Great",
    3: "Good",
    2: "Fair",
    1: "Average",
    0: "Mediocre",
    -1: "Poor",
    -2: "Terrible",
}


def rung(rating: float) -> str:
    return LADDER[min(max(int(rating), min(LADDER)), max(LADDER))]


@dataclass(frozen=True, slots=True)
class Source:
    """One term of a sum, such as 2 from "Troll"."""

    amount: float
    label: str


_amount_of: Callable[[Source], float] = attrgetter("amount")


@dataclass(frozen=True, slots=True)
class Number:
    """The sum of its sources, so that the value and its explanation cannot disagree."""

    label: str
    sources: tuple[Source, ...] = ()
    is_modifier: bool = False
    """Whether it is added to a roll, and so written with its sign."""
    unit: str = ""

    @property
    def value(self) -> float:
        return sum(map(_amount_of, self.sources))

    @property
    def whole(self) -> int:
        return int(self.value)

    @property
    def arithmetic(self) -> str:
        """The sum written out, such as "3 bought + 2 Troll"."""
        if not self.sources:
            return "nothing adds to it"
        first, *others = self.sources
        terms = [f"{format_number(first.amount)} {first.label}"]
        for source in others:
            sign = "−" if source.amount < 0 else "+"
            terms.append(f"{sign} {format_number(abs(source.amount))} {source.label}")
        return " ".join(terms)

    def __str__(self) -> str:
        return (signed(self.value) if self.is_modifier else format_number(self.value)) + self.unit


def total(label: str, *sources: Source, is_modifier: bool = False, unit: str = "") -> Number:
    """Add up sources. Zeros are left out of the explanation unless there is nothing else."""
    counted = tuple(filter(_amount_of, sources))
    return Number(label, counted or sources[:1], is_modifier, unit)


def best_of(label: str, *ratings: Number) -> Number:
    best = max(ratings, key=lambda rating: rating.value)
    return total(label, Source(best.value, best.label), is_modifier=True)


def listed_number(
    label: str, amount: float, entry_name: str, *, is_modifier: bool = False
) -> Number:
    """Return a number that is read straight from an entry."""
    return Number(label, (Source(amount, f"listed for {entry_name}"),), is_modifier)


@dataclass(frozen=True, slots=True)
class Budget:
    """Points or slots to spend."""

    key: str
    total: Number
    spent: float
    path: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.total.label

    @property
    def left(self) -> float:
        return self.total.value - self.spent

    @property
    def over(self) -> float:
        return max(0, -self.left)
