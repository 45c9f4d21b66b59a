"""Reading a JSON file within our limits, and saying clearly why one cannot be read."""

import json
from typing import Any

from rules.engine.refused import Refused

MAX_LEVELS = 32
MAX_VALUES = 2_500_000
MEGABYTE = 1024 * 1024
SNIFF_BYTES = 4096
TOO_DEEP = f"The file is nested too deeply: more than {MAX_LEVELS} levels."

_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP archive. Unpack it, and open the files inside",
    b"\x5d\x00\x00": "a compressed Chummer file. Chummer’s characters follow other rules",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


class UnreadableFile(Refused):
    """A file cannot be opened. The message says what is wrong with it, and where."""


def refuse_if_larger(size: int, megabytes: int, what: str) -> None:
    if size > megabytes * MEGABYTE:
        raise UnreadableFile(f"The file is larger than {megabytes} MB, the limit for {what}.")


def is_pdf(start: bytes) -> bool:
    return start[:16].lstrip().startswith(b"%PDF")


def parse_object(content: bytes) -> dict[str, Any]:
    """Return the JSON object in a file. Raises `UnreadableFile`."""
    refuse_other_kinds(content[:SNIFF_BYTES])
    # Each value but the first follows one of these signs, so this bounds the parser's memory.
    if sum(map(content.count, b",[{")) > MAX_VALUES:
        raise UnreadableFile(f"The file holds more than {MAX_VALUES:,} values.")
    try:
        data = json.loads(content, object_pairs_hook=_reject_duplicate_keys)
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}. If it was cut off, save or download it again."
        ) from error
    except UnicodeDecodeError as error:
        raise UnreadableFile(
            f"The file is not UTF-8 text, from byte {error.start}. Save it as UTF-8. "
            "If it was cut off, save or download it again."
        ) from error
    except RecursionError as error:
        raise UnreadableFile(TOO_DEEP) from error
    except ValueError as error:
        raise UnreadableFile("The file holds a number that is far too long.") from error
    if not isinstance(data, dict):
        raise UnreadableFile("A file of ours is one JSON object, in { }.")
    _check_depth(data)
    return data


def refuse_other_kinds(start: bytes) -> None:
    """Raise `UnreadableFile` if a file that begins this way is empty, or of a kind that we know."""
    for signature, what in _SIGNATURES.items():
        if start.startswith(signature):
            raise UnreadableFile(f"This is not a character file, but {what}.")
    text = start.decode(json.detect_encoding(start), errors="replace").strip()
    if not text and len(start) < SNIFF_BYTES:
        raise UnreadableFile("The file is empty.")
    if text.startswith("<") and "<character" in text:
        raise UnreadableFile(
            "This is a Chummer file. Its characters follow Shadowrun’s own rules, and have "
            "to be built anew here."
        )
    if text.startswith("<"):
        raise UnreadableFile("This is XML or a web page, and a character file is JSON.")


def _reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise UnreadableFile(f"The key {key[:40]!r} appears twice in one object. Keep one.")
        members[key] = value
    return members


def _check_depth(value: object, level: int = 1) -> None:
    if isinstance(value, dict | list):
        if level > MAX_LEVELS:
            raise UnreadableFile(TOO_DEEP)
        for member in value.values() if isinstance(value, dict) else value:
            _check_depth(member, level + 1)
