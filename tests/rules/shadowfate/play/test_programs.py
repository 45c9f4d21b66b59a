"""Programs in play. Each number is compared with the same run without the program."""

import pytest

from rules.shadowfate.rig import command_limit
from tests.rules.sitting import Sitting


def jacked_in(*programs):
    return Sitting("human-decker", deck={"programs": list(programs)}).press("Jack in")


def test_text_that_names_no_program_is_never_a_bonus():
    plain, written = jacked_in().actor, jacked_in("Crowbar", "Stet: +1 to hide").actor

    for roll in ("Cracking", "Electronics", "Firewall"):
        assert written.bonuses(roll) == plain.bonuses(roll)


@pytest.mark.parametrize(
    ("program", "key"),
    [
        ("Guard", "against IC (Guard)"),
        ({"text": "Moat", "bonus_to": "Matrix defense", "when": "At home"}, "at home (Moat)"),
    ],
)
def test_a_defense_program_adds_2_to_a_matrix_defense_alone(program, key):
    def defense(**answers):
        sitting = jacked_in(program).press("Defend in the Matrix", dice={"Firewall": 0}, **answers)
        return sitting.report.rolls[0].total

    assert defense(bonuses=[key]) == defense() + 2
    assert key not in jacked_in(program).actor.bonuses("Cracking")


def test_hammer_adds_2_to_a_hit_however_many_copies_run():
    sitting = jacked_in("Hammer", "Hammer")

    sitting.press("Hack by force", dice={"Cracking": 0}, purpose="Attack")

    assert f"A hit of {sitting.report.rolls[0].shifts + 2} on" in sitting.told


@pytest.mark.parametrize(("program", "less"), [("Shell", (1, 0)), ("Biofeedback Filter", (0, 1))])
def test_shell_spares_the_deck_and_a_filter_the_decker(program, less):
    sitting = jacked_in(program)

    sitting.press("Defend in the Matrix", dice={"Firewall": -4}, system=9, has_biofeedback="1")

    margin = sitting.report.rolls[0].margin
    assert sitting.hits() == [("Matrix", margin - less[0]), ("Stun", margin - less[1])]


@pytest.mark.parametrize(("shifts", "earned"), [(-1, 2), (0, 1), (1, 1), (3, 0)])
def test_baby_monitor_takes_1_overwatch_off_a_failure_or_a_tie(shifts, earned):
    total = jacked_in().press("Hack by stealth", dice={"Cracking": 0}).report.rolls[0].total

    sitting = jacked_in("Baby Monitor")
    sitting.press("Hack by stealth", dice={"Cracking": 0}, against=total - shifts)

    assert sitting.state.link.overwatch == earned


@pytest.mark.parametrize(
    ("program", "label", "roll"),
    [("Ripcord", "Jack out", "Breaking free"), ("Biofeedback Filter", "Get dumped", "Dumpshock")],
)
def test_a_program_adds_2_to_a_way_out(program, label, roll):
    sitting = jacked_in(program).press("Get link-locked").press(label, dice={roll: 0})

    assert sitting.report.rolls[0].total == sitting.actor.rating("Willpower") + 2


def test_swarm_commands_3_more_drones_than_a_console_of_rating_3():
    assert command_limit(Sitting("dwarf-rigger", rig={"programs": ["Swarm"]}).actor.details) == 12
