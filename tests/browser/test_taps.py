"""Double taps, slow and lost connections, and other tabs, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_tabs import control
from tests.support import TESTS, pdf_pages

pytestmark = pytest.mark.browser
PHONE = {"width": 390, "has_touch": True}
PASSWORD = "correct horse staple"


def double_tap(person, control, pause=300):
    control.scroll_into_view_if_needed()
    control.click(trial=True)
    box = control.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    person.page.touchscreen.tap(*place)
    person.page.wait_for_timeout(pause)
    person.page.touchscreen.tap(*place)


def saved_build(person):
    expect(person.page.locator("#saved")).to_have_text("Saved")
    return person.page.request.get(f"{person.sheet_url}character.json").json()["build"]


def sign_up(page, site, name):
    page.goto(f"{site}/accounts/signup/")
    for field, text in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={field}]").fill(text)
    return page.locator("main button").first


def test_a_double_tap_on_remove_removes_one_item(visit):
    player = visit(**PHONE)
    player.open_case("troll-samurai", "gear")

    double_tap(player, player.button("Remove Combat Knife"))

    assert len(saved_build(player)["gear"]) == 6


def test_the_second_tap_on_a_move_does_not_undo_it(visit):
    player = visit(**PHONE)
    player.open_case("troll-samurai")
    player.page.goto(player.sheet_url)
    control(player.page, "link", "Add cash").click()
    player.page.locator("#dock input[name='f:amount']").fill("100")

    double_tap(player, player.page.locator("#dock button.primary"))

    expect(player.page.locator("#dock [role=status]")).to_contain_text("100¥")
    player.page.reload()
    expect(player.page.locator("#panel-log li")).to_have_count(1)
    expect(player.page.locator("#panel-money")).to_contain_text("2,100¥")


@pytest.mark.slow
def test_a_double_tap_on_sign_up_keeps_a_guests_characters(visit):
    guest = visit(**PHONE)
    guest.open_case("troll-samurai")

    double_tap(guest, sign_up(guest.page, guest.site, "tapper"), pause=120)

    expect(guest.page.get_by_role("link", name="Account")).to_be_visible()
    expect(guest.page.get_by_role("link", name="Brickhouse", exact=True)).to_be_visible()


@pytest.mark.slow
def test_every_tap_made_offline_is_saved(visit):
    player = visit()
    player.open_case("troll-samurai", "gear")
    player.page.context.set_offline(True)

    for name in ("Combat Knife", "Combat Axe", "Helmet"):
        player.button(f"Remove {name}").click()

    expect(player.page.locator("#not-saved")).to_be_visible()
    player.page.context.set_offline(False)
    assert len(saved_build(player)["gear"]) == 4


@pytest.mark.slow
def test_quick_taps_on_the_pyramid_each_place_a_skill(visit):
    player, held = visit(), []
    player.start("Spirits of Chrome & Cyberspace")
    player.sheet_url = player.page.url.partition("build/")[0]
    player.page.goto(f"{player.sheet_url}build/skills/")
    player.page.route("**/build/skills/", lambda route: held.append(route), times=1)

    for skill in ("Guns", "Art", "Stealth"):
        player.button(skill).click()
    held[0].continue_()

    assert saved_build(player)["skills"] == {"Guns": 5, "Art": 4, "Stealth": 4}


@pytest.mark.slow
def test_typing_on_after_a_lost_answer_blames_nobody(visit):
    player = visit()
    player.open_case("troll-samurai", "concept")
    player.page.route("**/build/concept/", lambda route: (route.fetch(), route.abort()), times=1)
    player.fill("Name", "Wal")
    expect(player.page.locator("#not-saved")).to_be_visible()

    player.fill("Name", "Wall")

    expect(player.page.locator("#saved")).to_have_text("Saved")
    assert player.page.request.get(f"{player.sheet_url}character.json").json()["name"] == "Wall"


@pytest.mark.slow
def test_the_wizard_goes_on_after_signing_up_and_names_a_deletion(visit):
    player = visit()
    player.open_case("troll-samurai", "concept")
    other = player.page.context.new_page()
    sign_up(other, player.site, "two-tabs").click()
    other.get_by_role("link", name="Account").wait_for()

    player.fill("Name", "Wall")
    expect(player.page.locator("#saved")).to_have_text("Saved")

    other.goto(f"{player.site}/characters/")
    other.get_by_role("button", name="Delete Wall").click()
    player.fill("Name", "Tower")
    expect(player.page.locator("#not-saved")).to_contain_text("has been deleted")
    other.get_by_role("button", name="Undo").click()
    other.get_by_text("Wall is back").wait_for()
    player.button("Try again").click()
    expect(player.page.locator("#saved")).to_have_text("Saved")


def test_times_are_in_the_readers_zone(visit):
    player = visit(timezone_id="Asia/Kathmandu", locale="en-GB")
    player.open_case("troll-samurai", "gear")
    player.press("Remove Helmet")
    player.page.goto(f"{player.sheet_url}history/")

    time = player.page.locator("time").first
    hour, minute = map(int, re.search(r"T(\d\d):(\d\d)", time.get_attribute("datetime")).groups())

    hour, minute = divmod((60 * hour + minute + 5 * 60 + 45) % (24 * 60), 60)
    expect(time).to_have_text(re.compile(rf"\b0?{hour}:{minute:02}$"))


def printed_from_the_browser(person, url):
    person.page.goto(url)
    person.page.locator("body[data-ready]").wait_for()
    return pdf_pages(person.page.pdf(prefer_css_page_size=True))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_browser_prints_a_summary_on_one_page_and_a_pack_on_fresh_paper(visit, paper):
    gm = visit()
    sign_up(gm.page, gm.site, f"printer-{paper}").click()
    gm.page.get_by_role("link", name="Account").wait_for()
    gm.page.goto(f"{gm.site}/campaigns/upload/")
    gm.page.locator("[type=file]").set_input_files(TESTS / "frozen" / "format-2" / "campaign.json")
    gm.page.locator("main button").first.click()
    gm.page.wait_for_url("**/people/")
    pack = f"{gm.page.url.removesuffix('people/')}pack/download/?as=page&paper={paper}"

    for options in ("", "&reference=1", "&layout=summary"):
        pages = printed_from_the_browser(gm, pack + options)
        starts = [n for n, text in enumerate(pages) if re.search(r"REFRESH \d+ FATE POINTS", text)]
        assert len(starts) == 9
        assert [number % 2 for number in starts] == [0] * 9
    assert starts[-1] - starts[0] == 2 * 8

    gm.open_case("dwarf-rigger")
    summary = f"{gm.sheet_url}print/?layout=summary&paper={paper}"
    assert len(printed_from_the_browser(gm, summary)) == 1
