"""What single lores do, with the book's numbers."""

import json

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.play.dice import DiceRoller
from rules.engine.play.offline import offline_roll_data
from rules.files.character import read_character_file
from tests.rules.socc.play.heroes import cast, hero, item, refused, rolled, sorcerer

LORES = dict.fromkeys(
    ["Fate", "Glamour", "Life", "Matter", "Shapeshift", "Telekinesis", "Time", "Ward"], 5
)


def mage(*stunts, **build):
    return sorcerer(*stunts, lores=LORES, **build)


def special(sitting, spell, **answers):
    return sitting.press(f"Cast to {spell}", dice={"Casting": 0}, **answers)


def under(charm, effect=2, *stunts):
    return hero({"Guns": 2}, *stunts).press("Add a spell cast on me", charm=charm, effect=effect)


def total(sitting):
    return sitting.report.rolls[0].total


@pytest.mark.parametrize(
    ("spell", "costs", "level", "told"),
    [
        ("create an object", [0, 0, 0], 1, "Improvements to it: 0"),  # A sword.
        ("create an object", [0, 1, 0], 5, "Improvements to it: 3"),  # A bicycle.
        ("create an object", [1, 2, 1], 5, "Improvements to it: 0"),  # A Large machine, copied.
        ("create an object", [0, 2, 0], 2, "fails"),  # A gun.
        ("destroy an object", [0, 2, 2], 5, "Effect +0"),  # A Good gun.
        ("transmute matter", [1], 2, "Effect +0"),
        ("transmute matter", [2], 2, "fails"),
        ("change a body", [0, 0], 5, "one person: 4"),
        ("change a body", [2, 2], 5, "one person: 0"),  # A Tiny bird.
        ("change a body", [3, 0], 3, "fails"),
        ("lift a load", [2], 5, "each round: 2"),
        ("fly", [], 1, "fails"),
        ("fly", [], 2, "each round: 0"),
        ("fly", [], 3, "each round: 1"),
        ("fly", [], 5, "each round: 3"),
        ("make an illusion", [1], 5, "doubter: 3"),
    ],
)
def test_a_lore_charges_its_costs(spell, costs, level, told):
    assert told in special(mage(), spell, costs=costs, level=level).told


def test_a_special_spell_needs_its_lore_and_answers_from_its_lists():
    with refused("Time cannot fly"):
        mage().make({"move": "cast", "lore": "Time", "special": "fly"})
    with refused("from the list"):
        special(mage(), "fly", costs=[1])
    with refused("what the spell does"):
        special(mage(), "change initiative", charm="shell")


def test_a_cantrip_pays_the_same_costs():
    sitting = special(sorcerer(), "fly", ritual=2)
    assert ("each round: 1" in sitting.told, sitting.state.marked("Cantrips cast")) == (True, {1})


@pytest.mark.parametrize(("charm", "initiative"), [("haste", 4), ("slowness", -4)])
def test_time_moves_initiative_by_the_effect_until_the_spell_ends(charm, initiative):
    sitting = mage()
    for _ in range(2):
        special(sitting, "change initiative", charm=charm, level=4, is_on_me=True)
    assert sitting.actor.sheet.initiative.value == initiative
    assert sitting.press("End the spell").actor.sheet.initiative.value == 0
    assert special(sitting, "change initiative").actor.sheet.initiative.value == 0


def test_a_form_gives_armor_or_deceit():
    shelled = special(mage(), "change a body", charm="shell", costs=[2, 0], is_on_me=True)
    twin = special(mage(), "change a body", charm="likeness", is_on_me=True)

    assert shelled.actor.sheet.armor.value == 1
    assert [bonus.amount for bonus in twin.actor.bonuses("Deceit").values()] == [4]


@pytest.mark.parametrize(("charm", "worth"), [("fate blessing", 3), ("fate curse", 1)])
def test_fate_changes_as_many_fate_points_as_its_effect(charm, worth):
    sitting = under(charm)
    assert total(sitting.roll("Guns", 0).invoke(aspect="free")) == 4

    totals = [total(sitting.roll("Guns", 0).invoke(aspect="paid")) for _ in range(3)]

    assert totals == [2 + worth, 2 + worth, 4]


def test_undoing_an_invoke_gives_the_blessing_back():
    sitting = under("fate blessing", 1).roll("Guns", 0).invoke(aspect="paid")
    assert not sitting.state.spells
    assert dict(item(sitting.undo(), "Fate: fate blessing").facts)["Uses left"] == "1"


def test_refusing_a_compel_when_blessed_or_cursed():
    blessed = under("fate blessing", 1).press("Refuse a compel, with no penalty")
    paying = under("fate curse", 1).press("Refuse a compel, for a fate point")
    cursed = under("fate curse", 1).press("Refuse a compel")

    found = [(total(s.roll("Guns", 0)), s.state.fate_points) for s in (blessed, paying, cursed)]

    assert found == [(2, 10), (2, 9), (0, 10)]
    assert [s.state.spells for s in (blessed, paying, cursed)] == [{}] * 3


