"""Gathering mana, setting dice, and Harmonics."""

import pytest

from tests.rules.socc.play.heroes import SIX_SIDED, cast, item, refused, rolled, sorcerer

UNRAVELING = "Unraveling the Essence"


def gather(sitting, dice, die=0, **answers):
    return sitting.press("Gather mana", dice={"Gathering": dice, "Mana die": die}, **answers)


def holding(amount, *stunts, is_surge=False, **build):
    return sorcerer("Gather Mana", *stunts, **build).press(
        "Correct the mana held", amount=amount, is_surge=is_surge
    )


@pytest.mark.parametrize("dice", [2, -2])
def test_a_superb_spell_checks_against_five_whatever_the_dice(dice):
    assert rolled(cast(sorcerer(), dice), "Harmonics").against == 5


def test_a_resolve_roll_of_three_takes_a_backlash_of_two_through_armor():
    sitting = cast(sorcerer(gear=["Heavy armor"]), -2, harmonics=0)

    assert (sitting.hits(), sitting.state.wilds) == ([("Stress", 2)], {})
    assert sitting.invoke(roll=1).hits() == []


@pytest.mark.parametrize(
    ("stunts", "dice", "checks"),
    [
        ([], 0, False),
        ([], 1, True),
        (["Harmonic Convergence"], -1, False),
        (["Harmonic Convergence"], 1, False),
        (["Harmonic Convergence"], 2, True),
    ],
)
def test_when_harmonics_are_checked(stunts, dice, checks):
    assert len(cast(sorcerer(*stunts), dice, ritual=2).report.rolls) == 1 + checks


def test_a_wild_spell_works_and_leaves_an_aspect_for_its_duration():
    sitting = cast(sorcerer(), 1, harmonics=1, use="block", duration=3)
    assert ("A block of +3" in sitting.told, sitting.hits()) == (True, [])

    sitting.press("Name its aspect", text="Dense fog")

    assert [(a.text, a.lasts) for a in sitting.state.aspects.values()] == [("Dense fog", "day")]


def test_four_pluses_held_let_the_player_choose_and_four_minuses_explode():
    assert "You may choose" in item(cast(sorcerer(), 4, harmonics=2), "Wild spell").text
    assert not cast(sorcerer(), 3, harmonics=2).state.wilds
    assert "everyone in your zone" in cast(sorcerer(), -4, harmonics=0).told
    assert "everyone in your zone" not in cast(sorcerer(), -3, harmonics=0).told


def test_harmonics_need_not_be_resisted():
    assert cast(sorcerer(), 1, 4, resists="backlash").state.wilds
    assert cast(sorcerer(), -1, 4, resists="backlash").hits() == []
    assert cast(sorcerer(), -1, 4, resists="nothing").hits() == [("Stress", 5)]


@pytest.mark.parametrize(("lore", "total"), [("Beasts", 5), ("Fire", 4)])
def test_a_shield_and_a_nature_bond_help_against_harmonics(lore, total):
    sitting = sorcerer("Nature Bond", talisman=["Harmonics Shield"])
    assert rolled(cast(sitting, 1, 0, lore, in_nature=True), "Harmonics").total == total


@pytest.mark.parametrize(
    ("dice", "die", "answers", "mana"),
    [
        (-3, 1, {}, 0),
        (-2, -1, {}, 1),
        (0, 0, {}, 2),
        (0, 1, {}, 3),
        (1, 1, {}, 4),
        (4, 0, {}, 5),
        (3, 0, {"level": "Warp"}, 5),
        (3, 0, {"level": "High"}, 3),
        (0, 0, {"level": "Void"}, 0),
        (0, 0, {"level": "Void", "storm": 1}, 3),
        (0, 0, {"level": "Void", "in_nature": True}, 3),
        (4, 0, {"level": "Void", "situation": -4}, 0),
    ],
)
def test_gathering(dice, die, answers, mana):
    held = gather(sorcerer("Gather Mana", "Nature Bond"), dice, die, **answers).state.mana
    assert (held.amount if held else 0) == mana


def test_an_amplifier_helps_to_gather():
    sitting = gather(sorcerer("Gather Mana", talisman=["Mana Amplifier"]), 0)
    assert rolled(sitting, "Gathering").total == 6


