"""Every stunt, race and size either changes a number or an offer, or is marked as narrative.

Each is given to a character, who is compared with a twin that has only words in its place.
"""

from functools import cache

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.problems import UNSPENT
from rules.games import GAMES, evaluate, load_document
from rules.socc.entries.abilities import NeedsElement, NeedsStunt, Stunt
from rules.socc.entries.people import Race, Size
from tests.rules.fight import Fight
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import hero
from tests.support import errors, mostly_slow, options

CATALOGUE = GAMES["socc"].catalogue
STUNTS = {stunt.name: stunt for stunt in CATALOGUE.all(Stunt)}
SKILLS = {"Sorcery": 5, "Art": 4, "Athletics": 4, "Computers": 3, "Resolve": 3, "Fists": 2}
ONLY_WORDS = Stunt(slug="only-words", name="Only Words", text="Nothing.", origin="new")


def hit(sitting, amount, origin="physical", slots=()):
    sitting.press("Take a hit", margin=amount, origin=origin, ignores_armor=True)
    (key,) = sitting.state.hits
    return sitting.make({"move": "absorb", "hit": key, "slots": slots})


def while_hurt(sitting):
    hit(sitting, 3).press("Take a mild consequence")
    sitting.press("Take a hit", margin=3, ignores_armor=True)
    yield sitting.press("Take a hit", margin=3, origin="mental")
    yield sitting.press("Rest", tens_of_minutes=2)


def in_a_fight(sitting):
    yield sitting.press("Defend with Fists", dice={"Fists": 0})
    if any(companion.count.value > 1 for companion, _ in sitting.actor.details.companions):
        sitting.press("Take a hit", gauge=sitting.key("companion Gang"), margin=2)
        yield sitting.press("Spread it over the group")


def casting(sitting):
    for answers in ({"are_zones": True, "subtlety": "Silent"}, {"use": "aspect on me"}):
        yield sitting.press("Cast", dice={"Casting": 1, "Harmonics": 4}, **answers)
    yield sitting.press("Cast", dice={"Casting": 0}, use="summon")


def hacking(sitting):
    yield hit(sitting.press("Hack a system"), 4, "hacking", ["moderate"]).press("Jack out")


SCENES = (lambda sitting: [sitting], while_hurt, in_a_fight, casting, hacking)


def on_the_sheet(sheet):
    """Return a sheet's numbers, and what the wizard offers because of it."""
    pickers = ("device", "companion")
    return (
        sheet.values,
        [stat.value for stat in sheet.stats],
        [skill.rating.value for skill in sheet.skills],
        [track.boxes.value for track in sheet.tracks],
        [slot.absorbs for slot in sheet.consequences],
        [budget.total.value for budget in sheet.budgets],
        [(o.label, bool(o.reasons)) for kind in pickers for o in options(sheet, kind)],
        [problem.message for problem in sheet.problems if problem.code == UNSPENT],
        errors(sheet, "gadgets"),
    )


def in_play(sitting):
    """Return the state, the last move's totals, and every offer with its choices."""
    actor = sitting.actor
    offers = [*sitting.offers(), *(skill_offer(actor, skill) for skill in actor.skills)]
    return (
        sitting.saved,
        [roll.total for roll in sitting.report.rolls] if sitting.records else [],
        [(offer.label, [(i.name, i.choices) for i in offer.inputs]) for offer in offers],
    )


def needed_by(stunt):
    for need in stunt.requires:
        if isinstance(need, NeedsStunt | NeedsElement):
            name = need.stunt if isinstance(need, NeedsElement) else need.names[0]
            earlier = CATALOGUE.get(Stunt, name)
            yield from (*needed_by(earlier), earlier.name)


def sheet_with(stunt, needed=(), race=None):
    """Return a character with a stunt, and a companion and a device for those that it needs."""
    subject = stunt.subject and next(iter(stunt.subject.options), "Guns")
    devices = [{"name": "Ray", "stunt": "Personal Gadget", "improvements": ["Unbelievable"]}]
    devices += [{"name": "Grenade", "improvements": ["Hair Trigger"]}]
    devices += [{"name": "Rig", "stunt": name} for name in needed if STUNTS[name].devices]
    build = {
        "phases": [{"aspects": [{"text": "Born to it", "race": race}]}],
        "skills": SKILLS,
        "lores": {"Beasts": 5},
        "stunts": [*needed, {"name": stunt.name, "subject": subject or ""}],
        "gear": ["Standard pistol", "Staff", "Heavy armor"],
        "gadgets": devices,
        "companions": [{"name": "Gang", "stunt": n} for n in needed if STUNTS[n].companions],
    }
    extra = [] if stunt.name in STUNTS else [stunt]
    document = load_document({"game": "socc", "build": build})
    return evaluate(document, CATALOGUE.extended(extra, {}) if extra else CATALOGUE)


