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
    MAX_LEVELS,
    MAX_VALUES,
    MEGABYTE,
    SNIFF_BYTES,
    UnreadableFile,
    refuse_other_kinds,
)
from rules.engine.names import name_key

MAX_PART_MEGABYTES = 32
"""The limit for a part: one member of a long list, or any other top-level value."""

ItemT = TypeVar("ItemT")
Events = Iterator[tuple[str, Any]]

_CHUNK_SIZE = 64 * 1024


class Spool(Generic[ItemT]):
    """A list of plain data that is kept in a temporary file."""

    def __init__(self, items: Iterable[ItemT] = ()) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._length = 0
        weakref.finalize(self, self._file.close)
        for item in items:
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
    start = source.read(SNIFF_BYTES)
    source.seek(0)
    refuse_other_kinds(start)
    text = _Utf8Lines(source, json.detect_encoding(start))
    try:
        return _read_root(ijson.basic_parse(text, use_float=True), text, long_lists)
    except UnicodeError as error:
        raise UnreadableFile("The file is not UTF-8 text. Save it as UTF-8.") from error
    except ijson.JSONError as error:
        if text.has_ended:
            raise UnreadableFile("The file is cut off. Save or download it again.") from error
        raise UnreadableFile(f"The file is not valid JSON at line {text.line}.") from error
    finally:
        text.release()


class _Utf8Lines:
    """A reader that gives the parser one line at a time, so that an error can name its line."""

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
        chunk = self._text.readline(_CHUNK_SIZE).encode()
        self.line, self.has_ended = self._lines_ended + 1, not chunk
        self._lines_ended += chunk.endswith(b"\n")
        self.size_of_part += len(chunk)
        if self.size_of_part > MAX_PART_MEGABYTES * MEGABYTE:
            raise self.error(f"One part is larger than {MAX_PART_MEGABYTES} MB")
        return chunk

    def start_part(self) -> None:
        self.size_of_part = self.values_in_part = 0

    def error(self, what: str) -> UnreadableFile:
        return UnreadableFile(f"{what}, at line {self.line}.")

    def release(self) -> None:
        """Detach from the source, leaving it open."""
        self._text.detach()


def _read_root(events: Events, text: _Utf8Lines, long_lists: Container[str]) -> dict[str, Any]:
    if next(events)[0] != "start_map":
        raise UnreadableFile("A file of ours is one JSON object, in { }.")
    members: dict[str, Any] = {}
    for key in _read_keys(events, text, members):
        event = next(events)
        if name_key(key) in long_lists and event[0] == "start_array":
            members[key] = Spool(_read_parts(events, text))
            text.start_part()
        else:
            members[key] = _read_value(event, events, text, level=2)
    next(events, None)  # The parser objects to anything after the end.
    return members


def _read_parts(events: Events, text: _Utf8Lines) -> Iterator[Any]:
    while (event := next(events))[0] != "end_array":
        text.start_part()
        yield _read_value(event, events, text, level=3)


def _read_keys(events: Events, text: _Utf8Lines, members: Container[str]) -> Iterator[str]:
    while (event := next(events))[0] != "end_map":
        key = _reject_nul(event[1], text)
        if key in members:
            raise text.error(f"The key {key[:40]!r} appears twice in one object")
        yield key


def _read_value(event: tuple[str, Any], events: Events, text: _Utf8Lines, level: int) -> Any:
    kind, value = event
    text.values_in_part += 1
    if text.values_in_part > MAX_VALUES:
        raise text.error(f"One part holds more than {MAX_VALUES:,} values")
    if kind in ("start_map", "start_array") and level > MAX_LEVELS:
        raise text.error(f"The file is nested too deeply: more than {MAX_LEVELS} levels")
    if kind == "start_map":
        members: dict[str, Any] = {}
        for key in _read_keys(events, text, members):
            members[key] = _read_value(next(events), events, text, level + 1)
        return members
    if kind == "start_array":
        items = []
        while (event := next(events))[0] != "end_array":
            items.append(_read_value(event, events, text, level + 1))
        return items
    return _reject_nul(value, text)


def _reject_nul(value: Any, text: _Utf8Lines) -> Any:
    if isinstance(value, str) and "\0" in value:
        raise text.error("A text holds an invisible control character")
    return value


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