@pytest.mark.parametrize(("charm", "expected"), [("luck blessing", 5), ("luck curse", 2)])
def test_luck_doubles_each_plus_or_each_minus(charm, expected):
    sitting, faces = under(charm), iter([3, 3, 2, 1])  # Two pluses, a blank and a minus.
    sitting.roller = lambda dice=None: DiceRoller(lambda sides: next(faces))
    assert total(sitting.send(skill_offer(sitting.actor, "Guns"))) == expected


@pytest.mark.parametrize(("charm", "added"), [("luck blessing", 2), ("luck curse", -1)])
def test_a_phone_that_rolls_offline_is_told_what_luck_adds(charm, added):
    for_dice = offline_roll_data(under(charm).actor)["addedForDice"]
    assert (for_dice["1 1 0 -1"], "0 0 0 0" in for_dice) == (added, False)


def test_luck_doubles_a_total_that_was_rolled_by_hand():
    assert [total(under("luck blessing").roll("Guns", dice)) for dice in (2, -2)] == [6, 0]


@pytest.mark.parametrize(("shared", "points"), [(-1, 9), (5, 12)])
def test_luck_is_shared_up_to_the_effect(shared, points):
    assert special(mage(), "share luck", level=2, shared=shared).state.fate_points == points


@pytest.mark.parametrize(
    ("answers", "effect"),
    [
        ({"use": "aspect on me"}, 3),
        ({"use": "block", "is_on_me": True}, 3),
        ({"use": "aspect on a being"}, 5),
        # Receiving the healing takes the 2 off.
        ({"use": "heal", "is_on_me": True}, 5),
    ],
)
def test_resist_magic_hinders_my_own_spells_on_me(answers, effect):
    assert total(cast(mage("Resist Magic"), lore="Life", **answers)) == effect


def test_resist_magic_hinders_a_spell_cast_on_me():
    assert under("haste", 5, "Resist Magic").actor.sheet.initiative.value == 3
    assert not under("luck blessing", 1, "Resist Magic").state.spells


@pytest.mark.parametrize(("grade", "effect"), [("Alphaware", 4), ("Omegaware", 4), ("Bioware", 5)])
def test_chrome_makes_me_a_technological_target(grade, effect):
    sitting = mage(gadgets=[{"body_part": "Arm"}], cyberware_grade=grade)
    assert total(cast(sitting, lore="Life", use="aspect on me")) == effect


def warded(charm, *stunts):
    return special(mage(*stunts), "set a ward", charm=charm, warded="Life", level=2, is_on_me=True)


@pytest.mark.parametrize(
    ("charm", "effects"), [("lore ward", [5, 3, 3]), ("spell ward", [3, 5, 5])]
)
def test_a_ward_comes_off_its_lore_or_off_the_first_spell(charm, effects):
    sitting = warded(charm)
    lores = ("Time", "Life", "Life")
    assert [total(cast(sitting, lore=lore, use="aspect on me")) for lore in lores] == effects


def gather(sitting, **answers):
    return sitting.press("Gather mana", dice={"Gathering": 0, "Mana die": 0}, **answers)


def test_a_ward_against_mana_hinders_gathering():
    assert total(gather(warded("mana ward", "Gather Mana"))) == 3


@pytest.mark.parametrize(("domain", "difficulty"), [(1, 2), (3, 1), (-2, 5)])
def test_an_aspected_domain_moves_the_mana_level(domain, difficulty):
    assert rolled(gather(mage("Gather Mana"), domain=domain), "Gathering").against == difficulty


def test_mana_from_one_lores_domain_powers_only_that_lore():
    sitting = gather(mage("Gather Mana"), domain=1, domain_lore="Time")
    with refused("you have 0"):
        cast(sitting, lore="Life", mana=1)
    assert total(cast(sitting, lore="Time", mana=1)) == 6


def test_spells_and_devices_come_back_from_a_file():
    coat = {"name": "Coat", "improvements": ["Armor"]}
    sitting = hero({}, "Universal Gadget", gadgets=[coat]).press("Use it for the scene")
    sitting.press("Make a device", called="Pad", improvements=["Upgrade"], skills=["Bonus armor"])
    sitting.press("Use it against the next hit")
    for charm in ("haste", "fate curse"):
        sitting.press("Add a spell cast on me", charm=charm, effect=2)
    data = sitting.actor.base.document.model_dump(mode="json") | {"play": sitting.saved}

    reopened = read_character_file(json.dumps(data).encode()).actor

    assert (reopened.sheet.armor.value, reopened.sheet.initiative.value) == (3, 2)
    assert reopened.state == sitting.state
    sitting.actor = reopened
    assert sitting.press("Take a hit", margin=4).press("Mark box 1").actor.sheet.armor.value == 1
