"""The Matrix. Null Pointer has Cracking +4, Electronics +4, Willpower +3 and a deck of rating 4,
set to Attack 1, Sleaze 3, Data Processing 2 and Firewall 2.
"""

import pytest

from rules.engine.play.playing import read_move
from rules.engine.refused import Refused
from tests.rules.sitting import Sitting


def decker(mode="Cold VR", variant="standard", **options):
    return Sitting("human-decker", {"matrix": variant}, **options).press("Jack in", mode=mode)


def sleaze(sitting, dice=0, **answers):
    return sitting.press("Hack by stealth", dice={"Cracking": dice}, **answers)


def total(sitting):
    return sitting.report.rolls[0].total


def test_twix_marks_a_toaster_in_ar_with_style_and_earns_no_overwatch():
    sitting = decker("AR").press(
        "Reassign attributes", array="Attack 3, Sleaze 1, Data 2, Firewall 2"
    )

    sleaze(sitting, 2, system=3, purpose="Advantage")

    assert sitting.report.rolls[0].arithmetic == "4 Cracking + 2 dice + 1 Sleaze − 1 AR"
    assert sitting.report.rolls[0].outcome == "Success with style"
    assert [(a.text, a.free_invokes) for a in sitting.state.aspects.values()] == [("Marked!", 2)]
    assert sitting.state.link.overwatch == 0


@pytest.mark.parametrize(
    ("mode", "cracking", "initiative", "stealth", "biofeedback"),
    [
        ("AR", 6, 2, 2, []),
        ("Cold VR", 7, 3, 3, [("Stun", 2)]),
        ("Hot VR", 8, 4, 3, [("Physical", 2)]),
    ],
)
def test_the_three_modes(mode, cracking, initiative, stealth, biofeedback):
    sitting = decker(mode)

    assert total(sleaze(sitting)) == cracking
    assert total(sitting.press("Search or edit data", dice={"Electronics": 0})) == 6
    assert sitting.actor.sheet.initiative.whole == initiative
    assert total(sitting.roll("Stealth", 0)) == stealth
    assert sitting.make({"move": "biofeedback", "amount": 2}).hits() == biofeedback
    assert not sitting.press("Jack out").state.modifiers


@pytest.mark.parametrize(("dice", "overwatch"), [(-1, 3), (0, 2), (1, 1), (3, 0)])
def test_overwatch_rises_on_cracking_alone(dice, overwatch):
    sitting = sleaze(decker(), dice, system=7).press(
        "Search or edit data", dice={"Electronics": -4}
    )

    assert sitting.state.link.overwatch == overwatch
    assert sitting.state.link.system == 7


def test_the_secret_number_is_14_and_four_fate_dice_and_only_the_gm_is_told():
    sittings = [decker(seed=seed) for seed in range(12)]

    for sitting in sittings:
        (dice,) = sitting.records[-1].dice.values()
        number = sitting.state.secrets["convergence"]
        assert (len(dice.faces), number) == (4, 14 + dice.total)
        assert str(number) in sitting.report.gm_lines[0]
        assert str(number) not in sitting.told
        assert not sitting.report.rolls
    assert len({sitting.state.secrets["convergence"] for sitting in sittings}) > 2
    with pytest.raises(Refused, match="Only the GM"):
        read_move(
            sitting.actor.playbook.moves, {"move": "set convergence", "number": 9}, as_gm=False
        )


@pytest.mark.parametrize("number", [11, 12])
def test_convergence_comes_at_or_past_the_number_and_jacking_out_resets_it(number):
    sitting = decker().press("Set convergence", number=number)

    converged = [sleaze(sitting, -4, system=7).state.link.has_converged for _ in range(4)]

    assert converged == [False, False, False, True]
    sitting.press("Jack out")
    assert (sitting.state.link.overwatch, sitting.state.secrets) == (0, {})


def test_changing_mode_keeps_the_run_and_setting_overwatch_gives_nothing_away():
    sitting = (
        decker()
        .press("Set convergence", number=10)
        .press("Correct Overwatch", "Overwatch", overwatch=30)
    )

    sitting.press("Change mode", mode="Hot VR")

    assert sitting.state.secrets == {"convergence": 10}
    assert (sitting.state.link.overwatch, sitting.state.link.has_converged) == (30, False)


