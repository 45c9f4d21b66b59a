"""Powers and implants. Quiet Hands has 2 fate points, Close Combat +5 and Athletics +3."""

import pytest

from rules.engine.refused import Refused
from tests.rules.sitting import Sitting

CLIMBING = ["to overcome by climbing (Wall Running)"]


def adept(*powers):
    return Sitting("ork-adept", powers=list(powers)) if powers else Sitting("ork-adept")


def chromed(*implants):
    return Sitting("human-decker", cyberware=list(implants))


def punch(sitting, **answers):
    return sitting.press("Attack", "Unarmed", {"Attack": 0}, **{"against": 3} | answers).told


def test_activating_costs_a_fate_point_and_is_refused_without_one():
    sitting = adept().roll("Athletics", 0, bonuses=CLIMBING).press("Activate", "Killing Hands")

    assert sitting.state.fate_points == 0
    with pytest.raises(Refused, match="fate point"):
        sitting.press("Activate", "Improved Reflexes")


def test_wall_running_is_for_one_roll():
    sitting = adept()

    rolls = (sitting.roll("Athletics", 0, bonuses=b).report.rolls[0] for b in (CLIMBING, []))

    assert [roll.total for roll in rolls] == [5, 3]


def test_killing_hands_make_unarmed_damage_physical_for_the_scene():
    sitting = adept("Killing Hands")
    assert "A hit of 1 Stun" in punch(sitting)

    assert "Physical" in punch(sitting.press("Activate"))
    with pytest.raises(Refused, match="Activate"):
        punch(sitting.press("End the scene"), is_hardened=True)


def test_critical_strike_adds_1_always_and_3_once_a_fight():
    sitting, surge = adept(), ["Surge of power/critical-strike"]

    assert "A hit of 3 Stun" in punch(sitting)
    assert "A hit of 6 Stun" in punch(sitting, edges=surge)
    with pytest.raises(Refused, match="used this scene"):
        punch(sitting, edges=surge)
    assert "A hit of 6 Stun" in punch(sitting.press("End the scene"), edges=surge)


def test_enhanced_accuracy_adds_a_shift_only_with_style():
    sitting = adept({"name": "Enhanced Accuracy", "subject": "Close Combat"})

    assert "A hit of 2 Stun" in punch(sitting, against=2)
    assert "A hit of 4 Stun" in punch(sitting, against=1)


def test_a_second_action_comes_once_a_turn():
    sitting = adept("Improved Reflexes").press("Activate")

    assert sitting.labels("Improved") == []
    assert sitting.press("End my turn").labels("Improved") == ["Activate"]


def test_adrenaline_lasts_two_turns_and_then_drains_against_2():
    sitting = adept("Adrenaline Boost").press("Activate")

    initiatives = [sitting.press("End my turn").actor.sheet.initiative.whole for _ in range(2)]

    assert initiatives == [6, 4]
    assert sitting.press("Resist drain", dice={"Drain": -1}).hits() == [("Stun", 2)]


@pytest.mark.parametrize(("dice", "invokes"), [(-3, []), (-1, [1]), (1, [2])])
def test_attribute_boost_is_an_advantage_with_magic_against_2(dice, invokes):
    sitting = adept("Attribute Boost").press("Activate", dice={"Magic": dice})

    assert [aspect.free_invokes for aspect in sitting.state.aspects.values()] == invokes
    assert sitting.state.fate_points == 1


def test_rapid_healing_gives_a_boost_on_being_healed():
    sitting = adept("Rapid Healing").press("Take a mild consequence").press("Mark as treated")

    assert [aspect.text for aspect in sitting.state.aspects.values()] == ["Rapid Healing"]


def test_reaction_enhancers_add_1_for_the_scene():
    sitting = chromed("Reaction Enhancers").press("Activate")

    assert sitting.actor.rating("Reaction") == 4
    assert sitting.press("End the scene").actor.rating("Reaction") == 3


def test_bone_lacing_and_muscle_add_to_unarmed_damage():
    sitting = chromed("Bone Lacing", "Muscle Replacement 1").press("Activate")

    assert "A hit of 2 Physical" in punch(sitting, against=0)


def test_an_ocular_drone_costs_2_on_sight_until_it_is_back():
    sitting = chromed({"name": "Cybereyes (2 Slots)", "options": ["Ocular Drone"]})
    sight = ["if it involves sight (Ocular Drone)"]

    sitting.press("Activate").press("End the scene").roll("Perception", 0, bonuses=sight)

    assert sitting.report.rolls[0].total == 1
    with pytest.raises(Refused, match="no longer applies"):
        sitting.press("Switch off", "Ocular").roll("Perception", 0, bonuses=sight)


def test_skillwires_swap_skills_after_a_lifestyle_roll():
    sitting, swap = chromed("Skillwires 2"), {"old_1": "Firearms", "new_1": "Biotech"}

    assert sitting.press("Activate", dice={"Lifestyle": -2}, **swap).state.fate_points == 3
    sitting.press("Activate", dice={"Lifestyle": -1}, **swap)

    assert [sitting.actor.rating(skill) for skill in swap.values()] == [0, 2]
    assert sitting.state.fate_points == 2


def test_a_skilljack_swaps_a_knowledge_skill():
    sitting = Sitting("human-decker", knowledge=["Law"]).press("Activate", new_1="Opera")

    assert [item.text for item in sitting.actor.details.build.knowledge] == ["Opera"]
