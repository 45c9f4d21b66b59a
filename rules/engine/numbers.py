"""Numbers that know where they come from."""

from dataclasses import dataclass, field
from functools import lru_cache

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
    amount: float
    label: str


@dataclass(frozen=True, slots=True)
class Number:
    """The sum of its sources, so that the value and its explanation cannot disagree."""

    label: str
    sources: tuple[Source, ...] = ()
    is_modifier: bool = False
    """Whether it is added to a roll, and so written with its sign."""
    unit: str = ""
    value: float = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", sum([source.amount for source in self.sources]))

    @property
    def whole(self) -> int:
        return int(self.value)

    @property
    def arithmetic(self) -> str:
        """For instance "3 bought + 2 Troll"."""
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
    terms = tuple([(source.amount, source.label) for source in sources])
    return _total(label, terms, is_modifier, unit)


@lru_cache(maxsize=4096)
def _total(
    label: str, terms: tuple[tuple[float, str], ...], is_modifier: bool, unit: str
) -> Number:
    """Most numbers are the same from one sheet to the next, so sheets share them."""
    counted = [term for term in terms if term[0]] or terms[:1]
    return Number(label, tuple(Source(*term) for term in counted), is_modifier, unit)


def best_of(label: str, *ratings: Number) -> Number:
    best = max(ratings, key=lambda rating: rating.value)
    return total(label, Source(best.value, best.label), is_modifier=True)


def listed(label: str, amount: float, entry_name: str, *, is_modifier: bool = False) -> Number:
    """A number read straight from an entry."""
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