@pytest.mark.parametrize(("level", "dice"), [("Warp", -4), ("Void", -3)])
def test_a_drain_hurts_and_ends_gathering_for_the_scene(level, dice):
    sitting = gather(sorcerer("Gather Mana"), dice, 1, level=level)

    assert (sitting.hits(), sitting.state.mana) == ([("Stress", 3)], None)
    with refused("after a drain"):
        sitting.make({"move": "gather mana"})
    assert "Gather mana" in sitting.press("End the scene").labels()


def test_mana_lasts_through_the_next_round_only():
    sitting = gather(sorcerer("Gather Mana"), 0).press("End my turn")
    assert sitting.state.mana.amount == 2
    assert sitting.press("End my turn").state.mana is None


def test_mana_is_split_between_the_casting_and_harmonics():
    sitting = cast(holding(3), 1, level=4, mana=2)

    assert (rolled(sitting, "Casting").total, rolled(sitting, "Harmonics").against) == (7, 5)
    assert sitting.state.mana is None
    with refused("you have 0"):
        cast(sitting, mana=1)


def test_a_cantrip_takes_at_most_one_mana_on_its_casting():
    assert rolled(cast(holding(3), lore="Cantrips", mana=1), "Casting").total == 2
    with refused("at most 1 mana"):
        cast(holding(3), lore="Cantrips", mana=2)


@pytest.mark.parametrize("dice", [1, -1])
def test_failing_after_a_surge_is_both_wild_and_backlash(dice):
    sitting = cast(holding(2, is_surge=True), dice, harmonics=0, mana=1)
    assert (sitting.hits(), len(sitting.state.wilds)) == ([("Stress", 2)], 1)


def test_a_battery_refills_daily_and_needs_gather_mana():
    sitting = cast(sorcerer("Gather Mana", talisman=["Mana Battery"]), 1, battery=2, mana=2)

    assert rolled(sitting, "Harmonics").against == 7
    with refused("1 point left"):
        cast(sitting.press("End the session"), battery=2)
    assert not sitting.press("End the day").marked("Mana Battery")
    with refused("can gather mana"):
        cast(sorcerer(talisman=["Mana Battery"]), battery=1)


@pytest.mark.parametrize(
    ("price", "pluses"), [("Stress", 1), ("Mild", 2), ("Moderate", 3), ("Severe", 4)]
)
def test_unraveling_sets_dice_that_count_for_harmonics(price, pluses):
    sitting = cast(sorcerer(UNRAVELING), pluses, sacrifice=price)

    paid = [harm.severity for harm in sitting.state.harms.values()] or list(sitting.state.marks)
    assert (rolled(sitting, "Casting").total, paid) == (5 + pluses, [price])
    assert rolled(sitting, "Harmonics").against == 5


def test_only_the_dice_that_are_left_are_rolled():
    sitting = sorcerer(UNRAVELING).press("Cast", sacrifice="Moderate")
    faces = rolled(sitting, "Casting").dice.faces
    assert (faces[:3], len(faces), rolled(sitting, "Casting").total) == (
        (1, 1, 1),
        4,
        5 + sum(faces),
    )
    with refused("With 2 dice set to ., 4dF cannot come to −1"):
        cast(sitting, -1, sacrifice="Mild")
    with refused("cannot Unravel"):
        cast(sitting, sacrifice="Moderate")
    with refused("cannot Unravel"):
        cast(sorcerer(), sacrifice="Stress")


def test_reserves_and_a_knot_set_at_most_four_dice():
    sitting = sorcerer(UNRAVELING, "Essence Reserve", talisman=["Essence Knot"])
    with refused("only four"):
        cast(sitting, reserve=3, knot=True)

    assert rolled(cast(sitting, 4, reserve=2, knot=True), "Casting").total == 9
    assert (sitting.state.harms, set(sitting.saved["marks"])) == ({}, {"Essence", "Essence Knot"})
    assert set(sitting.press("End the session").saved["marks"]) == {"Essence Knot"}


def test_with_six_sided_dice_reserves_add_and_the_minus_die_is_damage():
    sitting = sorcerer(UNRAVELING, "Essence Reserve", rules=SIX_SIDED)
    assert rolled(cast(sitting, 5, 5, reserve=2), "Casting").total == 12

    sitting.press("Cast", sacrifice="Minus die", dice={"Plus die": 6, "Minus die": 4})

    assert (rolled(sitting, "Plus die").total, sitting.hits()) == (11, [("Stress", 4)])
