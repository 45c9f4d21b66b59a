"""Our additions, from the wizard to the table and to paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import assert_printed


@pytest.mark.parametrize("scripts", [True, False])
def test_a_rigger_arms_a_drone_loads_a_program_and_fires(visit, scripts):
    player = visit(390, scripts)
    player.open_case("dwarf-rigger", "rig")

    player.unfold("GM-Nissan Doberman")
    player.pick("Choose its gun", "AK-97", verb="Choose")
    player.pick("Add a program", "Fire Control")
    player.page.goto(f"{player.sheet_url}?tab=rigging")
    player.page.get_by_role("link", name="Fire: GM-Nissan Doberman").first.click()
    player.page.locator("#dock .primary").click()

    expect(player.page.locator("#dock")).to_contain_text("the shifts + 4 Physical")
    player.page.goto(f"{player.sheet_url}build/review/")
    _, text = player.download_pdf()
    assert_printed(text, "Fire Control Program, ours", "AK-97 On a mount")
