"""Choosing by seed so that a batch, which is made from consecutive seeds, has few repeats."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import TypeVar

T = TypeVar("T")

LARGEST_BATCH = 12
"""The most consecutive seeds among which no first name repeats."""
ROLE_GAP = LARGEST_BATCH // 2
"""The least gap between two seeds of one role or archetype, so a batch has it twice at most."""


def deal(cards: Sequence[T], seed: int, purpose: str, gap: int | None = None) -> T:
    """Return the seed's card. Seeds less than `gap` apart get different ones, if there are enough.

    The usual gap is two thirds of the deck, which leaves room for lists not to keep step.
    Each pass through the deck is shuffled again, but only within piles so small that no card can
    move too near to its place in the last pass. So no seed needs to know where its batch began.
    """
    deck = Random(purpose).sample(cards, len(cards))
    passes, place = divmod(seed, len(deck))
    gap = gap or ceil(len(deck) * 2 / 3)
    size = max(1, len(deck) - gap + 1)
    start = place - place % size
    pile = deck[start : start + size]
    Random(f"{purpose} {passes} {start}").shuffle(pile)
    return pile[place - start]
