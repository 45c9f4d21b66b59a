"""Fixes, examples and links, as the wizard shows them."""

import pytest
from django.urls import reverse

from rules.engine.prompts import Prompt
from rules.games import GAMES
from tests.characters.wizard.pages import Tab, stored
from tests.markup import text_of
from tests.support import draft, options

CONVERT = "Turn on “Convert availability”"


def labels(element):
    return [text_of(button) for button in element.iter("button")]


def test_a_fix_is_shown_wherever_its_problem_is_and_can_be_undone(player, make):
    character = make("wired-reflexes-as-printed")
    review = Tab(player, character, "review")

    assert CONVERT in labels(Tab(player, character, "cyberware").by_id("content"))
    assert CONVERT in labels(review.by_id("rail"))
    assert CONVERT in labels(review.by_id("content"))
    assert "is ready to run" in review.press(CONVERT).text
    assert "is ready to run" not in review.press(f"Undo {CONVERT}").text


def test_a_campaign_is_offered_no_change_of_house_rules(player, make, group):
    character = make("wired-reflexes-as-printed")
    group.keep_printed_availability()
    character.campaign = group.campaign
    character.save()

    text = Tab(player, character, "cyberware").text

    assert "Remove Wired Reflexes" in text
    assert CONVERT not in text


def test_a_fix_from_a_stale_tab_is_not_applied_again(player, make):
    character = make("socc-sorcerer", stunts=["Stealth Mode"])

    for tab in [Tab(player, character, "stunts") for _ in range(2)]:
        tab.press("Add Technomancer (refresh 9 → 8)")

    assert [s.name for s in stored(character).build.stunts] == ["Stealth Mode", "Technomancer"]


def test_an_example_goes_past_text_that_is_sent_with_it_and_lands_once(player, make):
    character = make(aspects=["", "", ""])
    tab = Tab(player, character, "aspects").type("build/aspects/0/text", "Mine")
    form = tab.form("Stand behind me")

    player.post(tab.url, form)
    player.post(tab.url, form)

    assert [a.text for a in stored(character).build.aspects] == ["Mine", "Stand behind me", ""]


def test_an_example_never_replaces_typed_text(player, make):
    character = make(high_concept="")

    tab = Tab(player, character, "aspects").type("build/high_concept", "Mine")
    tab.press("Ronin of a bankrupt corporation")

    assert stored(character).build.high_concept == "Mine"
    assert "only goes into a blank field" in text_of(tab.by_id("notices"))


def test_an_example_contact_is_added_only_while_there_is_room(player, make):
    character = make(contacts=["Wu"], bought={"Contacts": 0})

    tab = Tab(player, character, "contacts").press("Tuesday, fence")

    assert [c.name for c in stored(character).build.contacts] == ["Wu", "Tuesday, fence"]
    assert "Stitch, street doc" in tab.text
    assert "Stitch, street doc" not in labels(tab.root)


def test_prompts_fit_the_character():
    def questions(sheet, about=""):
        return " ".join(option.group for option in options(sheet, "aspect_idea", about))

    troll = draft("socc", phases=[{"aspects": [{"race": "Troll"}]}, {}])

    assert "codex" in questions(draft(archetype="Street Samurai"))
    assert "codex" not in questions(draft(archetype="Decker"))
    assert "being a troll" in questions(troll, "0")
    assert "being a troll" not in questions(troll, "1")


@pytest.mark.parametrize(
    ("game", "kind"),
    [("shadowfate", "archetype"), ("shadowfate", "metatype"), ("socc", "race"), ("socc", "phase")],
)
def test_every_concept_and_phase_has_a_prompt(game, kind):
    catalogue = GAMES[game].catalogue
    fitted = {key for prompt in catalogue.all(Prompt) for key in prompt.fits}

    assert {entry.key for entry in catalogue if entry.kind == kind} <= fitted


def test_picked_entries_and_picker_rows_link_to_the_reference(player, make):
    tab = Tab(player, make("elf-mage", spells=["Heal"]), "magic", pick="spell", q="heal")
    links = [a.get("href") for a in tab.root.iter("a") if text_of(a) == "Heal in the rules"]

    assert links == [reverse("rules-entry", args=["shadowfate", "spell", "heal"])] * 2


@pytest.mark.parametrize(
    ("label", "query"), [("Finish for me", ""), ("Finish this step", "?step=concept")]
)
def test_finishing_saves_typed_text_first(player, make, label, query):
    character = make()
    tab = Tab(player, character, "concept").type("name", "Wall")

    response = player.post(tab.url, tab.form(label))

    assert response.url == reverse("finish", args=[character.id]) + query
    assert stored(character).name == "Wall"
    assert label not in Tab(player, character, "house-rules").text
