"""The zones of the scene, with whom and what a reader sees in each."""

from dataclasses import dataclass, field

from play.aspect_chips import AspectChip, AspectReader
from play.buttons import MoveButton
from play.rows import CombatantRow
from rules.engine.play.offers import Offer
from rules.engine.play.scene import SCENE
from rules.engine.play.table import Table
from rules.engine.play.zones import zone_offers


@dataclass(frozen=True)
class ZoneCard:
    key: str
    """Empty for those who are in no zone."""
    name: str
    people: list[CombatantRow]
    aspects: list[AspectChip] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    go: MoveButton | None = None
    """The button that moves the sheet's own character there."""


def zone_cards(
    table: Table,
    rows: list[CombatantRow],
    own: CombatantRow | None,
    reader: AspectReader,
    *,
    has_offers: bool,
) -> list[ZoneCard]:
    scene = table.scene
    cards = [
        ZoneCard(
            key,
            zone.name,
            [row for row in rows if scene.places.get(row.key) == key],
            reader.chips(table, SCENE, key),
            list(zone_offers(table, key)) if has_offers else [],
            own.go_to(key) if own else None,
        )
        for key, zone in scene.zones.items()
    ]
    if unplaced := [row for row in rows if not row.zone]:
        cards.append(ZoneCard("", "In no zone" if cards else "", unplaced))
    return cards
