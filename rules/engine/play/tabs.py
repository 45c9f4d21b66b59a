"""The tabs of the web sheet, and how a character's rows and panels are dealt among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.engine.play.offers import Offer, Panel, PanelItem
from rules.engine.sheet import Row, Section

FIGHT, SKILLS, GEAR, STORY = "fight", "skills", "gear", "story"
"""The keys of the tabs that every game has."""

_FACTS_ON_THE_LINE = 2


@dataclass(frozen=True)
class Tab:
    """What a game puts on one tab."""

    key: str
    title: str
    groups: tuple[str, ...]
    """The keys of its panels and sections, in order. Two with the same key are joined."""
    gauges: tuple[str, ...] = ()
    """The keys of the gauges that belong here. Any other that is in no panel goes on Fight."""
    joins: Mapping[str, str] = field(default_factory=dict)
    """For a panel's key, the section that lists the same things under another key."""


@dataclass(frozen=True)
class Thing:
    """One line of a tab, such as a gun: its row on the sheet, and what can be done with it."""

    row: Row | None
    item: PanelItem | None
    columns: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.item.title if self.item else self.row.name if self.row else ""

    @property
    def cells(self) -> list[tuple[str, object]]:
        """The row's values that are not empty, each with its column's heading."""
        cells = zip(self.columns, self.row.cells if self.row else (), strict=False)
        return [(column, cell) for column, cell in cells if cell != ""]

    @property
    def line_facts(self) -> list[tuple[str, object]]:
        """The few values that are shown beside its name."""
        facts = self.item.facts if self.item and self.item.facts else self.cells
        return list(facts[:_FACTS_ON_THE_LINE])

    @property
    def other_facts(self) -> list[tuple[str, str]]:
        """The values from play that are neither on the line nor among the cells."""
        facts = self.item.facts[_FACTS_ON_THE_LINE:] if self.item else ()
        return [(label, value) for label, value in facts if label not in self.columns]

    @property
    def texts(self) -> list[str]:
        texts = (part.text for part in (self.item, self.row) if part and part.text)
        return list(dict.fromkeys(texts))

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.item.offers if self.item else ()

    @property
    def gauge(self) -> str:
        """The key of its boxes, if it has any."""
        if self.item and self.item.gauge:
            return self.item.gauge
        return self.row.track.key if self.row and self.row.track else ""

    @property
    def has_more(self) -> bool:
        """Whether there is anything to show beyond its line."""
        row = self.row
        if row and (row.note or row.tags or self.cells):
            return True
        return bool(self.texts or self.other_facts or self.offers[1:])


@dataclass(frozen=True)
class Group:
    """A panel and a section about the same things, as one list."""

    key: str
    title: str
    things: tuple[Thing, ...]
    offers: tuple[Offer, ...]
    notes: tuple[str, ...]


def deal_groups(
    tabs: tuple[Tab, ...], panels: Iterable[Panel], sections: Iterable[Section]
) -> dict[str, list[Group]]:
    """Return each tab's groups, by its key. What no tab names goes on Story."""
    panel_by_key = {panel.key: panel for panel in panels}
    section_by_key = {section.key: section for section in sections if section.rows}

    def take(key: str, section_key: str) -> list[Group]:
        panel, section = panel_by_key.pop(key, None), section_by_key.pop(section_key, None)
        return [_join(key, panel, section)] if panel or section else []

    dealt = {
        tab.key: [group for key in tab.groups for group in take(key, tab.joins.get(key, key))]
        for tab in tabs
    }
    for key in [*panel_by_key, *section_by_key]:
        dealt[STORY] += take(key, key)
    return dealt


def _join(key: str, panel: Panel | None, section: Section | None) -> Group:
    rows, columns = (list(section.rows), section.columns) if section else ([], ())
    things = []
    for item in panel.items if panel else ():
        row = next((row for row in rows if row.name == item.title), None)
        if row:
            rows.remove(row)
        things.append(Thing(row, item, columns))
    things += [Thing(row, None, columns) for row in rows]
    parts = [part for part in (panel, section) if part]
    notes = tuple(dict.fromkeys(part.note for part in parts if part.note))
    return Group(key, parts[0].title, tuple(things), panel.offers if panel else (), notes)
