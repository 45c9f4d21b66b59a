"""The offers of play, as a newcomer on a phone meets them: their words, order and defaults."""

import re
from itertools import product

import pytest

from rules.engine.play.invoking import invoke_offers
from tests.rules.shadowfate.play.test_attacks import armed
from tests.rules.shadowfate.play.test_magic import mage
from tests.rules.sitting import Sitting
from tests.rules.test_play_properties import SHEETS, offer_groups
from tests.support import mostly_slow

MAX_BUTTON, MAX_FACT = 36, 22
VERB = re.compile(
    "("
    "Accept|Act|Activate|Add|Attach|Attack|Be|Break|Buy|Call|Cast|Change|Clear|Command|Concede|"
    "Correct|Crash|Defend|Deploy|End|Fill|Find|Fire|Gain|Gather|Get|Hack|Heal|Jack|Jump|Let|"
    "Load|Lose|Make|Mark|Pay|Reassign|Receive|Redesign|Refuse|Remove|Rename|Rest|Roll|Search|"
    "Send|Sneak|Spend|Stow|Strike|Summon|Take|Trade|Use|Wield|Write|"
    "Compile|Mount|Open|Prepare|Project|"
    "Invoke|"
    "Dodge|Go|Parry|Resist|"
    "Set convergence)( |$)"
)
EVERYONE = mostly_slow(SHEETS, "troll-samurai", "human-decker", "socc-sorcerer")


def in_the_thick_of_it(name):
    """A character who is hurt and, if they can be, inside a system."""
    sitting = Sitting(SHEETS[name]).make({"move": "fate points", "by": 3})
    sitting.press("Take a severe consequence", text="Broken Arm")
    for label in ("Jack in", "Hack a system"):
        if label in sitting.labels():
            sitting.press(label)
    return sitting


@pytest.mark.parametrize("name", EVERYONE)
def test_a_button_says_what_it_does_in_a_few_words(name):
    sittings = Sitting(SHEETS[name]), in_the_thick_of_it(name)
    labels = {label for sitting in sittings for label in sitting.labels()}

    assert {label for label in labels if not VERB.match(label)} == set()
    # These end with a name from the sheet.
    named = re.compile(r"Fill in an aspect of |.* consequence \(")
    assert {
        label for label in labels if len(label) > MAX_BUTTON and not named.match(label)
    } == set()


@pytest.mark.parametrize("name", EVERYONE)
def test_the_facts_beside_a_name_are_short(name):
    items = [item for panel in in_the_thick_of_it(name).panels.values() for item in panel.items]
    facts = [" ".join(fact) for item in items for fact in item.facts[:2]]

    assert facts
    assert [fact for fact in facts if len(fact) > MAX_FACT] == []


@pytest.mark.parametrize("name", EVERYONE)
def test_every_form_that_rolls_can_be_sent_as_it_opens(name):
    for sitting in (Sitting(SHEETS[name]), in_the_thick_of_it(name)):
        start = sitting.actor
        offers = [offer for group in offer_groups(start) for offer in group if offer.throws]
        assert offers
        for offer in offers:
            in_the_form = (asked for asked in offer.inputs if asked is not offer.pick)
            assert [i.label for i in in_the_form if i.is_required and not i.value] == []
            sitting.actor = start
            # A trade opens with the cheapest belonging, so that nothing dear goes by a slip.
            if offer.move["move"] != "trade":
                assert sitting.send(offer).report.title


def test_every_way_to_change_a_roll_can_be_sent_as_it_opens():
    rolled = Sitting().roll("Firearms", 0)
    *aspects, change = invoke_offers(rolled.table, rolled.records[-1], rolled.report.main_roll)

    assert (len(aspects) > 2, change.label) == (True, "Change the total")
    assert Sitting().roll("Firearms", 0).invoke(change.label).records[-1].invokes
    for offer, label in product(aspects, ("Invoke for +2", "Invoke to reroll")):
        invoked = Sitting().roll("Firearms", 0).invoke(label, aspect=offer.move["aspect"])
        assert invoked.records[-1].invokes


def test_a_spell_that_raises_an_attribute_opens_with_enough_force():
    sitting = mage({"name": "Increase [Attribute]", "subject": "Willpower"})
    sitting.press("Add a bonus or penalty", label="Tea", target="Willpower", amount=4)
    needed = sitting.actor.rating("Willpower") + 1
    assert needed > sitting.actor.rating("Magic")

    sitting.press("Cast", dice={"Sorcery": 4})

    assert sitting.report.title.endswith(f"at Force {needed}, on myself")


def test_a_spell_that_is_sustained_on_oneself_opens_for_someone_else():
    sitting = mage("Armor").press("Cast", dice={"Sorcery": 4})
    assert sitting.report.title.endswith("on myself")

    assert "myself" not in sitting.press("Cast").report.title


def test_recoil_does_not_move_the_guns_from_under_a_finger():
    sitting = armed("AK-97").press("Fire a burst", dice={"Ammo check": 4})
    items = sitting.panels["weapons"].items

    assert (items[0].title, items[0].offers[0].label, items[-1].title) == (
        "AK-97",
        "Fire",
        "Recoil",
    )
