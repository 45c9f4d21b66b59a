"""A kind of entry as rows and columns, and the filters that suit it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.utils.text import slugify

from rules.app.reference.contents import GameContents, Link
from rules.app.reference.search_index import other_names_of, texts_of
from rules.app.reference.words import searchable
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.wording import format_number

NAME = "Name"
KEYWORD = "Keyword"
HANDLING = "On the sheet"
_HANDLING = {True: ("Applied",), False: ("Narrative",), None: ()}
# A fact that is long, or that few rows have, goes under the name: as a column it wastes the width.
_MAX_CELL_LENGTH = 28
_MIN_SHARE = 0.3
_NUMBER = re.compile(r"[−-]?\d[\d,]*(?:\.\d+)?")


@dataclass(frozen=True)
class EntryRow:
    entry: CatalogueEntry
    link: Link
    keywords: list[Link]
    values: dict[str, str]
    """Its name and facts, by label."""
    categories: dict[str, tuple[str, ...]]
    words: str


@dataclass(frozen=True)
class Column:
    label: str
    is_numeric: bool

    @property
    def key(self) -> str:
        return slugify(self.label)

    def order(self, row: EntryRow) -> tuple[list[float], str]:
        value = row.values[self.label]
        return (numbers_in(value), "") if self.is_numeric else ([], name_key(value))


@dataclass(frozen=True)
class CategoryFilter:
    label: str
    choices: list[str]

    @property
    def key(self) -> str:
        return slugify(self.label)

    @property
    def title(self) -> str:
        return self.label

    def matches(self, row: EntryRow, choice: str) -> bool:
        return choice in row.categories.get(self.label, ())


class MaximumFilter(CategoryFilter):
    @property
    def key(self) -> str:
        return f"max-{super().key}"

    @property
    def title(self) -> str:
        return f"{self.label} up to"

    def matches(self, row: EntryRow, choice: str) -> bool:
        return numbers_in(row.values.get(self.label, "0")) <= numbers_in(choice)


@dataclass(frozen=True)
class EntryTable:
    rows: list[EntryRow]
    columns: list[Column]
    """The columns, starting with the name."""
    filters: list[CategoryFilter]


def numbers_in(text: str) -> list[float]:
    return [float(found.replace("−", "-").replace(",", "")) for found in _NUMBER.findall(text)]


@cache
def table_of(contents: GameContents, kind: str) -> EntryTable:
    entry_kind = contents.entry_kinds[kind]
    rows = [row_of(contents, entry) for entry in entry_kind.entries]
    filters = _category_filters(rows)
    filters += [_maximum_filter(rows, label) for label in entry_kind.model.ceilings]
    return EntryTable(rows, _columns(rows), [f for f in filters if len(f.choices) > 1])


def row_of(contents: GameContents, entry: CatalogueEntry) -> EntryRow:
    other_names = (other.name for other in other_names_of(entry))
    return EntryRow(
        entry,
        contents.link(entry),
        contents.keywords(entry),
        values={NAME: entry.name, **dict(entry.profile())},
        categories={
            **entry.categories(),
            KEYWORD: entry.tags(),
            HANDLING: _HANDLING[entry.is_applied],
        },
        words=searchable([entry.name, *other_names, entry.text, *texts_of(entry)]),
    )


def _columns(rows: Sequence[EntryRow]) -> list[Column]:
    fullest_first = sorted(rows, key=lambda row: -len(row.values))
    columns = [Column(NAME, is_numeric=False)]
    for label in dict.fromkeys(label for row in fullest_first for label in row.values):
        values = [row.values[label] for row in rows if label in row.values]
        fits = max(map(len, values)) <= _MAX_CELL_LENGTH and len(values) >= _MIN_SHARE * len(rows)
        if fits and label != NAME:
            columns.append(Column(label, is_numeric=all(map(numbers_in, values))))
    return columns


def _category_filters(rows: Sequence[EntryRow]) -> list[CategoryFilter]:
    choices: dict[str, set[str]] = {}
    for row in rows:
        for label, values in row.categories.items():
            choices.setdefault(label, set()).update(values)
    return [
        CategoryFilter(label, sorted(sorted(values), key=str.casefold))
        for label, values in choices.items()
    ]


def _maximum_filter(rows: Sequence[EntryRow], label: str) -> MaximumFilter:
    amounts = {amount for row in rows for amount in numbers_in(row.values.get(label, ""))}
    return MaximumFilter(label, [format_number(amount) for amount in sorted(amounts)])
