"""Reading and writing a JSON object whose lists are too long to hold in memory."""

import io
import json
import pickle
import tempfile
import weakref
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import IO, Any, Generic, TypeVar

import ijson

from rules.engine.json_text import (
    MEGABYTE,
    MOST_LEVELS,
    MOST_VALUES,
    START_OF_A_FILE,
    UnreadableFile,
    refuse_other_kinds,
)
from rules.engine.names import name_key

LARGEST_PART_MEGABYTES = 32
"""A part is one member of a long list, or any other value of the outermost object."""

ItemT = TypeVar("ItemT")
Events = Iterator[tuple[str, Any]]

_PIECE = 64 * 1024


class Spool(Generic[ItemT]):
    """A list of plain data that is kept in a temporary file."""

    def __init__(self, items: Iterable[ItemT] = ()) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._length = 0
        weakref.finalize(self, self._file.close)
        for item in items:
            self.append(item)

    def append(self, item: ItemT) -> None:
        pickle.dump(item, self._file)
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[ItemT]:
        self._file.seek(0)
        for _ in range(self._length):
            yield pickle.load(self._file)


def write_object(
    target: IO[bytes], head: Mapping[str, Any], lists: Mapping[str, Iterable[Any]]
) -> None:
    """Write an object, with each of its values, and each member of its lists, on a line."""
    lines = (f"{_compact(key)}: {_compact(value)}" for key, value in head.items())
    target.write(("{\n" + ",\n".join(lines)).encode())
    for key, members in lists.items():
        target.write(f",\n{_compact(key)}: [".encode())
        for place, member in enumerate(members):
            target.write(f"{',' if place else ''}\n{_compact(member)}".encode())
        target.write(b"\n]")
    target.write(b"\n}\n")


def read_object(source: IO[bytes], long_lists: Container[str]) -> dict[str, Any]:
    """Return the object, with a `Spool` for each of the named lists. Raises `UnreadableFile`."""
    start = source.read(START_OF_A_FILE)
    source.seek(0)
    refuse_other_kinds(start)
    text = _Utf8Lines(source, json.detect_encoding(start))
    try:
        return _outermost(ijson.basic_parse(text, use_float=True), text, long_lists)
    except UnicodeError as error:
        raise UnreadableFile("The file is not UTF-8 text. Save it as UTF-8.") from error
    except ijson.JSONError as error:
        if text.has_ended:
            raise UnreadableFile("The file is cut off. Save or download it again.") from error
        raise UnreadableFile(f"The file is not valid JSON at line {text.line}.") from error
    finally:
        text.release()


class _Utf8Lines:
    """Hands the parser a line at a time, so that an error can name its line."""

    def __init__(self, source: IO[bytes], encoding: str) -> None:
        self._text = io.TextIOWrapper(source, encoding)
        self._lines_ended = 0
        self.line = 1
        self.has_ended = False
        self.size_of_part = 0
        self.values_in_part = 0

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        piece = self._text.readline(_PIECE).encode()
        self.line, self.has_ended = self._lines_ended + 1, not piece
        self._lines_ended += piece.endswith(b"\n")
        self.size_of_part += len(piece)
        if self.size_of_part > LARGEST_PART_MEGABYTES * MEGABYTE:
            raise self.error(f"One part is larger than {LARGEST_PART_MEGABYTES} MB")
        return piece

    def start_a_part(self) -> None:
        self.size_of_part = self.values_in_part = 0

    def error(self, what: str) -> UnreadableFile:
        return UnreadableFile(f"{what}, at line {self.line}.")

    def release(self) -> None:
        """Leave the source open."""
        self._text.detach()


def _outermost(events: Events, text: _Utf8Lines, long_lists: Container[str]) -> dict[str, Any]:
    if next(events)[0] != "start_map":
        raise UnreadableFile("A file of ours is one JSON object, in { }.")
    members: dict[str, Any] = {}
    for key in _keys(events, text, members):
        event = next(events)
        if name_key(key) in long_lists and event[0] == "start_array":
            members[key] = Spool(_parts(events, text))
            text.start_a_part()
        else:
            members[key] = _value(event, events, text, level=2)
    next(events, None)  # The parser objects to anything after the end.
    return members


def _parts(events: Events, text: _Utf8Lines) -> Iterator[Any]:
    while (event := next(events))[0] != "end_array":
        text.start_a_part()
        yield _value(event, events, text, level=3)


def _keys(events: Events, text: _Utf8Lines, members: Container[str]) -> Iterator[str]:
    while (event := next(events))[0] != "end_map":
        key = _checked(event[1], text)
        if key in members:
            raise text.error(f"The key {key[:40]!r} appears twice in one object")
        yield key


def _value(event: tuple[str, Any], events: Events, text: _Utf8Lines, level: int) -> Any:
    kind, value = event
    text.values_in_part += 1
    if text.values_in_part > MOST_VALUES:
        raise text.error(f"One part holds more than {MOST_VALUES:,} values")
    if kind in ("start_map", "start_array") and level > MOST_LEVELS:
        raise text.error(f"The file is nested too deeply: more than {MOST_LEVELS} levels")
    if kind == "start_map":
        members: dict[str, Any] = {}
        for key in _keys(events, text, members):
            members[key] = _value(next(events), events, text, level + 1)
        return members
    if kind == "start_array":
        items = []
        while (event := next(events))[0] != "end_array":
            items.append(_value(event, events, text, level + 1))
        return items
    return _checked(value, text)


def _checked(value: Any, text: _Utf8Lines) -> Any:
    if isinstance(value, str) and "\0" in value:
        raise text.error("A text holds an invisible control character")
    return value


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
