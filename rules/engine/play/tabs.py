"""The tabs of the web sheet, and how a character's rows and panels are dealt among them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from operator import attrgetter

from rules.engine.play.offers import Offer, Panel, PanelItem
from rules.engine.sheet import Row, Section

FIGHT, SKILLS, GEAR, STORY = "fight", "skills", "gear", "story"
"""The keys of the tabs that every game has."""

_FACTS_ON_THE_LINE = 2
_LETTERS_OF_OFFERS_IN_VIEW = 34
_TELLS_TWO_APART = re.compile(r" (\d+|\([^()]*\))$")
"""What play adds to a name that two things share, as in "Doberman 2" or "Cab (Guns)"."""


@dataclass(frozen=True)
class Tab:
    """What a game puts on one tab."""

    key: str
    title: str
    groups: tuple[str, ...]
    """The keys of its panels and sections, in order. Two with the same key are joined."""
    gauges: tuple[str, ...] = ()
    """The keys or kinds of the gauges that belong here. Any other in no panel goes on Fight."""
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

    def filter_offers(self, is_allowed: Callable[[Offer], bool]) -> "Thing":
        return replace(self, item=self.item.filter_offers(is_allowed)) if self.item else self


@dataclass(frozen=True)
class Group:
    """A panel and a section about the same things, as one list."""

    key: str
    title: str
    things: tuple[Thing, ...]
    offers: tuple[Offer, ...]
    notes: tuple[str, ...]

    @property
    def offers_in_view(self) -> tuple[Offer, ...]:
        """The first offer, and as many more as fit beside it on a phone."""
        letters = accumulate(len(offer.label) for offer in self.offers)
        return self.offers[: max(1, sum(n <= _LETTERS_OF_OFFERS_IN_VIEW for n in letters))]

    @property
    def folded_offers(self) -> tuple[Offer, ...]:
        return self.offers[len(self.offers_in_view) :]

    @property
    def all_offers(self) -> list[Offer]:
        return [*(offer for thing in self.things for offer in thing.offers), *self.offers]

    def filter_offers(self, is_allowed: Callable[[Offer], bool]) -> "Group":
        things = tuple(thing.filter_offers(is_allowed) for thing in self.things)
        return replace(self, things=things, offers=tuple(filter(is_allowed, self.offers)))


def deal_groups(
    tabs: tuple[Tab, ...], panels: Iterable[Panel], sections: Iterable[Section]
) -> dict[str, list[Group]]:
    """Return each tab's groups, by its key. What no tab names goes on Story."""
    section_by_key = {section.key: section for section in sections if section.rows}
    panel_by_key, item_by_ref = _set_apart_items_of_rows(panels, section_by_key.values())

    def take(key: str, section_key: str) -> list[Group]:
        panel, section = panel_by_key.pop(key, None), section_by_key.pop(section_key, None)
        if not (panel or section):
            return []
        group = _join(key, panel, section)
        things = tuple(_with_its_items(thing, item_by_ref) for thing in group.things)
        return [replace(group, things=things)]

    dealt = {
        tab.key: [group for key in tab.groups for group in take(key, tab.joins.get(key, key))]
        for tab in tabs
    }
    for key in [*panel_by_key, *section_by_key]:
        dealt[STORY] += take(key, key)
    return dealt


def _set_apart_items_of_rows(
    panels: Iterable[Panel], sections: Iterable[Section]
) -> tuple[dict[str, Panel], dict[str, PanelItem]]:
    """Return the panels by key, less the items that name a row's pick, and those items by ref."""
    refs = {ref for section in sections for row in section.rows for ref in row.refs}
    panel_by_key: dict[str, Panel] = {}
    item_by_ref: dict[str, PanelItem] = {}
    for panel in panels:
        item_by_ref |= {item.ref: item for item in panel.items if item.ref in refs}
        kept = tuple(item for item in panel.items if item.ref not in refs)
        if len(kept) == len(panel.items):
            panel_by_key[panel.key] = panel
        elif kept or panel.offers:
            panel_by_key[panel.key] = replace(panel, items=kept)
    return panel_by_key, item_by_ref


def _with_its_items(thing: Thing, item_by_ref: dict[str, PanelItem]) -> Thing:
    """Remove the items that name the thing's picks, and return the thing with their offers."""
    for ref in thing.row.refs if thing.row else ():
        if added := item_by_ref.pop(ref, None):
            item = thing.item or PanelItem(thing.name)
            offers, status = (*item.offers, *added.offers), item.status or added.status
            thing = replace(thing, item=replace(item, offers=offers, status=status))
    return thing


def _join(key: str, panel: Panel | None, section: Section | None) -> Group:
    rows, columns = (list(section.rows), section.columns) if section else ([], ())
    things = []
    for item in panel.items if panel else ():
        taken = _take_rows(rows, item.title)
        things.append(Thing(taken[0] if taken else None, item, columns))
        things += [Thing(part, None, columns) for part in taken[1:]]
    things += [Thing(row, None, columns) for row in rows]
    sources = [source for source in (panel, section) if source]
    notes = tuple(dict.fromkeys(source.note for source in sources if source.note))
    return Group(key, sources[0].title, tuple(things), panel.offers if panel else (), notes)


def _take_rows(rows: list[Row], title: str) -> list[Row]:
    """Remove and return the row that an item is about, and the rows nested under it."""
    for name in (title, _TELLS_TWO_APART.sub("", title)):
        for place, row in enumerate(rows):
            if row.name == name and not row.nested:
                taken = [row, *takewhile(attrgetter("nested"), rows[place + 1 :])]
                del rows[place : place + len(taken)]
                return taken
    return []
