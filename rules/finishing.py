"""The way in to finishing a draft and generating a character."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.finishing import Brief, additions
from rules.engine.operations import Operation
from rules.engine.patches import apply_patches, patches_between
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules
from rules.games import GAMES, evaluate_at_table


@dataclass(frozen=True)
class Finish:
    sheet: Sheet[Any]
    operations: list[Operation]
    in_the_way: list[Problem]
    """What no finish can mend. A finisher adds nothing that breaks a rule, so each is an error in
    the player's choices, or a todo that those choices leave no legal answer to."""


def finish(
    draft: Sheet[Any], table: TableRules, brief: Brief, waivers: Iterable[Waiver] = ()
) -> Finish:
    """`draft` is evaluated under `table`."""
    waivers = tuple(waivers)
    # What play has gained and lost lies on top of the first build, and stays as it is.
    first = draft.document.at_creation()
    document = GAMES[first.game].finish(first, draft.catalogue, brief)
    if draft.document.advances:
        document = apply_patches(draft.document, patches_between(first, document)).document
    sheet = evaluate_at_table(document, table, waivers)
    if brief.keys is None:
        in_the_way = list(sheet.blocking)
    elif in_the_way := sheet.with_severity(Severity.ERROR):
        # An error that a later step will mend is not in the way.
        rest = finish(sheet, table, replace(brief, keys=None), waivers)
        lasting = {(problem.code, problem.path) for problem in rest.in_the_way}
        in_the_way = [error for error in in_the_way if (error.code, error.path) in lasting]
    return Finish(sheet, additions(draft.document, document), in_the_way)


def generate(game: str, seed: int, concept: str = "", table: TableRules | None = None) -> Finish:
    """The same arguments give the same character."""
    table = table or TableRules()
    return finish(evaluate_at_table(GAMES[game].new_document(), table), table, Brief(seed, concept))
