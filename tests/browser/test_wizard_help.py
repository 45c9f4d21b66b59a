"""Undo, fixes and the stunt composer on a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.sheet_tabs import reveal

pytestmark = pytest.mark.browser
UNDO, REDO = re.compile("^Undo"), re.compile("^Redo")


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize("scripts", [True, False])
def test_undo_and_redo_by_button(visit, scripts):
    phone = visit(360, scripts)
    phone.start()
    expect(phone.button("Finish for me")).to_be_in_viewport()
    phone.press("Troll", "Decker")
    expect(phone.button(UNDO)).to_be_in_viewport()
    phone.next("Priorities")

    phone.press(UNDO)
    expect(phone.page.get_by_text("That is on the Concept step.")).to_be_visible()
    phone.page.reload()
    phone.press(REDO)

    expect(phone.page.get_by_text("Suggested for Troll Decker")).to_be_visible()


@pytest.mark.slow
def test_the_keys_undo_outside_a_field_and_typing_is_one_step(visit):
    phone = visit(360)
    phone.start()
    name, keyboard = phone.field("Name"), phone.page.keyboard
    phone.press("Troll")
    for text in ("Wa", "Wall"):
        name.fill(text)
        expect(phone.page.locator(".rail-name")).to_have_text(text)
    name.blur()

    keyboard.press("Control+z")
    keyboard.press("Control+z")
    expect(phone.button("Troll")).to_have_attribute("aria-pressed", "false")
    expect(name).to_have_value("")

    keyboard.press("Control+Shift+z")
    keyboard.press("Control+Shift+z")
    expect(name).to_have_value("Wall")

    name.press("Control+z")
    phone.press("Decker")
    expect(phone.button("Troll")).to_have_attribute("aria-pressed", "true")


def test_a_problem_is_fixed_with_one_tap(visit):
    phone = visit(360)
    phone.open_case("wired-reflexes-as-printed", "review")
    assert_fits_and_is_accessible(phone.page)

    phone.press("Turn on “Convert availability”")

    expect(phone.page.get_by_role("heading", name=re.compile("is ready to run"))).to_be_visible()


@pytest.mark.slow
def test_a_composed_bonus_reaches_the_sheet(visit):
    phone = visit(360)
    phone.start()
    sheet_url = phone.page.url.partition("build/")[0]
    phone.page.goto(f"{sheet_url}build/aspects/")
    phone.page.get_by_text("Ideas for aspects").click()
    phone.press("My old crew wants its cut", "Write your own stunt")
    expect(phone.field("Aspect 1")).to_have_value("My old crew wants its cut")

    phone.fill("Stunt name", "Rain Walker")
    phone.press("+2 to a skill", "Overcome")
    phone.choose("Skill", "Stealth")
    phone.fill("When", "in bad weather")
    expect(
        phone.page.get_by_text("sheet +2 to overcome with Stealth in bad weather.")
    ).to_be_visible()
    assert_fits_and_is_accessible(phone.page)

    phone.page.goto(sheet_url)
    bonus = phone.page.get_by_text("+2 to overcome in bad weather (Rain Walker)")
    expect(reveal(bonus)).to_be_visible()
