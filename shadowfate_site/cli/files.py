"""Character files named on the command line."""

from pathlib import Path
from typing import Any

from rules.engine.file import MAX_FILE_BYTES, UnreadableFile
from rules.engine.sheet import Sheet
from rules.games import evaluate, read_character


def evaluate_file(name: str) -> Sheet[Any]:
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(f"The file cannot be opened: {error.strerror}.") from error
    return evaluate(read_character(content))
