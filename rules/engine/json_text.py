"""JSON as people's editors save it, with limits that are checked before anything is built."""

import json
import re
from itertools import accumulate
from typing import Any

MOST_LEVELS = 32
MOST_VALUES = 2_500_000
MEGABYTE = 1024 * 1024
START_OF_A_FILE = 4096

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+(?:"|\Z)', re.DOTALL)
_NOT_A_BRACKET = re.compile(r"[^\[\]{}]+")
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP archive. Unpack it, and open the files inside",
    b"\x5d\x00\x00": "a compressed Chummer file. Chummer’s characters follow other rules",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


class UnreadableFile(Exception):
    """Says what is wrong with a file, and where."""


class _RepeatedKey(Exception):
    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


def refuse_if_larger(size: int, megabytes: int, what: str) -> None:
    if size > megabytes * MEGABYTE:
        raise UnreadableFile(f"The file is larger than {megabytes} MB, the limit for {what}.")


def is_pdf(start: bytes) -> bool:
    return start[:16].lstrip().startswith(b"%PDF")


def parse_object(content: bytes) -> dict[str, Any]:
    text = _decode(content)
    _check_shape(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UnreadableFile(_syntax_message(error)) from error
    except _RepeatedKey as error:
        where = _line_of_repeat(text, error.key)
        message = f"The key {error.key[:40]!r} appears twice in one object{where}. Keep one."
        raise UnreadableFile(message) from error
    except ValueError as error:
        raise UnreadableFile("The file holds a number that is far too long.") from error
    if not isinstance(data, dict):
        raise UnreadableFile("A file of ours is one JSON object, in { }.")
    return data


def refuse_other_kinds(start: bytes) -> None:
    """Raise `UnreadableFile` if a file that begins this way is empty, or of a kind that we know."""
    for signature, what in _SIGNATURES.items():
        if start.startswith(signature):
            raise UnreadableFile(f"This is not a character file, but {what}.")
    text = start.decode(json.detect_encoding(start), errors="replace").strip()
    if not text and len(start) < START_OF_A_FILE:
        raise UnreadableFile("The file is empty.")
    if text.startswith("<") and "<character" in text:
        raise UnreadableFile(
            "This is a Chummer file. Its characters follow Shadowrun’s own rules, and have "
            "to be built anew here."
        )
    if text.startswith("<"):
        raise UnreadableFile("This is XML or a web page, and a character file is JSON.")


def _decode(content: bytes) -> str:
    refuse_other_kinds(content[:START_OF_A_FILE])
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end >= len(content) and error.start >= len(content) - 3:
            raise UnreadableFile("The file is cut off in the middle of a letter.") from error
        name = "UTF-8" if encoding.startswith("utf-8") else encoding.upper()
        message = f"The file is not {name} text, from byte {error.start}. Save it as UTF-8."
        raise UnreadableFile(message) from error
    return text


def _check_shape(text: str) -> None:
    skeleton = _STRING.sub("", text)
    if sum(map(skeleton.count, ",[{")) > MOST_VALUES:
        raise UnreadableFile(f"The file holds more than {MOST_VALUES:,} values.")
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_A_BRACKET.sub("", skeleton))
    if any(depth > MOST_LEVELS for depth in accumulate(steps)):
        raise UnreadableFile(f"The file is nested too deeply: more than {MOST_LEVELS} levels.")


def _syntax_message(error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    skeleton = _STRING.sub("", error.doc)
    is_open = skeleton.count("{") > skeleton.count("}")
    is_at_end = error.msg.startswith("Unterminated") or "\n" not in error.doc[error.pos :].strip()
    if is_open and is_at_end:
        return f"The file is cut off at {place}. Save or download it again."
    return f"The file is not valid JSON at {place}: {error.msg}."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise _RepeatedKey(key)
        members[key] = value
    return members


def _line_of_repeat(text: str, key: str) -> str:
    """The parser does not say where it is, so the text is walked again."""
    seen_in = [False]
    for token in re.finditer(rf"({_STRING.pattern})(\s*:)?|[{{}}]", text, re.DOTALL):
        if token.group() == "{":
            seen_in.append(False)
        elif token.group() == "}":
            seen_in.pop()
        elif token.group(2) and json.loads(token.group(1)) == key:
            if seen_in[-1]:
                line = text.count("\n", 0, token.start()) + 1
                return f", at line {line}"
            seen_in[-1] = True
    return ""
