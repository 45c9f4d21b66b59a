"""Sheets with nothing chosen, and room for whatever a character of the game can have."""

from importlib import import_module
from typing import Any

from rules.engine.sheet import Sheet
from rules.games import GAMES, evaluate


def blank_sheet(game: str) -> Sheet[Any]:
    empty = evaluate(GAMES[game].new_document())
    sheet: Sheet[Any] = import_module(f"rules.{game}.blank").with_room(empty)
    return sheet
