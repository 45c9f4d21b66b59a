"""Spells and spirits. Zoë has Magic 4, Sorcery +4, Conjuring +3, Willpower +3 and Body +1."""

import pytest

from rules.engine.refused import Refused
from rules.games import GAMES
from rules.shadowfate.entries.abilities import Spell
from rules.shadowfate.play import drain
from tests.rules.sitting import Sitting

BODY = {"name": "Increase [Attribute]", "subject": "Body"}


def mage(*spells, **changes):
    return Sitting("elf-mage", spells=list(spells), **changes)


def cast(sitting, sorcery=0, resist=4, spell="", **answers):
    return sitting.press("Cast", spell, {"Sorcery": sorcery, "Drain": resist}, **answers)


def test_the_books_spellcaster_takes_1_stun():
    sitting = cast(mage("Stunbolt"), resist=1, force=4, against=4)

    casting, resisting = sitting.report.rolls
    assert (casting.outcome, resisting.total, resisting.against) == ("Tie", 4, 3)
    assert sitting.hits() == [("Stun", 1)]


def test_the_books_conjurer_takes_2_physical():
    sitting = mage(bought={"Special": 2})
    assert sitting.actor.rating("Magic") == 3

    sitting.press("Summon a spirit", dice={"Conjuring": 1, "Drain": 1}, force=4)

    assert [(roll.total, roll.against) for roll in sitting.report.rolls] == [(4, 4), (4, 5)]
    assert sitting.hits() == [("Physical", 2)]


def test_the_magic_table():
    rows = (drain.direct_rating, drain.indirect_rating, drain.indirect_ap, drain.spirit_powers)

    assert [[row(force) for force in range(1, 11)] for row in rows] == [
        [1, 1, 2, 2, 3, 3, 4, 4, 5, 5],
        [0, 1, 1, 1, 2, 2, 2, 3, 3, 3],
        [0, 0, -1, -1, -1, -2, -2, -2, -3, -3],
        [0, 0, 1, 1, 1, 2, 2, 2, 3, 3],
    ]


def test_force_caps_the_total_before_the_defense_and_direct_spells_ignore_armor():
    sitting = cast(mage("Stunbolt"), 4, force=3, against=1, armor=6)

    assert sitting.report.rolls[0].total == 3
    assert "A hit of 4 Stun" in sitting.told


def test_an_indirect_spell_faces_armor_with_the_tables_ap_and_brings_its_element():
    sitting = cast(mage("Fireball"), 2, force=6, against=2, armor=3)

    assert "A hit of 5 Physical" in sitting.told  # 4 shifts + 2 - (3 - 2)
    assert "On Fire" in sitting.told


@pytest.mark.parametrize(
    ("spell", "defense"),
    [("Mana Bolt", "Willpower"), ("Powerbolt", "Body"), ("Clout", "Reaction or Perception")],
)
def test_what_resists_a_spell(spell, defense):
    assert ("Resisted by", defense) in mage(spell).panels["spells"].items[0].facts


@pytest.mark.parametrize(("resistance", "outcome"), [(4, "Tie"), (6, "Failure"), (2, "Success")])
def test_an_object_resists_with_its_number(resistance, outcome):
    assert cast(mage("Animate"), resistance=resistance).report.rolls[0].outcome == outcome


def test_a_failure_adds_2_to_drain_which_is_physical_above_magic_and_ignores_armor():
    assert cast(mage("Stunbolt"), resist=-1, force=5, against=5).hits() == [("Physical", 4)]


def test_an_invoke_on_the_casting_takes_the_struggle_off_the_drain():
    sitting = cast(mage("Stunbolt"), -2, force=4, against=3)
    assert sitting.hits() == [("Stun", 2)]

    assert sitting.invoke().hits() == []


@pytest.mark.parametrize(("dice", "body"), [(-4, 1), (-3, 2), (-1, 3)])
def test_increasing_an_attribute_gives_nothing_1_or_2_while_it_is_sustained(dice, body):
    sitting = cast(mage(BODY), dice)

    assert sitting.actor.rating("Body") == body
    assert bool(sitting.state.sustained) == (body > 1)


def test_force_has_to_pass_the_attribute():
    with pytest.raises(Refused, match="above the attribute"):
        cast(mage(BODY), force=1)
    with pytest.raises(Refused, match="above the attribute"):
        mage(BODY).make({"move": "cast", "spell": "Increase Body", "force": 4, "rating": 4})


def test_each_sustained_spell_makes_all_but_drain_1_harder_until_it_is_dropped():
    sitting = mage(BODY, "Invisibility", "Stunbolt")
    cast(cast(sitting, spell="Increase"), spell="Invisibility")

    casting, resisting = cast(sitting, 4, 0, "Stunbolt", against=1).report.rolls
    assert (casting.total, casting.against, resisting.total) == (4, 3, 3)
    assert sitting.roll("Stealth", 0).report.rolls[0].total == 0

    sitting.press("Drop the spell").press("Drop the spell")
    assert (sitting.state.modifiers, sitting.state.aspects) == ({}, {})


def test_sustained_spells_outlast_a_scene_but_not_sleep_or_being_taken_out():
    assert cast(mage(BODY)).press("End the scene").state.sustained
    assert not cast(mage(BODY)).press("End the day").state.modifiers
    downed = cast(mage(BODY)).press("Take a hit", shifts=9).press("Be taken out")
    assert not downed.state.sustained


