"""A character's tracks and consequences, with whatever play has marked on them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from characters.exchange.formats.listings import Listing, named
from rules.engine.play.actor import keyed
from rules.engine.play.harm import slot_name
from rules.engine.play.playbook import AnyActor
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Boxes:
    marks: tuple[bool, ...]
    clears: str = ""
    """The period whose end clears it, if any does."""
    is_numbered: bool = True
    is_own: bool = False
    """Whether it is the character's, and not that of a vehicle or a companion."""


@dataclass(frozen=True)
class Slot:
    absorbs: int
    is_taken: bool
    text: str
    source: str


def tracks_of(sheet: Sheet[Any], actor: AnyActor, extras: Iterable[Listing]) -> dict[str, Boxes]:
    """The character's own, then those of their vehicles and companions."""
    # The actor's own sheet has passing modifiers in it, which no export carries.
    tracks = list(_gauges(replace(actor, sheet=sheet)))
    things = (thing for listing in extras for thing in listing.things if thing.boxes > 0)
    in_play = keyed((name, boxes) for name, boxes in tracks if not boxes.is_own)
    for name, thing in keyed((thing.name, thing) for thing in things).items():
        if name not in in_play:
            tracks.append((name, Boxes((False,) * thing.boxes)))
    return keyed(tracks)


def slots_of(sheet: Sheet[Any], actor: AnyActor) -> dict[str, Slot]:
    """Those on the sheet, and any other that has been taken."""
    slots = []
    for key, slot in (replace(actor, sheet=sheet).slots | actor.slots).items():
        harm = actor.state.harms.get(key)
        if harm or slot in sheet.consequences:
            text = (harm.text.strip() or "Not yet named") if harm else ""
            slots.append((slot_name(slot), Slot(slot.absorbs, harm is not None, text, slot.source)))
    return keyed(slots)


def _gauges(actor: AnyActor) -> Iterator[tuple[str, Boxes]]:
    own = keyed((track.label, track) for track in actor.sheet.tracks)
    for gauge in actor.gauges.values():
        marked = actor.state.marked(gauge.key)
        size = max([gauge.boxes, *marked])
        marks = tuple(box in marked for box in range(1, size + 1))
        yield named(gauge.label), Boxes(marks, gauge.clears, is_own=gauge.key in own)
        # Apart from its track, where it would pass for one more numbered box.
        if gauge.last_box:
            is_out = gauge.key in actor.state.out
            yield gauge.last_box, Boxes((is_out,), gauge.clears, is_numbered=False, is_own=True)
