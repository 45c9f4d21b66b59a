"""A long list of options to search, filter and sort. `pickers/list.html` draws it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, Protocol, TypeVar
from urllib.parse import urlencode

from characters.picker_search import PickerSearch
from characters.sheets.links import element_id, entry_url
from rules.engine.caching import cached_property
from rules.engine.names import name_key
from rules.engine.options import Option

PARAMETERS = ("q", "group", "sort", "reach", "rows")
FIRST_ROWS, MORE_ROWS = 20, 60
MAX_COLUMNS = 4
BY_NAME = "Name"
_MAX_HEADING = 6
_NUMBER = re.compile(r"(?:[^\W\d]+ )?([+−-]?\d[\d,]*(?:\.\d+)?)[^\w\s]?")


class PickerRow(Protocol):
    """Anything that holds an option. The template of a row's action may read the rest of it."""

    @property
    def option(self) -> Option: ...


RowT = TypeVar("RowT", bound=PickerRow)


@dataclass(frozen=True)
class PickerLink:
    """A link that filters or sorts the list."""

    label: str
    url: str
    state: str = ""
    """Empty unless in use. Then it is "on" for a filter, or the direction of a sort."""

    @property
    def heading(self) -> str:
        """The label, cut to fit above a column of numbers."""
        word = self.label.split()[0]
        return word if len(word) <= _MAX_HEADING else f"{word[: _MAX_HEADING - 1]}."


@dataclass(frozen=True)
class PickerLine(Generic[RowT]):
    """A row as it is drawn."""

    row: RowT
    id: str
    cells: list[tuple[str, str]]
    """Each column's label, with the row's number in it or else nothing."""
    rules_url: str


