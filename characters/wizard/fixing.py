"""The one-click fixes on one drawing of a page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from characters.models import Character
from characters.sheets.links import element_id
from characters.wizard.buttons import ButtonAction, button_attributes, with_id
from characters.wizard.progress import problem_anchor
from rules.engine.document import MAX_LINE
from rules.engine.options import Option
from rules.engine.problems import Problem, Severity

MOST_ERRORS_TRIED = 10
"""Each fix is tried before it is offered, so a file with a hundred errors gets them in turns."""
_LETTERS_TRIED = 60_000
"""A try costs as much as the draft is long, so an outsized draft gets fewer."""


@dataclass(frozen=True)
class FixButton:
    option: Option
    attributes: SafeString


class FixFinder:
    def __init__(self, character: Character, first: list[Problem]) -> None:
        """`first` are the problems that the player is looking at."""
        self._character = character
        self._drawn: set[tuple[Problem, str]] = set()
        problems = dict.fromkeys((*first, *character.draft_sheet.problems))
        errors = [problem for problem in problems if problem.severity is Severity.ERROR]
        affordable = _LETTERS_TRIED // len(character.draft.model_dump_json()) if errors else 0
        tried = min(max(1, affordable), MOST_ERRORS_TRIED)
        self._found: dict[Problem, list[Option]] = {problem: [] for problem in errors[tried:]}

    def buttons(self, problem: Problem, place: str) -> list[FixButton]:
        """`place` tells apart the parts of a page that show the same problem."""
        if (problem, place) in self._drawn:
            return []
        self._drawn.add((problem, place))
        character = self._character
        if problem not in self._found:
            self._found[problem] = character.game.fixes(
                character.draft_sheet, problem, may_set_house_rules=character.campaign is None
            )
        return [_button(problem, fix, place) for fix in self._found[problem]]


def _button(problem: Problem, fix: Option, place: str) -> FixButton:
    fixes_problem = problem_anchor(problem)
    action = ButtonAction(
        operations=list(map(with_id, fix.operations)),
        label=fix.label[:MAX_LINE],
        fixes_problem=fixes_problem,
        anchor=element_id("fix", place, fixes_problem, fix.key),
    )
    return FixButton(fix, button_attributes(action))
