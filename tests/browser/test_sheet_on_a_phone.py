"""The sheet in the hand: its size, instant taps, and play without a connection."""

import re

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from rules.ready_made import ready_made
from tests.browser.sheet_tabs import control
from tests.browser.test_accessibility import faults
from tests.support import mostly_slow

pytestmark = pytest.mark.browser
SCREEN = {"width": 390, "height": 844}
RUNNERS = [f"{game}/{slug}" for game in GAMES for slug in ready_made(game)]


def own_copy(visit, runner="shadowfate/lollipop", **options):
    player = visit(**options)
    player.page.set_viewport_size(SCREEN)
    player.page.goto(f"{player.site}/ready-made/{runner}/")
    player.button("Copy to my characters").click()
    player.page.wait_for_url("**/characters/*-*/")
    player.page.reload()
    return player


def show_tab(page, title):
    page.locator("#tab-bar").get_by_text(title, exact=True).click()


@pytest.mark.parametrize("runner", mostly_slow(RUNNERS, "shadowfate/lollipop"))
def test_each_tab_is_at_most_three_screens_under_a_header_that_stays(visit, runner):
    page = own_copy(visit, runner).page

    for tab in page.locator("#tab-bar a").all():
        tab.press("Enter")
        assert page.evaluate("document.documentElement.scrollHeight") <= 3 * SCREEN["height"]
        assert page.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]
        page.evaluate("scrollTo(0, 9999)")
        expect(page.get_by_role("group", name="Fate points")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_and_the_menu_are_accessible(visit, scheme):
    page = own_copy(visit, "socc/mother-superior").page
    page.emulate_media(color_scheme=scheme)

    for link in [*page.locator("#tab-bar a").all(), page.get_by_label("Menu")]:
        link.press("Enter")
        assert faults(page) == []


@pytest.mark.slow
def test_a_long_forms_button_is_in_view_without_scrolling(visit):
    player = own_copy(visit, "socc/queenright")
    dock = player.page.locator("#dock")
    show_tab(player.page, "Magic")

    player.page.get_by_role("link", name=re.compile("^Cast:")).first.click()

    expect(player.button("Cast", dock)).to_be_in_viewport(ratio=1)
    expect(dock.get_by_label("What the spell does")).to_be_in_viewport(ratio=1)
    expect(dock.locator("summary").last).not_to_be_in_viewport()


def test_a_box_and_a_fate_point_change_before_the_site_answers(visit):
    player = own_copy(visit)
    page, fate = player.page, player.page.locator("[data-fate-of]")
    before = int(fate.inner_text())
    page.route("**/characters/**", lambda route: None)

    player.button("Stun 1").click()
    player.button("Gain a fate point").click()

    expect(player.button("Stun 1")).to_have_attribute("aria-pressed", "true")
    expect(fate).to_have_text(str(before + 1))


@pytest.mark.slow
def test_a_tab_that_was_out_of_view_catches_up_when_it_is_shown(visit):
    player = own_copy(visit)
    page = player.page

    with page.expect_response(lambda response: response.request.method == "POST"):
        player.button("Stun 2").click()
    show_tab(page, "Log")

    expect(page.locator("#panel-log")).to_contain_text("Marked Stun 2")


def test_playing_offline_then_reloading_and_reconnecting_loses_nothing(visit):
    player = own_copy(visit, service_workers="allow")
    page, dock = player.page, player.page.locator("#dock")
    fate = page.locator("[data-fate-of]")
    before = int(fate.inner_text())
    for _ in range(100):
        if page.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"):
            break
        page.wait_for_timeout(100)
    page.context.set_offline(True)

    player.button("Stun 2").click()
    player.button("Gain a fate point").click()
    page.locator("a.thing-line").first.click()
    expect(dock).to_contain_text("That needs a connection")
    show_tab(page, "Skills")
    page.get_by_role("link", name="Close Combat", exact=True).first.click()
    player.button("Roll", dock).click()
    expect(dock).to_contain_text("Rolled offline")
    total = dock.locator(".verdict-of-roll").inner_text().strip()
    faces = dock.locator(".dice i").evaluate_all("dice => dice.map(die => die.dataset.face)")
    assert len(faces) == 4

    page.reload()
    expect(player.button("Stun 2")).to_have_attribute("aria-pressed", "true")
    expect(fate).to_have_text(str(before + 1))

    page.context.set_offline(False)
    expect(page.locator("#last-roll")).to_contain_text(re.compile(rf"Combat\s+{re.escape(total)}"))
    page.reload()
    show_tab(page, "Log")
    log = page.locator("#panel-log")
    expect(log.locator("li")).to_have_count(3)
    expect(log).to_contain_text("Rolled offline")
    assert log.locator(".dice i").evaluate_all("dice => dice.map(d => d.dataset.face)") == faces
    expect(player.button("Stun 2")).to_have_attribute("aria-pressed", "true")
    expect(fate).to_have_text(str(before + 1))


@pytest.mark.slow
def test_moves_outlast_a_session_that_has_ended(visit):
    player = own_copy(visit)
    page = player.page
    cookies = page.context.cookies()
    page.context.clear_cookies(name=re.compile("session"))

    player.button("Stun 1").click()
    expect(page.locator("#connection")).to_contain_text("log in again")
    page.context.add_cookies(cookies)
    page.reload()

    show_tab(page, "Log")
    expect(page.locator("#panel-log")).to_contain_text("Marked Stun 1")


@pytest.mark.slow
def test_the_way_back_into_action_leaves_every_box_in_view(visit):
    player = own_copy(visit)
    control(player.page, "button", "Mark as taken out").click()
    header = player.page.locator("#sheet-top")

    expect(player.button("Back in action", header)).to_be_in_viewport(ratio=1)
    for box in header.locator(".tick").all():
        expect(box).to_be_in_viewport(ratio=1)
