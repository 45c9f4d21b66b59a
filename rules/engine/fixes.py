"""One-click fixes. A game proposes edits, and each is tried before it is offered."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import ValidationError

from rules.engine.advancement import ADVANCEMENT
from rules.engine.document import Document
from rules.engine.editing import apply_edited_data
from rules.engine.operations import Add, Conflict, Operation, Remove, apply
from rules.engine.options import Option
from rules.engine.picks import UNKNOWN
from rules.engine.problems import Problem, Severity
from rules.engine.ruleset import BANNED
from rules.engine.sheet import Sheet

MAX_TRIED = 6
MAX_OFFERED = 3


@dataclass(frozen=True)
class FixCandidate:
    label: str
    operations: tuple[Operation, ...]
    only_if_clean: bool = False
    """Whether to leave it out if it causes another error."""
    is_last_resort: bool = False
    """Whether to leave it out if an earlier one works."""

    @property
    def changes_house_rules(self) -> bool:
        return any(operation.path[0] == "house_rules" for operation in self.operations)


def candidates_from(options: Iterable[Option], label: str = "") -> Iterator[FixCandidate]:
    return (FixCandidate(label or option.label, option.operations) for option in options)


def working_fixes(
    sheet: Sheet[Any],
    problem: Problem,
    candidates: Iterable[FixCandidate],
    evaluate: Callable[[Document], Sheet[Any]],
) -> list[Option]:
    """Return the fixes that remove the problem. One that causes another error comes last."""
    known = (*sheet.problems, *(waiver.problem for waiver in sheet.waivers))
    sizes = {_problem_key(other): other.amount for other in known}
    fixes: dict[str, Option] = {}
    for candidate in islice(candidates, MAX_TRIED):
        if candidate.is_last_resort and fixes:
            continue
        document = _try_candidate(sheet.document, candidate)
        if document is None:
            continue
        after = evaluate(document)
        if any(_problem_key(other) == _problem_key(problem) for other in after.problems):
            continue
        errors = after.with_severity(Severity.ERROR)
        caused = [error for error in errors if error.amount > sizes.get(_problem_key(error), 0)]
        if any(_rules_out(error, candidate, problem) for error in caused):
            continue
        label = candidate.label
        fixes.setdefault(label, Option(label, label, candidate.operations, note=_warning(caused)))
    return sorted(fixes.values(), key=lambda fix: bool(fix.note))[:MAX_OFFERED]


def _rules_out(caused: Problem, candidate: FixCandidate, problem: Problem) -> bool:
    """Return whether an error that a fix causes is a reason not to offer it."""
    if candidate.only_if_clean or caused.rule == BANNED.id:
        return True
    # No fix takes what no milestone has earned. What must go may go, and the GM can waive that.
    only_removes = all(isinstance(operation, Remove) for operation in candidate.operations)
    must_go = only_removes or problem.rule in (BANNED.id, UNKNOWN.id)
    return caused.rule == ADVANCEMENT.id and not must_go


def _problem_key(problem: Problem) -> tuple[object, ...]:
    return problem.rule, problem.code, problem.path


def _try_candidate(document: Document, candidate: FixCandidate) -> Document | None:
    operations = [
        Add(path=step.path, item=step.item | {"id": f"tried{number}"})
        if isinstance(step, Add)
        else step
        for number, step in enumerate(candidate.operations)
    ]
    try:
        return apply_edited_data(document, apply(document.as_it_stands(), operations).data)
    except (Conflict, ValidationError):
        return None


def _warning(caused: list[Problem]) -> str:
    if not caused:
        return ""
    what, _, _ = caused[0].message.partition(". ")
    others = f", and {len(caused) - 1} more" if len(caused) > 1 else ""
    return f"Then: {what.rstrip('.')}{others}."
