"""Costs, limits and initiative in composed stunts, and the offer to compose one in free text."""

import json

import pytest

from rules.engine.composition import sentence_of
from rules.engine.file import write_document
from rules.engine.refused import Refused
from rules.engine.stunt_reading import read_stunt
from rules.games import GAMES
from tests.characters.wizard.pages import Tab, stored
from tests.group import Group
from tests.rules.sitting import Sitting
from tests.support import advanced, draft, found, option, take

every_game = pytest.mark.parametrize("game", GAMES)
STUNT = "build/stunts/0"
FIND = draft().details.skill_named


def composed(game, **parts):
    ranks = {"bought" if game == "shadowfate" else "skills": {"Athletics": 3}}
    return draft(game, stunts=[{"name": "Knack", "composed": parts}], **ranks)


def written(game, text):
    return draft(game, stunts=[{"name": "Knack", "text": text}])


@every_game
def test_a_bonus_takes_its_fate_point_and_its_one_use(game):
    sitting = Sitting(composed(game, skill="Stealth", when="in rain", limit="scene", fate_points=1))
    points, ticked = sitting.state.fate_points, ["in rain (Knack)"]

    sitting.roll("Stealth", 0, bonuses=ticked)

    assert (sitting.report.rolls[0].total, sitting.state.fate_points) == (2, points - 1)
    with pytest.raises(Refused):
        sitting.roll("Stealth", 0, bonuses=ticked)
    assert (sitting.undo().state.fate_points, sitting.state.used) == (points, {})


@every_game
def test_a_substitution_can_be_limited(game):
    parts = {"skill": "Athletics", "instead_of": "Stealth", "when": "on roofs", "limit": "session"}
    sitting = Sitting(composed(game, pattern="substitution", **parts))

    sitting.roll("Stealth", 0, instead="Athletics")

    assert (sitting.report.rolls[0].total, sitting.actor.substitutions("Stealth")) == (3, {})


@every_game
def test_a_skill_sets_initiative(game):
    sitting = Sitting(composed(game, pattern="initiative", skill="Athletics"))
    assert sitting.actor.sheet.initiative.value == 0

    assert sitting.press("Set initiative").actor.sheet.initiative.value == 3


@every_game
def test_a_paid_stunt_costs_a_fate_point_each_time(game):
    sitting = Sitting(composed(game, pattern="paid", effect="know the doorman", limit="scene"))
    points = sitting.state.fate_points

    sitting.press("Use the stunt (1 fate point)").press("Use the stunt (1 fate point)")

    assert sitting.state.fate_points == points - 2


def test_the_chips_set_a_cost_and_a_limit_which_the_file_keeps():
    sheet = composed("shadowfate", skill="Stealth", when="in rain")

    sheet = take(sheet, option(sheet, "stunt_cost", "1 fate point", STUNT))
    sheet = take(sheet, option(sheet, "stunt_limit", "Once per scene", STUNT))

    assert sheet.stunts[0].text == "Once per scene, for a fate point, +2 to Stealth in rain."
    (saved,) = json.loads(write_document(sheet.document))["build"]["stunts"]
    assert (saved["composed"]["limit"], saved["composed"]["fate_points"]) == ("scene", 1)


READINGS = [
    (
        "Gain a +2 bonus to any attempt to overcome obstacles with Etiquette when at court.",
        "+2 to overcome with Etiquette when at court.",
    ),
    (
        "I get a +2 when I use Firearms to attack when I am hidden.",
        "+2 to attack with Firearms when I am hidden.",
    ),
    ("+2 to Stealth when it rains.", "+2 to Stealth when it rains."),
    ("You get a +2 bonus on close combat rolls against orks", "+2 to Close Combat against orks."),
    ("+2 to Firearms attacks from cover.", "+2 to attack with Firearms from cover."),
    (
        "Gain +2 to create advantages with Etiquette at parties.",
        "+2 to create an advantage with Etiquette at parties.",
    ),
    ("+2 Athletics to overcome fences.", "+2 to Athletics to overcome fences."),
    ("When outnumbered, +2 to Athletics.", "+2 to Athletics when outnumbered."),
    ("+2 to Stealth in rain, once per scene.", "Once per scene, +2 to Stealth in rain."),
    (
        "Use Athletics instead of Stealth when on roofs.",
        "Use Athletics in place of Stealth when on roofs.",
    ),
    (
        "Spend a fate point to roll Body rather than Willpower against fear.",
        "For a fate point, use Body in place of Willpower against fear.",
    ),
    ("I can use Perception instead of Reaction for initiative.", "Use Perception for initiative."),
    (
        "Once per session, I can vanish into a crowd.",
        "Once per session, you can vanish into a crowd.",
    ),
    (
        "Once a scenario: A cousin turns up.",
        "Once per scenario, you can declare that a cousin turns up.",
    ),
    (
        "Once per session, you may spend a fate point to ignore a hit.",
        "Once per session, for a fate point, you can ignore a hit.",
    ),
    ("For 2 fate points, know the doorman!", "For 2 fate points, you can know the doorman."),
]


@pytest.mark.parametrize(("text", "sentence"), READINGS)
def test_what_reads_like_a_pattern(text, sentence):
    assert sentence_of(read_stunt(text, FIND).parts) == sentence


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dogs like you.",
        "+1 to Stealth in rain.",
        "+25 to Stealth in rain.",
        "+2 to Juggling in rain.",
        "+2 to Stealth and Athletics in rain.",
        "+2 to Stealth.",
        "Use Stealth instead of Stealth at night.",
        "Allies get +2 to Stealth near you.",
        "Once per session.",
        "+2 to Stealth when " + "very " * 60 + "quiet.",
    ],
)
def test_what_does_not(text):
    assert read_stunt(text, FIND) is None


@every_game
def test_the_offer_is_a_hint_that_applies_nothing_until_it_is_taken(game):
    sheet = written(game, "Because I am wet, I get +2 to Stealth in rain. Puddles count.")
    (hint,) = (problem for problem in sheet.hints if problem.code == "composable")
    assert sheet.optional_effects.bonuses("Stealth") == ()

    (fix,) = GAMES[game].fixes(sheet, hint)
    taken = take(sheet, fix)

    assert [str(bonus) for bonus in taken.optional_effects.bonuses("Stealth")] == [
        "+2 in rain (Knack)"
    ]
    assert taken.stunts[0].text == "+2 to Stealth in rain. Puddles count. Because I am wet."
    assert take(sheet, option(sheet, "stunt_pattern", "bonus", STUNT)).stunts == taken.stunts


def test_there_is_no_offer_that_would_use_up_a_milestone():
    old, new = ({"name": name, "text": f"+2 to Stealth in {name}."} for name in ("rain", "fog"))

    sheet = advanced(
        "troll-samurai", ("minor", {"stunts": [old]}), ("minor", {"stunts": [old, new]})
    )

    assert found(sheet, "hint", "stunts").count("stunts/composable") == 1


@pytest.mark.django_db
def test_one_tap_in_the_wizard_composes_it_and_one_undoes_that():
    group, text = Group(), "Use Athletics instead of Stealth on roofs"
    character = group.add(stunts=[{"name": "Roof Runner", "text": text}])
    tab = Tab(group.owner.client, character, "aspects")

    tab.press("Let the sheet apply it")
    assert stored(character).build.stunts[0].composed.instead_of == "Stealth"

    undo = tab.by_id("undo")
    group.owner.client.post(tab.url, {undo.get("name"): undo.get("value")})
    assert stored(character).build.stunts == character.draft.build.stunts
