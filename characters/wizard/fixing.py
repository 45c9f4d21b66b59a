"""The one-click fixes that a page offers for its problems."""

from dataclasses import dataclass
from itertools import islice

from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character
from characters.sheets.links import element_id
from characters.wizard.buttons import ButtonAction, button_attributes, with_id
from characters.wizard.progress import problem_anchor
from rules.engine.caching import cached_property
from rules.engine.document import MAX_LINE
from rules.engine.options import Option
from rules.engine.problems import Problem, Severity

# Each fix is tried before it is offered, which costs more the longer the draft is. So a page
# tries only the first few problems, and each of the others has a button that asks for its own.
MAX_PROBLEMS_TRIED = 10
_LETTERS_TRIED = 60_000
_ASK = Option("ask", "Find a fix", ())


@dataclass(frozen=True)
class FixButton:
    option: Option
    attributes: SafeString


class FixFinder:
    def __init__(self, character: Character, first: list[Problem]) -> None:
        """Start with the problems in `first`, the ones on this step."""
        self._character = character
        self._first = first
        self._drawn: set[tuple[Problem, str]] = set()
        self._found: dict[Problem, list[Option]] = {}

    def buttons(self, problem: Problem, place: str) -> list[FixButton]:
        """Return a problem's fixes, or a button to ask for them, once for each `place`."""
        if (problem, place) in self._drawn:
            return []
        self._drawn.add((problem, place))
        if problem in self._tried:
            return self.fix_buttons(problem, place)
        return [_ask_button(problem, place)] if self._may_have_fixes(problem) else []

    def fix_buttons(self, problem: Problem, place: str) -> list[FixButton]:
        character = self._character
        if problem not in self._found:
            self._found[problem] = character.game.fixes(
                character.draft_sheet, problem, may_set_house_rules=character.campaign is None
            )
        return [_button(problem, fix, place) for fix in self._found[problem]]

    @cached_property
    def _tried(self) -> set[Problem]:
        """The problems whose fixes the page finds unasked: errors before the others."""
        problems = dict.fromkeys((*self._first, *self._character.draft_sheet.problems))
        errors_first = sorted(problems, key=lambda problem: problem.severity is not Severity.ERROR)
        fixable = list(islice(filter(self._may_have_fixes, errors_first), MAX_PROBLEMS_TRIED))
        if len(fixable) <= 1:
            return set(fixable)
        affordable = _LETTERS_TRIED // len(self._character.draft.model_dump_json())
        return set(fixable[: max(1, affordable)])

    def _may_have_fixes(self, problem: Problem) -> bool:
        """Return whether it is worth looking. Nearly every error has a fix, so none is checked."""
        game, sheet = self._character.game, self._character.draft_sheet
        return problem.severity is Severity.ERROR or game.may_have_fixes(sheet, problem)


def _ask_button(problem: Problem, place: str) -> FixButton:
    # The address is relative to the step's, so that the fix comes back to whichever step asked.
    url, button_id = f"fix/{problem_anchor(problem)}/", element_id("ask", place, problem)
    return FixButton(_ASK, format_html('id="{0}" formaction="{1}" data-url="{1}"', button_id, url))


def _button(problem: Problem, fix: Option, place: str) -> FixButton:
    action = ButtonAction(
        operations=list(map(with_id, fix.operations)),
        label=fix.label[:MAX_LINE],
        fixes_problem=problem_anchor(problem),
        anchor=element_id("fix", place, problem_anchor(problem), fix.key),
    )
    return FixButton(fix, button_attributes(action))
