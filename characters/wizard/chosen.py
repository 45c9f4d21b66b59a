"""A chosen thing on a step: one line, which opens to show the rest."""

from dataclasses import dataclass

from characters.pickers import numbers_in
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.problems import Problem, Severity

_MAX_NUMBERS_IN_A_LINE = 2


@dataclass(frozen=True)
class Attention:
    """Why a chosen thing opens by itself."""

    problems: list[Problem]
    needs_input: bool
    is_new: bool
    is_in_use: bool
    """Without JavaScript the page is loaded anew, and this keeps open what was open."""

    @property
    def has_error(self) -> bool:
        return any(problem.severity is Severity.ERROR for problem in self.problems)

    @property
    def attributes(self) -> str:
        """A mere hint, such as a point left to spend, opens only what was just added."""
        urgent = [p for p in self.problems if self.is_new or p.severity is not Severity.HINT]
        if urgent or self.needs_input:
            return " open data-attention"
        return " open" if self.is_in_use else ""


def contains(path: KeyPath, other: KeyPath) -> bool:
    return other[: len(path)] == path


def gist_of(entry: CatalogueEntry | None) -> str:
    """Return an entry in a line: its first numbers, or else its text."""
    if entry is None:
        return ""
    facts = tuple(entry.facts())
    numbers = [f"{label} {value}" for label, value in facts if label in numbers_in(facts)]
    gist = " · ".join(numbers[:_MAX_NUMBERS_IN_A_LINE]) or entry.text
    return f"Ours · {gist}" if entry.is_ours else gist
