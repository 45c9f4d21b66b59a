"""A GM's own races and metatypes."""

import json

import pytest

from party.transfers import leave_campaign
from rules.engine.finishing import FinishRequest
from rules.engine.json_text import UnreadableFile
from rules.files.character import read_character_file
from rules.finishing import finish
from rules.games import GAMES, evaluate_under, load_document
from tests.campaigns.homebrew import CASES, bring, edit, row, ruleset_of, stunt
from tests.characters.wizard.pages import Tab
from tests.group import Group, fresh
from tests.support import case, errors, found, mostly_slow, option, pdf_pages

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", GAMES)
SMALL = {"effect": "conditional", "skills": ["Stealth"], "amount": 2, "when": "in clutter"}
PIXIE = {"slug": "pixie", "name": "Pixie", "text": "Tiny and winged.", "effects": [SMALL]}
PIXIES = {
    "shadowfate": PIXIE | {"kind": "metatype", "letters": ["A", "B"]},
    "socc": PIXIE | {"kind": "race", "invoke": "Fly.", "compel": "Be swatted."},
}
STEPS = {"shadowfate": "concept", "socc": "phases"}


def pixie_in(game):
    group = Group(game)
    bring(group, PIXIES[game])
    character = group.add(CASES[game])
    tab = Tab(group.owner.client, character, STEPS[game])
    assert tab.button("Pixie").find(".//use").get("href").endswith("#homebrew")
    assert "+2 Stealth in clutter" in tab.press("Pixie").text
    return group, fresh(character)


def test_a_metatype_gives_what_its_form_says(group):
    numbers = {"refresh": -2, "first_skill": "Body", "first_ranks": 2, "chosen_ranks": 1}
    numbers |= {"higher_caps": ["Body"], "upkeep_factor": 3, "letters": ["A"]}
    group.brew(
        "metatype", name="Giant", text="Huge.", **numbers, **row(0, target="stat:armor", amount=1)
    )
    build = {"metatype": "Giant", "priorities": {"metatype": "B"}, "bought": {"Body": 3}}
    group.campaign.refresh_from_db()

    def sheet_with(**more):
        document = load_document({"game": "shadowfate", "build": build | more})
        return evaluate_under(document, group.campaign.ruleset)

    assert found(sheet_with(), "todo", "choices") == ["choices/missing"]
    sheet = sheet_with(choices={"human_skill": "Stealth"})
    values = sheet.values
    assert (values["refresh"], values["armor"], values["upkeep"]) == (2, 1, 3 * values["cash"])
    assert values["ratings"] == {"Body": 5, "Stealth": 1}
    assert [problem.what_is_wrong for problem in sheet.with_severity("error")] == [
        "Metatype priority B: a Giant needs A."
    ]
    assert (
        sheet.section["traits"].rows[0].text
        == "Huge. Body may go one past the cap; +1 armor; Upkeep × 3."
    )


@every_game
def test_it_is_chosen_shown_saved_and_kept_on_leaving(game):
    group, character = pixie_in(game)
    assert character.sheet.concept.startswith("Pixie")

    saved = group.owner.client.get(f"{character.get_absolute_url()}character.json").content
    leave_campaign(character, user=character.owner)

    page = group.owner.open("sheet", character).text
    assert "Tiny and winged." in page
    assert "+2 in clutter (Pixie)" in page
    assert read_character_file(saved).sheet.optional_effects.bonuses("Stealth")[0].source == "Pixie"


@pytest.mark.slow
@every_game
def test_it_is_printed(game):
    group, character = pixie_in(game)

    pages = " ".join(
        pdf_pages(
            b"".join(
                group.owner.client.get(f"{character.get_absolute_url()}sheet.pdf", follow=True)
            )
        )
    )

    assert "Tiny and winged." in pages
    assert "+2 in clutter" in pages


@pytest.mark.slow
@every_game
def test_a_ban_or_a_withdrawal_flags_it_and_offers_a_way_out(game):
    group, character = pixie_in(game)
    key = f"{PIXIES[game]['kind']}/pixie"
    banned = evaluate_under(character.document, character.ruleset.with_ban(key, banned=True))

    group.gm.open("campaign-rules", group.campaign).press("Withdraw Pixie").press("Make the change")

    sheet = fresh(character).sheet
    assert errors(sheet, "banned") == errors(banned, "banned") == [f"banned/{key}"]
    assert sheet.optional_effects.bonuses("Stealth")
    assert "Remove Pixie" in [fix.label for fix in GAMES[game].fixes(sheet, sheet.problems[0])]


@every_game
@pytest.mark.parametrize(
    "name", mostly_slow(["Pixie", "Moss Folk", "{look} {x}", "P" * 100], "Pixie")
)
def test_finishing_takes_it_when_asked_and_never_once_it_is_withdrawn(game, name):
    pixie, request = PIXIES[game] | {"name": name}, FinishRequest(concept=name)
    blank = GAMES[game].new_document()

    sheet, without = (
        finish(evaluate_under(blank, rules), rules, request).sheet
        for rules in (ruleset_of(game, pixie), ruleset_of(game, pixie | {"withdrawn": True}))
    )

    assert (sheet.legal, sheet.concept.startswith(name)) == (True, True)
    assert (without.legal, name in without.concept) == (True, False)


@pytest.mark.slow
def test_a_renamed_race_keeps_its_people_and_its_stunts():
    group, character = pixie_in("socc")
    bring(group, PIXIES["socc"], stunt("socc", "Flit", races=["Pixie"]))

    edit(group).press("Save", name="Sprite").press("Make the change")

    assert option(fresh(character).sheet, "stunt", "Flit").reasons == ()
    elf = fresh(group.add("socc-sorcerer")).sheet
    assert option(elf, "stunt", "Flit").why_not == "It is for a Sprite."


def test_no_race_is_called_human():
    refused = Group("socc").brew("race", name="human", text="Plain.", invoke="A.", compel="B.")

    assert "anyone without a race is human" in refused.text


FACE = {"key": "face_ranks", "label": "Two", "among": "skills"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "P" * 101}, "the limit is 100"),
        ({"letters": []}, "letters"),
        ({"cost_house_rule": "luck"}, "cost_house_rule: This must be"),
        ({"free_ranks": [{"skill": "Body", "house_rule": "luck"}]}, "house_rule: This must be"),
        ({"free_ranks": [{"skill": "Lifestyle", "amount": -9}]}, "from 0 to 5"),
        ({"free_ranks": [{}]}, "either a skill or a choice"),
        ({"free_ranks": [{"choice": FACE}]}, "one choice of one skill"),
        ({"higher_caps": ["Juggling"]}, "no skill is called"),
        ({"upkeep_factor": 0}, "must be 1 or more"),
    ],
)
def test_a_file_says_what_is_wrong_with_a_metatype(fields, message):
    with pytest.raises(UnreadableFile, match=message):
        ruleset_of("shadowfate", PIXIES["shadowfate"] | fields)


@pytest.mark.parametrize("skill", ["lifestyle", "Special", "Sorcery", "Augmentation", "Pilot"])
def test_free_ranks_that_break_a_cap_are_an_error_on_the_sheet(skill):
    pixie = PIXIES["shadowfate"] | {"free_ranks": [{"skill": skill, "amount": 5}] * 2}
    data = case("troll-samurai") | {"homebrew": [pixie]}
    data["build"]["metatype"] = "Pixie"

    sheet = read_character_file(json.dumps(data).encode()).sheet

    assert any(skill.title() in problem.message for problem in sheet.blocking)
    assert sheet.sections
