"""A game's steps, and how far along each is. Nothing here is stored."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal
from uuid import UUID

from django.urls import reverse

from characters.models import Character
from characters.sheets.links import element_id
from rules.engine.caching import cached_property
from rules.engine.problems import UNSPENT, Problem, Severity
from rules.engine.sheet import Sheet
from rules.engine.steps import Step

Mark = Literal["done", "open", "todo", "error"]
MARK_LABELS: dict[Mark, str] = {
    "done": "done",
    "open": "legal, with something left to spend",
    "todo": "to do",
    "error": "has an error",
}


REVIEW = Step(
    "review", "Review", "One last look, then play or print.", rules=("derived",), shared=True
)
ADVANCEMENT = Step(
    "advancement",
    "Milestone",
    "Choose what to do with what you earned.",
    keys=("advances",),
    applies=lambda sheet: sheet.document.open_advance is not None,
    shared=True,
)
HOUSE_RULES = Step(
    "house-rules",
    "House rules",
    "Change these only as your GM says. The sheet prints any that differ from the default.",
    shared=True,
)


def problem_anchor(problem: Problem) -> str:
    return element_id("problem", problem.rule, problem.code, problem.path, problem.message)


@lru_cache(maxsize=1000)
def _step_url(character_id: UUID, slug: str) -> str:
    """Every edit draws a link to every step, and `reverse` is slow."""
    return reverse("step", args=[character_id, slug])


@dataclass(frozen=True)
class StepLink:
    step: Step
    url: str
    mark: Mark

    @property
    def mark_label(self) -> str:
        return MARK_LABELS[self.mark]


class WizardProgress:
    """The steps as they stand for one character."""

    def __init__(self, character: Character) -> None:
        self.character = character

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        steps = (*self.character.game.steps, REVIEW)
        return (ADVANCEMENT, *steps) if self.character.draft.advances else steps

    @property
    def sheet(self) -> Sheet[Any]:
        return self.character.draft_sheet

    def find(self, slug: str | None) -> Step | None:
        # Only whether there is an advancement step depends on the draft, which is slow to load.
        steps = self.steps if slug == ADVANCEMENT.slug else self.character.game.steps
        return next((step for step in (*steps, REVIEW, HOUSE_RULES) if step.slug == slug), None)

    def url(self, step: Step) -> str:
        return _step_url(self.character.id, step.slug)

    def problems(self, step: Step) -> list[Problem]:
        return [problem for problem in self.sheet.problems if step.owns(problem.path)]

    def step_of(self, problem: Problem) -> Step:
        return next(step for step in self.steps if step.owns(problem.path))

    def fix_url(self, problem: Problem) -> str:
        return f"{self.url(self.step_of(problem))}#{problem_anchor(problem)}"

    def links(self, current: Step | None = None) -> list[StepLink]:
        """Return a link to each step that applies, has a problem, or is the current one."""
        return [
            StepLink(step, self.url(step), self.mark(step))
            for step in self.steps
            if step is current or step.applies(self.sheet) or self.problems(step)
        ]

    def mark(self, step: Step) -> Mark:
        problems = list(self.sheet.blocking) if step is REVIEW else self.problems(step)
        severities = {problem.severity for problem in problems}
        if Severity.ERROR in severities:
            return "error"
        awaited = self.find(step.waits_for)
        if Severity.TODO in severities or (awaited and self.mark(awaited) == "todo"):
            return "todo"
        return "open" if any(problem.code == UNSPENT for problem in problems) else "done"

    def first_unfinished(self) -> Step:
        unfinished = (link.step for link in self.links() if link.mark in ("todo", "error"))
        return next(unfinished, REVIEW)
