"""Sheets, pickers and the rules pages say whether a thing is applied or narrative."""

import pytest

from rules.engine.ruleset import overlay
from rules.engine.sheet import Tag
from rules.games import GAMES, evaluate_under
from rules.shadowfate.entries.equipment import Keyword
from tests.campaigns.homebrew import CASES, bring, ruleset_of, stunt
from tests.characters.wizard.pages import Tab
from tests.group import Group
from tests.markup import text_of
from tests.rules.reference.reading import Page
from tests.support import document_of, mostly_slow

every_game = pytest.mark.parametrize("game", mostly_slow(GAMES, "shadowfate"))
LUCK = {
    "effect": "conditional",
    "skills": ["$any"],
    "amount": 3,
    "when": "at a pinch",
    "fate_points": 1,
}
STUNTS = [
    "Lucky",
    "Aura",
    {"name": "Words", "text": "Dogs like you."},
    {"name": "Parts", "composed": {"skill": "Stealth", "when": "in rain", "limit": "scene"}},
]
GOODS = {"price": 1, "availability": 1}
IMPLANT = GOODS | {"category": "Bodyware", "essence": 0.5}


def table(game):
    group = Group(game)
    bring(group, stunt(game, "Lucky", effects=[LUCK]), stunt(game, "Aura"))
    return group, group.add(CASES[game], stunts=STUNTS)


@pytest.mark.parametrize(
    ("game", "kind", "fields", "is_applied"),
    [
        ("shadowfate", "power", {"cost": 1, "family": "Eyes"}, False),
        ("shadowfate", "power", {"cost": 1, "use": {"amount": 1}, "narrative": True}, True),
        ("shadowfate", "cyberware", IMPLANT, False),
        ("shadowfate", "item", GOODS | {"keywords": ["Small"]}, False),
        ("shadowfate", "mentor", {"advantage": "A.", "disadvantage": "B."}, False),
        ("shadowfate", "armor", GOODS | {"armor": 2}, None),
        ("socc", "stunt", {"origin": "new", "repeatable": True}, False),
        ("socc", "stunt", {"origin": "new", "consequence": {"severity": "mild"}}, True),
        ("socc", "improvement", {"group": "Gadget", "cost": 2}, False),
        ("socc", "improvement", {"group": "Gadget", "damage": 1}, True),
        ("socc", "race", {"invoke": "A.", "compel": "B."}, False),
        ("socc", "lore", {}, True),
    ],
)
def test_homebrew_is_narrative_if_nothing_in_it_does_anything(game, kind, fields, is_applied):
    rules = ruleset_of(game, {"kind": kind, "slug": "odd", "name": "Odd", "text": "Odd.", **fields})

    entry = overlay(GAMES[game].catalogue, GAMES[game].kinds, rules).named(kind, "Odd")

    assert (entry.is_applied, entry.narrative) == (is_applied, is_applied is False)


@pytest.mark.django_db
@every_game
def test_the_web_sheet_marks_stunts_and_shows_costs_and_bonuses_to_any_skill(game):
    group, character = table(game)

    page = group.owner.open("sheet", character)

    lines = page.root.findall(".//*[@id='panel-stunts']/ul/li")
    marks = [("Applied:" in text_of(line), "Narrative:" in text_of(line)) for line in lines[:4]]
    assert marks == [(True, False), (False, True), (False, True), (True, False)]
    assert "Aura narrative" in page.text
    assert "+2 in rain (Parts): once per scene" in page.text
    assert "+3 at a pinch (Lucky): 1 fate point" in page.text.partition("Any skill")[2]


@pytest.mark.django_db
@every_game
def test_so_does_paper(game):
    group, character = table(game)

    text = group.owner.open("print", character).text

    assert "Dogs like you. (narrative)" in text
    assert text.count("Handy. (narrative)") == 1
    assert "in rain. (narrative)" not in text
    assert "+3 at a pinch (Lucky): 1 fate point." in text.partition("Any skill")[2]
    assert "in rain (once per scene)" in text or "in rain (Parts): once per scene" in text


@pytest.mark.parametrize(
    ("case", "section", "homebrew", "build"),
    [
        ("ork-adept", "powers", {"kind": "power", "cost": 1}, {"powers": ["Odd"]}),
        ("troll-samurai", "cyberware", {"kind": "cyberware", **IMPLANT}, {"cyberware": ["Odd"]}),
        ("troll-samurai", "gear", {"kind": "item", **GOODS}, {"gear": ["Odd"]}),
        (
            "socc-sorcerer",
            "devices",
            {"kind": "improvement", "group": "Gadget"},
            {"gadgets": [{"name": "Box", "improvements": ["Odd"]}]},
        ),
    ],
)
def test_other_things_are_marked_too(case, section, homebrew, build):
    document, marks = document_of(case, **build), []
    for effects in ([], [LUCK]):
        entry = homebrew | {"slug": "odd", "name": "Odd", "text": "Odd.", "effects": effects}
        sheet = evaluate_under(document, ruleset_of(document.game, entry))
        marks += [sheet.is_applied(row) for row in sheet.section[section].rows if row.name == "Odd"]

    assert marks == [False, True]


def test_a_keyword_carries_its_mark():
    keyword = Keyword(slug="loud", name="Loud", text="Heard afar.", narrative=True)

    assert Tag.of(keyword).is_applied is False


@pytest.mark.django_db
def test_a_picker_says_what_the_sheet_will_do():
    group, _ = table("shadowfate")
    tab = Tab(group.owner.client, group.add(stunts=[]), "aspects")

    assert (
        "Applied: +3 to any skill at a pinch (1 fate point)."
        in tab.search_pickers_for("Add Lucky").text
    )
    assert "Narrative: it changes no number" in tab.search_pickers_for("Add Aura").text


def test_the_rules_pages_mark_the_kinds_that_could_be_either():
    assert "Applied: your sheet" in Page("/rules/shadowfate/power/mystic-armor/").text
    assert "Applied" not in Page("/rules/shadowfate/skill/stealth/").text