@cache
def rival():
    gang = {"name": "Gang", "stunt": "Minions", "skills": {"Fists": 1}}
    return hero({"Fists": 1}, "Mix it Up", "Minions", companions=[gang]).actor.sheet


def at_a_table(sheet):
    """Yield what comes of trading blows with a rival who is on full defense, and has minions."""
    fight = Fight(me=sheet, rival=rival()).press("rival", "Take a full defense")
    fight.press("me", "Attack", on="Unarmed", dice={"Attack": -4}, targets=["rival"])
    fight.press("rival", "Defend:")
    yield fight.last_roll("rival")[0].report.rolls[0].total, fight.state("rival").saved_spin
    fight.press("rival", "Attack", on="Gang", dice={"Attack": -4}, skill="Fists", targets=["me"])
    fight.press("me", "Defend another way", dice={"Defense": 4}, skill="Weapons")
    alerts = [panel.title for panel in fight.actor("me").alerts()]
    yield fight.last_roll("me")[0].report.rolls[0].total, alerts
    foe = fight.add_foe("Thug", rank="main", stress=5)
    fight.roll("me", "Intimidation", 4, "attack", targets=[foe]).press(foe, "Do not defend")
    yield fight.labels("me")


def observations(sheet):
    yield on_the_sheet(sheet)
    for scene in SCENES:
        yield from map(in_play, scene(Sitting(sheet)))
    yield from at_a_table(sheet)


@cache
def without_it(needed=()):
    return list(observations(sheet_with(ONLY_WORDS, needed)))


def changes_something(stunt, race=None):
    needed = tuple(dict.fromkeys(needed_by(stunt)))
    seen = observations(sheet_with(stunt, needed, race))
    return any(ours != twins for ours, twins in zip(seen, without_it(needed), strict=True))


def fault_of(entry, has_effect):
    if entry.narrative:
        is_both = has_effect or entry.effects or getattr(entry, "powers", ())
        return "It is marked as narrative, and is applied." if is_both else None
    return None if has_effect else "It changes no number or offer, and is not marked as narrative."


@pytest.mark.parametrize("name", mostly_slow(STUNTS, "Wrestler", "Aplomb", "Thick Hide", "SINless"))
def test_a_stunt_is_applied_or_narrative(name):
    stunt = STUNTS[name]
    assert fault_of(stunt, changes_something(stunt)) is None


@pytest.mark.parametrize("name", mostly_slow([race.name for race in CATALOGUE.all(Race)], "Elf"))
def test_a_race_is_applied_or_narrative(name):
    assert fault_of(CATALOGUE.get(Race, name), changes_something(ONLY_WORDS, name)) is None


@pytest.mark.parametrize("size", CATALOGUE.all(Size), ids=lambda size: size.name)
def test_a_size_is_applied_or_narrative(size):
    # Everyone has a size, so each is compared with another.
    other = "Large" if size.name == "Medium" else "Medium"
    ours, theirs = (
        on_the_sheet(sheet_with(ONLY_WORDS.model_copy(update={"size": name})))
        for name in (size.name, other)
    )
    assert fault_of(size, ours != theirs) is None


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({}, "changes no number"),
        ({"effects": [{"effect": "stat", "stat": "knowledge", "amount": 1}]}, "changes no number"),
        ({"narrative": True, "size": "Large"}, "and is applied"),
    ],
)
def test_the_check_finds_a_faulty_stunt(fields, fault):
    stunt = Stunt(slug="faulty", name="Faulty", text="Gives +2.", origin="new", **fields)
    assert fault in fault_of(stunt, changes_something(stunt))


@pytest.mark.parametrize(
    ("size", "boxes", "might", "stealth"),
    [
        ("Minuscule", 0, -3, 3),
        ("Tiny", 1, -2, 2),
        ("Small", 2, -1, 1),
        ("Medium", 3, 0, 0),
        ("Large", 4, 1, -1),
        ("Huge", 6, 2, -2),
        ("Gigantic", 8, 3, -3),
        ("Colossal", 10, 4, -4),
    ],
)
def test_a_size_has_the_books_numbers(size, boxes, might, stealth):
    sheet = sheet_with(ONLY_WORDS.model_copy(update={"size": size}))
    ratings = {skill.name: skill.rating.value for skill in sheet.skills}
    for_good_resolve = 2

    assert sheet.values["stress_boxes"] == boxes + for_good_resolve
    assert (ratings["Might"], ratings["Stealth"]) == (might, stealth)
