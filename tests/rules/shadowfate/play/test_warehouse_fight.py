"""The worked examples of Fate Core's chapter on conflicts, which all come from one fight.

ShadowFate orders turns by Reaction and then Perception, where Fate Core has Notice and Athletics.
"""

import pytest

from rules.engine.play.scene import SCENE
from tests.rules.fight import Fight


@pytest.fixture
def fight():
    return Fight(troll="troll-samurai")


def add(fight, name, **skills):
    return fight.add_foe(name, rank="main", stress=4, consequences=3, skills=skills)


def test_cynere_goes_first_then_zird_and_landon_wins_his_tie_with_og(fight):
    add(fight, "Og", Perception=2)
    add(fight, "Landon", Perception=3)
    add(fight, "Zird", Reaction=1)
    add(fight, "Cynere", Reaction=3)
    fight.make(SCENE, {"move": "start conflict", "bystanders": ["troll"]})

    order = []
    while fight.scene.round == 1:
        order.append(fight.table.name(fight.scene.acting))
        fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})

    assert order == ["Cynere", "Zird", "Landon", "Og"]


def test_zirds_full_defense_adds_2(fight):
    zird = add(fight, "Zird", Reaction=1)

    fight.press(zird, "Go on full defense").press("troll", "Fire", targets=[zird]).press(
        zird, "Defend:"
    )

    assert fight.last_roll(zird)[0].report.main_roll.total == 1 + 2


def test_with_boxes_2_and_4_left_landon_marks_the_4_for_a_hit_of_3(fight):
    landon = add(fight, "Landon")
    for box in (1, 3):
        fight.press(landon, "Take a hit", shifts=box).press(landon, f"Mark box {box}")

    fight.press(landon, "Take a hit", shifts=3)

    assert fight.labels(landon, "A hit of 3")[0] == "Mark box 4"


def test_cynere_takes_a_hit_of_6_as_a_severe_consequence_or_a_moderate_one_and_box_2(fight):
    cynere = add(fight, "Cynere")

    ways = fight.press(cynere, "Take a hit", shifts=6).labels(cynere, "A hit of 6")

    assert "Absorb with a severe consequence" in ways
    assert "Mark box 2 and take a moderate consequence" in ways


def test_conceding_with_a_mild_and_a_moderate_consequence_earns_3_fate_points(fight):
    for shifts, severity in ((2, "mild"), (4, "moderate")):
        fight.press("troll", "Take a hit", shifts=shifts, ignores_armor=True)
        fight.press("troll", f"Absorb with a {severity}")
    had = fight.state("troll").fate_points

    assert fight.press("troll", "Concede").state("troll").fate_points == had + 3
