"""The games that this builder knows, and the way in to their rules."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.memo import Memo
from rules.engine.problems import Waiver
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules, flag_barred, overlay, waive
from rules.shadowfate.game import SHADOWFATE
from rules.socc.game import SOCC

GAMES: dict[str, Game[Any, Any]] = {game.slug: game for game in (SHADOWFATE, SOCC)}

_overlaid: Memo[Catalogue] = Memo(64)


def evaluate(document: Document, catalogue: Catalogue | None = None) -> Sheet[Any]:
    """Work out every number and problem. The catalogue defaults to the game's own."""
    game = GAMES[document.game]
    return flag_barred(game.evaluate(document, catalogue or game.catalogue))


def evaluate_at_table(
    document: Document, table: TableRules, waivers: Iterable[Waiver] = ()
) -> Sheet[Any]:
    """Evaluate under a campaign's rules. The sheet's document carries its house rules."""
    if table.house_rules is not None:
        house_rules = type(document.house_rules).model_validate(table.house_rules)
        document = document.model_copy(update={"house_rules": house_rules})
    return waive(evaluate(document, catalogue_at_table(document.game, table)), waivers)


def catalogue_at_table(game: str, table: TableRules) -> Catalogue:
    if not (table.bans or table.homebrew):
        return GAMES[game].catalogue
    own = GAMES[game]
    return _overlaid.get((game, table.digest), lambda: overlay(own.catalogue, own.kinds, table))


def load_document(data: Mapping[str, Any]) -> Document:
    """Validate a stored document, or raise pydantic's `ValidationError`."""
    document: Document = GAMES[data["game"]].document_model.model_validate(data)
    return document
