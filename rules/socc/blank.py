"""The blank sheet, to fill in by hand."""

from dataclasses import replace

from rules.engine.numbers import listed_number
from rules.engine.sheet import ConsequenceSlot, Section, Sheet
from rules.socc.derived import Hero

MAX_STRESS_BOXES = 12

SECTIONS = (
    Section("stunts", "Stunts", (), blank_lines=7),
    Section("lores", "Lores", (), ("Rank",), blank_lines=4),
    Section("devices", "Devices and cyberware", (), ("Damage",), blank_lines=5),
    Section("weapons", "Weapons and armor", (), ("Attack", "Damage", "Armor"), blank_lines=4),
    Section("companions", "Companions", (), ("Quality", "Number", "Stress"), blank_lines=3),
    Section("traits", "Traits and languages", (), blank_lines=3),
)


def with_room(empty: Sheet[Hero]) -> Sheet[Hero]:
    (stress,) = empty.tracks
    mild, *others = empty.consequences
    return replace(
        empty,
        tracks=(
            replace(stress, boxes=listed_number(stress.label, MAX_STRESS_BOXES, stress.label)),
        ),
        consequences=(mild, ConsequenceSlot(mild.label, mild.absorbs, "if earned"), *others),
        lazy_parts=replace(empty.lazy_parts, make_sections=lambda: SECTIONS),
    )
