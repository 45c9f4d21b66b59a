"""Reading and writing a character's choices, which are the heart of its file."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.engine.document import FORMAT, Advance, Document, Model
from rules.engine.json_text import UnreadableFile as UnreadableFile
from rules.engine.names import name_key, same_name
from rules.engine.validation import describe, locate
from rules.engine.wording import either

MAX_FILE_MEGABYTES = 2
_ERRORS_SHOWN = 5
_OTHER_PROGRAMS = {
    "a Fari file": ({"faritype"}, {"pages", "version"}, {"stresstracks"}),
    "a Foundry VTT actor": ({"prototypetoken"}, {"system", "type"}, {"data", "type", "items"}),
}

ModelT = TypeVar("ModelT", bound=BaseModel)


def header_of(data: Mapping[str, Any], games: Mapping[str, object]) -> str:
    """Check that the data is ours and of a format that we read, and return its game's slug."""
    header = {name_key(key): value for key, value in data.items()}
    if "format" not in header:
        for what, signs in _OTHER_PROGRAMS.items():
            if any(keys <= set(header) for keys in signs):
                raise UnreadableFile(
                    f"This is {what}. It holds finished numbers and not the choices behind them, "
                    "so it cannot be opened here. Use the character’s own file or PDF."
                )
    _check_format(header.get("format"))
    game = next((slug for slug in games if same_name(slug, str(header.get("game")))), None)
    if game is None:
        raise UnreadableFile(f"game: This must be {either(f'“{slug}”' for slug in games)}.")
    return game


def read_document(data: Mapping[str, Any], game: str, model: type[Document]) -> Document:
    settled = {"format": FORMAT, "game": game}
    return validated(model, {key: settled.get(name_key(key), value) for key, value in data.items()})


def validated(model: type[ModelT], data: object, place: str = "") -> ModelT:
    """`place` is where the data stands in the file."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise UnreadableFile(_summarise(error, place)) from error


def document_data(document: Document) -> dict[str, Any]:
    header = {"format": FORMAT, "game": document.game, "name": document.name}
    return header | dict(_export(document))


def as_text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def write_document(document: Document) -> str:
    return as_text(document_data(document))


def _check_format(version: object) -> None:
    if version is None:
        raise UnreadableFile("format: This is missing, so this is not a character file of ours.")
    written = str(version).strip().removeprefix("+").removesuffix(".0")
    if not (written.isascii() and written.isdecimal() and 0 < len(written) < 9 and int(written)):
        raise UnreadableFile(f"format: This must be {FORMAT}.")
    if int(written) > FORMAT:
        raise UnreadableFile(
            f"format: The file has format {written}, and this version reads format {FORMAT}. "
            "Upgrade ShadowFate to open it."
        )


def _summarise(error: ValidationError, place: str) -> str:
    details = error.errors()
    lines = []
    for detail in details[:_ERRORS_SHOWN]:
        where = ".".join(filter(None, (place, locate(detail)))).replace(".[", "[")
        lines.append(f"{where}: {describe(detail)}" if where else describe(detail))
    if len(details) > _ERRORS_SHOWN:
        lines.append(f"There are {len(details) - _ERRORS_SHOWN} more.")
    return " ".join(lines)


def _export(value: Any) -> Any:
    """Leave out ids and defaults, and write a pick without details as its bare name."""
    if isinstance(value, list):
        return [_export(member) for member in value]
    if not isinstance(value, Model):
        return value
    if isinstance(value, Advance):
        # A key that an advance has emptied is at its default, and must be written all the same.
        build = {key: _export(member) for key, member in value.replaced.items()}
        return {"milestones": _export(value.milestones), "build": build}
    members = {
        name: _export(getattr(value, name))
        for name, field in type(value).model_fields.items()
        if name != "id" and getattr(value, name) != field.get_default(call_default_factory=True)
    }
    if value.shorthand and set(members) <= {value.shorthand}:
        return members.get(value.shorthand, "")
    return members
