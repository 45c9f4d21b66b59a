"""Of a move's rolls, the main one is that of the thing attempted."""

import pytest

from rules.engine.play.report import MoveReport
from tests.rules.shadowfate.play.test_attacks import armed
from tests.rules.shadowfate.play.test_magic import mage
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import SIX_SIDED, cast, hacker, sorcerer

OPPOSED = {"against": 2, "rolls_defense": True}


def six_sided_hack():
    sitting = hacker("Technomancer", rules=SIX_SIDED).press("Hack a system")
    return sitting.press("Gain access", sacrifice="Minus die")


MOVES = {
    "a burst": (lambda: armed("AK-97").press("Fire a burst"), "Attack", ["Ammo check"]),
    "an opposed burst": (
        lambda: armed("AK-97").press("Fire a burst", **OPPOSED),
        "Attack",
        ["Their defense", "Ammo check"],
    ),
    "a belt": (lambda: armed("RPK HMG").press("Fire full auto"), "Attack", ["Ammo check"]),
    "a spell": (lambda: mage("Stunbolt").press("Cast"), "Sorcery", ["Drain"]),
    "an opposed spell": (
        lambda: mage("Stunbolt").press("Cast", **OPPOSED),
        "Sorcery",
        ["Their defense", "Drain"],
    ),
    "an invoke on drain": (
        lambda: mage("Stunbolt").press("Cast").invoke(roll=1),
        "Sorcery",
        ["Drain"],
    ),
    "a summoning": (lambda: Sitting("elf-mage").press("Summon a spirit"), "Conjuring", ["Drain"]),
    "a casting": (lambda: cast(sorcerer(), dice=2), "Casting", ["Harmonics"]),
    "gathering": (
        lambda: sorcerer("Gather Mana").press("Gather mana", dice={"Gathering": 0}),
        "Gathering",
        ["Mana die"],
    ),
    "a hack": (
        lambda: hacker().press("Hack a system").press("Gain access"),
        "Computers",
        ["System"],
    ),
    "a hack with six-sided dice": (six_sided_hack, "Plus die", ["System", "Minus die"]),
    "a skill": (lambda: Sitting().roll("Firearms", 0), "Firearms", []),
}


@pytest.mark.parametrize("name", MOVES)
def test_the_main_roll_is_the_attempt(name):
    make, main, others = MOVES[name]
    # Older entries have no more than these.
    stored = make().report.model_dump(mode="json", include={"title", "rolls", "lines", "gm_lines"})
    report = MoveReport.model_validate(stored)

    assert (report.main_roll.label, [roll.label for roll in report.other_rolls]) == (main, others)


def test_a_burst_that_hits_and_empties_the_gun_is_a_success():
    dice = {"Attack": 0, "Ammo check": -4}
    report = armed("AK-97").press("Fire a burst", dice=dice, against=3).report

    assert (report.main_roll.outcome, report.other_rolls[0].outcome) == ("Success", "Failure")


def test_a_move_without_dice_has_no_main_roll():
    report = Sitting().press("Concede").report

    assert (report.main_roll, report.other_rolls) == (None, [])


@pytest.mark.parametrize(("answers", "place"), [({}, 0), ({"against": 1}, 0), (OPPOSED, 1)])
def test_the_main_roll_is_found_in_the_log_of_someone_who_left(answers, place):
    rolls = armed("AK-97").press("Fire a burst", dice={"Attack": 0}, **answers).report.rolls
    bare = [roll.model_copy(update={"label": "Roll", "can_be_invoked": False}) for roll in rolls]

    assert MoveReport(rolls=bare).main_roll is bare[place]
