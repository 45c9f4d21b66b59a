"""What any character does. The Troll has Firearms +4, Body +5, armor 7 and refresh 2."""

import pytest

from rules.engine.play.differences import Difference, revert
from rules.engine.refused import Refused
from rules.ready_made import ready_made
from tests.rules.sitting import Sitting, choices_of


@pytest.mark.parametrize(
    ("name", "skill", "outcomes"),
    [
        ("troll-samurai", "Firearms", ["Failure", "Tie", "Success", "Success with style"]),
        ("socc-sorcerer", "Alertness", ["Failure", "Success", "Success", "Success with spin"]),
    ],
)
def test_a_roll_shows_its_arithmetic_rung_and_outcome(name, skill, outcomes):
    rolls = [Sitting(name).roll(skill, dice, against=4).report.rolls[0] for dice in (-1, 0, 2, 3)]

    assert [roll.outcome for roll in rolls] == outcomes
    assert (rolls[0].arithmetic, rolls[0].rung) == (f"4 {skill} − 1 dice", "Good")


def test_a_conditional_bonus_counts_only_when_it_is_ticked():
    sitting = Sitting()
    key = "against foes without reach (Troll)"

    assert sitting.roll("Close Combat", 0).report.rolls[0].total == 3
    assert sitting.roll("Close Combat", 0, bonuses=[key, key]).report.rolls[0].total == 4
    with pytest.raises(Refused, match="no longer applies"):
        sitting.roll("Firearms", 0, bonuses=[key])


def test_a_composed_stunt_lets_one_skill_stand_in_or_works_once():
    stunts = [
        {
            "name": "Loom",
            "composed": {
                "pattern": "substitution",
                "skill": "Body",
                "instead_of": "Negotiation",
                "when": "you are armed",
            },
        },
        {
            "name": "Lucky",
            "composed": {"pattern": "limited", "per": "session", "effect": "win a bet"},
        },
    ]
    sitting = Sitting(stunts=stunts)

    assert sitting.roll("Negotiation", 0, instead="Body").report.rolls[0].total == 5
    with pytest.raises(Refused):
        sitting.roll("Stealth", 0, instead="Body")
    assert sitting.press("Use the stunt").press("End the scene").labels("Lucky") == []
    assert sitting.press("End the session").labels("Lucky") == ["Use the stunt"]


def test_dice_by_hand_must_be_possible():
    with pytest.raises(Refused, match="4dF cannot come to \\+5"):
        Sitting().roll("Firearms", 5)
    assert Sitting("socc-sorcerer", {"dice": "D6-d6"}).roll("Guns", 5).report.rolls[0].total == 6


def test_invokes_cost_fate_points_and_stack_until_there_are_none():
    sitting = Sitting().roll("Firearms", -4, against=4)

    sitting.invoke().invoke("Invoke to reroll", dice={"Firearms": 1})

    (roll,) = sitting.report.rolls
    assert (roll.total, roll.outcome, sitting.state.fate_points) == (7, "Success with style", 0)
    with pytest.raises(Refused, match="cannot be invoked now"):
        sitting.invoke(aspect="paid")
    assert sitting.undo().undo().state.fate_points == 2


def test_a_free_invoke_is_offered_first_and_uses_up_a_boost():
    sitting = Sitting().press("Add an aspect or boost", text="Off balance", is_boost="1")

    sitting.roll("Firearms", 0).invoke()

    assert (sitting.report.rolls[0].total, sitting.state.fate_points) == (6, 2)
    assert sitting.state.aspects == {}


def test_an_override_is_free():
    sitting = Sitting().roll("Firearms", 0).invoke("Change the total", amount=-3)

    assert (sitting.report.rolls[0].total, sitting.state.fate_points) == (1, 2)


def test_a_modifier_shows_in_every_number_that_it_touches_until_it_ends():
    sitting = Sitting()
    for target, amount in (("Reaction", 2), ("Firearms", 2), ("Armor", -2), ("Willpower", 2)):
        sitting.press("Add a bonus or penalty", label="Jazz", target=target, amount=amount)

    sheet = sitting.actor.sheet
    assert (sheet.initiative.value, sheet.armor.value) == (5, 5)
    alpha = next(row for row in sheet.section["weapons"].rows if row.name == "Ares Alpha")
    assert alpha.cells[0].value == 6
    assert sitting.actor.gauges["Stun"].boxes == 4
    assert "+ 2 Jazz" in sitting.actor.skills["Firearms"].rating.arithmetic
    assert sitting.press("End the scene").actor.sheet.initiative.value == 3


