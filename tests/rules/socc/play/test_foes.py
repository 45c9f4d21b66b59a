"""Spirits' foes, with Spirit of the Century's minions."""

from dataclasses import replace

import pytest

from rules.engine.play.foe_members import marks_of_members
from rules.engine.play.scene import SCENE
from rules.engine.play.table import GivenCharacters, TableCharacter
from rules.engine.refused import Refused
from rules.socc.play.full_defense import is_on_full_defense
from tests.rules.engine.aspect_tables import change_characters
from tests.rules.fight import Fight

GUN = {"name": "Gun", "skill": "Guns", "kind": "ranged", "damage": 2}


@pytest.fixture
def fight():
    """The troll is Large, with Athletics 2, Fists 3 and armor 1. The sorcerer has Athletics 2."""
    return Fight(troll="socc-chromed-troll", sorcerer="socc-sorcerer")


def minions(fight, count, quality=2, **more):
    stats = {"skills": {"Fists": quality}, "defends_itself": True} | more
    return fight.add_foe("Ninjas", count=count, stress=quality, **stats)


def villain(fight, **more):
    stats = {"skills": {"Fists": 3, "Guns": 5}} | more
    return fight.add_foe("Villain", rank="main", stress=5, consequences=3, **stats)


def members(fight, key):
    return marks_of_members(fight.actor(key))


def hit(fight, key, shifts, **more):
    return fight.press(key, "Take a hit", shifts=shifts, **more)


def rolled(fight, who, skill):
    return fight.roll(who, skill, 0).last_roll(who)[0].report.main_roll.total


@pytest.mark.parametrize(
    ("count", "bonus"), [(1, 0), (2, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4), (20, 4)]
)
def test_a_group_acts_and_reacts_with_a_bonus_for_its_size(fight, count, bonus):
    group = fight.actor(minions(fight, count))

    assert (group.rating("Fists"), group.rating("Athletics")) == (2 + bonus, bonus)


@pytest.mark.parametrize(
    ("quality", "left"), [(1, [[]]), (2, [[1], [], [], []]), (3, [[1, 2]] + [[]] * 4)]
)
def test_stress_fills_one_minion_after_another(fight, quality, left):
    ninjas = minions(fight, 6, quality)

    assert members(hit(fight, ninjas, 5), ninjas) == left


def test_the_bonus_falls_with_the_count_and_spare_shifts_are_overflow(fight):
    ninjas = minions(fight, 4, 1)
    assert hit(fight, ninjas, 1).actor(ninjas).rating("Fists") == 1 + 1

    assert "6 shifts of overflow" in hit(fight, ninjas, 9).told
    assert fight.actor(ninjas).way_out == "Taken out"


def test_an_area_attack_fills_every_minions_boxes(fight):
    ninjas = minions(fight, 3, 3)

    assert members(hit(fight, ninjas, 2, is_area=True), ninjas) == [[1, 2]] * 3
    assert "overflow" not in hit(fight, ninjas, 9, is_area=True).told


def test_a_named_foe_marks_one_box_which_rolls_up(fight):
    foe = villain(fight, defends_itself=True)
    hit(hit(fight, foe, 3), foe, 3)

    assert fight.state(foe).marked("Stress") == {3, 4}


def test_consequences_count_half_against_a_lethal_hit(fight):
    foe = villain(fight)
    hit(fight, foe, 7, halves_consequences=True)

    assert fight.labels(foe, "A hit of 7")[0] == "Mark box 5 and take a moderate consequence"


@pytest.mark.parametrize(
    ("attack", "damage"), [({}, 4), ({"keywords": ["Penetration"]}, 5), ({"ap": 1}, 5)]
)
def test_a_foes_attack_meets_the_heros_armor(fight, attack, damage):
    fight.press(villain(fight, attacks=[GUN | attack]), "Attack").press("troll", "Defend:")

    assert fight.hits("troll") == [("Stress", damage)]


def test_keywords_go_with_the_attack(fight):
    spell = GUN | {"keywords": ["Lethal", "Stunning", "Spell", "Area"]}
    fight.press(villain(fight, attacks=[spell]), "Attack", targets=["troll", "sorcerer"])

    (attack,) = fight.scene.attacks.values()
    assert attack.is_area
    assert [attack.details[key] for key in ("is_lethal", "stuns", "is_spell")] == [True] * 3


def test_alertness_and_empathy_are_initiative_and_resolve_breaks_ties(fight):
    skills = {"Alertness": 2, "Empathy": 3, "Resolve": 1}
    sheet = fight.actor(minions(fight, 6, skills=skills)).sheet

    numbers = sheet.initiative, sheet.stat["social_initiative"], sheet.gm_summary.tie_break
    assert [number.whole for number in numbers] == [2, 3, 1]


