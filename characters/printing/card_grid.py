"""Cards to cut out: how many go on a page, and how much goes on a card.

The sizes are those of `print-cards.css`, and are the same on every paper.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

CARD_STYLES = "css/print-cards.css"
_ROWS = 3

T = TypeVar("T")


@dataclass(frozen=True)
class CardGrid:
    name: str
    """The class that goes beside `card-page`."""
    columns: int
    width: float
    """The room inside a card, in millimeters."""
    height: float = 76

    def pages(self, cards: Sequence[T]) -> list[list[Sequence[T]]]:
        """Return the cards as pages of rows."""
        rows = [cards[at : at + self.columns] for at in range(0, len(cards), self.columns)]
        return [rows[at : at + _ROWS] for at in range(0, len(rows), _ROWS)]


SIX_TO_A_PAGE = CardGrid("six", columns=2, width=85)
NINE_TO_A_PAGE = CardGrid("nine", columns=3, width=55)


def fill_cards(blocks: Iterable[T], height_of: Callable[[T], float], room: float) -> list[list[T]]:
    """Share blocks out, in order, over as many cards as they need."""
    cards: list[list[T]] = [[]]
    used = 0.0
    for block in blocks:
        height = height_of(block)
        if cards[-1] and used + height > room:
            cards.append([])
            used = 0
        cards[-1].append(block)
        used += height
    return cards
