"""The one sheet: its tabs, who gets its controls, and what a script is sent."""

import json

import pytest
from django.urls import reverse

from play.models import LogEntry
from rules.engine.play.tabs import STORY, deal_groups
from rules.engine.sheet import Row, Section
from rules.games import GAMES
from rules.playing import actor_of
from rules.ready_made import ready_made
from tests.group import Page
from tests.markup import text_of
from tests.play.pages import do, follow, part, request_for, tap, things_on

LIVE = {"X-Live": "1"}


def tabs(page):
    bar = next(nav for nav in page.root.iter("nav") if nav.get("id") == "tab-bar")
    return [text_of(link) for link in bar.iter("a")]


def controls(page):
    buttons = [button for button in page.root.iter("button") if button.get("name") == "do"]
    links = [link for link in page.root.iter("a") if "?open=" in link.get("href")]
    own = [each for each in buttons if each.get("value") and '"scene"' not in each.get("value")]
    return [*own, *(link for link in links if "scene" not in text_of(link))]


@pytest.mark.parametrize(
    ("name", "special"),
    [
        ("troll-samurai", []),
        ("elf-mage", ["Magic"]),
        ("human-decker", ["Matrix"]),
    ],
)
def test_a_character_has_the_tabs_that_apply(group, name, special):
    page = group.owner.open("sheet", group.add(name))

    assert tabs(page) == ["Fight", "Skills", *special, "Gear", "Story", "Log"]


@pytest.mark.parametrize("game", GAMES)
def test_every_panel_and_section_of_a_game_has_its_place(game):
    plan = GAMES[game].playbook.tabs
    named = {key for tab in plan for key in (*tab.groups, *tab.joins.values())}

    for sheet in ready_made(game).values():
        parts = [*actor_of(sheet).panels(), *sheet.sections]
        assert {each.key for each in parts} <= named


def test_a_section_that_no_tab_names_is_on_story():
    section = Section("pets", "Pets", (Row("Rex"),))

    groups = deal_groups(GAMES["socc"].playbook.tabs, [], [section])

    assert [thing.name for group in groups[STORY] for thing in group.things] == ["Rex"]


def test_a_weapon_is_listed_once_with_its_rules_and_its_moves(group):
    page = group.owner.open("sheet", group.add())

    assert things_on(page).count("Ares Alpha") == 1
    assert "Ares Alpha in the rules" in part(page, "panel-weapons")
    assert "Fire full auto" in part(page, "panel-weapons")


@pytest.mark.parametrize(
    ("runner", "name", "times"), [("shadowfate/cortege", "Doberman", 2), ("socc/meter", "Cab", 2)]
)
def test_things_of_one_name_are_each_listed_once(runner, name, times):
    # Cortege has two Dobermans. Meter's cab is a gadget, and also a weapon.
    game, slug = runner.split("/")
    actor = actor_of(ready_made(game)[slug])

    dealt = deal_groups(actor.playbook.tabs, actor.panels(), actor.sheet.sections)

    things = [thing for groups in dealt.values() for group in groups for thing in group.things]
    assert [bool(t.row and t.item) for t in things if name in t.name] == [True] * times


def test_a_devices_improvements_follow_it():
    actor = actor_of(ready_made("socc")["meter"])

    gadgets = deal_groups(actor.playbook.tabs, actor.panels(), actor.sheet.sections)["gear"][0]

    assert [thing.name for thing in gadgets.things[:2]] == ["Cab 409", "Craftsmanship (Pilot)"]


def test_the_address_that_ends_in_play_leads_to_the_sheet(group):
    runner = group.add()

    response = group.owner.client.get(reverse("play", args=[runner.id]))

    assert response.url == runner.get_absolute_url()


def test_a_reader_gets_the_same_page_without_its_controls_or_notes(group):
    group.campaign.open_sheets = True
    group.campaign.save()
    runner = group.approved()
    own = do(tap(group.owner.open("sheet", runner), "Stun 2"), "Write notes", f_text="Owes Wu")

    read = group.fellow.open("sheet", runner)

    assert (bool(controls(own)), "Owes Wu" in own.text) == (True, True)
    assert (controls(read), "Owes Wu" in read.text) == ([], False)
    assert tabs(read) == tabs(own)
    assert "2 marked" in part(read, "sheet-top")
    assert "Ares Alpha" in part(read, "tab-fight")


def test_a_reader_can_neither_open_a_form_by_its_address_nor_move(group):
    group.campaign.open_sheets = True
    group.campaign.save()
    runner = group.approved()
    do(group.owner.open("sheet", runner), "Write notes", f_text="Owes Wu")
    address = follow(group.owner.open("sheet", runner), "Write notes").response.wsgi_request

    assert "Owes Wu" not in group.fellow.client.get(address.get_full_path()).text
    move = request_for(group.owner.open("sheet", runner), "Stun 1")
    assert group.fellow.client.post(*move).status_code == 403


def test_the_header_has_the_turn_and_the_last_roll(group):
    runner = group.approved()
    tap(group.gm.open("table", group.campaign), "Start a conflict")
    page = do(group.owner.open("sheet", runner), "Firearms", "Roll", dice_Firearms="1")

    header = part(tap(page, "Stun 1"), "sheet-top")

    assert "Your turn · round 1" in header
    assert "Firearms +5 Superb" in header


def test_without_scripts_a_roll_stays_on_its_tab(group):
    page = do(group.owner.open("sheet", group.add(), tab="skills"), "Firearms", "Roll")

    shown = [div.get("id") for div in page.root.iter("div") if "is-current" in div.get("class", "")]
    assert shown == ["tab-skills"]


def test_a_script_is_sent_only_the_tabs_in_view(group):
    url, data = request_for(group.owner.open("sheet", group.add()), "Gain a fate point")

    answer = group.owner.client.post(f"{url}?only=skills", data, headers=LIVE).text

    assert ("Untrained skills" in answer, "Ares Alpha" in answer) == (True, False)
    assert 'id="sheet-top"' in answer


def roll_offline(group, runner, faces):
    value = json.dumps({"target": runner.id.hex, "move": {"move": "roll", "skill": "Firearms"}})
    form = {"do": value, "token": "offline1", "offline:Firearms": faces}
    response = group.owner.client.post(runner.get_absolute_url(), form, follow=True)
    return Page(group.owner.client, response)


def test_dice_from_a_phone_are_logged_once_and_as_rolled_offline(group):
    runner = group.approved()

    roll_offline(group, runner, [1, 1, 0, -1])
    page = roll_offline(group, runner, [1, 1, 0, -1])

    assert LogEntry.objects.get().record.report.main_roll.dice.faces == (1, 1, 0, -1)
    assert "Rolled offline +5 Superb" in part(page, "panel-log")
    assert "Rolled offline" in group.gm.open("table", group.campaign).text


@pytest.mark.parametrize("faces", [[1, 1, 1], [1, 1, 1, 1, 1], [2, 1, 1, 1]])
def test_faces_that_the_dice_do_not_have_are_refused(group, faces):
    page = roll_offline(group, group.approved(), faces)

    assert (page.status, LogEntry.objects.count()) == (422, 0)
    assert "Those dice are not 4dF" in page.text
