"""A Technomancer and an enchanter, each built in the wizard, played and printed on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import assert_printed
from tests.browser.sheet_tabs import from_the_menu
from tests.browser.test_accessibility import faults
from tests.browser.test_play_shadowfate import Sheet
from tests.browser.test_shadowfate_builds import cells, write_aspects
from tests.support import pdf_pages

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.usefixtures("pango")]
PHONE = 390


def finish(player):
    """Go through the last steps, and return the live sheet."""
    player.next("Gear")
    player.next("Aspects and stunts")
    write_aspects(player, "Never sleeps", "Owes the clinic", "Kind to strays")
    player.next("Contacts and knowledge")
    player.next("Review")
    player.sheet_url = player.page.url.partition("build/")[0]
    return Sheet(player, player.sheet_url)


def printed(player):
    """Return the text of the PDF's sheet, and that of its page of rules cards."""
    player.page.goto(player.sheet_url)
    from_the_menu(player.page, "Print options").click()
    options = player.page.locator("#print-choices")
    options.get_by_label("With a page of the rules").check()
    with player.page.expect_download() as download:
        options.get_by_role("button", name="Download").click()
    *sheet, cards = pdf_pages(download.value.path().read_bytes())
    return " ".join(sheet), cards


def test_a_technomancer(visit):
    player = visit(PHONE)
    player.start()
    player.fill("Name", "Static")
    player.press("Elf", "Technomancer")
    player.next("Priorities")
    player.press(*cells("Metatype D", "Attributes B", "Skills A", "Magic C", "Resources E"))
    player.next("Skills")
    player.press("Willpower 3", "Resonance 3", "Cracking 4", "Tasking 4", "Electronics 3")
    player.next("Deck")
    expect(player.page.locator("#array")).to_contain_text("Our addition: Your mind is your deck")
    player.press("+2", within=player.page.get_by_role("group", name="Firewall"))
    player.pick("Add a program", "Sneak")
    assert faults(player.page) == []
    sheet = finish(player)

    sheet.play("matrix", "Jack in", answers={"Mode": "Cold VR"})
    smart = {"The system’s difficulty": "5"}
    sheet.play("matrix", "Defend in the Matrix", answers=smart, dice={"Firewall": -2})
    sheet.says("A hit of 2 on Stun")
    sheet.dock.get_by_role("button", name="Mark box 2", exact=True).click()
    expect(player.page.get_by_role("button", name="Stun 2", pressed=True)).to_be_visible()
    fault = {"Force": "3", "Kind, and what it is good at": "Fault Sprite"}
    sheet.play("sprites", "Compile a sprite", answers=fault, dice={"Tasking": 0, "Drain": 1})
    sheet.says("It owes you 2 services", "No drain")
    sheet.play("sprites", "Add a power", answers={"Optional power": "Cascade"})
    sheet.play("sprites", "Attack", answers={"Their defense": "2"}, dice={"Its roll": 0})
    sheet.says("A hit of 4 Matrix", "That takes a service")
    assert faults(player.page) == []

    front, cards = printed(player)
    assert_printed(front, "Elf Technomancer", "+3 Resonance", "Living deck Ours 3 +1 +2 +1 +2")
    assert_printed(front, "Sneak Complex form", "Fault Sprite Ours", "Cracking +3, Willpower +2")
    assert_printed(cards, "THE LIVING DECK", "COMPILING A SPRITE", "KINDS OF SPRITE")


def test_an_enchanter(visit):
    player = visit(PHONE)
    player.start()
    player.fill("Name", "Tincture")
    player.press("Elf", "Aspected Mage")
    player.next("Priorities")
    player.press(*cells("Metatype D", "Attributes C", "Skills A", "Magic B", "Resources E"))
    player.next("Skills")
    player.press("Enchanting", "Willpower 3", "Magic 3", "Enchanting 4", "Perception 3")
    player.next("Magic")
    expect(player.page.locator("#spells")).to_contain_text("only as preparations")
    player.pick("Add a spell", "Stunbolt", "Heal", "Armor")
    sheet = finish(player)

    for spell in ("Stunbolt", "Heal"):
        dice = {"Enchanting": 0, "Drain": 4}
        sheet.play("spells", "Prepare", spell, answers={"Force": "3"}, dice=dice)
        sheet.says("a total of +3", "No drain")
    sheet.play("preparations", "Hand it over", "Heal", answers={"Who gets it": "Brick"})
    sheet.says("enter Heal, Force 3 and total +3")
    sheet.play("preparations", "Set it off", "Stunbolt", answers={"Their defense": "1"})
    sheet.says("A hit of 4 Stun")
    expect(sheet.panel("preparations")).to_contain_text("1 of 3 made")
    sheet.play("stress", "Add a preparation handed to me", pick="Fireball")
    sheet.says("Was handed a preparation of Fireball")
    sheet.tap("astral", "Open astral sight")
    sheet.says("Opened astral sight")
    sheet.play("astral", "Read an aura", dice={"Perception": 0})
    sheet.says("Aura Laid Bare")
    assert faults(player.page) == []

    front, cards = printed(player)
    assert_printed(front, "Elf Aspected Mage", "+4 Enchanting", "only as preparations")
    assert_printed(front, "Heal Preparation (ours) Force 3, total +3. With Brick.", "Perceiving")
    assert_printed(cards, "PREPARATIONS", "DRAIN", "ASTRAL SPACE")
    assert "CASTING A SPELL" not in cards
