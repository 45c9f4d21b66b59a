"""Finishing a draft and generating a character, for any game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.finishing import FinishRequest, edit_between
from rules.engine.operations import Operation
from rules.engine.patches import apply_patches, patches_between
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.engine.wishes import read_wishes
from rules.games import GAMES, evaluate_under


@dataclass(frozen=True)
class FinishResult:
    sheet: Sheet[Any]
    operations: list[Operation]
    blocking_errors: list[Problem]
    """The problems that finishing cannot fix. Each comes from the player's own choices."""
    request: FinishRequest

    @property
    def notes(self) -> list[str]:
        """Sentences on the concept's words that were not understood, or could not be followed."""
        kinds = GAMES[self.sheet.document.game].concept_kinds
        wishes = read_wishes(self.request.concept, self.sheet.catalogue, kinds)
        # One step alone is not expected to follow every word.
        return wishes.notes(self.sheet if self.request.keys is None else None)


def finish(
    draft: Sheet[Any], ruleset: RuleSet, request: FinishRequest, waivers: Iterable[Waiver] = ()
) -> FinishResult:
    """Fill in what the player left open. `draft` must have been evaluated under `ruleset`."""
    waivers = tuple(waivers)
    # Only the build at creation is filled in. Later gains and losses stay as they are.
    first = draft.document.at_creation()
    document = GAMES[first.game].finish(first, draft.catalogue, request)
    if draft.document.advances:
        document = apply_patches(draft.document, patches_between(first, document)).document
    sheet = evaluate_under(document, ruleset, waivers)
    if request.keys is None:
        blocking_errors = list(sheet.blocking)
    elif blocking_errors := sheet.with_severity(Severity.ERROR):
        # An error that a later step will fix is not in the way.
        rest = finish(sheet, ruleset, replace(request, keys=None), waivers)
        lasting = {(problem.code, problem.path) for problem in rest.blocking_errors}
        blocking_errors = [
            error for error in blocking_errors if (error.code, error.path) in lasting
        ]
    return FinishResult(sheet, edit_between(draft.document, document), blocking_errors, request)


def notes_on(results: Iterable[FinishResult]) -> list[str]:
    """Return the notes of a batch, each once."""
    return list(dict.fromkeys(note for result in results for note in result.notes))


def generate(
    game: str, seed: int, concept: str = "", ruleset: RuleSet | None = None
) -> FinishResult:
    """Make a whole character. The same arguments always give the same one."""
    ruleset = ruleset or RuleSet()
    blank = evaluate_under(GAMES[game].new_document(), ruleset)
    return finish(blank, ruleset, FinishRequest(seed, concept))
