"""A character's tracks and consequences, with whatever play has marked on them."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.exchange.formats.listings import export_name
from rules.engine.play.actor import AnyActor, by_unique_name
from rules.engine.play.condition import slot_statuses
from rules.engine.play.harm import slot_name


@dataclass(frozen=True)
class ExportTrack:
    marks: tuple[bool, ...]
    clears: str = ""
    """The period whose end clears it, if any does."""
    is_numbered: bool = True
    is_own: bool = False
    """Whether it is the character's, and not that of a vehicle or a companion."""


@dataclass(frozen=True)
class ExportConsequence:
    absorbs: int
    text: str
    source: str


def tracks_of(actor: AnyActor) -> dict[str, ExportTrack]:
    """Return the character's own tracks, then those of all their vehicles and companions."""
    tracks = list(_gauges(actor))
    for section in (*actor.sheet.sections, *actor.sheet.gm_summary.review_only_sections):
        for row in section.rows:
            if row.track and row.track.key not in actor.gauges:
                tracks.append(
                    (export_name(row.name), ExportTrack((False,) * row.track.boxes.whole))
                )
    return by_unique_name(tracks)


def consequences_of(actor: AnyActor) -> dict[str, ExportConsequence]:
    slots = []
    for filled in slot_statuses(actor):
        slot, text = filled.slot, filled.text
        slots.append((slot_name(slot), ExportConsequence(slot.absorbs, text, slot.source)))
    return by_unique_name(slots)


def _gauges(actor: AnyActor) -> Iterator[tuple[str, ExportTrack]]:
    own = {track.key for track in actor.sheet.tracks}
    for gauge in actor.gauges.values():
        marked = actor.state.marked(gauge.key)
        marks = tuple(box in marked for box in range(1, gauge.boxes + 1))
        yield export_name(gauge.label), ExportTrack(marks, gauge.clears, is_own=gauge.key in own)
        # Apart from its track, where it would pass for one more numbered box.
        if gauge.last_box:
            is_out = gauge.key in actor.state.out
            last_box = ExportTrack((is_out,), gauge.clears, is_numbered=False, is_own=True)
            yield gauge.last_box, last_box
