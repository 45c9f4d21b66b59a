"""What the end of a scene settles: earlier rolls, and the hits of an NPC who leaves."""

import pytest

from rules.engine.play.scene import SCENE
from tests.rules.engine.aspect_tables import change_characters, change_foe, heroes, runners
from tests.rules.test_open_attacks import shoot

TABLES = [(runners, "troll", "Firearms"), (heroes, "ann", "Guns")]


@pytest.mark.parametrize(("table", "who", "skill"), TABLES)
@pytest.mark.parametrize("period", ["turn", "scene", "session"])
def test_a_roll_outside_a_conflict_is_settled_once_time_passes(table, who, skill, period):
    fight = table().roll(who, skill, 0)

    assert fight.make(who, {"move": "end", "period": period}).is_settled(who)
    assert not fight.undo().is_settled(who)


def test_a_roll_is_not_open_again_in_the_same_turn_of_a_later_conflict():
    fight = runners().make(SCENE, {"move": "start conflict"}).roll("troll", "Firearms", 0)
    fight.make("troll", {"move": "end", "period": "scene"}).make(SCENE, {"move": "clear scene"})

    assert fight.make(SCENE, {"move": "start conflict"}).is_settled("troll")


def test_an_open_attack_outlasts_a_turn_but_not_the_scene():
    fight = shoot(runners(), "elf").press("troll", "End my turn")
    assert not fight.is_settled("troll")

    assert fight.press("elf", "Defend:").press("troll", "End the scene").is_settled("troll")


def test_no_roll_is_open_in_another_scene_than_its_own():
    fight = runners().make(SCENE, {"move": "start conflict"}).roll("troll", "Firearms", 0)
    [key] = fight.make(SCENE, {"move": "set scene aside"}).table.archive.set_aside

    assert fight.make(SCENE, {"move": "start conflict"}).is_settled("troll")
    fight.roll("troll", "Firearms", 0).make(SCENE, {"move": "resume scene", "key": key})
    for _ in range(2):
        assert fight.is_settled("troll")
        fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})


def test_an_attack_on_a_foe_who_is_then_hidden_is_settled():
    fight = runners()
    guard = fight.add_foe("Guard", rank="main", stress=3)
    fight.roll("troll", "Firearms", 0, "attack", targets=[guard])
    assert not fight.is_settled("troll")

    change_foe(fight, guard, is_hidden=True)

    assert fight.is_settled("troll")


@pytest.mark.parametrize("is_discarded", [False, True])
def test_an_npc_who_leaves_with_a_hit_to_absorb_does_not_keep_it(is_discarded):
    fight = change_characters(runners(), "elf", is_npc=True)
    fight.make(SCENE, {"move": "bring on", "npc": "elf"})
    hits = shoot(fight, "elf").press("elf", "Do not defend").hits("elf")
    assert hits

    if is_discarded:
        [key] = fight.make(SCENE, {"move": "set scene aside"}).table.archive.set_aside
        fight.make(SCENE, {"move": "discard scene", "key": key})
    else:
        fight.make(SCENE, {"move": "take off", "key": "elf"})

    assert fight.hits("elf") == []
    assert fight.state("elf").harms or fight.actor("elf").way_out
    assert fight.undo().hits("elf") == hits


def test_discarding_a_scene_leaves_alone_an_npc_who_waits_in_another():
    fight = change_characters(runners(), "elf", is_npc=True).press("elf", "Take a hit", shifts=5)
    for _ in range(2):
        fight.make(SCENE, {"move": "bring on", "npc": "elf"})
        fight.make(SCENE, {"move": "set scene aside"})
    first, _ = fight.table.archive.set_aside

    assert fight.make(SCENE, {"move": "discard scene", "key": first}).hits("elf")
