"""The wizard in the hand: short steps, full-screen pickers, and taps that show at once."""

import pytest
from playwright.sync_api import expect

from rules import ready_made
from rules.games import GAMES
from tests.browser.test_live_wizard import hold_replies

pytestmark = pytest.mark.browser
PHONE = {"width": 390, "height": 844}
SIZE = "[document.documentElement.scrollHeight, document.querySelectorAll('*').length]"


@pytest.fixture
def phone(visit):
    phone = visit(has_touch=True)
    phone.page.set_viewport_size(PHONE)
    return phone


def oversized_steps(phone, file):
    phone.open_file(file)
    phone.page.goto(f"{phone.sheet_url}build/house-rules/")
    steps = phone.page.locator("#steps a").evaluate_all("links => links.map(link => link.href)")
    assert len(steps) >= 6
    sizes = {}
    for url in (*steps, phone.page.url):
        phone.page.goto(url)
        sizes[f"{file.stem} {url.split('/')[-2]}"] = phone.page.evaluate(SIZE)
    limit = 3 * PHONE["height"]
    return {step: size for step, size in sizes.items() if size[0] > limit or size[1] > 1500}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_every_ready_made_character_is_short(phone, game):
    files = sorted((ready_made.FOLDER / game).glob("*.json"))

    assert files
    assert [found for file in files if (found := oversized_steps(phone, file))] == []


@pytest.mark.slow
def test_a_picker_fills_the_screen_and_back_closes_it(phone):
    phone.open_case("troll-samurai", "gear")
    picker = phone.page.get_by_role("dialog", name="Add a weapon")

    phone.press("Add a weapon")
    assert picker.bounding_box() == {"x": 0, "y": 0} | PHONE
    expect(picker.get_by_role("listitem").nth(7)).to_be_in_viewport(ratio=1)
    phone.press("Add Sap")
    phone.page.go_back()

    expect(picker).to_have_count(0)
    expect(phone.button("Add a weapon")).to_be_focused()
    expect(phone.button("Remove Sap")).to_be_visible()
    phone.page.go_forward()
    expect(picker).to_be_visible()


@pytest.mark.slow
def test_a_picker_sorts_loads_more_and_survives_a_reload(phone):
    phone.open_case("troll-samurai", "gear")
    phone.press("Add a weapon")
    rows = phone.page.get_by_role("dialog").get_by_role("listitem")

    with phone.saving():
        phone.page.get_by_role("link", name="Sort by Name").click()
    names = rows.locator(".picker-name").all_inner_texts()
    assert [name[0] for name in names] == sorted(name[0] for name in names)
    phone.page.locator("#picker-more").scroll_into_view_if_needed()
    expect(rows.nth(30)).to_be_attached()
    phone.search("shotguns")
    phone.page.reload()
    rows.get_by_text("Defiance T-250").first.click()

    expect(phone.page.get_by_role("link", name="Defiance T-250 in the rules")).to_be_visible()
    expect(phone.button("Add Knife")).to_have_count(0)
    phone.page.keyboard.press("Escape")
    expect(rows).to_have_count(0)


@pytest.mark.slow
def test_a_late_reply_does_not_reopen_a_picker(phone):
    phone.open_case("troll-samurai", "gear")

    with phone.picking("Add a weapon"):
        release = hold_replies(phone.page)
        phone.button("Add Sap").click()
    release()

    expect(phone.button("Remove Sap")).to_be_visible()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_tap_shows_before_the_server_answers(phone):
    phone.open_case("human-aspected", "ranks")
    pip, release = phone.button("Stealth 1"), hold_replies(phone.page)
    colour = "pip => getComputedStyle(pip).backgroundColor"
    before = pip.evaluate(colour)

    assert pip.evaluate(f"pip => (pip.click(), ({colour})(pip))") != before
    release()

    expect(pip).to_have_attribute("aria-pressed", "true")
    expect(phone.page.locator("[data-waiting]")).to_have_count(0)


def test_after_a_removal_focus_goes_to_a_neighbour_or_else_to_add(phone):
    phone.open_case("troll-samurai", "gear")

    phone.button("Remove Armor Jacket").press("Enter")
    expect(phone.page.locator("summary:focus")).to_contain_text("Helmet")
    phone.button("Remove Helmet").press("Enter")

    expect(phone.button("Add armor")).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_the_header_stays_in_view_and_lists_the_steps(visit, scripts):
    phone = visit(360, scripts)
    phone.open_case("troll-samurai", "ranks")
    gear = phone.page.get_by_role("link", name="Gear")
    phone.button("Next: Cyberware").scroll_into_view_if_needed()
    expect(phone.page.locator("#budgets")).to_be_in_viewport()
    expect(gear).to_be_hidden()

    phone.unfold("Step 3 of 8")
    gear.click()

    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Gear")


@pytest.mark.slow
def test_the_pyramids_names_are_whole_and_of_reading_size(visit):
    phone = visit(360)
    phone.open_case("socc-technomancer", "skills")
    measure = """slots => slots.map(slot => {
        const name = document.createRange();
        name.selectNodeContents(slot);
        return [parseFloat(getComputedStyle(slot).fontSize), name.getClientRects().length];
    })"""

    assert phone.page.locator(".slot.filled").evaluate_all(measure) == [[14, 1]] * 15