@pytest.mark.parametrize(
    ("spell", "stat", "after"), [("Armor", "Armor", 2 + 2), ("Combat Sense", "Initiative", 2 + 4)]
)
def test_a_spell_on_oneself_shows_in_the_sheets_numbers(spell, stat, after):
    sitting = cast(mage(spell), force=5)

    assert sitting.actor.sheet.stat[stat.lower()].whole == after
    with pytest.raises(Refused, match="already"):
        sitting.send(next(sitting.offers(spell)), on="myself")


def test_a_spell_on_someone_else_says_what_they_enter():
    caster, friend = mage("Increase Reflexes"), Sitting("troll-samurai")
    offer = next(caster.offers("Increase"))

    caster.send(offer, {"Sorcery": 2}, on="another", force=6, rating=3, augmentation=4)
    assert caster.report.rolls[0].against == 4
    assert "“Add a spell cast on me”, and enter Increase Reflexes and 1" in caster.told
    assert caster.actor.rating("Reaction") == 1

    friend.press("Add a spell cast on me", spell="Increase Reflexes", amount=1)
    assert friend.actor.sheet.initiative.whole == 4
    assert friend.press("Remove", on="+1 Reaction").actor.rating("Reaction") == 3


def test_healing_another_is_harder_by_their_augmentation_and_they_apply_it():
    caster = cast(mage("Heal"), 4, force=8, consequence="Moderate", augmentation=1)
    assert caster.report.rolls[0].against == 5
    assert "one step milder" in caster.told

    patient = Sitting("human-face").press("Take a moderate consequence", text="Gut shot")
    patient.press("Mark as treated", is_lessened=True)
    assert list(patient.state.harms) == ["mild"]
    assert not patient.press("End the scene").press("End the scene").state.harms


def test_healing_oneself_is_2_harder_and_starts_the_recovery():
    sitting = cast(mage("Heal").press("Take a mild consequence", text="Cut"), consequence="mild")

    assert sitting.report.rolls[0].against == 4
    assert sitting.state.harms["mild"].clears_in


def test_a_lessened_consequence_keeps_its_slot_if_the_milder_is_taken():
    sitting = (
        Sitting("human-face")
        .press("Take a moderate consequence", text="Gut")
        .press("Take a mild consequence")
    )

    sitting.press("Mark as treated", "Gut", is_lessened=True)
    assert sitting.state.harms["moderate"].severity == "Mild"
    assert "mild" not in sitting.press("Mark as treated", is_lessened=True).state.harms


@pytest.mark.parametrize(
    ("dice", "learned", "drained"),
    [(-3, "vague", 3), (-2, "main details.", 1), (-1, "lesser ones", 0), (1, "full picture", 0)],
)
def test_detection_by_outcome(dice, learned, drained):
    sitting = cast(mage("Detect Life"), dice, force=5, accepts_cost=True)

    assert learned in sitting.told
    assert sum(amount for _, amount in sitting.hits()) == drained


@pytest.mark.parametrize(
    ("spell", "told"),
    [
        ("Invisibility", "Perception sees through it at difficulty 4"),
        ("Influence", "overcome at difficulty 2"),
        ("Mana Barrier", "overcome at difficulty 5"),
        ("Confusion", "“Confusion”, with 1 free invoke"),
        ("Agony", "A hit of 5 Physical and Stun"),
        ("Fling", "A hit of 5 Physical"),
        ("Poltergeist", "A hit of 2 Stun"),
        ("Resist Pain", "cannot be compelled"),
        ({"name": "Decrease [Attribute]", "subject": "Reaction"}, "−2 Reaction"),
    ],
)
def test_other_spells_at_force_5_with_a_total_of_4(spell, told):
    assert told in cast(mage(spell), force=5).told


def test_every_spell_can_be_cast_from_its_untouched_form():
    spells = GAMES["shadowfate"].catalogue.all(Spell)
    sitting = mage(*({"name": s.name, "subject": "Body" if s.subject else ""} for s in spells))
    offers = [offer for offer in sitting.panels["spells"].all_offers if offer.label == "Cast"]
    assert len(offers) == 84

    for offer in offers:
        sitting.send(offer, {"Sorcery": 4, "Drain": 4})
        assert "fails" not in sitting.told, offer.title
        sitting.undo()


@pytest.mark.parametrize(("dice", "services"), [(-1, 0), (0, 1), (1, 2), (3, 3)])
def test_a_spirit_owes_services_by_the_outcome(dice, services):
    sitting = mage().press("Summon a spirit", dice={"Conjuring": dice}, force=3, sort="Fire")

    assert [spirit.services for spirit in sitting.state.spirits.values()] == [services]


def test_a_failed_summoning_can_be_bought_and_a_spirit_leaves_with_its_last_service():
    sitting = mage().press("Summon a spirit", dice={"Conjuring": -4})

    assert sitting.press("Take a service at a major cost").press("End the scene").state.spirits
    assert not sitting.press("Use a service").state.spirits


def test_only_those_who_can_use_a_subsystem_see_it():
    special = {"spells", "spirits", "powers", "matrix", "vehicles"}
    seen = {
        "troll-samurai": set(),
        "human-aspected": {"spirits"},
        "ork-adept": {"powers"},
        "dwarf-rigger": {"matrix", "vehicles"},
    }

    assert {name: special & set(Sitting(name).panels) for name in seen} == seen
