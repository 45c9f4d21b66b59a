"""Weapons. Brickhouse has Firearms +4, Close Combat +3 and armor 7."""

import pytest

from rules.engine.refused import Refused
from tests.rules.sitting import Sitting

ATTACK, AMMO = "Attack", "Ammo check"


def armed(*gear, rules=None, **changes):
    return Sitting("troll-samurai", rules, gear=list(gear), **changes)


def fire(sitting, mode, attack=0, ammo=4, **answers):
    offer = next(each for each in sitting.offers() if each.label == mode)
    dice = {label: n for label, n in {ATTACK: attack, AMMO: ammo}.items() if label in offer.throws}
    return sitting.send(offer, dice, **{"against": 2} | answers)


def roll(sitting, label):
    return next(each for each in sitting.report.rolls if each.label == label)


def bonuses(offer):
    asked = [each for each in offer.inputs if each.name == "bonuses"]
    return [value for each in asked for value, _ in each.choices]


@pytest.mark.parametrize(
    ("gun", "modes"),
    [
        ("Colt America L36", ["Fire"]),
        ("Beretta 201T", ["Fire", "Fire a burst"]),
        ("AK-97", ["Fire", "Fire a burst", "Fire full auto"]),
        ("Uzi IV", ["Fire a burst"]),
        ("Ingram Valiant", ["Fire a burst", "Fire full auto"]),
        ("RPK HMG", ["Fire full auto", "Roll to move it"]),
        ("Defiance EX", ["Fire", "Strike in melee"]),
        ("Bow", ["Attack"]),
    ],
)
def test_a_gun_has_its_mode_and_the_slower_ones_unless_it_says_only(gun, modes):
    assert [
        label for label in armed(gun).labels(gun) if label != "Correct ammo and recoil"
    ] == modes


@pytest.mark.parametrize(
    ("gun", "mode", "armor", "hit"),
    [
        ("AK-97", "Fire", 3, "3 Physical"),  # 2 shifts + 3 - (3 - 1)
        ("AK-97", "Fire a burst", 3, "6 Physical"),
        ("AK-97", "Fire full auto", 3, "8 Physical"),
        ("Ares Viper Slivergun", "Fire", 0, "5 Physical"),
        ("Ares Viper Slivergun", "Fire", 1, "2 Physical"),
        ("Yamaha Pulsar", "Fire", 0, "4 Stun"),
    ],
)
def test_a_hit_is_shifts_and_weapon_rating_less_armor_after_ap(gun, mode, armor, hit):
    assert f"A hit of {hit} =" in fire(armed(gun), mode, armor=armor).told


def test_a_tie_hits_a_failure_misses_and_a_hit_that_armor_stops_is_a_boost():
    sitting = armed("AK-97")

    assert "A hit of 3 Physical" in fire(sitting, "Fire", against=4).told
    assert "A miss" in fire(sitting, "Fire", against=5).told
    assert not sitting.state.aspects
    fire(sitting, "Fire", against=4, armor=4)
    assert [aspect.is_boost for aspect in sitting.state.aspects.values()] == [True]


def test_the_defense_can_be_rolled_or_left_to_the_gm():
    sitting = armed("AK-97")

    sitting.press("Fire", dice={ATTACK: 0, "Their defense": -1}, against=2, rolls_defense=True)
    assert roll(sitting, ATTACK).against == 1
    assert "the shifts + 6 Physical" in sitting.press("Fire a burst").told


@pytest.mark.parametrize(
    ("gun", "mode", "difficulty"),
    [
        ("AK-97", "Fire a burst", 2),
        ("AK-97", "Fire full auto", 5),
        ("Yamaha Raiden", "Fire a burst", 1),
        ("Yamaha Raiden", "Fire full auto", 3),
        ("Uzi IV", "Fire a burst", 3),
    ],
)
def test_the_ammo_check_follows_capacity_and_a_tie_passes(gun, mode, difficulty):
    assert mode in fire(armed(gun), mode, ammo=difficulty - 4).labels(gun)

    dry = fire(armed(gun), mode, ammo=difficulty - 5)

    assert roll(dry, AMMO).against == difficulty
    assert "A hit of" in dry.told
    assert dry.labels(gun) == ["Reload", "Correct ammo and recoil"]
    shot = next(offer for offer in armed(gun).offers(gun) if offer.label == mode)
    with pytest.raises(Refused, match="empty"):
        dry.make(dict(shot.move))
    assert mode in dry.press("Reload").labels(gun)


def test_very_low_capacity_always_runs_dry():
    assert "empty" in fire(armed("Walther Palm Pistol"), "Fire a burst").told


def test_full_auto_is_checked_at_5_7_and_9_with_growing_recoil_until_a_reload():
    sitting = armed("AK-97")
    seen = []
    for _ in range(3):
        fire(sitting, "Fire full auto")
        seen.append((roll(sitting, ATTACK).total, roll(sitting, AMMO).against))
    assert seen == [(4, 5), (2, 7), (0, 9)]

    fire(sitting.press("Reload"), "Fire full auto")
    assert (roll(sitting, ATTACK).total, roll(sitting, AMMO).against) == (4, 5)


def test_a_turn_without_firing_clears_recoil_but_not_full_auto_markers():
    sitting = fire(armed("AK-97"), "Fire full auto").press("End my turn")
    assert roll(fire(sitting, "Fire"), ATTACK).total == 2

    fire(sitting.press("End my turn").press("End my turn"), "Fire full auto")
    assert (roll(sitting, ATTACK).total, roll(sitting, AMMO).against) == (4, 7)
    assert roll(fire(sitting.press("Hold fire"), "Fire"), ATTACK).total == 4


