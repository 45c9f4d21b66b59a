"""A comparison of a draft with its finished form, reworded for a list in which all is new."""

import re
from dataclasses import dataclass
from typing import Any

from rules.engine.changes import Change
from rules.engine.sheet import Section, Sheet

ADDED = "added "
_NEW_TEXT = re.compile(r"([^“]*): added “(.*)”", re.DOTALL)
_NEW_FIGURE = re.compile(r"([^“]*) (?:none|\+0) → (.*)")


@dataclass(frozen=True)
class Addition:
    topic: str
    text: str
    explanation: str = ""


def explain_additions(changes: list[Change], finished: Sheet[Any]) -> list[Addition]:
    """Each new row comes with its text: a name alone tells a newcomer nothing."""
    shown = (Section("stunts", "Stunts", finished.stunts), *finished.sections)
    workings = finished.dossier.workings
    on_the_sheet = {row.name for section in shown for row in section.rows}
    repeated = {(s.title, row.name) for s in workings for row in s.rows if row.name in on_the_sheet}

    additions = []
    for change in changes:
        if change.text.startswith(ADDED):
            row = (change.topic, change.text.removeprefix(ADDED))
            if row not in repeated:
                additions.append(Addition(*row, change.detail))
        else:
            additions.append(Addition(change.topic, _plainly(change.text)))
    return additions


def _plainly(change: str) -> str:
    if text := _NEW_TEXT.fullmatch(change):
        return ": ".join(text.groups())
    if figure := _NEW_FIGURE.fullmatch(change):
        return " ".join(figure.groups())
    return change
