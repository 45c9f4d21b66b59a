"""From the home page to paper, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.browser.test_accessibility import VIEWS, faults, tour
from tests.support import pdf_pages

pytestmark = pytest.mark.browser
EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def click(player, role, name):
    player.page.get_by_role(role, name=name).first.click()
    player.page.wait_for_load_state()


def downloaded_pdf(player):
    """The site picks the seed, so the number of pages is not known."""
    with player.page.expect_download() as download:
        player.page.get_by_text("Download the PDF").first.click()
    return " ".join(pdf_pages(download.value.path().read_bytes()))


@pytest.mark.slow
@EACH_GAME
def test_a_surprise_is_kept_and_printed_in_four_clicks(visit, pango, game):
    player = visit(width=360, scripts=False)
    player.page.goto(player.site)

    click(player, "link", f"Surprise me in {game.title}")
    click(player, "link", "Another")
    name = player.page.get_by_role("heading", level=1).inner_text()
    click(player, "button", "Keep this runner")
    expect(player.page).to_have_url(re.compile("/characters/"))

    assert name in downloaded_pdf(player)


@pytest.mark.slow
@EACH_GAME
def test_a_ready_made_runner_is_printed_in_three_clicks(visit, pango, game):
    player = visit(width=360)
    player.page.goto(player.site)

    click(player, "link", f"Ready-made for {game.title}")
    first = player.page.locator(f"#{game.slug} h3 a").first
    name = first.inner_text()
    first.click()

    assert name in downloaded_pdf(player)


@EACH_GAME
@pytest.mark.slow
def test_a_blank_draft_is_finished_and_printed_in_four_clicks(visit, pango, game):
    player = visit(width=360)
    player.start(game.title)

    click(player, "button", "Finish for me")
    name = player.page.locator(".suggestion h2").inner_text()
    assert faults(player.page) == []
    click(player, "button", "Add all this")

    assert name in downloaded_pdf(player)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "scheme"), VIEWS)
def test_axe_finds_nothing(visit, width, scheme):
    player = visit(width=width, color_scheme=scheme)
    player.open_case("troll-at-priority-c")
    paths = ["ready-made/", "surprise/", "surprise/socc/?seed=1"]
    urls = [f"{player.sheet_url}finish/", *(f"{player.site}/{path}" for path in paths)]

    assert tour(player, urls) == []
