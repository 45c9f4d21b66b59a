"""ShadowFate for people who come from Shadowrun: its skills and its nuyen."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rules.app.reference.contents import GameContents, Link, contents_of
from rules.engine.wording import format_number
from rules.shadowfate.entries.people import Lifestyle, Skill
from rules.shadowfate.entries.shadowrun import ShadowrunTerm
from rules.shadowfate.game import SHADOWFATE
from rules.shadowfate.prices import PRICES, Band, band_of, price_of, read_amount

_PRICE = re.compile(r"price:? ?([0-9]{1,2})", re.IGNORECASE)
_SMALLEST_BARE_SUM = 100
"""The smallest bare number that a search reads as nuyen, and not as part of a name."""


@dataclass(frozen=True)
class Conversion:
    band: Band
    nuyen: Decimal | None = None
    """The sum that was given, or None if a price was."""

    def __str__(self) -> str:
        if self.nuyen is None:
            return f"Price {self.band.price} is {self.band}"
        return f"{format_number(float(self.nuyen))}¥ is price {self.band.price}"

    @property
    def lifestyle(self) -> Link | None:
        """The cheapest lifestyle with which a new runner can own something of this price."""
        lifestyles = SHADOWFATE.catalogue.all(Lifestyle)
        for lifestyle in sorted(lifestyles, key=lambda lifestyle: lifestyle.rating):
            if lifestyle.rating >= 0 and lifestyle.wealth_boxes >= self.band.price:
                return contents().link(lifestyle)
        return None


@dataclass(frozen=True)
class SkillMatch:
    name: str
    """The skill's name in Shadowrun."""
    skills: list[Link]
    our_reason: str = ""
    """For a match that is ours, the URL of the page that explains it."""


def contents() -> GameContents:
    return contents_of(SHADOWFATE.slug)


def convert(text: str) -> Conversion | None:
    """Convert a sum of nuyen, or "price 4"."""
    if (asked := _PRICE.fullmatch(text)) and int(asked[1]) in PRICES:
        return Conversion(band_of(int(asked[1])))
    if amount := read_amount(text):
        return Conversion(band_of(price_of(amount.nuyen)), amount.nuyen)
    return None


def conversion_in_search(query: str) -> Conversion | None:
    amount = read_amount(query)
    if amount and not amount.names_currency and amount.nuyen < _SMALLEST_BARE_SUM:
        return None
    return convert(query)


def price_table() -> list[Conversion]:
    return [Conversion(band_of(price)) for price in PRICES[1:]]


def skill_map() -> list[tuple[Link, Skill]]:
    return [(contents().link(skill), skill) for skill in SHADOWFATE.catalogue.all(Skill)]


def shadowrun_skills() -> list[SkillMatch]:
    """Return each Shadowrun skill, from A to Z, with those that take its place."""
    matches = {
        name: SkillMatch(name, [link]) for link, skill in skill_map() for name in skill.shadowrun
    }
    for term in _terms("Skill"):
        links = [contents().link(SHADOWFATE.catalogue.get(Skill, name)) for name in term.skills]
        why = contents().link(term).url if term.is_our_match else ""
        matches[term.name] = SkillMatch(term.name, links, why)
    return [matches[name] for name in sorted(matches)]


def other_terms() -> dict[str, list[tuple[Link, ShadowrunTerm]]]:
    """Return what became of Shadowrun's attributes and rules, by heading."""
    return {
        f"{topic}s": [(contents().link(term), term) for term in _terms(topic)]
        for topic in ("Attribute", "Rule")
    }


def _terms(topic: str) -> list[ShadowrunTerm]:
    return [term for term in SHADOWFATE.catalogue.all(ShadowrunTerm) if term.topic == topic]
