import pytest

from tests.rules.socc.play.heroes import hero, item, refused, rolled

SKILLS = {"Guns": 4, "Weapons": 3, "Fists": 2, "Athletics": 1}


def armed(weapon, *stunts, **details):
    return hero(SKILLS, *stunts, gear=[{"name": weapon, **details}])


def attack(sitting, dice=0, on="", **answers):
    return sitting.press("Attack", on=on, dice={"Attack": dice}, **answers)


def defend(sitting, skill, **answers):
    return sitting.press(f"Defend with {skill}", on="Defense", dice={skill: 0}, **answers)


@pytest.mark.parametrize(
    ("weapon", "defense", "armor", "told"),
    [
        ("Two-handed sword", 2, 0, "2 damage"),  # The book's example.
        ("Two-handed sword", 0, 0, "5 damage"),
        ("Two-handed sword", 3, 0, "1 damage"),
        ("Two-handed sword", 0, 2, "3 damage"),
        ("Knife", 2, 0, "1 damage"),
        ("Knife", 2, 3, "0 damage"),
        ("Knife", 4, 0, "It misses"),
    ],
)
def test_damage_is_at_least_one_and_at_most_twice_the_margin(weapon, defense, armor, told):
    assert attack(armed(weapon), against=defense, armor=armor).report.lines[0].startswith(told)


def test_an_invoke_raises_the_damage():
    assert "5 damage" in attack(armed("Two-handed sword"), against=2).invoke().told


def test_an_unknown_defense_leaves_the_sum_to_the_table():
    assert "the margin + 2, at most twice the margin" in attack(armed("Polearm")).told


@pytest.mark.parametrize(
    ("stunts", "size", "total"),
    [
        ((), "Small", 4),
        ((), "Tiny", 3),
        ((), "Colossal", 4),
        (("Massive",), "Small", 3),
        (("Massive",), "Minuscule", 2),
    ],
)
def test_each_two_sizes_smaller_cost_one(stunts, size, total):
    assert rolled(attack(armed("Large pistol", *stunts), size=size), "Attack").total == total


@pytest.mark.parametrize(
    ("style", "stance", "damage", "defense"),
    [
        ("", "Offensive", 1, -1),
        ("", "Defensive", -1, 1),
        ("Defensive Style", "Defensive", -1, 2),
        ("Defensive Style", "Balanced", 0, 1),
        ("Offensive Style", "Offensive", 2, -1),
        ("Offensive Style", "Balanced", 1, 0),
        ("Balanced Style", "Offensive", 1, 0),
        ("Balanced Style", "Defensive", 0, 1),
    ],
)
def test_stances_and_styles(style, stance, damage, defense):
    sitting = hero(SKILLS, {"name": "Fighting Style", "subject": style})
    sitting.make({"move": "stance", "stance": stance})

    assert f"{4 + damage} damage" in attack(sitting, 2, against=0).told
    assert rolled(defend(sitting, "Fists"), "Fists").total == 2 + defense
    assert rolled(defend(sitting, "Athletics"), "Athletics").total == 1


def test_a_stance_needs_fists_and_leaves_weapons_alone():
    assert "Go offensive" not in hero({"Guns": 4}).labels()
    assert "4 damage" in attack(armed("Standard pistol").press("Go offensive"), against=0).told


def test_weapon_modifiers():
    names = ["Lethal", "Stunning", "Penetration", "Area Effect", "Accurate", "Entangling"]
    sitting = armed("Standard pistol", modifiers=names, flaws=["Inaccurate"])

    hit = attack(sitting, against=0, armor=3).told
    miss = attack(sitting, against=9).told

    assert "3 damage" in hit
    for words in ("1, 2 and 3", "−1 on their next round", "Fair (+2) Athletics"):
        assert (words in hit, words in miss) == (True, False)
    assert all(words in miss for words in ("in the zone", "invoke Accurate", "tag Inaccurate"))


