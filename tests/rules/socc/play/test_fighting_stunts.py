"""Stunts that change an opponent's roll or sheet, and those that put off or undo harm."""

import pytest

from tests.rules.socc.play.heroes import hero, refused
from tests.rules.socc.play.tables import add_thug, amounts, fighter, harms, strike, table, total


def punch(fight, foe, **answers):
    """Good Fists against +1: a hit of 2."""
    return strike(fight, "ann", foe, **answers).press(foe, "Defend:")


def spent(fight, who="ann"):
    return fight.actor(who).sheet.starting_fate_points - fight.state(who).fate_points


def test_crippling_blow_works_once_on_each_foe():
    fight = table(ann=fighter("Crippling Blow"))
    first, second = add_thug(fight), add_thug(fight)
    punch(fight, first).press("ann", "Pay for a consequence")
    assert (harms(fight, first), amounts(fight, first), spent(fight)) == (["Mild"], [2], 1)
    assert fight.is_settled("ann")

    assert "Pay for a consequence" not in punch(fight, first).labels("ann")
    assert harms(punch(fight, second).press("ann", "Pay for a consequence"), second) == ["Mild"]


def test_a_miss_or_a_group_leaves_no_opening():
    fight = table(ann=fighter("Crippling Blow"))
    punch(punch(fight, add_thug(fight), dice=-3), add_thug(fight, count=3))
    assert fight.actor("ann").alerts() == []


@pytest.mark.parametrize(("slots", "taken", "way_out"), [(3, ["Mild"], ""), (0, [], "Taken out")])
def test_a_signature_strike_adds_a_consequence_once_a_fight(slots, taken, way_out):
    fight = table(ann=fighter("Signature Strike"))
    foe = add_thug(fight, consequences=slots)
    punch(fight, foe, options=["Signature Strike"])
    assert (harms(fight, foe), fight.actor(foe).way_out, spent(fight)) == (taken, way_out, 0)
    with refused("cannot help"):
        strike(fight, "ann", foe, options=["Signature Strike"])
    strike(fight.press("ann", "End the scene"), "ann", foe, options=["Signature Strike"])


def test_fist_of_death_marks_the_top_box_in_place_of_the_hit():
    fight = table(ann=fighter("Fist of Death"))
    foe = add_thug(fight)
    punch(fight, foe).press("ann", "Pay to mark")
    assert (fight.state(foe).marked("Stress"), amounts(fight, foe), spent(fight)) == ({5}, [], 1)


def test_lethal_weapon_worsens_the_consequence_of_that_hit():
    fight = punch(table(ann=fighter("Lethal Weapon"), bob=fighter()), "bob", dice=2)
    with refused("no consequence"):
        fight.press("ann", "Pay to worsen")
    fight.press("bob", "Absorb with a mild").press("ann", "Pay to worsen")
    assert (harms(fight, "bob"), spent(fight)) == (["Moderate"], 1)


@pytest.mark.parametrize(
    ("label", "hit", "price"), [("Strike back", 1, 0), ("Pay to strike", 4, 1)]
)
def test_a_parry_with_spin_strikes_back(label, hit, price):
    bob = fighter("Riposte", "Turnabout", skills={"Weapons": 4}, gear=["Staff"])
    fight = punch(table(ann=fighter(gear=["Heavy armor"]), bob=bob), "bob", dice=-3)
    assert (amounts(fight.press("bob", label), "ann"), spent(fight, "bob")) == ([hit], price)
    assert fight.actor("bob").alerts() == []

    labels = punch(fight, "bob", dice=-3).labels("bob", "You parried")
    assert ("Pay to strike back for 4" in labels) == (price == 0)


@pytest.mark.parametrize(("stunts", "saved"), [([], 1), (["Cut Off"], 0)])
def test_cut_off_denies_spin(stunts, saved):
    fight = punch(table(ann=fighter(*stunts), bob=fighter("Mix it Up")), "bob", dice=-3)
    assert fight.state("bob").saved_spin == saved


@pytest.mark.parametrize(("stunts", "defense"), [([], 5), (["Fists of Fury"], 3)])
def test_fists_of_fury_ignores_a_full_defense(stunts, defense):
    fight = table(ann=fighter(*stunts), bob=fighter()).press("bob", "Take a full defense")
    assert total(punch(fight, "bob"), "bob") == defense


