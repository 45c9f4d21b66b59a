"""A browser that is sent only the changed parts of a page shows what a reload would."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_fight_on_phones import tap
from tests.browser.test_game_night import Night, sees
from tests.browser.test_sheet_on_a_phone import SCREEN
from tests.browser.test_three_rounds import add_a_mob

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def night(visit):
    night = Night(visit, "troll-samurai")
    night.sit_down()
    for person in (night.gm, night.player):
        person.page.set_viewport_size(SCREEN)
    return night


def words(person, selector):
    return person.page.locator(selector).text_content().split()


def test_after_some_turns_each_page_reads_as_it_does_when_reloaded(night):
    gm, player = night.gm, night.player
    add_a_mob(gm)
    tap(gm.button("Start a conflict"))
    for turn in ("Round 1", "Round 1", "Round 2", "Round 2"):
        sees(gm, turn, within="#turn-bar")
        with gm.page.expect_response(lambda response: response.request.method == "POST"):
            tap(gm.button("Next turn"))
        gm.page.wait_for_timeout(600)  # A second tap in the same place is ignored until then.
    sees(gm, "Round 3", within="#turn-bar")
    sees(player, "round 3", within="#now")
    tap(player.page.locator("#tab-bar").get_by_role("link", name="Log"))
    sees(player, "round 3", within="#panel-order")

    for person, selector in ((gm, "#live"), (player, "#sheet-top"), (player, "#tab-log")):
        merged = words(person, selector)
        person.page.reload()
        assert merged == words(person, selector)


def test_a_screen_that_is_turned_in_a_fight_shows_the_log_as_it_is_now(night):
    tap(night.gm.button("Start a conflict"))
    sees(night.player, "round 1", within="#now")

    night.player.page.set_viewport_size({"width": 1280, "height": 800})

    sees(night.player, "A conflict starts", within="#panel-log")


def test_a_box_that_the_site_refuses_is_put_back(night):
    player = night.player
    tap(night.gm.button("Start a conflict"))
    sees(player, "round 1", within="#now")  # From here on it is sent only what changes.

    def with_a_box_that_is_not_there(route):
        body = route.request.post_data or ""
        route.continue_(post_data=body.replace("%22box%22%3A1", "%22box%22%3A30") or None)

    player.page.route("**/*drawing=*", with_a_box_that_is_not_there)
    tap(player.button("Stun 1"))

    expect(player.page.locator("#dock .refused")).to_be_visible()
    expect(player.button("Stun 1")).to_have_attribute("aria-pressed", "false")
