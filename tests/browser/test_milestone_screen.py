"""Spending a milestone on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults

pytestmark = pytest.mark.browser
MOST_SCREENS = 2


def start_spending(driver, name, *titles):
    driver.open_case(name)
    driver.page.goto(f"{driver.sheet_url}milestones/")
    for title in titles:
        if not driver.button("Award it").is_visible():
            unfold(driver, "Award a milestone")
        driver.page.get_by_label(re.compile(f"^\\s*{title}")).check()
        driver.button("Award it").click()
        expect(driver.button("Award it")).to_be_hidden()
    driver.button(re.compile("^Spend")).click()
    driver.page.wait_for_url("**/build/advancement/")


def unfold(driver, title):
    driver.page.locator("summary", has_text=title).click()


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_a_major_milestone_is_spent_on_one_short_screen(visit, scripts):
    driver = visit(390, scripts)
    start_spending(driver, "troll-samurai", "Major milestone")
    page = driver.page
    assert page.locator("body").bounding_box()["height"] <= MOST_SCREENS * 844

    unfold(driver, "Raise a skill")
    assert not scripts or faults(page) == []
    driver.press("Firearms +4 → +5")
    unfold(driver, "Swap two ranks")
    driver.press("Close Combat +3", "Swap with Intimidation, +1 → +3")
    expect(page.locator("#allowances")).to_have_text("1 choice to spend")
    unfold(driver, "Rename an aspect")
    assert not scripts or faults(page) == []
    driver.fill("Aspect 2", "Owes the Yakuza")
    driver.button("Done").click()

    page.wait_for_url(driver.sheet_url)
    expect(page.locator("main")).to_contain_text("Owes the Yakuza")
    page.goto(f"{driver.sheet_url}build/advancement/")
    expect(page.locator("#benefits summary b")).to_have_text(
        ["Take a new stunt", "Rename an aspect", "Rename your high concept"]
    )
    expect(page.locator("#changed")).to_contain_text("Firearms +4 → +5")
