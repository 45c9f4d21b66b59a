"""axe finds nothing, and nothing spills off a phone's screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.browser

VIEWS = [(1280, "light"), (360, "dark")]
TOURS = {
    "samurai-fourth-costly-gun": [
        "concept",
        "priorities",
        "ranks",
        "cyberware",
        "gear",
        "contacts",
        "review",
        "house-rules",
    ],
    "dwarf-mystic-adept": ["magic", "aspects"],
    "human-decker": ["deck"],
    "socc-talisman-overfilled": ["phases", "lores", "devices"],
    "socc-chromed-troll": ["skills", "stunts", "devices", "gear"],
    "socc-technomancer": ["companions", "review"],
    "dwarf-rigger": ["rig", "ranks"],
}
PICKERS = {
    "samurai-fourth-costly-gun": ["gear/?pick=gear-weapon&sort=-Damage&reach=all"],
    "socc-technomancer": ["stunts/?pick=stunt"],
    "dwarf-rigger": ["rig/?pick=console"],
}
RULES = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def faults(page):
    violations = Axe().run(page, options=RULES).response["violations"]
    if page.locator("#dock:visible").count():
        # An open dock covers part of whatever is at its edge, so only its own targets are measured.
        in_dock = Axe().run(page, context="#dock", options=RULES).response["violations"]
        violations = [v for v in violations if v["id"] != "target-size"] + in_dock
    found = [f"{v['id']}: {v['nodes'][0]['html'][:200]}" for v in violations]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("wider than the screen")
    return [f"{page.url}: {fault}" for fault in found]


def tour(player, urls):
    found = []
    for url in urls:
        assert player.page.goto(url).status == 200
        found += faults(player.page)
    return found


@pytest.mark.slow
@pytest.mark.parametrize(("width", "scheme"), VIEWS)
@pytest.mark.parametrize("name", TOURS)
def test_the_wizard_and_the_sheet(visit, name, width, scheme):
    player = visit(width=width, color_scheme=scheme)
    player.open_case(name)
    steps = [f"{player.sheet_url}build/{step}/" for step in TOURS[name]]
    steps += [f"{player.sheet_url}build/{picker}" for picker in PICKERS.get(name, ())]

    assert tour(player, [player.sheet_url, *steps]) == []


@pytest.mark.slow
@pytest.mark.parametrize(("width", "scheme"), VIEWS)
def test_the_other_pages(visit, width, scheme):
    player = visit(width=width, color_scheme=scheme)
    player.open_case("elf-mage")
    paths = ["", "characters/", "characters/upload/", "about/", "rules/", "rules/shadowfate/armor/"]
    urls = [f"{player.site}/{path}" for path in paths] + [f"{player.sheet_url}rename/"]

    assert tour(player, urls) == []


@pytest.mark.parametrize("name", ["dwarf-rigger", "socc-technomancer"])
@pytest.mark.slow
def test_the_page_to_print(visit, name):
    player = visit()
    player.open_case(name)

    assert tour(player, [f"{player.sheet_url}print/"]) == []


def test_a_refusal_and_a_field_error(visit):
    player = visit(width=360)
    player.open_case("elf-mage", "aspects")
    player.fill("Aspect 1", "x" * 201)
    player.press("Write your own stunt")

    assert faults(player.page) == []
