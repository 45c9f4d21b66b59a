"""The one-click fixes that a page offers for its problems."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from characters.models import Character
from characters.sheets.links import element_id
from characters.wizard.buttons import ButtonAction, button_attributes, with_id
from characters.wizard.progress import problem_anchor
from rules.engine.document import MAX_LINE
from rules.engine.options import Option
from rules.engine.problems import Problem, Severity

# Each fix is tried before it is offered, which costs more the longer the draft is.
MAX_ERRORS_TRIED = 10
_LETTERS_TRIED = 60_000


@dataclass(frozen=True)
class FixButton:
    option: Option
    attributes: SafeString


class FixFinder:
    def __init__(self, character: Character, first: list[Problem]) -> None:
        """Choose the errors to find fixes for, starting with `first`, the ones on this step."""
        self._character = character
        self._drawn: set[tuple[Problem, str]] = set()
        problems = dict.fromkeys((*first, *character.draft_sheet.problems))
        errors = [problem for problem in problems if problem.severity is Severity.ERROR]
        affordable = _LETTERS_TRIED // len(character.draft.model_dump_json()) if errors else 0
        tried = min(max(1, affordable), MAX_ERRORS_TRIED)
        self._found: dict[Problem, list[Option]] = {problem: [] for problem in errors[tried:]}

    def buttons(self, problem: Problem, place: str) -> list[FixButton]:
        """Return a problem's fixes, once for each `place` on the page that shows it."""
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
    action = ButtonAction(
        operations=list(map(with_id, fix.operations)),
        label=fix.label[:MAX_LINE],
        fixes_problem=problem_anchor(problem),
        anchor=element_id("fix", place, problem_anchor(problem), fix.key),
    )
    return FixButton(fix, button_attributes(action))
