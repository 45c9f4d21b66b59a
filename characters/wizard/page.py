"""What the templates of one wizard step read."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from characters.edits import next_reversible_edit
from characters.models import Character, Edit
from characters.pickers import PARAMETERS, PickerList
from characters.wizard.buttons import OptionButton
from characters.wizard.chosen import Attention, contains
from characters.wizard.crew import Crew
from characters.wizard.fixing import FixFinder
from characters.wizard.pickers import FILTER, OPEN, PICK, OpenPicker, Picker
from characters.wizard.progress import ADVANCEMENT, HOUSE_RULES, REVIEW, StepLink, WizardProgress
from characters.wizard.saving import SaveResult, field_name
from characters.wizard.undoing import UndoButton, UndoReport, report_on
from rules.engine.caching import cached_property
from rules.engine.document import KeyPath
from rules.engine.entries import Ruling
from rules.engine.numbers import Budget
from rules.engine.problems import Problem, Severity
from rules.engine.steps import Step


class WizardPage:
    def __init__(
        self, character: Character, step: Step, result: SaveResult, parameters: Mapping[str, str]
    ) -> None:
        self.character = character
        self.step = step
        self.result = result
        self.parameters = parameters
        self.open_picker: OpenPicker | None = None
        """Set while the step is drawn, if it offers the picker that the address names."""
        self.progress = WizardProgress(character)
        self.links = self.progress.links(step)
        self._unshown = self.progress.problems(step)
        self.fixes = FixFinder(character, first=self._unshown)

    @property
    def template(self) -> str:
        folder = "shared" if self.step.shared else self.character.game.slug
        return f"wizard/{folder}/{self.step.slug}.html"

    @cached_property
    def url(self) -> str:
        return self.progress.url(self.step)

    @property
    def address(self) -> str:
        """Where the form is sent: to the step, with any open picker as it stands."""
        kept = {key: value for key, value in self.parameters.items() if key in (PICK, *PARAMETERS)}
        return f"{self.url}?{urlencode(kept)}" if kept else self.url

    @cached_property
    def number(self) -> int | None:
        """The step's place in the list of steps, if it is listed."""
        places = enumerate(self.links, start=1)
        return next((number for number, link in places if link.step is self.step), None)

    @cached_property
    def budgets_in_use(self) -> list[Budget]:
        budgets = self.character.draft_sheet.budgets
        return [budget for budget in budgets if budget.total.value or budget.spent]

    @cached_property
    def budgets(self) -> list[Budget]:
        """The budgets that this step spends."""
        return [budget for budget in self.budgets_in_use if self.step.owns(budget.path)]

    @property
    def errors(self) -> list[Problem]:
        return self.character.draft_sheet.with_severity(Severity.ERROR)

    @cached_property
    def greets(self) -> bool:
        """Whether this is a newcomer's first screen, which shows no counts and no problems."""
        return self.number == 1 and self.is_blank

    @property
    def applies(self) -> bool:
        return self.step.applies(self.character.draft_sheet)

    @cached_property
    def data(self) -> dict[str, Any]:
        return self.character.draft.as_it_stands()

    @cached_property
    def previous(self) -> StepLink | None:
        return self._neighbour(-1)

    @cached_property
    def next(self) -> StepLink | None:
        return self._neighbour(+1)

    @cached_property
    def undo_buttons(self) -> list[UndoButton]:
        edit = self.result.edited.edit if self.result.edited and self.result.clean else None
        if edit and edit.offer == Edit.Offer.UNDO:  # Saving it has left nothing to redo.
            return [UndoButton(Edit.Offer.UNDO, edit), UndoButton(Edit.Offer.REDO, None)]
        return [UndoButton(o, next_reversible_edit(self.character, o)) for o in Edit.Offer]

    @property
    def report(self) -> UndoReport | None:
        reversal = self.result.reversal
        return report_on(reversal, self.progress, self.step) if reversal else None

    @cached_property
    def finish_urls(self) -> dict[str, str]:
        """The "Finish for me" URLs, by the value that the button sends."""
        if self.step is HOUSE_RULES or self.character.draft.open_advance:
            return {}
        url = reverse("finish", args=[self.character.id])
        this_step = url if self.step is REVIEW else f"{url}?step={self.step.slug}"
        return {"finish_all": url, "finish_step": this_step}

    @property
    def stands_alone(self) -> bool:
        """Whether this is the milestone screen, which shows no other steps."""
        return self.step is ADVANCEMENT and self.character.draft.open_advance is not None

    @cached_property
    def is_blank(self) -> bool:
        return bool(self.character.draft.build == self.character.game.blank_build)

    @property
    def has_open_crew(self) -> bool:
        return Crew(self.character).is_open

    @property
    def crew_title(self) -> str:
        """The line of the fold with the crew and the campaign. Empty where the step has none."""
        campaign = self.character.campaign
        if campaign is None or not self.step.shows_crew:
            return ""
        if campaign.pitch or campaign.written_aspects.labelled:
            return "Your crew and the campaign" if self.has_open_crew else "The campaign"
        return "Your crew" if self.has_open_crew else ""

    @property
    def rulings(self) -> list[Ruling]:
        rulings = self.character.draft_sheet.catalogue.all(Ruling)
        return [ruling for ruling in rulings if ruling.rule in self.step.rules]

    def buttons(self, kind: str, about: str = "") -> list[OptionButton]:
        options = self.character.game.options(self.character.draft_sheet, kind, about)
        return [OptionButton(option, kind, about) for option in options]

    def offer(self, picker: Picker, title: str, verb: str) -> None:
        """Note that the step has a picker, and open it if the address names it."""
        if self.parameters.get(PICK) == picker.name:
            rows = PickerList(picker.buttons, self.parameters, picker.url, self.character.game.slug)
            self.open_picker = OpenPicker(picker, title, verb, rows)

    def attention(self, path: KeyPath, *, is_blank: bool) -> Attention:
        """Return what would open the chosen thing at a path."""
        name, problems = field_name(path), self.character.draft_sheet.problems
        in_use = [v for key, v in self.parameters.items() if key == OPEN or key.startswith(FILTER)]
        unsaved = (f"{field}/" for field in self.result.unsaved)
        return Attention(
            problems=[problem for problem in problems if contains(path, problem.path)],
            needs_input=is_blank or any(field.startswith(f"{name}/") for field in unsaved),
            is_new=name in (self.result.touched, *in_use),
            is_in_use=any(other.startswith(f"{name}/") for other in in_use),
        )

    def take_problems(self, path: KeyPath) -> list[Problem]:
        """Return the problems at or under a path, and never the same one again."""
        taken = [problem for problem in self._unshown if contains(path, problem.path)]
        self._unshown = [problem for problem in self._unshown if problem not in taken]
        return list(dict.fromkeys(taken))

    def _neighbour(self, offset: int) -> StepLink | None:
        for position, link in enumerate(self.links):
            if link.step is self.step and 0 <= position + offset < len(self.links):
                return self.links[position + offset]
        return None
