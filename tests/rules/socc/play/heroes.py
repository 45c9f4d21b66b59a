"""Characters with just what a test needs. They need not be legal to be played."""

import pytest

from rules.engine.refused import Refused
from tests.rules.sitting import Sitting
from tests.support import draft

SIX_SIDED = {"dice": "d6-d6"}


def hero(skills, *stunts, rules=None, **build):
    return Sitting(draft("socc", rules, skills=skills, stunts=list(stunts), **build))


def sorcerer(*stunts, talisman=(), **build):
    """Superb Sorcery, Good Resolve and five stress boxes."""
    if talisman:
        build["gadgets"] = [{"name": "Staff", "stunt": "Talisman", "improvements": list(talisman)}]
    build.setdefault("lores", {"Fire": 5, "Life": 5, "Beasts": 4, "Ward": 3, "Cantrips": 2})
    return hero({"Sorcery": 5, "Resolve": 3}, *stunts, **build)


def hacker(*stunts, **build):
    """Superb Computers, and five stress boxes."""
    return hero({"Computers": 5, "Resolve": 3}, *stunts, **build)


def cast(sitting, dice=0, harmonics=None, lore="Fire", **answers):
    thrown = {"Casting": dice} | ({} if harmonics is None else {"Harmonics": harmonics})
    return sitting.press("Cast", on=lore, dice=thrown, **answers)


def rolled(sitting, label):
    return next(roll for roll in sitting.report.rolls if roll.label == label)


def item(sitting, title):
    items = (each for panel in sitting.panels.values() for each in panel.items)
    return next(each for each in items if each.title == title)


def refused(words):
    return pytest.raises(Refused, match=words)


def with_every_power(rules=None):
    """Sheets that between them offer every move."""
    blade = {"name": "Katana", "kind": "weapon", "skill": "Weapons", "modifiers": ["Fast"]}
    moth = {"name": "Moth", "stunt": "Compile Sprites", "advances": {"Variable Summons": 1}}
    gang = {"name": "Gang", "stunt": "Minions", "skills": {"Guns": 1}}
    magic = ("Gather Mana", "Unraveling the Essence", "Essence Reserve", "Nature Bond")
    talisman = ["Mana Battery", "Essence Knot", "Expand Spell"]
    sittings = {
        "mage": sorcerer(*magic, "Mystical Theory in Practice", talisman=talisman, rules=rules),
        "technomancer": hacker(
            "Technomancer", "Resonance Reserve", "Compile Sprites", companions=[moth], rules=rules
        ),
        "decker": hacker("Firewalls", "Universal Gadget", "Rare Artifact", rules=rules),
        "survivor": hero(
            {"Guns": 4, "Fists": 3, "Resolve": 2},
            *("Face the Pain", "Cool Customer", "Medic", "Death Defiance", "Unyielding"),
            *("Snap Shot", "Money Is No Object", "Mix it Up", "Now You've Made Me Mad", "Driven"),
            *("Brickbreaker", "Death From Above", "One Shot Left", "Wrestler", "Gambling Man"),
            *("Last Leg", "Fast Reload", "Theory in Practice"),
            gear=["Standard pistol"],
            rules=(rules or {}) | {"starting_refresh": 20},
        ),
        "boss": hero(
            {"Fists": 4, "Weapons": 3},
            *("Minions", "Reinforcements", "Personal Conspiracy", "One Hit to the Body"),
            companions=[gang],
            gadgets=[{"name": "Grenade", "improvements": ["Hair Trigger"]}],
            gear=[blade, {"name": "Bomb", "flaws": ["Preparation 2"]}],
            rules=rules,
        ),
    }
    return {name: sitting.actor.sheet for name, sitting in sittings.items()}
