"""What the templates of one wizard step read."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from characters.edits import next_reversible_edit
from characters.milestones import kinds_of
from characters.models import Character, Edit
from characters.wizard.buttons import OptionButton
from characters.wizard.fixing import FixFinder
from characters.wizard.progress import HOUSE_RULES, REVIEW, StepLink, WizardProgress
from characters.wizard.saving import SaveResult
from characters.wizard.undoing import UndoButton, UndoReport, report_on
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
        self, character: Character, step: Step, result: SaveResult, filters: Mapping[str, str]
    ) -> None:
        self.character = character
        self.step = step
        self.result = result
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
    def undo_buttons(self) -> list[UndoButton]:
        return [UndoButton(o, next_reversible_edit(self.character, o)) for o in Edit.Offer]

    @property
    def report(self) -> UndoReport | None:
        reversal = self.result.reversal
        return report_on(reversal, self.progress, self.step) if reversal else None

    @property
    def finish_urls(self) -> dict[str, str]:
        """The "Finish for me" URLs, by the value that the button sends."""
        if self.step is HOUSE_RULES or self.character.draft.open_advance:
            return {}
        url = reverse("finish", args=[self.character.id])
        this_step = url if self.step is REVIEW else f"{url}?step={self.step.slug}"
        return {"finish_all": url, "finish_step": this_step}

    @property
    def milestones(self) -> list[MilestoneKind]:
        """The milestones that the open advance spends."""
        advance, kinds = self.character.draft.open_advance, kinds_of(self.character)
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

    def buttons(self, kind: str, about: str = "") -> list[OptionButton]:
        options = self.character.game.options(self.character.draft_sheet, kind, about)
        return [OptionButton(option, kind, about) for option in options]

    def take_problems(self, path: KeyPath) -> list[Problem]:
        """Return the problems at or under a path, and never the same one again."""
        taken = [problem for problem in self._unshown if problem.path[: len(path)] == path]
        self._unshown = [problem for problem in self._unshown if problem not in taken]
        return list(dict.fromkeys(taken))

    def _neighbour(self, offset: int) -> StepLink | None:
        for position, link in enumerate(self.links):
            if link.step is self.step and 0 <= position + offset < len(self.links):
                return self.links[position + offset]
        return None