@pytest.mark.parametrize("target", ["Firearms", "All rolls"])
def test_a_modifier_for_the_next_roll_counts_once(target):
    sitting = Sitting().press(
        "Add a bonus or penalty", label="Aim", target=target, amount=1, lasts="roll"
    )

    assert [sitting.roll("Firearms", 0).report.rolls[0].total for _ in range(2)] == [5, 4]


@pytest.mark.parametrize(
    ("name", "refresh", "after_a_scenario"), [("troll-samurai", 2, 2), ("socc-sorcerer", 5, 9)]
)
def test_fate_points_refresh(name, refresh, after_a_scenario):
    def ending(period, points):
        sitting = Sitting(name).make({"move": "fate points", "by": points - refresh})
        return sitting.press(period).state.fate_points

    assert [ending("End the scene", 0), ending("End the day", 0), ending("End the session", 0)] == [
        0,
        0,
        refresh,
    ]
    assert [ending("End the session", 9), ending("End the scenario", 9)] == [9, after_a_scenario]


def test_each_end_takes_only_what_lasted_until_then():
    sitting = Sitting()
    for lasts in ("turn", "scene", "day", "session", "scenario", "removed"):
        sitting.press("Add an aspect or boost", text=lasts, lasts=lasts)

    left = [
        len(sitting.press(end).state.aspects)
        for end in ("End my turn", "End the scene", "End the session", "End the scenario")
    ]

    assert left == [5, 4, 3, 1]


def test_what_was_left_blank_can_be_filled_in():
    runner = (
        Sitting()
        .press("Fill in a new contact", text="Mags")
        .press("Fill in an aspect of Mags", text="Owes me")
    )
    hero = Sitting("socc-sorcerer").press("Fill in an aspect of Miscellaneous", text="Hunted")

    contacts = runner.actor.sheet.section["contacts"].rows
    assert (contacts[-1].name, contacts[-1].text) == ("Mags", "Owes me")
    assert "Hunted" in [aspect.text for aspect in hero.actor.sheet.aspects]
    assert "Mags" not in str(runner.undo().undo().actor.sheet.section["contacts"])


def test_an_older_move_can_be_undone_unless_a_later_one_changed_the_same_thing():
    sitting = (
        Sitting().make({"move": "fate points", "by": 1}).make({"move": "fate points", "by": 3})
    )
    for box in (1, 2):
        sitting.make({"move": "box", "gauge": "Stun", "box": box, "marked": True})
    sitting.press("Take a mild consequence", text="Cut").press("Rename", text="Stitched")

    sitting.undo(0).undo(1)

    assert (sitting.state.fate_points, sitting.state.marked("Stun")) == (5, {2})
    with pytest.raises(Refused, match="Undo that first"):
        sitting.undo(-2)


def test_notes_that_someone_else_changed_are_not_overwritten():
    sitting = Sitting()
    stale = next(sitting.offers("Notes"))
    sitting.press("Write notes", text="Door code 4471")

    with pytest.raises(Refused, match="Door code 4471"):
        sitting.send(stale, text="Buy milk")


def test_a_move_that_was_logged_before_its_state_gained_fields_can_be_undone():
    sitting = Sitting("socc-sorcerer")
    logged = Difference(path=("mana",), new={"amount": 2, "is_surge": False, "turns_left": 2})
    state = type(sitting.state).model_validate({"mana": logged.new})
    changed = type(sitting.state).model_validate({"mana": logged.new | {"lore": "Fire"}})

    assert revert(state, [logged]).mana is None
    with pytest.raises(Refused, match="Something later"):
        revert(changed, [logged])


def test_losing_a_contact_cannot_be_undone_once_another_has_its_place():
    def without_a_contact(case):
        sitting = Sitting(case)
        offers = ((offer, asked) for offer in sitting.offers() for asked in offer.inputs)
        offer, asked, key = next(
            (offer, asked, key)
            for offer, asked in offers
            for key, label in choices_of(asked)
            if label.endswith("(contact)") and offer.label.startswith("Lose")
        )
        return sitting.send(offer, **{asked.name: key})

    sitting = without_a_contact("three-contacts-of-two")
    assert len(sitting.undo().actor.details.build.contacts) == 3

    sitting = without_a_contact(ready_made("shadowfate")["picket"])
    sitting.press("Fill in a new contact", text="Moss")
    with pytest.raises(Refused, match="1 contact too many"):
        sitting.undo(0)
