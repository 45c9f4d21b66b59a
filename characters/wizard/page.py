"""Everything that one drawing of a step needs."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from characters.models import Character
from characters.wizard.buttons import OptionButton
from characters.wizard.fixing import FixFinder
from characters.wizard.progress import HOUSE_RULES, REVIEW, StepLink, WizardProgress
from characters.wizard.saving import SaveResult
from characters.wizard.undoing import UndoButton, UndoReport, report_on, reversal_buttons
from rules.engine.advancement import MilestoneKind
from rules.engine.comparison import MILESTONES, Comparison, compare
from rules.engine.document import KeyPath
from rules.engine.editing import without_advance
from rules.engine.entries import Ruling
from rules.engine.problems import Problem
from rules.engine.steps import Step
from rules.games import evaluate


class WizardPage:
    def __init__(
        self, character: Character, step: Step, outcome: SaveResult, filters: Mapping[str, str]
    ) -> None:
        self.character = character
        self.step = step
        self.outcome = outcome
        self.filters = filters
        self.progress = WizardProgress(character)
        self.links = self.progress.links(step)
        self._unshown = self.progress.problems(step)
        self.fixes = FixFinder(character, first=self._unshown)

    @property
    def template(self) -> str:
        folder = "shared" if self.step.shared else self.character.game.slug
        return f"wizard/{folder}/{self.step.slug}.html"

    @property
    def applies(self) -> bool:
        return self.step.applies(self.character.draft_sheet)

    @cached_property
    def data(self) -> dict[str, Any]:
        return self.character.draft.as_it_stands()

    @property
    def previous(self) -> StepLink | None:
        return self._neighbour(-1)

    @property
    def next(self) -> StepLink | None:
        return self._neighbour(+1)

    @property
    def reversal_buttons(self) -> list[UndoButton]:
        return reversal_buttons(self.character)

    @property
    def report(self) -> UndoReport | None:
        reversal = self.outcome.reversal
        return report_on(reversal, self.progress, self.step) if reversal else None

    @property
    def finish_urls(self) -> dict[str, str]:
        """By the value that the button sends. The last step's loose ends are all of them."""
        if self.step is HOUSE_RULES or self.character.draft.open_advance:
            return {}
        url = reverse("finish", args=[self.character.id])
        this_step = url if self.step is REVIEW else f"{url}?step={self.step.slug}"
        return {"finish_all": url, "finish_step": this_step}

    @property
    def milestones(self) -> list[MilestoneKind]:
        """Those of the open advance."""
        advance = self.character.draft.open_advance
        kinds = {kind.key: kind for kind in self.character.game.milestones}
        spent = advance.milestones if advance else []
        return [kinds[milestone.kind] for milestone in spent if milestone.kind in kinds]

    @property
    def since_last_advance(self) -> Comparison:
        draft, catalogue = self.character.draft_sheet.document, self.character.draft_sheet.catalogue
        earlier = without_advance(draft, draft.open_advance.id) if draft.open_advance else draft
        changes = compare(evaluate(earlier, catalogue), evaluate(draft, catalogue))
        return replace(changes, choices=[c for c in changes.choices if c.topic != MILESTONES])

    @property
    def is_blank(self) -> bool:
        return bool(self.character.draft.build == self.character.game.blank_build)

    @property
    def rulings(self) -> list[Ruling]:
        rulings = self.character.draft_sheet.catalogue.all(Ruling)
        return [ruling for ruling in rulings if ruling.rule in self.step.rules]

    def controls(self, kind: str, about: str = "") -> list[OptionButton]:
        options = self.character.game.options(self.character.draft_sheet, kind, about)
        return [OptionButton(option, kind, about) for option in options]

    def take_problems(self, path: KeyPath) -> list[Problem]:
        """Hand out each problem once, to the first part of the page that asks for its place."""
        taken = [problem for problem in self._unshown if problem.path[: len(path)] == path]
        self._unshown = [problem for problem in self._unshown if problem not in taken]
        return list(dict.fromkeys(taken))

    def _neighbour(self, offset: int) -> StepLink | None:
        for position, link in enumerate(self.links):
            if link.step is self.step and 0 <= position + offset < len(self.links):
                return self.links[position + offset]
        return None
