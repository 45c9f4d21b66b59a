"""Print options, a portrait, and a pack that shows its progress, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_tabs import from_the_menu
from tests.browser.test_accessibility import faults
from tests.browser.test_campaign import click
from tests.browser.test_game_night import Night
from tests.characters.printing.paper import reader
from tests.characters.printing.test_portraits import red

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pango"), pytest.mark.slow]


def test_a_sheet_with_a_portrait_and_then_a_pack(visit):
    night = Night(visit, "troll-samurai")
    player, page = night.player, night.player.page
    page.goto(player.sheet_url)
    picture = {"name": "me.png", "mimeType": "image/png", "buffer": red()}
    from_the_menu(page, "Portrait").click()
    page.get_by_label("A photo or drawing").set_input_files(picture)
    click(player, "Use this picture")
    expect(page.get_by_alt_text("Portrait of Brickhouse")).to_be_visible()

    from_the_menu(page, "Print options").click()
    for label in ("Letter", "One-page summary", "Fillable"):
        page.get_by_label(label).filter(visible=True).check()
    assert faults(page) == []
    with page.expect_download(timeout=60_000) as download:
        player.button("Download").click()
    summary = reader(download.value.path().read_bytes())
    assert (len(summary.pages), summary.pages[0].mediabox.width) == (1, 612)
    assert summary.get_fields()

    page.goto(f"{night.campaign_url}pack/")
    expect(page.get_by_label("Letter")).to_be_checked()
    assert faults(page) == []
    with page.expect_download(timeout=60_000) as download:
        player.button("A ZIP of single PDFs").click()
    assert download.value.suggested_filename == "Neon-Rain.zip"
    expect(page.get_by_role("heading", level=1)).to_have_text("Your file is ready")
