import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import VIEWS, tour

pytestmark = pytest.mark.browser

PATHS = [
    "?q=pistols",
    "socc/",
    "shadowfate/cyberdeck/?sort=-price",
    "socc/stunt/?skill=Gambling",
    "shadowfate/archetype/mage/",
    "shadowfate/how-to/making-a-character/",
    "shadowfate/nuyen/?amount=4000",
    "shadowfate/shadowrun-skills/",
]


@pytest.mark.slow
@pytest.mark.parametrize(("width", "scheme"), VIEWS)
def test_axe_finds_nothing(visit, width, scheme):
    reader = visit(width=width, color_scheme=scheme)

    assert tour(reader, [f"{reader.site}/rules/{path}" for path in PATHS]) == []


def test_results_follow_the_typing_and_survive_going_back(visit):
    reader = visit(width=360)
    page = reader.page
    page.goto(f"{reader.site}/rules/")

    page.get_by_role("searchbox").press_sequentially("pistols")
    expect(page.get_by_role("status")).to_contain_text("found for “pistols”")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("link", name="Firearms", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Firearms")
    page.go_back()

    expect(page.get_by_text("Shadowrun’s Pistols is Firearms here.")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_table_keeps_its_order_when_filtered(visit, scripts):
    reader = visit(width=360, scripts=scripts)
    page = reader.page
    page.goto(f"{reader.site}/rules/shadowfate/vehicle/")

    page.get_by_role("link", name="Name").click()
    expect(page.locator("a.name").first).to_have_text("Ares Duelist")
    page.get_by_label("Type").select_option("Drone")
    if not scripts:
        page.get_by_role("button", name="Apply").click()

    expect(page.locator("a.name")).to_have_count(12)  # The book's three, and our nine.
    drones = page.locator("a.name").all_inner_texts()
    assert drones == sorted(drones, key=str.casefold)
    assert {"GM-Nissan Doberman", "MCT Fly-Spy", "Shiawase Kanmushi"} < set(drones)
    page.reload()
    expect(page.locator("a.name")).to_have_text(drones)
