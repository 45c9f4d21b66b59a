"""Waivers for sheets that were approved before a ruling was corrected.

Nothing here knows which rulings changed. An approved sheet was legal under the table's rules and
waivers of its day, so whatever is wrong with it under those now comes from the engine.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Excused:
    """The waivers to grant, and what the GM is told."""

    waivers: tuple[Waiver, ...] = ()
    notice: str = ""


def excuse_corrected(today: Sheet[Any], as_approved: Sheet[Any]) -> Excused:
    """Excuse what is wrong with the same choices both today and under their approval's rules.

    That leaves what a GM has brought about since, by changing a rule or revoking a waiver.
    """
    from_the_engine = {_kind(problem) for problem in as_approved.blocking}
    return _excuse(
        [problem for problem in today.blocking if _kind(problem) in from_the_engine],
        opening="Some rulings have been corrected since this sheet was approved:",
        reason="It was approved under earlier rules.",
    )


def excuse_unrecorded(sheet: Sheet[Any], *, is_approved: bool) -> Excused:
    """Excuse a sheet from a file that has no waivers, and need not say whether it was approved."""
    if is_approved:
        return _excuse(
            sheet.blocking,
            opening="This sheet was approved under earlier rules, and breaks today’s:",
            reason="It was approved under earlier rules.",
        )
    if sheet.with_severity(Severity.TODO):
        return Excused()  # An unfinished sheet was never approved.
    return _excuse(
        sheet.blocking,
        opening=(
            "This sheet breaks today’s rules, and its campaign file does not say whether it was "
            "approved under earlier ones. If it was not, revoke these waivers:"
        ),
        reason="It was made under earlier rules.",
    )


def _excuse(problems: Sequence[Problem], *, opening: str, reason: str) -> Excused:
    """Waive the errors. No waiver covers a todo, so the GM is only told of those."""
    if not problems:
        return Excused()
    errors = [problem for problem in problems if problem.severity is Severity.ERROR]
    lines = [f"Waived: {error.what_is_wrong}" for error in errors]
    lines += [f"For the player to do: {todo.message}" for todo in problems if todo not in errors]
    return Excused(tuple(Waiver(error, reason) for error in errors), "\n".join([opening, *lines]))


def _kind(problem: Problem) -> tuple[object, ...]:
    return problem.rule, problem.code, problem.path, problem.subject
