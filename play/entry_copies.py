"""Log entries as plain values, which pages can share and compare."""

import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter
from typing import Any, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import username_of
from play.models import LogEntry, read_record
from rules.engine.caching import cached_property
from rules.engine.play.records import MoveRecord


@dataclass(frozen=True)
class EntryCopy:
    """The columns of a `LogEntry`, with the names of the users that it refers to."""

    pk: int
    campaign_id: UUID | None
    character_id: UUID | None
    author_id: int | None
    token: str
    text: str
    """Its `data`, as JSON."""
    state: str
    is_hidden: bool
    was_in_campaign: bool
    was_open: bool
    made_at: datetime
    author: str | None
    undone_by: str | None

    @cached_property
    def record(self) -> MoveRecord:
        return read_record(json.loads(self.text), self.character_id)

    @property
    def stands(self) -> bool:
        return self.state == LogEntry.State.STANDS


EntryT = TypeVar("EntryT", LogEntry, EntryCopy)

_EXPRESSIONS = {
    "text": Cast("data", TextField()),
    "author": username_of("author"),
    "undone_by": username_of("undone_by"),
}
_COLUMNS = [_EXPRESSIONS.get(field.name, field.name) for field in fields(EntryCopy)]

_lock = threading.Lock()
_in_memory: WeakValueDictionary[tuple[Any, ...], EntryCopy] = WeakValueDictionary()
"""Every copy that anything still holds, by all of its columns. So its record is read only once."""


def copies_of(entries: QuerySet[LogEntry], amount: int | None = None) -> list[EntryCopy]:
    """Return the first entries of a query, or all of them."""
    return list(map(_copy_of, entries.values_list(*_COLUMNS)[:amount]))


def _copy_of(row: tuple[Any, ...]) -> EntryCopy:
    with _lock:
        return _in_memory.setdefault(row, EntryCopy(*row))


def answers_to(attack: EntryT, entries: Iterable[EntryT]) -> list[EntryT]:
    """Return those of some entries that answer an attack and still stand, in the order made."""
    later = (each for each in entries if each.pk > attack.pk)
    standing = (each for each in later if each.state == LogEntry.State.STANDS)
    answers = (each for each in standing if each.record.answers == attack.record.ident)
    return sorted(answers, key=attrgetter("pk"))


def may_undo(entry: LogEntry | EntryCopy, user_id: int, *, is_gm: bool) -> bool:
    """Return whether someone may undo an entry. In a campaign, a player undoes only their own."""
    return is_gm or entry.author_id == user_id or not entry.was_in_campaign