def test_a_run_whose_number_was_left_out_of_a_file_still_converges():
    sitting = decker().press("Correct Overwatch", "Overwatch", overwatch=18)
    sitting.state.secrets.clear()

    assert sleaze(sitting).state.link.has_converged


@pytest.mark.parametrize(
    ("variant", "skill", "action", "expected"),
    [
        ("detailed", "Cracking", "Brute Force", 5),
        ("detailed", "Cracking", "Snoop", 7),
        ("detailed", "Electronics", "Format Device", 7),
        ("detailed", "Electronics", "Erase Mark", 5),
        ("basic", "Cracking", "Brute Force", 8),
        ("basic", "Electronics", "Edit File", 8),
    ],
)
def test_named_actions_add_their_attribute_or_the_device_rating(variant, skill, action, expected):
    sitting = decker(variant=variant)

    assert total(sitting.press(f"Roll {skill}", dice={skill: 0}, action=action)) == expected
    assert ("Reassign attributes" in sitting.labels()) == (variant == "detailed")


def test_full_matrix_defense_adds_2_until_the_next_action():
    sitting = decker(variant="detailed").press("Act without a roll", action="Full Matrix Defense")

    assert total(sitting.press("Defend in the Matrix", dice={"Firewall": 0})) == 8
    assert (
        total(sitting.press("Roll Electronics").press("Defend in the Matrix", dice={"Firewall": 0}))
        == 6
    )


def test_your_own_programs_give_2_each_to_the_roll_chosen_for_them():
    programs = [{"text": text, "bonus_to": "Cracking"} for text in ("Crowbar", "Stet: +1 to hide")]
    sitting = decker(deck={"programs": programs})

    offered = [
        key for key, each in sitting.actor.bonuses("Cracking").items() if not each.is_automatic
    ]

    assert total(sleaze(sitting, bonuses=offered[-2:])) == 11


def test_only_the_decks_own_numbers_can_be_assigned():
    with pytest.raises(Refused, match="cannot be set"):
        decker().press("Reassign attributes", array="Attack 3, Sleaze 3, Data 2, Firewall 2")


def test_a_failed_defense_is_matrix_stress_and_may_be_biofeedback():
    sitting = decker().press(
        "Defend in the Matrix", dice={"Firewall": 0}, system=9, has_biofeedback=True
    )

    assert sitting.hits() == [("Matrix", 3), ("Stun", 3)]


def test_a_bricked_deck_dumps_its_decker():
    sitting = (
        decker()
        .press("Defend in the Matrix", dice={"Firewall": 0}, system=11)
        .press("Be taken out")
    )

    assert sitting.labels("Connection") == ["Resist dumpshock"]
    assert "Jack in" not in sitting.press("Resist dumpshock").labels()


@pytest.mark.parametrize(
    ("mode", "dice", "hits"),
    [("Cold VR", -2, [("Stun", 3)]), ("Hot VR", 0, [("Physical", 1)]), ("Hot VR", 1, [])],
)
def test_dumpshock_is_the_margin_against_4_and_always_an_aspect(mode, dice, hits):
    sitting = decker(mode).press("Get dumped", dice={"Dumpshock": dice})

    assert sitting.hits() == hits
    assert [aspect.text for aspect in sitting.state.aspects.values()] == ["Dumpshock"]
    assert sitting.state.link.mode is None


def test_there_is_no_dumpshock_in_ar():
    sitting = decker("AR").press("Get dumped")

    assert (sitting.hits(), sitting.state.aspects, sitting.state.link.mode) == ([], {}, None)


def test_leaving_a_link_lock_takes_willpower_against_the_system():
    sitting = sleaze(decker(), system=5).press("Get link-locked")

    assert sitting.press("Jack out", dice={"Breaking free": 1}).state.link.mode == "Cold VR"
    assert sitting.press("Jack out", dice={"Breaking free": 2}).state.link.mode is None
