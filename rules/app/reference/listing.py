"""An entry table, filtered and sorted by a query string. Invalid parameters are ignored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from rules.app.reference.entry_table import CategoryFilter, Column, EntryRow, EntryTable
from rules.app.reference.words import has_all, terms_of
from rules.engine.caching import cached_property
from rules.engine.names import name_key


@dataclass(frozen=True)
class ColumnHeading:
    column: Column
    direction: str
    """The value for `aria-sort`, or "" unless the table is sorted by this column."""
    url: str


@dataclass(frozen=True)
class ListingLine:
    row: EntryRow
    cells: list[tuple[Column, str]]
    other_facts: list[tuple[str, str]]


@dataclass(frozen=True)
class Listing:
    table: EntryTable
    text: str
    params: Mapping[str, str]

    @cached_property
    def filters(self) -> list[tuple[CategoryFilter, str]]:
        """Each filter with its choice, which is empty for "any"."""
        return [(category, self._choice(category)) for category in self.table.filters]

    @property
    def has_choices(self) -> bool:
        return any(choice for _, choice in self.filters)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.text) or self.has_choices

    @cached_property
    def sort(self) -> str:
        """A column's key, after a minus if descending. Empty keeps the book's order."""
        asked = self.params.get("sort", "")
        is_known = any(column.key == asked.removeprefix("-") for column in self.table.columns)
        return asked if is_known else ""

    @property
    def headings(self) -> list[ColumnHeading]:
        kept = {"q": self.text} | {category.key: choice for category, choice in self.filters}
        headings = []
        for column in self.table.columns:
            up, down = column.key, f"-{column.key}"
            direction = {up: "ascending", down: "descending"}.get(self.sort, "")
            query = kept | {"sort": down if self.sort == up else up}
            url = "?" + urlencode({key: value for key, value in query.items() if value})
            headings.append(ColumnHeading(column, direction, url))
        return headings

    @cached_property
    def lines(self) -> list[ListingLine]:
        return [self._line(row) for row in self._sorted(self.filter_rows(self.table.rows))]

    def filter_rows(self, rows: Iterable[EntryRow]) -> list[EntryRow]:
        terms, key = terms_of(self.text), name_key(self.text)
        return [
            row
            for row in rows
            if (has_all(row.words, terms) or key in name_key(row.entry.name))
            and all(category.matches(row, choice) for category, choice in self.filters if choice)
        ]

    def _choice(self, category: CategoryFilter) -> str:
        asked = self.params.get(category.key, "").casefold()
        return next((choice for choice in category.choices if choice.casefold() == asked), "")

    def _sorted(self, rows: list[EntryRow]) -> list[EntryRow]:
        column = next((c for c in self.table.columns if c.key == self.sort.removeprefix("-")), None)
        if column is None:
            return rows
        filled = [row for row in rows if column.label in row.values]
        blank = [row for row in rows if column.label not in row.values]
        return sorted(filled, key=column.order, reverse=self.sort.startswith("-")) + blank

    def _line(self, row: EntryRow) -> ListingLine:
        labels = {column.label for column in self.table.columns}
        return ListingLine(
            row,
            [(column, row.values.get(column.label, "")) for column in self.table.columns[1:]],
            [fact for fact in row.values.items() if fact[0] not in labels],
        )
