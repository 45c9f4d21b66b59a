import json

import pytest

from rules.engine.file import write_document
from rules.engine.finishing import FinishRequest
from rules.engine.optional_effects import Bonus, Substitution
from rules.engine.ruleset import RuleSet
from rules.finishing import finish
from rules.games import GAMES
from tests.support import draft, errors, found, option, options, take

every_game = pytest.mark.parametrize("game", GAMES)
STUNT = "build/stunts/0"


def composed(game="shadowfate", **parts):
    return draft(game, stunts=[{"name": "Knack", "composed": parts}])


def skill(sheet, name):
    return next(skill for skill in sheet.skills if skill.name == name)


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        ({"skill": "Stealth", "when": "In bad weather."}, "+2 to Stealth in bad weather."),
        (
            {"skill": "Athletics", "action": "Defend", "when": "You are outnumbered"},
            "+2 to defend with Athletics when you are outnumbered.",
        ),
        (
            {
                "pattern": "substitution",
                "skill": "Athletics",
                "instead_of": "Stealth",
                "when": "on roofs",
            },
            "Use Athletics in place of Stealth on roofs.",
        ),
        (
            {"pattern": "limited", "per": "scene", "effect": "You may vanish"},
            "Once per scene, you can vanish.",
        ),
    ],
)
def test_the_sentence_comes_from_the_parts(parts, sentence):
    assert composed(**parts).stunts[0].text == sentence


@every_game
def test_a_bonus_stands_beside_its_skill_and_is_not_added_to_it(game):
    stealth = skill(composed(game, skill="stealth", action="overcome", when="in rain"), "Stealth")

    assert stealth.bonuses == (Bonus(2, "to overcome in rain", "Knack", ("overcome",)),)
    assert stealth.rating.value == 0


@every_game
def test_a_substitution_shows_beside_the_skill_that_is_rolled(game):
    sheet = composed(
        game, pattern="substitution", skill="Athletics", instead_of="Stealth", when="on roofs"
    )

    assert sheet.optional_effects.substitutions == [
        Substitution("Athletics", ("Stealth",), "on roofs", "Knack")
    ]
    assert skill(sheet, "Athletics").note == "in place of Stealth on roofs"
    assert skill(sheet, "Athletics").bonuses == ()


@every_game
def test_a_limited_stunt_is_listed_with_its_period(game):
    sheet = composed(game, pattern="limited", effect="vanish", skill="Left over")

    (use,) = sheet.optional_effects.uses
    assert (use.source.label, use.source.text) == ("Knack", "Once per session, you can vanish.")
    assert (use.cost.per, use.cost.keys) == ("session", ("build/stunts/0",))
    assert errors(sheet) == []


@every_game
def test_an_unknown_skill_is_an_error_and_a_missing_part_a_todo(game):
    unfinished = composed(game, skill="Stealth")

    assert errors(composed(game, skill="Juggling", when="at night")) == ["unknown/unknown"]
    assert found(unfinished, "todo", "stunts") == ["stunts/unwritten"]
    assert skill(unfinished, "Stealth").bonuses == ()


def test_special_goes_by_what_it_is():
    stunt = {"name": "Knack", "composed": {"skill": "Magic", "when": "at night"}}

    assert skill(draft(archetype="Mage", stunts=[stunt]), "Magic").bonuses[0].amount == 2


def test_leaving_the_composer_keeps_the_sentence_and_drops_the_parts_from_the_file():
    sheet = composed(skill="Stealth", when="in rain")

    written = take(sheet, option(sheet, "stunt_pattern", "In my own words", STUNT))

    assert json.loads(write_document(written.document))["build"]["stunts"] == [
        {"name": "Knack", "text": "+2 to Stealth in rain."}
    ]


def test_only_a_technomancer_is_offered_the_other_games_stunts_and_each_once():
    sheet = draft(archetype="Technomancer")

    taken = take(sheet, option(sheet, "stunt_idea", "Compile Sprites"))

    assert options(draft(archetype="Decker"), "stunt_idea") == []
    assert taken.gm_summary.custom_rows[0].name == "Compile Sprites"
    assert option(taken, "stunt_idea", "Compile Sprites").why_not == "You already have it."


@every_game
@pytest.mark.parametrize("pattern", ["bonus", "substitution", "initiative", "limited", "paid"])
def test_finishing_completes_a_composed_stunt_and_keeps_its_parts(game, pattern):
    finished = finish(
        composed(game, pattern=pattern, skill="Stealth"), RuleSet(), FinishRequest()
    ).sheet

    stunt = finished.document.build.stunts[0]
    assert finished.legal
    assert (stunt.composed.pattern, stunt.composed.skill, stunt.text) == (pattern, "Stealth", None)
