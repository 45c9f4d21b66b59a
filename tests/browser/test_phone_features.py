"""Sharing a link, keeping the screen on, and what scripts show and hide."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults

pytestmark = pytest.mark.browser

LINK = "Anyone with this link sees the same runner"
# Chromium on Linux has no share sheet, and a headless one has no screen.
SHARE_SHEET = """navigator.share = async (data) => {
  window.shared = data;
  if (window.failure) throw new DOMException("", window.failure);
};"""
WAKE_LOCK = """window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => { lock.released = true; } };
  locks.push(lock);
  return lock;
};"""


def open_a_link_to_share(player):
    player.page.goto(f"{player.site}/surprise/socc/?seed=1")
    player.page.get_by_text("Role, seed and sharing").click()
    return player.field(LINK).input_value()


def test_a_link_is_copied_and_there_is_no_share_button_without_a_share_sheet(visit):
    player = visit(width=360, permissions=["clipboard-read", "clipboard-write"])
    player.page.add_init_script("delete Navigator.prototype.share")
    link = open_a_link_to_share(player)

    player.button("Copy the link").click()

    expect(player.page.get_by_text("Copied.")).to_be_visible()
    assert player.page.evaluate("navigator.clipboard.readText()") == link
    expect(player.button("Share the link")).to_be_hidden()


@pytest.mark.slow
def test_share_opens_the_share_sheet_and_copies_if_that_fails(visit):
    player = visit(width=360)
    page = player.page
    page.add_init_script(SHARE_SHEET)
    link = open_a_link_to_share(player)
    assert faults(page) == []

    page.evaluate("window.failure = 'AbortError'")
    player.button("Share the link").press("Enter")
    assert page.evaluate("shared.url") == link
    expect(page.get_by_text("Copied.")).to_be_hidden()

    page.evaluate("window.failure = 'NotAllowedError'")
    player.button("Share the link").press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()


def test_without_javascript_the_link_has_no_dead_buttons(visit):
    player = visit(scripts=False)

    assert "seed=1" in open_a_link_to_share(player)
    expect(player.button("Copy the link")).to_be_hidden()
    expect(player.button("Share the link")).to_be_hidden()


def test_the_screen_stays_on_only_while_the_page_asks(visit):
    player = visit()
    page = player.page
    page.add_init_script(WAKE_LOCK)
    page.goto(f"{player.site}/about/")

    def held_after(change, event):
        page.evaluate(f"() => {{ {change} }}")
        page.locator("body").dispatch_event(event)
        return page.evaluate("locks.map((lock) => !lock.released)")

    assert held_after("", "redrawn") == []
    assert held_after("document.body.dataset.stayAwake = ''", "redrawn") == [True]
    assert held_after("", "click") == [True]
    # The browser lets go when the page is hidden.
    assert held_after("locks[0].released = true", "visibilitychange") == [False, True]
    assert held_after("delete document.body.dataset.stayAwake", "redrawn") == [False, False]


def test_a_browser_with_popovers_fetches_no_polyfill(visit):
    player, fetched = visit(), []
    player.page.on("request", lambda request: fetched.append(request.url))

    player.page.goto(f"{player.site}/about/")

    assert any("early" in url for url in fetched)
    assert [url for url in fetched if "popover" in url] == []
