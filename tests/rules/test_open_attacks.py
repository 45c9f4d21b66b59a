"""An attack passes from sheet to sheet, and either side can invoke until the hit is absorbed."""

import pytest

from rules.engine.play.scene import SCENE, Scene
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.sitting import Sitting
from tests.support import sheet_of


@pytest.fixture
def fight():
    """The troll has Firearms 4, damage 3 and AP -1. The elf has Perception 3 and armor 2."""
    return Fight(troll="troll-samurai", elf="elf-mage")


def shoot(fight, *targets, dice=0):
    return fight.press("troll", "", on="Ares Predator", dice={"Attack": dice}, targets=targets)


def test_the_defender_answers_in_one_tap_and_the_hit_is_worked_out(fight):
    shoot(fight, "elf").press("elf", "Defend: Perception +3")

    assert fight.hits("elf") == [("Physical", 1 + 3 - (2 - 1))]
    assert fight.labels("elf", on="troll") == []


def test_an_attack_is_answered_once(fight):
    defense = next(shoot(fight, "elf").offers("elf", on="troll"))
    fight.send("elf", defense)

    with pytest.raises(Refused, match="answered already"):
        fight.send("elf", defense)


def test_nobody_answers_for_someone_else(fight):
    defense = next(shoot(fight, "elf").offers("elf", on="troll"))

    with pytest.raises(Refused):
        fight.make("troll", dict(defense.move))


def test_each_side_can_invoke_after_the_other(fight):
    shoot(fight, "elf").press("elf", "Defend:")
    points = fight.state("troll").fate_points, fight.state("elf").fate_points

    assert fight.invoke("elf").hits("elf") == []
    assert fight.invoke("troll").hits("elf") == [("Physical", 3)]
    assert fight.state("troll").fate_points == points[0] - 1
    assert fight.state("elf").fate_points == points[1] - 1
    assert fight.undo().hits("elf") == []
    assert fight.undo().hits("elf") == [("Physical", 3)]
    assert (fight.state("troll").fate_points, fight.state("elf").fate_points) == points


def test_absorbing_the_hit_settles_both_rolls(fight):
    shoot(fight, "elf").press("elf", "Defend:")
    assert (fight.is_settled("troll"), fight.is_settled("elf")) == (False, False)

    fight.press("elf", "Mark box 3")

    assert (fight.is_settled("troll"), fight.is_settled("elf")) == (True, True)
    with pytest.raises(Refused, match="settled"):
        fight.invoke("troll")


def test_an_open_attack_outlasts_the_turn_and_a_plain_roll_does_not(fight):
    fight.make(SCENE, {"move": "next turn"}).roll("elf", "Stealth", 0)
    shoot(fight, "elf").make(SCENE, {"move": "next turn", "after": "troll"})

    assert (fight.is_settled("elf"), fight.is_settled("troll")) == (True, False)
    assert fight.press("elf", "Defend:").hits("elf") == [("Physical", 3)]


def test_a_foe_can_defend_by_itself_and_keeps_its_dice_when_the_attacker_invokes(fight):
    guard = fight.add_foe("Guard", skills={"Reaction": 4}, stress=6, defends_itself=True)
    fight.faces = 1
    assert "misses Guard" in shoot(fight, guard, dice=3).told

    fight.faces = -1
    assert "hits Guard" in fight.invoke("troll").told
    assert fight.last_roll(guard)[0].report.main_roll.total == 8


def test_undoing_an_attack_takes_back_the_foes_defense_too(fight):
    guard = fight.add_foe("Guard", stress=2, defends_itself=True)
    before = fight.scene

    assert shoot(fight, guard).scene != before
    assert fight.undo().scene == before


def test_an_invoke_adds_to_the_roll_as_it_was_made():
    sitting = Sitting().roll("Firearms", 0)
    rolled = sitting.records[-1]
    sitting.press("Add a bonus or penalty", label="Smoke", target="Firearms", amount=-2)
    sitting.records.append(rolled)

    assert sitting.invoke().report.main_roll.total == 4 + 2
    assert [modifier.label for modifier in sitting.state.modifiers.values()] == ["Smoke"]


def test_the_extras_of_an_earlier_scene_are_foes():
    stored = {"extras": {"abc1": {"name": "Ganger", "initiative": 2}}, "acting": "abc1", "round": 1}

    scene = Scene.model_validate(stored)

    assert (scene.foes[scene.acting].stats.name, scene.foes[scene.acting].stats.initiative) == (
        "Ganger",
        2,
    )


def after_a_fireball():
    """Its drain is 1 on a success. The first target has tied, and the second has beaten it."""
    fight = Fight(elf=sheet_of("elf-mage", spells=["Fireball"]))
    first, second = (fight.add_foe("Guard", skills={"Reaction": n}, stress=9) for n in (4, 9))
    dice = {"Sorcery": 0, "Drain": 0}
    fight.press("elf", "Cast", dice=dice, targets=[first, second], force=4)
    return fight.press(first, "Defend:").press(second, "Defend:"), first, second


@pytest.mark.parametrize(("change", "drain"), [(1, 1 + 2), (-1, 1)])
def test_drain_follows_an_earlier_defenders_invoke(change, drain):
    fight, first, _ = after_a_fireball()

    assert fight.invoke(first, "Change the total", amount=change).hits("elf") == [("Stun", drain)]
    assert fight.invoke("elf", "Change the total", amount=-3).hits("elf") == [("Stun", 1 + 2)]
    assert fight.undo().undo().hits("elf") == [("Stun", 1 + 1)]


def test_an_invoke_that_leaves_the_drain_as_it_is_settles_no_other_defense():
    fight, first, second = after_a_fireball()
    fight.invoke(second, "Change the total", amount=-8).invoke(first, "Change the total", amount=1)

    assert (fight.hits("elf"), fight.is_settled(second)) == ([("Stun", 1)], False)


def test_drain_that_has_been_absorbed_stands_and_a_defender_can_still_invoke():
    fight, first, _ = after_a_fireball()
    fight.press("elf", "Mark box 2").invoke(first, "Change the total", amount=1)

    assert (fight.hits("elf"), fight.hits(first)) == ([], [])
