"""Reading and writing the part of a character file that holds the choices."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from rules.engine.document import FORMAT, Advance, Document, LenientModel
from rules.engine.json_text import MEGABYTE, UnreadableFile
from rules.engine.names import name_key, same_name
from rules.engine.validation import describe_error, locate_error
from rules.engine.wording import join_or

MAX_CHOICES_MEGABYTES = 3
MAX_FILE_MEGABYTES = 16
"""Room for the largest choices, proposal, homebrew, state of play and portrait together."""
MAX_PDF_MEGABYTES = 250
"""The limit, zipped or not. A pack has each portrait twice: on its sheet, and attached."""
TOO_LARGE = (
    f"A character’s choices, with all its advances, hold at most {MAX_CHOICES_MEGABYTES} MB."
)
_ERRORS_SHOWN = 5
_OTHER_PROGRAMS = {
    "a Fari file": ({"faritype"}, {"pages", "version"}, {"stresstracks"}),
    "a Foundry VTT actor": ({"prototypetoken"}, {"system", "type"}, {"data", "type", "items"}),
}

ModelT = TypeVar("ModelT", bound=BaseModel)


def check_header(data: Mapping[str, Any], games: Mapping[str, object], newest: int = FORMAT) -> str:
    """Check that the data is ours and of a format that we read, and return its game's slug."""
    header = {name_key(key): value for key, value in data.items()}
    if "format" not in header:
        for what, signs in _OTHER_PROGRAMS.items():
            if any(keys <= set(header) for keys in signs):
                raise UnreadableFile(
                    f"This is {what}. It holds finished numbers and not the choices behind them, "
                    "so it cannot be opened here. Use the character’s own file or PDF."
                )
    _check_format(header.get("format"), newest)
    game = next((slug for slug in games if same_name(slug, str(header.get("game")))), None)
    if game is None:
        raise UnreadableFile(f"game: This must be {join_or(f'“{slug}”' for slug in games)}.")
    return game


def read_document(
    data: Mapping[str, Any], game: str, model: type[Document], place: str = ""
) -> Document:
    header = {"format": FORMAT, "game": game}
    fields = {key: header.get(name_key(key), value) for key, value in data.items()}
    document = validated(model, fields, place)
    if is_too_large(document):
        raise UnreadableFile(TOO_LARGE)
    return document


def is_too_large(document: Document) -> bool:
    limit = MAX_CHOICES_MEGABYTES * MEGABYTE
    # The stored form is the quicker to measure, and never the shorter.
    return len(to_json(document)) > limit and len(to_json(document_data(document))) > limit


def validated(model: type[ModelT], data: object, place: str = "") -> ModelT:
    """Validate data or raise `UnreadableFile`. `place` is the data's path in the file."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise unreadable(error, place) from error


def document_data(document: Document, *, with_ids: bool = False) -> dict[str, Any]:
    header = {"format": FORMAT, "game": document.game, "name": document.name}
    data = header | dict(_export(document, with_ids))
    if stated := stated_house_rules(document):
        data["house_rules"] = stated
    return {key: data[key] for key in type(document).model_fields if key in data}


def stated_house_rules(document: Document) -> dict[str, Any]:
    """Return the house rules that a file states: those changed, and those whose default has."""
    rules = document.house_rules
    always = set(document.earlier_defaults)
    return rules.model_dump(exclude_defaults=True) | rules.model_dump(include=always)


def as_text(data: object) -> str:
    """Return JSON that is laid out for reading, unless it is so long that this could double it."""
    compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    is_long = len(compact) > MEGABYTE
    return (compact if is_long else json.dumps(data, ensure_ascii=False, indent=2)) + "\n"


def write_document(document: Document) -> str:
    return as_text(document_data(document))


def _check_format(version: object, newest: int) -> None:
    if version is None:
        raise UnreadableFile("format: This is missing, so this is not a character file of ours.")
    written = str(version).strip().removeprefix("+").removesuffix(".0")
    if not (written.isascii() and written.isdecimal() and 0 < len(written) < 9 and int(written)):
        raise UnreadableFile(f"format: This must be {newest}.")
    if int(written) > newest:
        raise UnreadableFile(
            f"format: The file has format {written}, and this version reads format {newest}. "
            "Upgrade ShadowFate to open it."
        )


def unreadable(error: ValidationError, place: str) -> UnreadableFile:
    details = error.errors()
    lines = []
    for detail in details[:_ERRORS_SHOWN]:
        where = ".".join(filter(None, (place, locate_error(detail)))).replace(".[", "[")
        lines.append(f"{where}: {describe_error(detail)}" if where else describe_error(detail))
    if len(details) > _ERRORS_SHOWN:
        lines.append(f"There are {len(details) - _ERRORS_SHOWN} more.")
    return UnreadableFile(" ".join(lines))


def _export(value: Any, with_ids: bool) -> Any:
    """Return a value as JSON, without defaults. A pick without details becomes its bare name."""
    if isinstance(value, list):
        return [_export(member, with_ids) for member in value]
    if not isinstance(value, LenientModel):
        return value
    if isinstance(value, Advance):
        # A key that an advance has emptied is at its default, and must be written all the same.
        build = {key: _export(member, with_ids) for key, member in value.replaced.items()}
        advance = {"milestones": _export(value.milestones, with_ids), "build": build}
        return advance | {"id": value.id} if with_ids else advance
    members = {
        name: _export(getattr(value, name), with_ids)
        for name, field in type(value).model_fields.items()
        if (with_ids or name != "id")
        and getattr(value, name) != field.get_default(call_default_factory=True)
    }
    if value.shorthand and set(members) <= {value.shorthand}:
        return members.get(value.shorthand, "")
    return members
