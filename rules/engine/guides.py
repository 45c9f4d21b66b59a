"""The rules of play, in pieces short enough to print beside a sheet."""

from collections.abc import Set

from rules.engine.catalogue import Catalogue
from rules.engine.entries import CatalogueEntry

EVERYONE = "everyone"


class Guide(CatalogueEntry):
    kind = "guide"
    plural = "How to play"
    can_be_banned = False

    page: str
    """The title of the reference's page that it is a part of."""
    points: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row holds the headings."""
    printed_for: tuple[str, ...] = ()
    """Its topics. A character with any of them gets it on their reference page."""


def guides_for(catalogue: Catalogue, topics: Set[str]) -> list[Guide]:
    wanted = {EVERYONE, *topics}
    guides = (guide for guide in catalogue.all(Guide) if not catalogue.is_switched_off(guide))
    return [guide for guide in guides if wanted.intersection(guide.printed_for)]