def test_a_bursts_recoil_is_one_free_invoke_and_no_penalty():
    sitting = fire(fire(armed("AK-97"), "Fire a burst"), "Fire")

    assert "free invoke" in sitting.told
    assert roll(sitting, ATTACK).total == 4
    assert "free invoke" not in fire(sitting, "Fire").told


GYROMOUNT = [{"name": "Obvious Full Arm", "options": ["Cyberarm Gyromount"]}]


@pytest.mark.parametrize(
    ("gun", "chrome", "is_braced", "penalty"),
    [
        ("RPK HMG", [], False, -6),
        ("Ingram Valiant", [], False, -4),
        ("RPK HMG", [], True, -2),
        ("RPK HMG", GYROMOUNT, False, -2),
    ],
)
def test_low_recoil_ignores_one_of_three_markers_and_very_low_two(gun, chrome, is_braced, penalty):
    sitting = armed(gun, cyberware=chrome).press(
        "Correct ammo and recoil", on=gun, recoil_markers=3
    )

    fire(sitting, "Fire full auto", ammo=0, is_braced=is_braced)

    assert roll(sitting, ATTACK).total == penalty  # Heavy Weapons is +0.


def test_a_belt_runs_out_only_on_full_auto_at_minus_3_on_three_dice():
    sitting = armed("Ingram Valiant")

    assert [each.label for each in fire(sitting, "Fire a burst").report.rolls] == [ATTACK]
    assert "empty" not in fire(sitting, "Fire full auto", ammo=-2).told
    assert "empty" in fire(sitting, "Fire full auto", ammo=-3).told


def test_an_invoke_on_the_ammo_check_keeps_the_gun_loaded():
    sitting = fire(armed("AK-97"), "Fire full auto", ammo=0).invoke(roll=1)

    assert not sitting.state.magazines[sitting.key("AK-97")].is_empty


def test_a_launcher_deals_its_rounds_damage_and_a_disposable_one_is_spent():
    sitting = fire(armed("Aztechnology Striker"), "Fire", 2, round_damage=7, round_ap=-2, armor=3)

    assert "A hit of 6 Physical" in sitting.told
    assert sitting.labels("Aztechnology") == ["Correct ammo and recoil"]


def test_electricity_is_physical_to_machines_and_gives_a_boost():
    sitting = fire(armed("Yamaha Pulsar"), "Fire", is_machine=True)

    assert "A hit of 4 Physical" in sitting.told
    assert [aspect.text for aspect in sitting.state.aspects.values()] == ["Target: Short Out"]


def test_a_smartlink_adds_itself_to_smart_guns_only():
    sitting = Sitting("wired-samurai", gear=["Ares Predator V", "AK-97"])

    assert sitting.press("Fire", "Ares", {ATTACK: 0}).report.rolls[0].total == 5
    assert sitting.press("Fire", "AK", {ATTACK: 0}).report.rolls[0].total == 4
    assert bonuses(next(sitting.offers("Ares"))) == []


def test_reach_is_offered_for_the_weapon_that_has_it_and_never_twice():
    adept = Sitting("ork-adept", gear=["Knife", "Pole arm"])

    assert bonuses(next(adept.offers("Pole"))) == ["against foes without reach (Pole Arm)"]
    assert bonuses(next(adept.offers("Knife"))) == []
    assert len(bonuses(next(armed("Pole arm").offers("Pole")))) == 1


def test_a_rigger_fires_a_mounted_gun_with_pilot():
    assert roll(fire(Sitting("dwarf-rigger"), "Fire", is_mounted=True), ATTACK).total == 3
    with pytest.raises(Refused, match="no stunt"):
        fire(armed("AK-97"), "Fire", is_mounted=True)


def test_a_weapon_of_ones_own_attacks_with_its_numbers():
    own = {"name": "Nailer", "price": 1, "availability": 0, "kind": "weapon", "skill": "Firearms"}

    assert "A hit of 4" in fire(armed(own | {"damage": 2}), "Fire").told


def test_the_gm_can_switch_each_group_of_keywords_off():
    assert armed("Uzi IV", rules={"fire_modes": False}).labels("Uzi") == ["Fire"]

    steady = fire(fire(armed("AK-97", rules={"recoil": False}), "Fire full auto"), "Fire full auto")
    assert (roll(steady, ATTACK).total, roll(steady, AMMO).against) == (4, 7)

    endless = fire(armed("Walther Palm Pistol", rules={"ammunition": False}), "Fire a burst")
    assert not endless.state.magazines

    assert not fire(armed("Yamaha Pulsar", rules={"damage_types": False}), "Fire").state.aspects

    plain = Sitting("ork-adept", {"other_keywords": False}, gear=["Pole arm", "Defiance EX"])
    assert (bonuses(next(plain.offers("Pole"))), plain.labels("Defiance")) == ([], ["Fire"])


def hit_by(element):
    return armed().press("Take a hit", shifts=2, ignores_armor=True, element=element)


def test_a_shock_goes_to_stun():
    assert hit_by("Electricity").hits() == [("Stun", 2)]


def test_fire_burns_for_2_until_it_is_put_out_against_2():
    sitting = hit_by("Fire").press("Ignore this hit").press("Take 2 fire damage")
    assert sitting.hits() == [("Physical", 2)]

    assert sitting.press("Put it out", dice={"Overcome": 1}).state.hazards == {"On Fire": 2}
    assert not sitting.press("Put it out", dice={"Overcome": 2}).state.hazards


def test_acid_takes_1_armor_for_good_unless_it_is_washed_off_against_3():
    assert hit_by("Acid").press("Wash it off", dice={"Overcome": 2}).state.hazards

    eaten = hit_by("Acid").press("Lose 1 armor").press("End the scenario")
    assert eaten.actor.sheet.armor.whole == armed().actor.sheet.armor.whole - 1
