"""The blank sheet, to fill in by hand."""

from dataclasses import replace

from rules.engine.numbers import listed_number
from rules.engine.sheet import ConsequenceSlot, Section, Sheet, SkillRating, Track
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.people import Lifestyle

MAX_STRESS_BOXES = 4

SECTIONS = (
    Section("stunts", "Stunts", (), blank_lines=5),
    Section("weapons", "Weapons", (), ("Attack", "Damage", "AP"), blank_lines=4),
    Section("spells", "Spells and powers", (), ("Drain",), blank_lines=5),
    Section(
        "deck", "Deck or rig", (), ("Rating", "Attack", "Sleaze", "Data", "Firewall"), blank_lines=2
    ),
    Section("vehicles", "Vehicles and drones", (), ("Armor", "Stress"), blank_lines=2),
    Section("cyberware", "Cyberware", (), ("Points",), blank_lines=4),
    Section("gear", "Armor and gear", (), ("Armor",), blank_lines=4),
    Section("contacts", "Contacts", (), blank_lines=3),
    Section("knowledge", "Knowledge", (), blank_lines=2),
)


def with_room(empty: Sheet[Runner]) -> Sheet[Runner]:
    """Return an empty sheet with room for whatever a runner can have."""
    runner = empty.details
    most_boxes = {
        "Physical": MAX_STRESS_BOXES,
        "Stun": MAX_STRESS_BOXES,
        "Wealth": max(lifestyle.wealth_boxes for lifestyle in empty.catalogue.all(Lifestyle)),
        "Matrix": MAX_STRESS_BOXES,
    }
    skills = tuple(
        SkillRating(name, rank.skill.pool, 0, runner.ratings[name])
        for name, rank in runner.ranks.by_name.items()
    )
    mild, *others = empty.consequences
    parts = replace(empty.lazy_parts, make_skills=lambda: skills, make_sections=lambda: SECTIONS)
    return replace(
        empty,
        tracks=tuple(
            Track(name, listed_number(name, most, name)) for name, most in most_boxes.items()
        ),
        consequences=(mild, ConsequenceSlot(mild.label, mild.absorbs, "if earned"), *others),
        lazy_parts=parts,
    )