def test_a_concession_pays_one_fate_point(fight):
    foe = villain(fight)

    assert fight.press(foe, "Take a mild").press(foe, "Concede").scene.gm_fate_points == 1


def test_attached_minions_count_their_leader_and_do_not_act(fight):
    leader, ninjas = villain(fight), minions(fight, 3)

    fight.press(ninjas, "Attach to a leader", targets=[leader])

    assert (rolled(fight, leader, "Fists"), rolled(fight, leader, "Guns")) == (3 + 2, 5)
    assert "Attack" not in fight.labels(ninjas)
    assert rolled(fight.press(ninjas, "Detach"), leader, "Fists") == 3
    assert "Attack" in fight.labels(ninjas)


def test_minions_take_their_leaders_hit_first(fight):
    leader, ninjas = villain(fight), minions(fight, 3)
    fight.press(ninjas, "Attach to a leader", targets=[leader])

    assert (members(hit(fight, leader, 3), ninjas), fight.hits(leader)) == ([[1], []], [])
    assert hit(fight, leader, 2, is_area=True).hits(leader) == [("Stress", 2)]
    assert hit(fight.undo(), leader, 5).hits(leader) == [("Stress", 2)]
    assert rolled(fight, leader, "Fists") == 3


def test_an_npc_leads_minions_too(fight):
    characters = {
        "sorcerer": TableCharacter(fight.actor("sorcerer"), "sorcerer", is_npc=True),
        "troll": TableCharacter(fight.actor("troll"), "troll"),
    }
    fight.table = replace(fight.table, characters=GivenCharacters(characters))
    fight.make(SCENE, {"move": "bring on", "npc": "sorcerer"})
    ninjas, rival = minions(fight, 3), villain(fight)
    fight.press(ninjas, "Attach to a leader", targets=["sorcerer"])
    assert rolled(fight, "sorcerer", "Fists") == 2 + 2

    fight.press(rival, "Attack", targets=["sorcerer"]).press("sorcerer", "Defend:")
    assert (members(fight, ninjas), fight.hits("sorcerer")) == ([[1], []], [])

    fight.press("sorcerer", "Take a hit", margin=1).press("sorcerer", "Give it to the minions")
    assert (members(fight, ninjas), fight.hits("sorcerer")) == ([[]], [])

    fight.make(SCENE, {"move": "take off", "key": "sorcerer"})
    assert "Attack" in fight.labels(ninjas)


def test_a_leader_is_named_on_the_gms_side_and_has_one_group(fight):
    leader, first, second = villain(fight), minions(fight, 3), minions(fight, 2)
    fight.press(first, "Attach to a leader", targets=[leader])

    for whom in ("troll", first, leader):
        with pytest.raises(Refused, match=r"must be a named foe|attached already"):
            fight.press(second, "Attach to a leader", targets=[whom])


def test_hidden_minions_give_nothing_away_until_their_leader_attacks(fight):
    leader, ninjas = villain(fight), minions(fight, 3)
    fight.press(ninjas, "Attach to a leader", targets=[leader])
    fight.scene.foes[ninjas].is_hidden = True

    assert rolled(fight, leader, "Fists") == 3
    assert "Ninjas" not in hit(fight, leader, 4).told
    assert not fight.press(leader, "Attack").table.is_hidden(ninjas)


def test_the_point_for_a_refused_concession_comes_from_the_gm():
    fight = Fight(ann="socc-sorcerer")
    fight.add_foe("Boss", rank="main", aspects=["Vain", "Cruel"])

    fight.press("ann", "Concede", is_refused=True)

    assert (fight.state("ann").fate_points, fight.table.gm_fate_points) == (5 + 1, 2 - 1)


def test_an_npcs_refused_concession_costs_the_gm_nothing():
    fight = change_characters(Fight(ann="socc-sorcerer"), "ann", is_npc=True)
    fight.add_foe("Boss", rank="main", aspects=["Vain", "Cruel"])

    assert fight.press("ann", "Concede", is_refused=True).table.gm_fate_points == 2


def test_an_attack_with_a_bare_skill_ends_a_heros_full_defense():
    fight = Fight(ann="socc-sorcerer").press("ann", "Take a full defense")

    fight.roll("ann", "Guns", 0, "attack", targets=[fight.add_foe("Thug")])

    assert not is_on_full_defense(fight.actor("ann"))
