"""Reading and writing the character file."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.engine.document import FORMAT, Advance, Document, Model
from rules.engine.names import name_key, same_name
from rules.engine.validation import describe, locate
from rules.engine.wording import either

MAX_FILE_BYTES = 2 * 1024 * 1024
_ERRORS_SHOWN = 5


class UnreadableFile(Exception):
    """Says what is wrong with a file, and where."""


def read_document(content: bytes, models: Mapping[str, type[Document]]) -> Document:
    data = _parse(content)
    header = {name_key(key): value for key, value in data.items()}
    _check_format(header.get("format"))
    game = next((slug for slug in models if same_name(slug, str(header.get("game")))), None)
    if game is None:
        raise UnreadableFile(f"game: This must be {either(f'“{slug}”' for slug in models)}.")

    settled = {"format": FORMAT, "game": game}
    try:
        return models[game].model_validate(
            {key: settled.get(name_key(key), value) for key, value in data.items()}
        )
    except ValidationError as error:
        raise UnreadableFile(_summarise(error)) from error


def write_document(document: Document) -> str:
    content = {"format": FORMAT, "game": document.game, "name": document.name}
    return json.dumps(content | _export(document), ensure_ascii=False, indent=2) + "\n"


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableFile("The file is larger than 2 MB, the limit for a character file.")
    if not content.strip():
        raise UnreadableFile("The file is empty.")
    try:
        data = json.loads(content, object_pairs_hook=_refuse_repeated_keys)
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from error
    except UnicodeDecodeError as error:
        raise UnreadableFile(
            f"The file is not UTF-8 text, from byte {error.start}. Save it as UTF-8."
        ) from error
    except RecursionError as error:
        raise UnreadableFile("The file is nested too deeply to be a character.") from error
    except ValueError as error:
        raise UnreadableFile("The file holds a number that is far too long.") from error
    if not isinstance(data, dict):
        raise UnreadableFile("A character file is one JSON object, in { }.")
    return data


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise UnreadableFile(f"The key {key[:40]!r} appears twice in one object. Keep one.")
        members[key] = value
    return members


def _check_format(version: object) -> None:
    if version is None:
        raise UnreadableFile("format: This is missing, so this is not a character file of ours.")
    if isinstance(version, int) and version > FORMAT:
        raise UnreadableFile(
            f"format: The file has format {version}, and this version reads format {FORMAT}. "
            "Upgrade ShadowFate to open it."
        )
    if version not in (FORMAT, str(FORMAT)):
        raise UnreadableFile(f"format: This must be {FORMAT}.")


def _summarise(error: ValidationError) -> str:
    details = error.errors()
    lines = [
        f"{locate(detail)}: {describe(detail)}" if detail["loc"] else describe(detail)
        for detail in details[:_ERRORS_SHOWN]
    ]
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
