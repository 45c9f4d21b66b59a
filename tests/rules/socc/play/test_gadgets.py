import pytest

from tests.rules.socc.play.heroes import hero, item, refused, rolled


def inventor(takes=1):
    return hero({"Guns": 2}, *["Universal Gadget"] * takes)


def make(sitting, *improvements, **answers):
    return sitting.press(
        "Make a device", called="Gizmo", improvements=list(improvements), **answers
    )


def test_a_gadget_gives_its_bonuses_for_the_adventure():
    sitting = make(
        inventor(), "Craftsmanship", "Upgrade", skills=["Burglary"] * 2, subjects=["", "safes"]
    )
    bonuses = list(sitting.actor.bonuses("Burglary"))

    assert (
        sitting.press("End the session").roll("Burglary", 0, bonuses=bonuses).report.rolls[0].total
        == 3
    )
    assert "Make a device" not in sitting.labels()
    assert sitting.press("End the scenario").state.gadgets == {}


def test_takes_combine_or_make_separate_gadgets():
    sitting = make(inventor(3), "Attack", "Damage", "Armed", subjects=["", "", "Guns"])

    assert item(sitting, "Universal Gadget").status == "2 improvements to spend"
    assert "4 damage" in sitting.press("Attack", dice={"Attack": 0}, against=0).told
    assert rolled(sitting, "Attack").total == 3
    assert list(make(sitting, "Rugged").state.gadgets) == ["Gizmo", "Gizmo 2"]


@pytest.mark.parametrize(
    ("improvements", "why"),
    [
        (["Attack", "Rugged"], "2 improvements left"),
        (["Damage", "Damage"], "needs a flaw"),
        (["Mana Battery"], "talismans only"),
        (["Unbelievable"], "Mad Science"),
        (["Craftsmanship"], "name its skill"),
    ],
)
def test_the_limits_of_creation_hold(improvements, why):
    with refused(why):
        make(inventor(), *improvements)


def test_flaws_pay_for_damage_or_for_one_more_improvement():
    assert make(inventor(), "Damage", "Damage", flaws=["Inaccurate"]).state.gadgets
    assert make(
        inventor(), "Armed", "Rugged", "Armored", skills=["Guns"], flaws=["Weak"]
    ).state.gadgets


def test_a_fate_point_swaps_it():
    sitting = make(inventor(), "Armor", "Rugged")
    assert (
        sitting.actor.sheet.armor.value,
        sitting.actor.gauges["device Gizmo"].boxes,
    ) == (1, 5)

    sitting.press("Redesign, for a fate point")

    assert (sitting.actor.sheet.armor.value, sitting.state.fate_points) == (0, 8)
    assert "Make a device" in sitting.labels()


def test_a_wrecked_gadget_gives_nothing():
    sitting = make(inventor(), "Armor", "Damage").press(
        "Take a hit", gauge="device Gizmo", margin=4
    )
    sitting.press("Be taken out")
    assert (sitting.actor.sheet.armor.value, "Attack" in sitting.labels("Gizmo")) == (
        0,
        False,
    )


def test_hits_of_one_do_not_roll_up_on_an_armored_gadget():
    sitting = make(inventor(), "Armored")
    for _ in range(2):
        sitting.press("Take a hit", gauge="device Gizmo", margin=1).press("Mark box 1")
    assert sitting.state.marked("device Gizmo") == {1}


def test_a_one_shot_effect_works_once():
    assert make(inventor()).press("Use it up").labels("Gizmo") == ["Redesign, for a fate point"]


@pytest.mark.parametrize(("pays", "aspects", "points"), [(False, 1, 9), (True, 0, 8)])
def test_a_rare_artifact_has_a_dark_past_unless_paid_for(pays, aspects, points):
    sitting = make(hero({}, "Rare Artifact"), "Arcane", "Damage", "Damage", has_no_past=pays)
    assert (len(sitting.state.aspects), sitting.state.fate_points) == (aspects, points)
