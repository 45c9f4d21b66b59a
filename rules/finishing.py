"""The way in to finishing a draft and generating a character."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.finishing import FinishRequest, additions
from rules.engine.operations import Operation
from rules.engine.patches import apply_patches, patches_between
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.ruleset import RuleSet
from rules.engine.sheet import Sheet
from rules.games import GAMES, evaluate_under


@dataclass(frozen=True)
class FinishResult:
    sheet: Sheet[Any]
    operations: list[Operation]
    in_the_way: list[Problem]
    """What no finish can mend. A finisher adds nothing that breaks a rule, so each is an error in
    the player's choices, or a todo that those choices leave no legal answer to."""


def finish(
    draft: Sheet[Any], ruleset: RuleSet, request: FinishRequest, waivers: Iterable[Waiver] = ()
) -> FinishResult:
    """`draft` is evaluated under `ruleset`."""
    waivers = tuple(waivers)
    # What play has gained and lost lies on top of the first build, and stays as it is.
    first = draft.document.at_creation()
    document = GAMES[first.game].finish(first, draft.catalogue, request)
    if draft.document.advances:
        document = apply_patches(draft.document, patches_between(first, document)).document
    sheet = evaluate_under(document, ruleset, waivers)
    if request.keys is None:
        in_the_way = list(sheet.blocking)
    elif in_the_way := sheet.with_severity(Severity.ERROR):
        # An error that a later step will mend is not in the way.
        rest = finish(sheet, ruleset, replace(request, keys=None), waivers)
        lasting = {(problem.code, problem.path) for problem in rest.in_the_way}
        in_the_way = [error for error in in_the_way if (error.code, error.path) in lasting]
    return FinishResult(sheet, additions(draft.document, document), in_the_way)


def generate(
    game: str, seed: int, concept: str = "", ruleset: RuleSet | None = None
) -> FinishResult:
    """The same arguments give the same character."""
    ruleset = ruleset or RuleSet()
    return finish(
        evaluate_under(GAMES[game].new_document(), ruleset), ruleset, FinishRequest(seed, concept)
    )
