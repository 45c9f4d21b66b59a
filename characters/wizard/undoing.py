"""The undo and redo buttons, and what they report."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from characters.models import Edit
from characters.wizard.buttons import ButtonAction, UndoRequest, button_attributes
from characters.wizard.progress import HOUSE_RULES, WizardProgress
from rules.engine.patches import read_patches
from rules.engine.steps import Step


@dataclass(frozen=True)
class UndoButton:
    offer: Edit.Offer
    edit: Edit | None

    @property
    def attributes(self) -> SafeString:
        return button_attributes(self._action)

    @property
    def attributes_in_picker(self) -> SafeString:
        return button_attributes(self._action, suffix="-in-picker")

    @property
    def _action(self) -> ButtonAction:
        reversal = UndoRequest(edit=self.edit.pk, offer=self.offer) if self.edit else None
        return ButtonAction(undo_request=reversal, anchor=self.offer)


@dataclass(frozen=True)
class UndoReport:
    text: str
    elsewhere: Step | None = None
    """The step on which it happened, if the player is looking at another."""

    def __str__(self) -> str:
        where = f" That is on the {self.elsewhere.title} step." if self.elsewhere else ""
        return self.text + where


def report_on(reversal: Edit, progress: WizardProgress, current: Step) -> UndoReport:
    paths = [patch.path for patch in read_patches(reversal.inverse)]
    steps = [step for step in progress.steps if any(map(step.owns, paths))]
    if any(path[0] == "house_rules" for path in paths):
        steps.append(HOUSE_RULES)
    elsewhere = steps[0] if len(steps) == 1 and current not in steps else None
    verb = "Undone" if reversal.offer == Edit.Offer.REDO else "Redone"
    return UndoReport(f"{verb}: {reversal.label.rstrip('.')}.", elsewhere)