def test_a_fast_weapon_adds_to_initiative_until_another_is_used():
    sitting = armed("Knife", modifiers=["Fast"]).press("Wield for +2 initiative")
    assert attack(sitting).actor.sheet.initiative.value == 2
    assert attack(sitting, on="Unarmed").actor.sheet.initiative.value == 0


def test_preparation():
    assert rolled(attack(armed("Large rifle", flaws=["Preparation 1"])), "Attack").total == 3

    sitting = attack(armed("Large rifle", flaws=["Preparation 2"]))
    with refused("readied first"):
        sitting.make({"move": "attack", "weapon": sitting.key("Large rifle")})
    assert sitting.press("Ready it").labels("Large rifle") == ["Attack"]


def test_buckshot_falls_off():
    assert "7 damage" in attack(armed("Shotgun (buckshot)"), against=0).told
    assert "5 damage" in attack(armed("Shotgun (buckshot)"), against=0, is_far=True).told


def test_a_device_attacks_with_its_improvements_counted_once():
    gun = {"name": "Constance", "stunt": "Custom Firearm", "improvements": ["Damage"]}
    sitting = attack(hero(SKILLS, "Custom Firearm", gadgets=[gun]), against=2)

    assert "4 damage" in sitting.told
    assert "bonuses" not in [each.name for each in item(sitting, "Constance").offers[0].inputs]


def test_holding_back_guards_until_the_next_turn():
    sitting = attack(armed("Staff", "Flawless Parry"), holds_back=True)
    assert rolled(sitting, "Attack").total == 2

    assert rolled(defend(sitting.press("End my turn"), "Weapons"), "Weapons").total == 4
    assert (
        rolled(defend(sitting.press("End my turn"), "Weapons", is_full=True), "Weapons").total == 6
    )
    with refused("No stunt"):
        attack(armed("Staff"), holds_back=True)


def test_an_unwieldy_weapon_is_offered_as_a_penalty_to_defend():
    sitting = armed("Polearm", flaws=["Unwieldy"])
    assert (
        rolled(defend(sitting, "Weapons", bonuses=["to defend with it (Polearm)"]), "Weapons").total
        == 2
    )


def test_a_failed_defense_is_a_hit():
    sitting = hero(SKILLS, gear=["Heavy armor"])

    defend(sitting, "Athletics", against=4, bonus=2, penetrates=True, stuns=True, is_lethal=True)

    assert sitting.hits() == [("Stress", 4)]
    assert [hit.halves_consequences for hit in sitting.state.hits.values()] == [True]
    assert sitting.roll("Guns", 0).report.rolls[0].total == 3


@pytest.mark.parametrize(("is_full", "total"), [(False, 3), (True, 6)])
def test_resist_magic(is_full, total):
    sitting = defend(hero(SKILLS, "Resist Magic"), "Athletics", is_spell=True, is_full=is_full)
    assert rolled(sitting, "Athletics").total == total


def test_one_hit_to_the_body_works_once_a_scene():
    sitting = hero(SKILLS, "One Hit to the Body").press("Take a hit", margin=9)

    sitting.press("Cut it to 1, for a fate point")

    assert (sitting.hits(), sitting.state.fate_points) == ([("Stress", 1)], 8)
    assert "Cut it to 1, for a fate point" not in sitting.press("Take a hit", margin=9).labels()


def test_the_first_way_to_absorb_a_hit_costs_no_fate_point():
    sitting = hero(SKILLS, "One Hit to the Body").press("Take a hit", margin=2)
    assert sitting.labels("A hit")[:2] == ["Mark box 2", "Cut it to 1, for a fate point"]


def test_man_of_iron_rolls_down():
    sitting = hero(SKILLS, "Man of Iron").press("Take a hit", margin=2).press("Mark box 2")
    assert sitting.press("Take a hit", margin=2).labels("A hit")[0] == "Mark box 1"
