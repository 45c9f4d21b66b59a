"""Shadowrun's nuyen as ShadowFate's prices, and back."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.wording import format_number

# Whatever costs more than the first of these is price 1, more than the second price 2, and so on.
_THRESHOLDS = (0, 100, 400, 1_600, 6_400, 25_600, 102_400, 409_600, 1_638_400)
PRICES = range(len(_THRESHOLDS) + 1)

_CURRENCY = r"(?:¥|nuyen|yen|ny|y)"
_SCALES = {"k": 1_000, "thousand": 1_000, "m": 1_000_000, "million": 1_000_000}
_AMOUNT = re.compile(
    rf"""
    (?P<before>{_CURRENCY})?\ ?
    (?P<whole>[1-9]\d{{0,2}} (?P<separator>[,.\ ]) \d{{3}} (?:(?P=separator)\d{{3}}){{0,2}}
        | \d{{1,12}})
    (?:[.,](?P<fraction>\d{{1,2}}))?\ ?
    (?P<scale>{"|".join(_SCALES)})?\ ?
    (?P<after>{_CURRENCY})?
    """,
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Band:
    """The range of nuyen that converts to one price."""

    price: int
    least: int
    most: int | None
    """The top of the range. None for the highest price."""

    def __str__(self) -> str:
        least = format_number(self.least)
        if self.most is None:
            return f"{least}¥ or more"
        return f"{least}¥ to {format_number(self.most)}¥" if self.most else "free"


@dataclass(frozen=True)
class Amount:
    nuyen: Decimal
    names_currency: bool


def price_of(nuyen: int | Decimal) -> int:
    if nuyen < 0:
        raise ValueError("A cost cannot be negative.")
    return bisect_left(_THRESHOLDS, nuyen)


def band_of(price: int) -> Band:
    if price not in PRICES:
        raise ValueError(f"Prices run from {PRICES[0]} to {PRICES[-1]}.")
    least = _THRESHOLDS[price - 1] + 1 if price else 0
    return Band(price, least, _THRESHOLDS[price] if price < len(_THRESHOLDS) else None)


def read_amount(text: str) -> Amount | None:
    """Read "4,000 nuyen", "¥4000", "4k" or the book's "4.000Y"."""
    typed = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    found = _AMOUNT.fullmatch(typed)
    if found is None:
        return None
    digits = re.sub(r"\D", "", found["whole"])
    nuyen = Decimal(f"{digits}.{found['fraction'] or 0}") * _SCALES.get(found["scale"], 1)
    return Amount(nuyen, bool(found["before"] or found["after"]))
