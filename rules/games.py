"""The games that this builder knows, and the way in to their rules."""

from collections.abc import Mapping
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.document import Document
from rules.engine.file import read_document
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.shadowfate.game import SHADOWFATE
from rules.socc.game import SOCC

GAMES: dict[str, Game[Any, Any]] = {game.slug: game for game in (SHADOWFATE, SOCC)}


def evaluate(document: Document, catalogue: Catalogue | None = None) -> Sheet[Any]:
    """Work out every number and problem. The catalogue defaults to the game's own."""
    game = GAMES[document.game]
    return game.evaluate(document, catalogue or game.catalogue)


def read_character(content: bytes) -> Document:
    """Read a character file, or raise `UnreadableFile`."""
    return read_document(content, {slug: game.document_model for slug, game in GAMES.items()})


def load_document(data: Mapping[str, Any]) -> Document:
    """Validate a stored document, or raise pydantic's `ValidationError`."""
    document: Document = GAMES[data["game"]].document_model.model_validate(data)
    return document
