"""What "Finish for me" would add, as a list in which everything is new."""

from typing import Any

from rules.engine.comparison import SheetChange
from rules.engine.sheet import Section, Sheet


def list_additions(changes: list[SheetChange], finished: Sheet[Any]) -> list[SheetChange]:
    """Return the changes, less the hidden rows that only repeat one on the sheet."""
    shown = (Section("stunts", "Stunts", finished.stunts), *finished.sections)
    on_the_sheet = {row.name for section in shown for row in section.rows}
    repeated = {
        (section.title, row.name)
        for section in finished.gm_summary.review_only_sections
        for row in section.rows
        if row.name in on_the_sheet
    }
    return [
        change
        for change in changes
        if not (change.is_new_row and (change.topic, change.new_value) in repeated)
    ]
