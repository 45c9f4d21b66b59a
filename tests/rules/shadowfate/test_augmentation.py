"""Augmentation's cap and points, the availability of implants, and options in one grade."""

import pytest

from rules.engine.refused import Refused
from rules.engine.ruleset import RuleSet
from rules.files.homebrew import homebrew_data, read_homebrew
from rules.games import GAMES, evaluate_under
from rules.shadowfate.entries.equipment import Implant
from tests.rules.sitting import Sitting
from tests.support import BOOK, advanced, case, draft, errors, option, sheet_of

CATALOGUE = GAMES["shadowfate"].catalogue
LEG, JACKS, HIGH_JACKS = "Obvious Lower leg", "Hydraulic Jacks (1-3)", "Hydraulic Jacks (4-6)"
A_THIRD = {6: 2, 8: 3, 10: 3, 11: 4, 12: 4, 16: 5, 20: 7}
GLAND = {
    "kind": "cyberware",
    "slug": "gland",
    "name": "Gland",
    "text": "It glows.",
    "price": 1,
    "availability": 9,
    "category": "Bodyware",
    "essence": 0.5,
}


def chromed(*cyberware, **house_rules):
    return draft(house_rules=house_rules, bought={"Augmentation": 4}, cyberware=list(cyberware))


def test_eighteen_rows_are_converted_and_the_rest_stand():
    converted = 0
    for row in BOOK["cyberware"]:
        printed = (row | row.get("suggested", {}))["availability"]
        implant = CATALOGUE.get(Implant, row["name"])
        if isinstance(printed, int):
            converted += printed in A_THIRD
            assert implant.converted_availability == A_THIRD.get(printed, printed), row["name"]

    assert converted == 18


def test_the_picker_follows_the_house_rule_and_the_reference_gives_both():
    on, off = (
        option(chromed(convert_availability=setting), "implant", "Wired Reflexes 2")
        for setting in (True, False)
    )

    assert (dict(on.facts)["Availability"], on.reasons) == ("4", ())
    assert dict(off.facts)["Availability"] == "12"
    assert "“Convert availability” makes it 4" in off.why_not
    assert dict(on.entry.profile())["Availability"] == "4"
    assert "prints 12" in dict(on.entry.passages())["Availability"]


@pytest.mark.parametrize("implant", ["Dermal Plating 2", "Data Lock 4"])
def test_the_house_rule_is_not_offered_where_it_would_not_help(implant):
    sheet = chromed(implant, convert_availability=False)

    (problem,) = sheet.with_severity("error")
    offers = [fix.label for fix in GAMES["shadowfate"].fixes(sheet, problem)]

    assert offers == [f"Remove {implant}"]
    assert "onvert" not in problem.message + option(sheet, "implant", implant).why_not


def test_a_homebrew_implant_keeps_its_availability_and_its_stored_keys():
    homebrew = read_homebrew([GLAND], "shadowfate")

    sheet = evaluate_under(chromed("Gland").document, RuleSet(homebrew=homebrew))

    assert errors(sheet) == ["cyberware/availability"]
    assert sheet.budget["augmentation"].spent == 0.5
    assert homebrew_data(homebrew) == [GLAND]


def test_the_budget_is_augmentation_points_and_essence_is_what_is_left_of_4():
    sheet = draft(bought={"Augmentation": 1}, cyberware=["Control Rig"])

    assert (sheet.budget["augmentation"].label, sheet.values["essence"]) == (
        "Augmentation points",
        3,
    )
    assert [problem.what_is_wrong for problem in sheet.with_severity("error")] == [
        "Your implants take 1.5 Augmentation points, 0.5 more than you have."
    ]


def test_augmentation_stops_at_4_after_a_major_milestone():
    bought = case("troll-samurai")["build"]["bought"]
    fifth = {"bought": {"Augmentation": bought["Augmentation"] + 1}}

    assert sheet_of("troll-samurai").values["ratings"]["Augmentation"] == 4
    assert errors(advanced("troll-samurai", ("major", fifth))) == ["cap/cap"]
    assert option(advanced("troll-samurai", ("major", {})), "rank", "5", "Augmentation").reasons


@pytest.mark.parametrize("skill", ["Augmentation", "Lifestyle"])
def test_major_milestones_lift_a_low_cap_only_as_far_as_4(skill):
    def cap_errors(rank):
        data = {
            "game": "shadowfate",
            "house_rules": {"skill_cap": 3},
            "build": {"bought": {skill: 3}},
            "advances": [{"milestones": ["major"] * 2, "build": {"bought": {skill: rank}}}],
        }
        document = GAMES["shadowfate"].document_model.model_validate(data)
        return errors(evaluate_under(document, RuleSet()), "cap")

    assert (cap_errors(4), cap_errors(5)) == ([], ["cap/cap"])


def test_another_grade_of_jacks_is_dimmed_in_the_other_leg():
    sheet = chromed({"name": LEG, "options": [JACKS]}, LEG)
    other_leg = sheet.details.chrome.installed[1].picked.ref

    assert not option(sheet, "implant_option", JACKS, other_leg).reasons
    assert "another grade" in option(sheet, "implant_option", HIGH_JACKS, other_leg).why_not


def test_jacks_in_both_legs_are_activated_once():
    sitting = Sitting("troll-samurai", cyberware=[{"name": LEG, "options": [HIGH_JACKS]}] * 2)

    sitting.press("Activate", HIGH_JACKS)

    assert sitting.labels(f"{HIGH_JACKS} 2") == []
    with pytest.raises(Refused, match="on already"):
        sitting.press("Activate", HIGH_JACKS)
    assert (sitting.state.fate_points, sitting.roll("Athletics", 0).report.rolls[0].total) == (1, 2)
