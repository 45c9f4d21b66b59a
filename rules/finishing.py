"""The way in to finishing a draft and generating a character."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.engine.finishing import Brief, additions
from rules.engine.operations import Operation
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules
from rules.games import GAMES, evaluate_at_table


@dataclass(frozen=True)
class Finish:
    sheet: Sheet[Any]
    operations: list[Operation]

    @property
    def in_the_way(self) -> list[Problem]:
        """A finisher adds nothing that breaks a rule, so these concern the player's choices."""
        return self.sheet.with_severity(Severity.ERROR)


def finish(
    draft: Sheet[Any], table: TableRules, brief: Brief, waivers: Iterable[Waiver] = ()
) -> Finish:
    """`draft` is evaluated under `table`."""
    document = GAMES[draft.document.game].finish(draft.document, draft.catalogue, brief)
    return Finish(evaluate_at_table(document, table, waivers), additions(draft.document, document))


def generate(game: str, seed: int, concept: str = "", table: TableRules | None = None) -> Finish:
    """The same arguments give the same character."""
    table = table or TableRules()
    return finish(evaluate_at_table(GAMES[game].new_document(), table), table, Brief(seed, concept))
