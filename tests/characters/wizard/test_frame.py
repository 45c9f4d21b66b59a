"""The wizard's header, its tiles, and the lines of what has been chosen."""

from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from characters.models import Character
from characters.wizard.buttons import OptionButton
from rules.engine.options import Option
from rules.games import GAMES
from tests.characters.wizard.pages import Tab, stored
from tests.markup import text_of


def opened(tab):
    lines = (item for item in tab.root.iter("li") if "chosen" in item.get("class", ""))
    return [line.find("details/summary/b").text for line in lines if "open" in line[0].attrib]


@pytest.mark.parametrize(
    ("game", "step", "question"),
    [("shadowfate", "concept", "What is your metatype?"), ("socc", "phases", "What is your race?")],
)
def test_a_newcomer_is_asked_a_question_and_shown_no_counts(player, owner, game, step, question):
    data = GAMES[game].new_document().model_dump(mode="json")
    tab = Tab(player, Character.objects.create(owner=owner, data=data), step)

    assert question in tab.text
    assert (tab.by_id("budgets"), tab.by_id("rail-problems")) == (None, None)
    assert "Refresh" in text_of(tab.press("Troll").by_id("budgets"))


def test_the_header_has_the_place_and_the_budgets_of_its_step_only(player, make):
    tab = Tab(player, make(), "gear")

    assert text_of(tab.by_id("step-menu")) == "Step 5 of 8"
    # Five slots and a Street Samurai's four, with seven items.
    assert text_of(tab.by_id("budgets")) == "Gear slots 2 left Refresh 2"


def test_only_what_needs_input_or_breaks_a_rule_is_open(player, make):
    tab = Tab(player, make(), "gear")

    assert opened(tab) == []
    assert opened(tab.press("Add Sap")) == []
    assert opened(tab.press("Your own item")) == ["Unnamed"]
    assert opened(Tab(player, make("squatter-in-armor"), "gear")) == ["(Synth)Leather"]


def test_room_to_spare_opens_only_what_was_just_added(player, make):
    character = make(cyberware=[])

    assert opened(Tab(player, character, "cyberware").press("Add Obvious Full Arm")) == [
        "Obvious Full Arm"
    ]
    assert opened(Tab(player, character, "cyberware")) == []


def test_without_javascript_what_is_being_edited_stays_open(player, make):
    tab = Tab(player, make(), "aspects").type("build/stunts/0/name", "Wet Work").press()

    assert opened(tab) == ["Wet Work"]


def test_text_that_was_refused_is_not_hidden(player, make):
    tab = Tab(player, make(), "aspects").type("build/stunts/0/name", "x" * 201).press()

    assert opened(tab) == ["Rain Walker"]


def test_only_the_chosen_tile_says_what_it_gives(player, make):
    tab = Tab(player, make(), "concept")
    assert "Body +2" in tab.text

    assert "Body +2" not in tab.press("Elf").text


def test_a_race_tile_tags_one_aspect_of_the_first_phase_and_human_none(player, make):
    character = make("socc-sorcerer", phases=[{"aspects": ["One", {"race": "Elf"}]}])

    def races():
        return [aspect.race for aspect in stored(character).build.phases[0].aspects]

    tab = Tab(player, character, "phases").press("Ork")
    assert races() == ["", "Ork"]
    tab.press("Human")
    assert races() == ["", ""]
    tab.press("Dwarf")
    assert races() == ["Dwarf", ""]


def test_every_tile_has_a_drawing_and_homebrew_has_one_too():
    drawn = {symbol.get("id") for symbol in ElementTree.parse(finders.find("drawings.svg")).iter()}
    kinds = ("metatype", "archetype", "race")
    entries = [entry for game in GAMES.values() for entry in game.catalogue if entry.kind in kinds]
    homebrew = entries[0].model_copy(update={"homebrew": True})
    button = OptionButton(Option("pixie", "Pixie", (), entry=homebrew), "race", "")

    assert {"homebrew", *(entry.slug for entry in entries)} <= drawn
    assert "#homebrew" in render_to_string("wizard/parts/tiles.html", {"buttons": [button]})
