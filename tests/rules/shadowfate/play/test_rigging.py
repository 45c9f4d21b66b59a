"""Rigging. Torque has Pilot +3, a console of rating 3, a van, two Dobermans and a Fly-Spy."""

import pytest

from rules.engine.refused import Refused
from tests.rules.sitting import Sitting

DOG, VAN = "GM-Nissan Doberman", "GMC Bulldog"


def rigger(**changes):
    return Sitting("dwarf-rigger", **changes)


def drone_roll(sitting, task, drone=DOG):
    return sitting.press("Command", drone, {"Drone": 0}, task=task).report.rolls[0].total


def shoot(sitting, machine, shifts):
    return sitting.press("Take a hit", gauge=sitting.key(f"Machine: {machine}"), shifts=shifts)


@pytest.mark.parametrize(
    ("groups", "rating"),
    [
        (["Ground Vehicles", "Aircraft", "Walker"], 3),
        (["Aircraft", "Ground Vehicles", "Walker"], 2),
        (["Aircraft", "Walker", "Ground Vehicles"], 1),
        (["Aircraft", "Walker", "Watercraft"], 0),
    ],
)
def test_pilot_3_is_3_2_and_1_by_vehicle_group(groups, rating):
    assert (
        rigger(pilot=groups).press("Roll Pilot", dice={"Pilot": 0}).report.rolls[0].total == rating
    )


def test_jumped_in_with_clearsight_2_a_drone_rolls_perception_at_4():
    sitting = (
        rigger().press("Load autosofts", DOG, first="Clearsight", second="").press("Jump in", DOG)
    )

    assert drone_roll(sitting, "Perception") == 4
    assert drone_roll(sitting, "Attack") == 2


def test_a_drone_rolls_1_and_two_autosofts_give_1_each():
    assert [drone_roll(rigger(), task) for task in ("Perception", "Attack", "Stealth")] == [2, 2, 1]
    with pytest.raises(Refused, match="not on your console"):
        rigger().press("Load autosofts", first="Evasion")


def test_a_control_rig_adds_1_to_pilot_while_jumped_in():
    sitting = rigger().press("Jump in", VAN, mode="Hot VR")

    assert sitting.press("Roll Pilot", dice={"Pilot": 0}).report.rolls[0].total == 3
    assert sitting.actor.sheet.initiative.whole == 5
    assert "Jump in" not in Sitting("human-face").labels()


@pytest.mark.parametrize(("mode", "track"), [("Cold VR", "Stun"), ("Hot VR", "Physical")])
def test_biofeedback_is_half_the_damage_rounded_up_and_only_while_jumped_in(mode, track):
    sitting = rigger().press("Jump in", VAN, mode=mode)

    assert shoot(sitting, VAN, 7).hits() == [(sitting.key(f"Machine: {VAN}"), 3)]
    assert sitting.press("Mark box 3").hits() == [(track, 2)]
    sitting.press("Ignore this hit")
    assert shoot(sitting, DOG, 3).press("Mark box 1").hits() == []
    assert shoot(sitting.press("Jump out"), VAN, 6).press("Mark box 2").hits() == []


def test_a_wrecked_drone_dumps_its_rigger_and_stays_wrecked():
    sitting = shoot(rigger().press("Jump in", DOG), DOG, 7).press("Be taken out")

    sitting.press("Resist dumpshock", dice={"Dumpshock": 1})

    assert sitting.hits() == [("Stun", 3), ("Stun", 2)]
    with pytest.raises(Refused, match="wrecked"):
        sitting.press("End the scene").make(
            {"move": "drone roll", "machine": sitting.key(DOG), "task": "Attack"}
        )


def test_a_console_commands_three_drones_for_each_point_of_rating():
    sitting = rigger(rig={"console": "Scratch-Built Junk"}, gear=["Shiawase Kanmushi"])

    assert sitting.labels("Shiawase") == ["Deploy"]
    with pytest.raises(Refused, match="only 3"):
        sitting.press("Deploy")
    assert drone_roll(sitting.press("Stow", "MCT"), "Stealth", "Shiawase") == 1


def test_losing_the_first_of_two_drones_leaves_the_second_as_it_was():
    sitting = shoot(rigger(), DOG, 9).press("Be taken out")
    shoot(sitting, f"{DOG} 2", 3).press("Mark box 1").press("Jump in", f"{DOG} 2")

    state = sitting.press("Lose something", thing=DOG).saved

    assert (state["marks"], "out" in state) == ({f"Machine: {DOG}": {"1": True}}, False)
    assert state["link"]["jumped_in"] == DOG
