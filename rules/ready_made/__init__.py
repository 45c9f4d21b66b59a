"""Characters to browse, print or copy: one character file each, in a folder named for its game."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rules.engine.json_text import UnreadableFile
from rules.engine.sheet import Sheet
from rules.files.character import read_character_file

FOLDER = Path(__file__).parent


@cache
def ready_made(game: str) -> Mapping[str, Sheet[Any]]:
    """Return a game's ready-made characters, by the names of their files."""
    return {path.stem: _read(path) for path in sorted((FOLDER / game).glob("*.json"))}


def hook(sheet: Sheet[Any]) -> str:
    """Return the description's first line, which sums up the character."""
    return sheet.document.description.strip().partition("\n")[0]


def _read(path: Path) -> Sheet[Any]:
    try:
        return read_character_file(path.read_bytes()).base_sheet
    except UnreadableFile as error:
        raise UnreadableFile(f"{path.name}: {error}") from error
