"""What is wrong with a character, by how much, and how to fix it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.engine.document import KeyPath
from rules.engine.numbers import Budget
from rules.engine.wording import count

UNSPENT = "unspent"
"""The code of a hint that something optional is left to spend or fill in."""
OVER_CAP = "cap"
"""The code of an error that a rank is too high. Its fix is to lower it, not to remove it."""


class Severity(StrEnum):
    ERROR = "error"
    TODO = "todo"
    HINT = "hint"


@dataclass(frozen=True)
class Problem:
    """An error, a todo or a hint at one path in a document. Only a hint leaves it legal."""

    rule: str
    code: str
    severity: Severity
    path: KeyPath
    message: str
    amount: float = 1
    subject: str = ""
    """The name of what is at `path`, so that a waiver does not cover its replacement."""
    guess: str = field(default="", compare=False)
    """For an unknown name, the entry that it most likely means."""
    advice: str = field(default="", compare=False)
    """The last sentence of an error's message, if it says how to mend it."""

    @property
    def what_is_wrong(self) -> str:
        """The message without its advice, for where nothing is to be mended, as on a waiver."""
        return self.message.removesuffix(self.advice).rstrip()

    def includes(self, other: "Problem") -> bool:
        """Return whether another is this same problem, at the same size or a smaller one."""
        is_same = replace(other, amount=self.amount).identity == self.identity
        return is_same and other.amount <= self.amount

    @property
    def identity(self) -> tuple[str, str, KeyPath, float, str]:
        """What makes it the same problem at the same size, whatever its wording."""
        return self.rule, self.code, self.path, float(self.amount), self.subject


@dataclass(frozen=True)
class Waiver:
    """An error that the GM has let stand."""

    problem: Problem
    reason: str

    def covers(self, problem: Problem) -> bool:
        """Return whether this is the waived error, at the same size or a smaller one."""
        return problem.severity is Severity.ERROR and self.problem.includes(problem)


@dataclass(frozen=True)
class Fault:
    """Why a pick is not allowed. It dims an option before it is taken, and flags it after."""

    code: str
    reason: str
    advice: str = "Remove it."
    amount: float = 1
    bare_reason: str = ""
    """The reason alone, where `reason` also hints at a way around it."""


@dataclass(frozen=True)
class Rule:
    """A factory for the problems of one rule. Its id also links them to the rulings."""

    id: str

    def error(
        self, code: str, path: KeyPath, message: str, amount: float = 1, *, advice: str = ""
    ) -> Problem:
        """Return an error. `message` says only what is wrong, and `advice` how to mend it."""
        whole = f"{message} {advice}" if advice else message
        return Problem(self.id, code, Severity.ERROR, path, whole, amount, advice=advice)

    def todo(self, code: str, path: KeyPath, message: str, amount: float = 1) -> Problem:
        return Problem(self.id, code, Severity.TODO, path, message, amount)

    def hint(self, code: str, path: KeyPath, message: str, amount: float = 1) -> Problem:
        return Problem(self.id, code, Severity.HINT, path, message, amount)

    def broken(self, name: str, path: KeyPath, fault: Fault) -> Problem:
        message = f"{name}: {fault.bare_reason or fault.reason}."
        error = self.error(fault.code, path, message, fault.amount, advice=fault.advice)
        return replace(error, subject=name)


def check_slots(rule: Rule, budget: Budget, noun: str, advice: str) -> Iterator[Problem]:
    """Yield an error for a list that is too long, or a hint for one with room left."""
    if budget.over:
        message = f"{count(budget.over, noun)} too many: the limit is {budget.total}."
        yield rule.error("too-many", budget.path, message, budget.over, advice=advice)
    elif budget.left:
        message = f"Room for {count(budget.left, f'more {noun}')}."
        yield rule.hint(UNSPENT, budget.path, message, budget.left)
