"""A party in one PDF: an overview, the campaign's ruleset, then each sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from characters.printing.layout import Booklet, PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from rules.engine.entries import CatalogueEntry
from rules.engine.party import SkillSpread, in_initiative_order, skills_matrix
from rules.engine.sheet import HouseRule, Sheet

_COLUMNS_PER_MATRIX = 8


@dataclass(frozen=True)
class CampaignNotes:
    pitch: str = ""
    house_rules: Sequence[HouseRule] = ()
    banned: Sequence[CatalogueEntry] = ()
    homebrew: Sequence[CatalogueEntry] = ()


def pack_of(
    title: str,
    party: Sequence[PrintedCharacter],
    others: Sequence[PrintedCharacter],
    notes: CampaignNotes,
    options: PrintOptions,
) -> Booklet:
    """Return the pack. `others` are NPCs and pregens, whose skills fill no gap in the party."""
    printed = [*party, *others]
    sheets = [character.sheet for character in printed]
    party_sheets = sheets[: len(party)]
    context = {
        "notes": notes,
        "everyone": printed,
        "in_order": in_initiative_order(sheets),
        "matrices": _matrices(party_sheets) + _matrices(sheets[len(party) :]),
        "gaps": [spread.name for spread in skills_matrix(party_sheets) if spread.is_gap],
    }
    return Booklet(title, printed, options, "sheets/paper/overview.html", context)


def split_up(pack: Booklet) -> list[Booklet]:
    """Split a pack into its overview, a booklet for each sheet, and one for all its cards."""
    singles = [booklet_of([each], pack.options) for each in pack.printed if not each.is_on_cards]
    cards = [Booklet("NPCs", pack.on_cards, pack.options)] if pack.on_cards else []
    return [replace(pack, printed=()), *singles, *cards]


def _matrices(sheets: list[Sheet[Any]]) -> list[tuple[list[Sheet[Any]], list[SkillSpread]]]:
    starts = range(0, len(sheets), _COLUMNS_PER_MATRIX)
    groups = (sheets[start : start + _COLUMNS_PER_MATRIX] for start in starts)
    return [(group, [row for row in skills_matrix(group) if not row.is_gap]) for group in groups]
