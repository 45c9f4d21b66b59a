"""The list of games, and the entry points for loading and evaluating a document."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

from cachetools import LRUCache, cached

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.problems import Waiver
from rules.engine.ruleset import RuleSet, flag_forbidden, overlay, waive
from rules.engine.sheet import Sheet
from rules.shadowfate.game import SHADOWFATE
from rules.socc.game import SOCC

GAMES: dict[str, Game[Any, Any]] = {game.slug: game for game in (SHADOWFATE, SOCC)}


def evaluate(document: Document, catalogue: Catalogue | None = None) -> Sheet[Any]:
    """Work out every number and problem. The catalogue defaults to the game's own."""
    game = GAMES[document.game]
    return flag_forbidden(game.evaluate(document, catalogue or game.catalogue))


def evaluate_under(
    document: Document, ruleset: RuleSet, waivers: Iterable[Waiver] = ()
) -> Sheet[Any]:
    """Evaluate under a campaign's rules. The sheet's document carries its house rules."""
    if ruleset.house_rules is not None:
        house_rules = type(document.house_rules).model_validate(ruleset.house_rules)
        document = document.model_copy(update={"house_rules": house_rules})
    return waive(evaluate(document, catalogue_under(document.game, ruleset)), waivers)


def catalogue_under(game: str, ruleset: RuleSet) -> Catalogue:
    if not (ruleset.bans or ruleset.homebrew):
        return GAMES[game].catalogue
    return _catalogue_with(game, ruleset)


def load_document(data: Mapping[str, Any]) -> Document:
    """Validate a stored document, or raise pydantic's `ValidationError`."""
    document: Document = GAMES[data["game"]].document_model.model_validate(data)
    return document


@cached(LRUCache(64), key=lambda game, ruleset: (game, ruleset.digest), lock=threading.Lock())
def _catalogue_with(game: str, ruleset: RuleSet) -> Catalogue:
    """Return the overlaid catalogue. Sheets under the same rules share one."""
    return overlay(GAMES[game].catalogue, GAMES[game].kinds, ruleset)
