"""What the screen for spending milestones shows. It is the wizard's step `advancement`."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from characters.milestones import SpentMilestone, spent_in
from characters.wizard.buttons import ButtonAction, button_attributes
from characters.wizard.page import WizardPage
from characters.wizard.saving import field_name
from rules.engine.advancement import PATH
from rules.engine.benefits import Benefit, opened_up
from rules.engine.caching import cached_property
from rules.engine.comparison import SheetChange, compare
from rules.engine.editing import without_advance
from rules.engine.operations import Remove
from rules.engine.problems import Problem, Severity
from rules.engine.sheet import Sheet
from rules.games import evaluate


@dataclass(frozen=True)
class BenefitRow:
    benefit: Benefit
    templates: list[str]
    is_open: bool


class MilestoneScreen:
    def __init__(self, page: WizardPage, swapping: str) -> None:
        """`swapping` names the first skill of a swap, which is sent but never saved."""
        self.character = page.character
        self.sheet = page.character.draft_sheet
        self.swapping = swapping
        self._unsaved = page.result.unsaved
        own = page.take_problems(PATH)
        self.allowances = [problem for problem in own if problem.severity is Severity.HINT]
        self.errors = [problem for problem in own if problem.severity is not Severity.HINT]

    @cached_property
    def other_problems(self) -> list[Problem]:
        """The errors and todos of other steps, but for those that an open benefit asks about."""
        asked = {row.benefit.fills for row in self.rows if row.benefit.is_pressing}
        return [p for p in self.sheet.blocking if p not in self.errors and p.path not in asked]

    @property
    def has_more_to_choose(self) -> bool:
        """Whether anything is on offer besides changing words that are written already."""
        benefits = (row.benefit for row in self.rows)
        return any(
            benefit.picker or not (benefit.wordings or benefit.picks) for benefit in benefits
        )

    @property
    def milestones(self) -> list[tuple[SpentMilestone, int]]:
        """The milestones that the open advance spends, each with how many are alike."""
        number = len(self.sheet.document.awarded_advances)
        spent = spent_in(self.character, self.character.draft)
        return list(Counter(each for each in spent if each.advance == number).items())

    @cached_property
    def rows(self) -> list[BenefitRow]:
        benefits = self.character.game.benefits(self.sheet)
        return [BenefitRow(b, self._templates(b.form), self._stands_open(b)) for b in benefits]

    @property
    def note_templates(self) -> list[str]:
        return self._templates("note")

    @property
    def put_back_attributes(self) -> SafeString:
        """The HTML attributes for the button that removes the advance, and frees its milestones."""
        last = self.sheet.document.awarded_advances[-1]
        removal = Remove(path=("advances", last.id))
        label = "Take back the advance"
        return button_attributes(ButtonAction(operations=[removal], label=label, anchor="put-back"))

    @property
    def effects(self) -> list[SheetChange]:
        """What follows from the changes, such as another stress box."""
        return compare(self._earlier, self._now).effects

    @property
    def opened_up(self) -> list[Problem]:
        """The hints about room that the changes have made, and that another step can fill."""
        here = {row.benefit.fills for row in self.rows}
        return [hint for hint in opened_up(self._earlier, self.sheet) if hint.path not in here]

    @cached_property
    def _now(self) -> Sheet[Any]:
        """The draft's sheet without the cash in hand, which the earlier one would lack."""
        return self.character.evaluate_draft()

    @cached_property
    def _earlier(self) -> Sheet[Any]:
        draft = self._now.document
        earlier = without_advance(draft, draft.open_advance.id) if draft.open_advance else draft
        return evaluate(earlier, self._now.catalogue)

    def _templates(self, name: str) -> list[str]:
        """Return the game's own template of this name, and then the shared one."""
        folders = (self.character.game.slug, "shared")
        return [f"wizard/{folder}/advancement/{name}.html" for folder in folders]

    def _stands_open(self, benefit: Benefit) -> bool:
        has_unsaved = any(field_name(wording.path) in self._unsaved for wording in benefit.wordings)
        is_swapping = benefit.form == "swap" and bool(self.swapping)
        return benefit.is_pressing or has_unsaved or is_swapping
