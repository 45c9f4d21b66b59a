"""Every device, weapon, advance and lore is applied or narrative, as measured on a character."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest

from rules.engine.refused import Refused
from rules.games import GAMES
from tests.rules.fight import Fight
from tests.rules.sitting import Sitting
from tests.support import draft, mostly_slow, options

KINDS = (
    *("improvement", "flaw", "grade", "weapon", "weapon_modifier", "armor"),
    *("sample_device", "advance", "lore"),
)
ENTRIES = {entry.key: entry for entry in GAMES["socc"].catalogue if entry.kind in KINDS}
SKILLS = {"Sorcery": 4, "Guns": 3, "Weapons": 2, "Resolve": 2, "Computers": 1}
SORCERY = {"stunts": ["Gather Mana", "Unraveling the Essence"], "lores": {"Fire": 4}}
SPELL_USES = ("attack", "block", "aspect on a thing", "assess", "summon")
FAR_AND_LONG = {"reach": 3, "duration": 2, "target_count": 2, "subtlety": "Silent"}


def picked(entry):
    """An improvement with an answer for everything that it asks."""
    pick = {"name": entry.name}
    if entry.subject:
        lists = {"Fire": entry.subject.any_lore, "Guns": entry.subject.any_skill, "a job": True}
        pick["subject"] = next(name for name, fits in lists.items() if fits)
    if entry.skill:
        pick |= {"skill": "Guns", "instead_of": "Burglary"}
    return pick


def build_with(entry, has_it):
    """A character who could use an entry, with or without it."""
    it = [entry.name] * has_it
    match entry.kind:
        case "improvement":
            thing = {"name": "Thing", "improvements": [picked(entry)] * has_it}
            if entry.only_on == "talisman":
                return SORCERY | {"gadgets": [thing | {"stunt": "Talisman"}]}
            return {"gadgets": [thing | {"body_part": "Arm" * (entry.only_on == "cyberware")}]}
        case "sample_device":
            parts = [part.model_dump() for part in entry.improvements] * has_it
            return {"gadgets": [{"name": "Thing", "body_part": "Arm", "improvements": parts}]}
        case "flaw":
            return {"gadgets": [{"name": "Thing", "improvements": ["Armed"], "flaws": it}]}
        case "grade":
            jack = {"name": "Thing", "body_part": "Head", "improvements": ["Conscious"]}
            return {"gadgets": [jack], "cyberware_grade": "".join(it)}
        case "weapon_modifier":
            return {"gear": [{"name": "Standard pistol", "modifiers": it}]}
        case "advance":
            advances = dict.fromkeys([*filter(None, [entry.requires]), *it], 1)
            return {
                "companions": [{"name": "Rex", "stunt": "Animal Companion", "advances": advances}]
            }
        case "lore":
            return {"lores": dict.fromkeys(it, 2)}
    return {"gear": it}


def on_the_sheet(sitting):
    actor, sheet = sitting.actor, sitting.actor.sheet
    return (
        [(skill.name, skill.rating.value) for skill in sheet.skills],
        [stat.value for stat in sheet.stats],
        [gauge.boxes for gauge in actor.gauges.values()],
        [[bonus.amount for bonus in actor.bonuses(skill).values()] for skill in actor.skills],
        [list(actor.substitutions(skill)) for skill in actor.skills],
        sheet.values["companions"],
        [companion.has_room_for_stunts for companion, _ in sheet.details.companions],
        any(o.reasons for o in options(sheet, "interface", "build/gadgets/0/improvements/0")),
    )


def on_offer(sitting):
    panels = sitting.panels.values()
    offers = [offer for panel in panels for offer in panel.all_offers]
    facts = [item.facts for panel in panels for item in panel.items]
    return facts, [(offer.label, [asked.name for asked in offer.inputs]) for offer in offers]


def results(sitting):
    """The numbers that come of fighting, casting and being hit, on fixed dice."""
    start, found = sitting.actor, []
    answers = {
        "attack": [{"against": 0, "armor": 2}],
        "defend": [{"against": 3}],
        "gather mana": [{}],
        "cast": [{"use": use, "against": 2} for use in SPELL_USES] + [FAR_AND_LONG],
    }
    for offer in list(sitting.offers()):
        for answer in answers.get(offer.move["move"], ()):
            sitting.actor = start
            with suppress(Refused):
                sitting.send(offer, dict.fromkeys(offer.throws, 1), **answer)
                totals = [roll.total for roll in sitting.report.rolls]
                damage = re.findall(r"(\d+) damage =", sitting.told)
                advances = [design.grant.chosen for design in sitting.state.designs.values()]
                found.append((totals, damage, advances, list(sitting.state.unready)))
    for gauge in (gauge for gauge in start.gauges.values() if gauge.takes_hits):
        sitting.actor = start
        sitting.make({"move": "box", "gauge": gauge.key, "box": 1, "marked": True})
        sitting.make({"move": "take a hit", "gauge": gauge.key, "margin": 1})
        found.append(sitting.labels("A hit of"))
    return found


def against_a_foe(sheet):
    """What an attack with the first weapon leaves on both sides, and how many it can hit."""
    fight = Fight(me=sheet)
    foe = fight.add_foe("Thug", stress=5, consequences=3, defends_itself=False)
    attack = next(offer for offer in fight.offers("me") if offer.move["move"] == "attack")
    fight.send("me", attack, {"Attack": 4}, targets=[foe]).press(foe, "Defend:")
    state = fight.state(foe)
    hits = [(hit.amount, hit.halves_consequences) for hit in state.hits.values()]
    marks = (len(state.modifiers), len(state.aspects), len(fight.state("me").aspects))
    return attack.aim.is_area, hits, marks


@cache
def measured(build):
    sheet = draft("socc", skills=SKILLS, **json.loads(build))
    sitting = Sitting(sheet)
    return on_the_sheet(sitting), on_offer(sitting), against_a_foe(sheet), results(sitting)


QUICK = ("improvement/upgrade", "improvement/conscious", "flaw/preparation-1", "lore/time")


@pytest.mark.parametrize("key", mostly_slow(ENTRIES, *QUICK))
def test_an_entry_changes_a_number_or_an_offer_unless_it_is_narrative(key):
    entry = ENTRIES[key]

    without, with_it = (measured(json.dumps(build_with(entry, has))) for has in (False, True))

    assert (with_it == without) == entry.narrative


def test_every_kind_is_covered():
    assert {entry.kind for entry in ENTRIES.values()} == set(KINDS)


def test_every_sample_and_blueprint_names_its_skills_from_their_lists():
    designs = [e for e in GAMES["socc"].catalogue if e.kind in ("sample_device", "blueprint")]
    parts = [part for e in designs for part in (*e.improvements, *getattr(e, "extras", ()))]
    # Each on a device of its own, so that no sample can stand in for a missing skill.
    gadgets = [{"name": "Thing", "improvements": [part.model_dump()]} for part in set(parts)]

    sheets = [draft("socc", gadgets=[gadget]) for gadget in gadgets]

    assert len(sheets) > 50
    assert [p.message for sheet in sheets for p in sheet.problems if p.code == "subject"] == []
