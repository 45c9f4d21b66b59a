"""Spin, and the stunts that hinder an opponent or ignore a penalty."""

import pytest

from rules.engine.play.scene import SCENE
from tests.rules.socc.play.heroes import hero, refused
from tests.rules.socc.play.tables import (
    add_thug,
    aspects,
    fighter,
    next_turn,
    standing,
    strike,
    table,
    total,
)
from tests.rules.socc.play.test_foes import minions, villain


def with_spin():
    """Ann has dodged by 3, in the first of four turns."""
    fight = table(ann=fighter(), bob=fighter(skills={"Alertness": 1}))
    foe = add_thug(fight, initiative=5)
    add_thug(fight, initiative=4)
    next_turn(fight).press(foe, "Attack", targets=["ann"]).press("ann", "Defend:")
    return fight, foe


@pytest.mark.parametrize(("targets", "who"), [([], "ann"), (["bob"], "bob")])
def test_spin_adds_one_to_one_roll(targets, who):
    fight, _ = with_spin()
    fight.press("ann", "Add 1", targets=targets)
    assert [total(fight.roll(who, "Guns", 0), who) for _ in range(2)] == [4 + 1, 4]
    with refused("has been used"):
        fight.make("ann", {"move": "use spin", "helps": True})


def test_spin_takes_one_off_an_opponents_roll():
    fight, foe = with_spin()
    assert total(fight.press("ann", "Take 1 off").roll(foe, "Athletics", 0), foe) == 1 - 1


def test_spin_is_only_for_the_next_action():
    fight, _ = with_spin()
    assert ["Add 1 to a roll" in next_turn(fight).labels("ann") for _ in range(2)] == [True, False]


def test_minions_keep_their_spin_without_asking_the_gm():
    fight = table(ann=fighter())
    ninjas = minions(fight, 3)
    strike(fight, "ann", ninjas, -3)
    assert fight.actor(ninjas).alerts() == []
    assert total(fight.press(ninjas, "Take 1 off").roll("ann", "Guns", 0), "ann") == 4 - 1


def test_a_cool_hand_ignores_one_penalty_a_scene():
    sitting = hero({"Sleight of Hand": 3}, "Cool Hand")
    for label, amount in (("Cuffed", -2), ("Rushed", -1)):
        sitting.press(
            "Add a bonus or penalty", label=label, target="Sleight of Hand", amount=amount
        )
    cuffed, rushed = sitting.actor.bonuses("Sleight of Hand")
    with refused("used this scene"):
        sitting.roll("Sleight of Hand", 0, bonuses=[cuffed, rushed])

    assert sitting.roll("Sleight of Hand", 0, bonuses=[cuffed]).report.main_roll.total == 3 - 1
    assert (sitting.actor.bonuses("Sleight of Hand"), sitting.labels("Cool Hand")) == ({}, [])


@pytest.mark.parametrize(("fists", "placed"), [(2, ["Drops His Left"]), (4, [])])
def test_a_probe_is_fists_against_fists_and_its_aspect_is_tagged_for_three(fists, placed):
    fight = table(ann=fighter("Martial Arts"))
    foe = add_thug(fight, skills={"Fists": fists, "Athletics": 6})
    fight.press("ann", "Roll to probe", text="Drops His Left").press(foe, f"Defend: Fists +{fists}")
    assert aspects(fight, foe) == placed
    if placed:
        strike(fight, "ann", foe, bonuses=list(fight.actor("ann").bonuses("Fists")))
        assert total(fight.invoke("ann", aspect="Drops His Left"), "ann") == 3 + 3


def test_running_interference_costs_a_switch_of_actions_one():
    fight = table(ann=fighter("Run Interference"))
    foe = add_thug(fight)
    fight.press("ann", "Make them switch").press("ann", "Make them switch")
    assert [total(fight.roll(foe, "Athletics", 0), foe) for _ in range(2)] == [1 - 1, 1]


@pytest.mark.parametrize(
    ("stunt", "skill", "bonus"),
    [("Ready for Anything", "Alertness", 1), ("Preemptive Grace", "Empathy", 2)],
)
def test_a_stunt_for_initiative_wins_its_ties(stunt, skill, bonus):
    fight = table(ann=fighter(stunt, skills={skill: 2}))
    fight.add_foe("Rival", skills={skill: 2 + bonus, "Resolve": 6})

    fight.make(SCENE, {"move": "start conflict", "is_social": skill == "Empathy"})

    assert fight.scene.acting == "ann"


def test_a_hammerlock_deals_1_stress():
    fight = table(ann=fighter("Hammerlock"))
    foe = fight.add_foe("Rival", rank="main", stress=3, armor=2)

    assert fight.press("ann", "Deal them 1 stress").hits(foe) == [("Stress", 1)]


@pytest.mark.parametrize(("is_captive", "margin"), [(True, 4 - 1), (False, 4 - (1 + 2))])
def test_whoever_is_free_resists_enthralling_at_2_more(is_captive, margin):
    fight = table(ann=fighter("Enthrall", skills={"Mysteries": 4}))
    foe = fight.add_foe("Rival", rank="main", stress=5, skills={"Resolve": 1})

    fight.press("ann", "Attack their mind", is_captive=is_captive).press(foe, "Defend: Resolve")

    assert fight.hits(foe) == [("Stress", margin)]


def test_a_fearsome_gaze_adds_a_second_consequence_for_nothing():
    fight = table(ann=fighter("Fearsome Gaze", skills={"Intimidation": 2}))
    foe, had = fight.add_foe("Rival", rank="main", consequences=3), fight.state("ann").fate_points
    fight.roll("ann", "Intimidation", 0, "attack", targets=[foe]).press(foe, "Defend:")
    with refused("no consequence from that hit"):
        fight.press("ann", "Add a second consequence")

    fight.press(foe, "", on="A hit of 2").press("ann", "Add a second consequence")

    assert (len(fight.state(foe).harms), fight.state("ann").fate_points) == (2, had)


def terrify(fight, ninjas, dice=0):
    """Superb Intimidation at -2, against Fair minions who resist it."""
    fight.faces = 1
    return fight.press("ann", "Attack them all", dice={"Attack": dice}, targets=[ninjas])


@pytest.mark.parametrize(("count", "dice", "left"), [(6, 0, 3), (5, 0, 2), (6, -1, 6)])
def test_half_the_minions_succumb_to_an_aura_that_beats_their_quality(count, dice, left):
    fight = table(ann=hero({"Intimidation": 5}, "Aura of Fear"))
    ninjas = minions(fight, count)
    assert standing(terrify(fight, ninjas, dice), ninjas) == left


@pytest.mark.parametrize(("dice", "left"), [(2, 6), (1, 3)])
def test_a_leader_defends_minions_against_an_aura_with_leadership(dice, left):
    fight = table(ann=hero({"Intimidation": 5}, "Aura of Fear"))
    ninjas = minions(fight, 6)
    villain(fight, skills={"Leadership": 2})
    assert standing(terrify(fight, ninjas), ninjas) == 6

    fight.press(ninjas, "Roll their leader’s", dice={"Leadership": dice})
    assert (standing(fight, ninjas), fight.actor(ninjas).alerts()) == (left, [])
