"""A sheet's tables as lists of items, since no other program has our columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.engine.numbers import Number
from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import in_play
from rules.engine.sheet import Row, Section


@dataclass(frozen=True)
class ExportItem:
    name: str
    facts: tuple[str, ...] = ()
    text: str = ""
    parts: tuple["ExportItem", ...] = ()

    @property
    def summary(self) -> str:
        return " · ".join(self.facts)

    @property
    def one_line(self) -> str:
        heading = f"{self.name} ({self.summary})" if self.facts else self.name
        return f"{heading}: {self.text}" if self.text else heading

    @property
    def lines(self) -> list[str]:
        """Its details, a line each, without its name."""
        lines = [self.summary, self.text, *(part.one_line for part in self.parts)]
        return [line for line in lines if line]


@dataclass(frozen=True)
class ExportList:
    title: str
    items: tuple[ExportItem, ...]
    note: str = ""
    has_figures: bool = False
    """Whether its items have numbers of their own, as gear and spells do."""


def export_name(name: str) -> str:
    return name.strip() or "Unnamed"


def export_lists(actor: AnyActor) -> tuple[tuple[ExportList, ...], tuple[ExportList, ...]]:
    """Return the lists of what the character has, and those of their background."""
    sheet = actor.sheet
    extras = [_listing(section) for section in (*sheet.sections, in_play(actor)) if section.rows]
    background = []
    shown = {row.name for section in sheet.sections for row in section.rows}
    for section in sheet.gm_summary.review_only_sections:
        if any(isinstance(cell, Number) for row in section.rows for cell in row.cells):
            extras.append(_listing(section))
        elif rows := tuple(row for row in section.rows if _adds_detail(row, shown)):
            background.append(_listing(replace(section, rows=rows)))
    if rules := sheet.changed_house_rules:
        changed = tuple(ExportItem(rule.label, text=rule.shown) for rule in rules)
        background.append(ExportList("House rules", changed))
    return tuple(extras), tuple(background)


def export_items(rows: Iterable[Row], columns: Sequence[str] = ()) -> tuple[ExportItem, ...]:
    items: list[ExportItem] = []
    for row in rows:
        facts = tuple(filter(None, _facts(row, columns)))
        item = ExportItem(export_name(row.name), facts, row.text.strip())
        if row.nested and items:
            items[-1] = replace(items[-1], parts=(*items[-1].parts, item))
        else:
            items.append(item)
    return tuple(items)


def _listing(section: Section) -> ExportList:
    items = export_items(section.rows, section.columns)
    return ExportList(section.title, items, section.note, has_figures=bool(section.columns))


def _adds_detail(row: Row, shown: set[str]) -> bool:
    has_content = row.text.strip() or any(row.cells)
    return bool(has_content or (row.note and row.name not in shown))


def _facts(row: Row, columns: Sequence[str]) -> Iterator[str]:
    yield row.note
    pairs = zip(columns, row.cells, strict=False)
    yield from (f"{column} {cell}" for column, cell in pairs if cell)
    if row.track and row.track.label not in columns:
        yield f"{row.track.label} {row.track.boxes}"
    yield ", ".join(tag.label for tag in row.tags)
