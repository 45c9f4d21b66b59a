"""What JavaScript adds: saving as you go, without ever getting in the way."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def hold_replies(page):
    """Make each save wait until the test lets it through."""
    held = []
    page.route(
        "**/build/**", lambda r: held.append(r) if r.request.method == "POST" else r.fallback()
    )

    def release():
        for _ in range(750):
            if held:
                break
            page.wait_for_timeout(20)
        held.pop(0).continue_()

    return release


def test_a_late_reply_disturbs_neither_text_nor_caret(visit):
    player = visit()
    player.open_case("elf-mage", "aspects")
    page, release = player.page, hold_replies(player.page)
    player.fill("High concept", "Rogue scholar")
    player.fill("Aspect 2", "Thrown out")
    player.field("Aspect 3").fill("Hates liars")
    page.keyboard.press("Home")

    release()
    expect(page.locator("[name='was:build/high_concept']")).to_have_value('"Rogue scholar"')
    page.keyboard.type("Truly ")

    expect(player.field("Aspect 2")).to_have_value("Thrown out")
    expect(player.field("Aspect 3")).to_have_value("Truly Hates liars")
    release()
    page.unroute_all()
    expect(page.locator("[name='was:build/aspects/2/text']")).to_have_value('"Truly Hates liars"')
    page.reload()
    expect(player.field("Aspect 2")).to_have_value("Thrown out")


def test_quick_clicks_land_in_order(visit):
    player = visit()
    player.open_case("human-aspected", "ranks")
    release = hold_replies(player.page)

    for name in ("Stealth 1", "Stealth 3", "Biotech 2"):
        player.button(name).click()
    for _ in range(3):
        release()

    expect(player.button("Biotech 2")).to_have_attribute("aria-pressed", "true")
    expect(player.button("Stealth 3")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_a_double_click_on_add_adds_one(visit):
    player = visit()
    player.open_case("human-aspected", "gear")

    with player.picking("Add a weapon"):
        release = hold_replies(player.page)
        player.button("Add Knife").dblclick()
        with player.saving(), player.page.expect_response("**/build/gear/*"):
            release()

    expect(player.button("Remove Knife")).to_have_count(1)


def test_tabbing_onto_a_button_does_not_press_it(visit):
    player = visit()
    player.start()

    player.fill("Name", "Twix")
    player.page.keyboard.press("Tab")

    expect(player.page.locator("#rail")).to_contain_text("Twix")
    expect(player.button("Human")).to_be_focused()
    expect(player.button("Human")).to_have_attribute("aria-pressed", "false")
    player.page.keyboard.press("Enter")
    expect(player.button("Human")).to_have_attribute("aria-pressed", "true")


def test_a_dimmed_choice_says_why_and_can_be_taken_anyway(visit):
    player = visit(width=360)
    player.open_case("troll-samurai", "ranks")

    player.press("Stealth 1")
    expect(player.page.locator("#notices")).to_contain_text("Skill points: none left")
    expect(player.button("Stealth 0")).to_have_attribute("aria-pressed", "true")
    player.press("Take anyway")

    player.page.goto(f"{player.sheet_url}build/gear/")
    player.unfold("Menu")
    player.page.get_by_role("link", name="1 skill point too many").click()
    expect(player.page.locator(":target")).to_contain_text("1 skill point too many")
    expect(player.page.locator(":target")).to_be_in_viewport()


def test_a_lost_connection_is_shown_and_loses_nothing(visit):
    player = visit()
    player.start()
    player.page.route("**/build/**", lambda route: route.abort())

    player.fill("Name", "Twix")
    player.press("Dwarf")
    expect(player.page.get_by_text("Not saved yet")).to_be_visible()
    player.page.unroute_all()
    player.press("Try again")

    expect(player.page.get_by_text("Not saved yet")).to_be_hidden()
    player.page.reload()
    expect(player.field("Name")).to_have_value("Twix")
    expect(player.button("Dwarf")).to_have_attribute("aria-pressed", "true")


def test_text_that_was_refused_holds_the_player_on_the_step(visit):
    player = visit()
    player.start()

    player.fill("Name", "x" * 201)
    player.button("Next: Priorities").click()

    expect(player.field("Name")).to_be_focused()
    expect(player.page.get_by_text("the limit is 200")).to_be_visible()
    player.fill("Name", "Twix")
    player.next("Priorities")
    expect(player.page.locator("#rail")).to_contain_text("Twix")


def test_a_number_explains_itself_without_javascript(visit):
    player = visit(scripts=False)
    player.open_case("troll-samurai")

    player.button("Armor 7: explain").click()

    expect(player.page.locator(":popover-open")).to_contain_text(
        "4 Armor Jacket + 1 Helmet + 1 Troll + 1 Limb Armor"
    )