@dataclass(frozen=True)
class PickerList(Generic[RowT]):
    rows: Sequence[RowT]
    parameters: Mapping[str, str]
    """The request's parameters. Only those in `PARAMETERS` are read."""
    address: str
    """The list's own address, to which its links add their parameters."""
    game: str
    """The game's slug, for links to its rules."""

    @property
    def query(self) -> str:
        return self.parameters.get("q", "")

    def url(self, **changes: str) -> str:
        """Return the address of the list as it stands, but for some parameters."""
        wanted = {name: self.parameters.get(name, "") for name in PARAMETERS} | changes
        query = urlencode({name: value for name, value in wanted.items() if value})
        return f"{self.address}{'&' if '?' in self.address else '?'}{query}".rstrip("?&")

    @cached_property
    def groups(self) -> list[PickerLink]:
        """A link for each group and one for them all, if there are several."""
        names = sorted({name for row in self.rows for name in _groups_of(row.option) if name})
        chosen = self.parameters.get("group", "")
        return [
            PickerLink(name or "All", self.url(group=name, rows=""), "on" if name == chosen else "")
            for name in (("", *names) if len(names) > 1 else ())
        ]

    @cached_property
    def sorts(self) -> list[PickerLink]:
        """A link to sort by name, and one for each number."""
        return [self._sort_link(label) for label in (BY_NAME, *self._number_counts)]

    @cached_property
    def columns(self) -> list[PickerLink]:
        """The numbers that have room: the one sorted by, and those that most rows have."""
        numbers = self.sorts[1:]
        ranked = sorted(numbers, key=lambda n: (not n.state, -self._number_counts[n.label]))
        return [number for number in numbers if number in ranked[:MAX_COLUMNS]]

    @property
    def other_sorts(self) -> list[PickerLink]:
        return [link for link in self.sorts[1:] if link not in self.columns]

    @cached_property
    def within_reach(self) -> list[RowT]:
        return [row for row in self._matching if _is_within_reach(row.option)]

    @cached_property
    def out_of_reach(self) -> list[RowT]:
        return [row for row in self._matching if not _is_within_reach(row.option)]

    @property
    def is_unfolded(self) -> bool:
        """Whether what is out of reach is shown: if asked for, or if a search finds little."""
        if reach := self.parameters.get("reach"):
            return reach == "all"
        return bool(self.query) and (len(self._matching) <= FIRST_ROWS or not self.within_reach)

    @cached_property
    def lines(self) -> list[PickerLine[RowT]]:
        return [self._line(row) for row in self.within_reach[: self._limit]]

    @cached_property
    def unfolded_lines(self) -> list[PickerLine[RowT]]:
        room = self._limit - len(self.lines) if self.is_unfolded else 0
        return [self._line(row) for row in self.out_of_reach[:room]]

    @property
    def fold_url(self) -> str:
        """The address that shows what is out of reach, or hides it again."""
        if self.is_unfolded:
            return self.url(reach="within")
        return self.url(reach="all", rows=str(len(self.within_reach) + FIRST_ROWS))

    @property
    def more(self) -> PickerLink | None:
        """The link to the rows that have not been sent yet."""
        listed = self._matching if self.is_unfolded else self.within_reach
        if (left := len(listed) - self._limit) <= 0:
            return None
        url = self.url(rows=str(self._limit + MORE_ROWS))
        return PickerLink(f"Show {min(left, MORE_ROWS)} more", url)

    @property
    def _limit(self) -> int:
        wanted = self.parameters.get("rows", "")
        return max(int(wanted), FIRST_ROWS) if re.fullmatch("[0-9]{1,6}", wanted) else FIRST_ROWS

    @cached_property
    def _in_group(self) -> list[RowT]:
        group = self.parameters.get("group")
        return [row for row in self.rows if not group or group in _groups_of(row.option)]

    @cached_property
    def _number_counts(self) -> Counter[str]:
        """How many rows have each number."""
        return Counter(label for row in self._in_group for label in numbers_in(row.option.facts))

    @cached_property
    def _matching(self) -> list[RowT]:
        """The rows that match. Unsorted, a match by name comes first, and then homebrew."""
        search = PickerSearch(self.query)
        rows = [row for row in self._in_group if search.finds(row.option)]
        sort = self.parameters.get("sort", "")
        label, is_descending = sort.removeprefix("-"), sort.startswith("-")
        if label == BY_NAME:
            return sorted(rows, key=lambda row: name_key(row.option.label), reverse=is_descending)

        def place(row: RowT) -> tuple[bool, float, bool, bool]:
            option = row.option
            text = numbers_in(option.facts).get(label, "")
            number = float(text.replace("−", "-").replace(",", "") or 0)
            is_homebrew = bool(option.entry and option.entry.homebrew)
            order = -number if is_descending else number
            return not text, order, not search.names(option), not is_homebrew

        return sorted(rows, key=place)

    def _sort_link(self, label: str) -> PickerLink:
        states = {label: "ascending", f"-{label}": "descending"}
        state = states.get(self.parameters.get("sort", ""), "")
        descends_next = state == "ascending" or (not state and label != BY_NAME)
        return PickerLink(
            label, self.url(sort=f"-{label}" if descends_next else label, rows=""), state
        )

    def _line(self, row: RowT) -> PickerLine[RowT]:
        entry, numbers = row.option.entry, numbers_in(row.option.facts)
        cells = [(column.label, numbers.get(column.label, "")) for column in self.columns]
        url = ""
        if entry and entry.in_reference and not entry.homebrew:
            url = entry_url(self.game, entry.kind, entry.slug)
        return PickerLine(row, element_id("row", row.option.key), cells, url)


@lru_cache(maxsize=2048)
def numbers_in(facts: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    """Return the facts that hold one number, such as "3" or "Force +2", as just that number."""
    found = ((label, _NUMBER.fullmatch(value)) for label, value in facts)
    return {label: match[1] for label, match in found if match}


def _groups_of(option: Option) -> tuple[str, ...]:
    return option.group, *option.also_in


def _is_within_reach(option: Option) -> bool:
    return bool(not option.reasons or option.remedy or option.selected)
