"""Characters side by side as CSV, one to a row."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.exchange.formats.profile import ExportProfile

SEPARATORS = {"comma": ",", "semicolon": ";"}
"""Excel expects a semicolon wherever the decimal mark is a comma."""

Cells = dict[str, str | int]

_FORMULA = r"""(?=[\s"]*[-=+@－＝＋＠])"""
# Without it, Excel reads UTF-8 as the system's code page.
_BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class SpreadsheetRow:
    profile: ExportProfile
    player: str
    status: str


def write_spreadsheet(members: Sequence[SpreadsheetRow], separator: str = ",") -> str:
    """Return the CSV. Numbers are plain integers, so that every locale reads them alike."""
    columns: list[tuple[str, list[str | int]]] = []
    for part in (_about, _numbers, _tracks, _skills, _texts):
        cells = [part(member) for member in members]
        headings = dict.fromkeys(heading for row in cells for heading in row)
        columns += [(heading, [row.get(heading, "") for row in cells]) for heading in headings]
    rows = zip(*([heading, *cells] for heading, cells in columns), strict=True)

    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator)
    writer.writerows([_escape_formulas(cell, separator) for cell in row] for row in rows)
    return _BYTE_ORDER_MARK + output.getvalue()


def _escape_formulas(cell: str | int, separator: str) -> str | int:
    """Put an apostrophe wherever a formula could start.

    That includes the middle of a text, where a spreadsheet that expects the other separator
    would begin a new cell.
    """
    if isinstance(cell, int):
        return cell
    others = "".join(other for other in SEPARATORS.values() if other != separator)
    return re.sub(rf"(?:^|(?<=[{others}])){_FORMULA}", "'", " ".join(cell.split()))


def _about(member: SpreadsheetRow) -> Cells:
    return {
        "Name": member.profile.name,
        "Player": member.player,
        "Status": member.status,
        "Concept": member.profile.concept,
    }


def _numbers(member: SpreadsheetRow) -> Cells:
    profile = member.profile
    figures = {label: number.whole for label, number in profile.figures.items()}
    return {"Refresh": profile.refresh, "Fate points": profile.fate_points, **figures}


def _tracks(member: SpreadsheetRow) -> Cells:
    cells: Cells = {}
    for name, track in member.profile.tracks.items():
        if track.is_own and track.is_numbered:
            cells |= {f"{name} boxes": len(track.marks), f"{name} marked": sum(track.marks)}
    return cells


def _skills(member: SpreadsheetRow) -> Cells:
    return {skill.name: skill.rating.whole for skill in member.profile.skills}


def _texts(member: SpreadsheetRow) -> Cells:
    profile = member.profile
    taken = (f"{name}: {slot.text}" for name, slot in profile.consequences.items() if slot.text)
    lists: dict[str, Iterable[str]] = {
        "Consequences": taken,
        "Aspects": filter(None, profile.aspects.values()),
        "Stunts": (stunt.item.name for stunt in profile.stunts.values()),
    }
    for listing in profile.extras:
        lists[f"{listing.title} (list)"] = [item.name for item in listing.items]
    return {heading: " | ".join(texts) for heading, texts in lists.items()}
