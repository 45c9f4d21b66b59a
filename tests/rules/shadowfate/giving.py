"""Giving one catalogue entry to a runner, so that a test can compare them with and without it."""

from copy import copy

from rules.games import GAMES, evaluate, load_document
from tests.rules.fight import Fight
from tests.rules.sitting import Sitting

CATALOGUE = GAMES["shadowfate"].catalogue
GUN, SPELL = "AK-97", "Stunbolt"
# Every skill that an entry names is open to this runner, and no rating is at a ceiling.
PLAIN = {
    "archetype": "Mystic Adept",
    "priorities": {"metatype": "E", "attributes": "B", "skills": "C", "magic": "A"},
    "bought": {
        "Special": 3,
        "Contacts": 1,
        "Etiquette": 2,
        "Firearms": 3,
        "Sorcery": 2,
        "Outdoors": 1,
        "Demolitions": 2,
    },
    "gear": [GUN],
}
HOSTS = {"eye": "Cybereyes (4 Slots)", "ear": "Cyberears (4 Slots)", "limb": "Obvious Full Arm"}
SMARTLINK = [{"name": HOSTS["eye"], "options": ["Smartlink"]}]


def runner(*changed_entries, rules=None, **build):
    """A runner with 9 fate points, in a game whose entries of these names are replaced."""
    document = load_document({"game": "shadowfate", "house_rules": rules, "build": PLAIN | build})
    catalogue = CATALOGUE.extended(changed_entries, {}) if changed_entries else CATALOGUE
    sitting = Sitting(evaluate(document, catalogue))
    return sitting.make({"move": "fate points", "by": 9 - sitting.state.fate_points})


def changed(kind, name, **fields):
    return CATALOGUE.named(kind, name).model_copy(update=fields)


def armed_with(*keywords, **build):
    """A runner whose gun has damage 3, AP -1 and only these keywords."""
    return runner(changed("weapon", GUN, keywords=keywords), **build)


def attacks_on_a_foe(sitting):
    """Yield the label of each attack with the gun, the fight after it has hit, and the foe."""
    start = Fight(me=sitting.actor.base)
    foe = start.add_foe("Guard", stress=3, defends_itself=True)
    for offer in (each for each in start.offers("me", GUN) if each.aim):
        fight = copy(start)
        fight.requests = []
        yield offer.label, fight.send("me", offer, {"Attack": 2}, targets=[foe]), foe


def aspects_on(fight, who):
    return [aspect.text for aspect in fight.state(who).aspects.values()]


def pairs_for(entry):
    """Yield a runner without the entry and one with it, for each way to have it."""
    match entry.kind:
        case "stunt" | "power" | "spell":
            yield runner(), runner(**{f"{entry.kind}s": [_pick(entry)]})
        case "metatype":
            yield runner(), runner(metatype=entry.name)
        case "archetype":
            yield runner(archetype=""), runner(archetype=entry.name)
        case "granted_stunt":
            archetype = changed("archetype", PLAIN["archetype"], granted_stunts=(entry.name,))
            yield runner(), runner(archetype)
        case "stunt_idea":
            technomancer = {"archetype": "Technomancer"}
            stunt = {"name": entry.name, "composed": entry.composed.model_dump()}
            yield runner(**technomancer), runner(**technomancer, stunts=[stunt])
        case "cyberware":
            yield _implant_pair(entry)
        case "keyword":
            yield from _keyword_pairs(entry)
        case "spell_keyword":
            yield _spell_keyword_pair(entry)


def _pick(entry):
    return {"name": entry.name, "subject": entry.subject.example if entry.subject else ""}


def _implant_pair(entry):
    if not entry.fits:
        return runner(), runner(cyberware=[entry.name])
    host = {"name": "Obvious Full Leg" if entry.needs_limb == "leg" else HOSTS[entry.fits]}
    return runner(cyberware=[host]), runner(cyberware=[host | {"options": [entry.name]}])


def _keyword_pairs(entry):
    troll = CATALOGUE.named("metatype", "Troll")
    if entry.name in troll.keywords:
        # A metatype keeps the number of its Expensive Lifestyle in a field of its own.
        factor = 1 if entry.slug == "expensive-lifestyle" else troll.upkeep_factor
        others = tuple(keyword for keyword in troll.keywords if keyword != entry.name)
        without = changed("metatype", "Troll", keywords=others, upkeep_factor=factor)
        yield runner(without, metatype="Troll"), runner(metatype="Troll")
    for others in ((), ("Full Auto",)):
        yield (
            armed_with(*others, cyberware=SMARTLINK),
            armed_with(*others, entry.name, cyberware=SMARTLINK),
        )


def _spell_keyword_pair(entry):
    # An Elemental spell names its element in a field of its own.
    element = "Fire" if entry.slug == "elemental" else None
    others = () if entry.slug in ("direct", "indirect") else ("Direct",)
    without = changed("spell", SPELL, keywords=others)
    given = changed("spell", SPELL, keywords=(*others, entry.name), element=element)
    return runner(without, spells=[SPELL]), runner(given, spells=[SPELL])
