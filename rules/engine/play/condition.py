"""What play has done to a character, as every page, paper and export shows it."""

from dataclasses import dataclass

from rules.engine.durations import DURATIONS
from rules.engine.numbers import listed_number
from rules.engine.play.actor import AnyActor
from rules.engine.play.free_invokes import describe_invokes
from rules.engine.play.offers import Gauge
from rules.engine.sheet import ConsequenceSlot, Row, Section, Track
from rules.engine.wording import signed


@dataclass(frozen=True)
class SlotStatus:
    slot: ConsequenceSlot
    text: str
    """The consequence, or "" while the slot is free."""


def boxes_of(actor: AnyActor, track: Track) -> list[tuple[int, bool]]:
    """Return each box's number, and whether it is marked."""
    gauge, marked = actor.gauges.get(track.key), actor.state.marked(track.key)
    size = gauge.boxes if gauge else track.boxes.whole
    return [(box, box in marked) for box in range(1, size + 1)]


def gauge_boxes(actor: AnyActor, gauge: Gauge) -> list[tuple[int, bool]]:
    """Return each box's number, and whether it is marked."""
    return boxes_of(actor, track_of(gauge))


def slot_statuses(actor: AnyActor) -> list[SlotStatus]:
    """Return the sheet's consequence slots, and any other that has been taken."""
    slots = []
    for key, slot in actor.slots.items():
        harm = actor.state.harms.get(key)
        if harm or slot in actor.sheet.consequences:
            slots.append(SlotStatus(slot, harm.text.strip() or "Not yet named" if harm else ""))
    return slots


def track_of(gauge: Gauge) -> Track:
    return Track("Stress", listed_number("Boxes", gauge.boxes, gauge.label), gauge=gauge.key)


def in_play(actor: AnyActor) -> Section:
    """Return the section of what exists only in play, such as spirits and temporary aspects."""
    state = actor.state
    rows = [row for subsystem in actor.playbook.subsystems for row in subsystem.in_play(actor)]
    for key, way in state.out.items():
        gauge = actor.gauge(key)
        rows.append(Row(way, note="" if gauge.is_body else gauge.label))
    for hit in actor.waiting_hits.values():
        rows.append(Row(f"A hit of {hit.amount} to absorb", note=actor.gauge(hit.gauge).label))
    for aspect in state.aspects.values():
        whose = f" for {aspect.owner_name}" if aspect.owner_name else ""
        what = f"A boost{whose}" if aspect.is_boost else describe_invokes(aspect)
        rows.append(Row(aspect.text, text=f"{what}, {DURATIONS[aspect.lasts]}."))
    for modifier in state.modifiers.values():
        amount = f"{signed(modifier.amount)} {modifier.target}"
        rows.append(Row(modifier.label, text=f"{amount}, {DURATIONS[modifier.lasts]}."))
    return Section("in-play", "In play", tuple(rows))