def test_an_army_of_one_cancels_the_bonus_of_a_group():
    gang = {"name": "Gang", "stunt": "Minions", "skills": {"Guns": 1}}
    fight = table(ann=fighter("Minions", companions=[gang]), bob=fighter("Army of One"))
    fight.press("ann", "Attack", on="Gang", targets=["bob"]).press("bob", "Defend:")
    assert total(fight, "ann") - total(fight, "bob") == 1 - 2


def test_extra_stress_is_added_after_armor():
    fight = table(ann=fighter("Ricochet", gear=["Staff"]))
    foe = add_thug(fight, armor=1)
    punch(fight, foe, dice=1, weapon="Staff", options=["Ricochet"], is_thrown=True)
    assert amounts(fight, foe) == [2 - 1 + 2]


def test_a_free_threat_works_once_on_each_foe_and_can_force_a_consequence():
    fight = table(ann=hero({"Intimidation": 3}, "Aura of Menace", "The Promise of Pain"))
    first, second = add_thug(fight, armor=3), add_thug(fight)
    punch(fight, first, weapon="Threats", is_free=True).press("ann", "Pay for a consequence")
    assert (amounts(fight, first), harms(fight, first), spent(fight)) == ([2], ["Mild"], 2)
    with refused("used this scene"):
        strike(fight, "ann", first, weapon="Threats", is_free=True)
    assert spent(strike(fight, "ann", second, weapon="Threats", is_free=True)) == 3


def test_an_aura_of_fear_threatens_everyone_once_a_scene():
    fight = table(ann=hero({"Intimidation": 5}, "Aura of Fear"))
    foes = [add_thug(fight), add_thug(fight)]
    fight.press("ann", "Attack them all", targets=foes)
    assert [amounts(fight.press(foe, "Defend:"), foe) for foe in foes] == [[2], [2]]
    assert (spent(fight), fight.labels("ann", "Threats")) == (1, ["Attack"])


def test_last_leg_puts_hits_off_until_the_turn_ends_or_the_next_hit():
    sitting = hero({}, "Last Leg").press("Take a hit", margin=9).press("Pay to keep standing")
    assert (sitting.hits(), sitting.state.fate_points) == ([], 8)
    assert sitting.press("End my turn").hits() == [("Stress", 9)]

    sitting.press("Pay to keep standing").press("Take a hit", margin=1).press("Mark box 1")
    assert (sitting.hits(), sitting.state.fate_points) == ([("Stress", 9)], 7)
    sitting.press("Ignore this hit").press("Take a hit", margin=9, origin="mental")
    assert "Pay to keep standing" not in sitting.labels()


@pytest.mark.parametrize(("against", "taken"), [(2, []), (3, ["mild"]), (4, ["mild"])])
def test_a_theory_without_shifts_costs_a_consequence_for_the_scene(against, taken):
    sitting = hero({"Science": 3}, "Theory in Practice")
    assert list(sitting.roll("Pilot", 0, instead="Science", against=against).state.harms) == taken
    assert sitting.press("End the scene").state.harms == {}


def test_a_theory_against_an_unknown_number_asks_for_its_result():
    sitting = hero({"Science": 3}, "Theory in Practice").roll("Pilot", 0, instead="Science")
    assert list(sitting.press("Take the consequence").state.harms) == ["mild"]
    assert sitting.actor.alerts() == []


def test_a_fast_reload_removes_the_consequence_and_keeps_its_slot_used():
    sitting = hero({}, "Fast Reload").press("Take a mild consequence", text="Out of Ammo")
    sitting.press("Load your gun (1 fate point)").press("Take a hit", margin=2)
    assert (sitting.state.harms, sitting.state.fate_points) == ({}, 8)
    assert "Absorb with a mild consequence" not in sitting.labels()
    assert "Absorb with a mild consequence" in sitting.press("Rest", tens_of_minutes=6).labels()


@pytest.mark.parametrize("stunt", ["Custom Ride", "Personal Aircraft"])
def test_a_rides_extra_device_is_built_once_a_session(stunt):
    sitting, label = hero({}, stunt), "Make a device (1 fate point)"
    with refused("has 2 improvements left"):
        sitting.press(label, called="Plating", improvements=["Armor"] * 3)
    sitting.press(label, called="Plating", improvements=["Armor"] * 2)
    assert (sitting.actor.sheet.armor.value, sitting.state.fate_points) == (2, 8)
    assert not {label, "Redesign, for a fate point"} & set(sitting.press("End the day").labels())
    assert label in sitting.press("End the session").labels()
    assert sitting.actor.sheet.armor.value == 0
