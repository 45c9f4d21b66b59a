"""Three characters of the second game, from the front page to the numbers in their PDFs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import assert_printed

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pango"), pytest.mark.slow]
PHASES = ("Background", "Adult Life", "First Shadowrun", "Co-starring")


def begin(player, name, *tags):
    player.start("Spirits of Chrome & Cyberspace")
    player.fill("Name", name)
    player.page.get_by_label("Story", exact=True).first.fill("Grew up under the monorail.")
    player.press(*tags)
    for number in range(7):
        phase = PHASES[number // 2]
        player.unfold(phase)
        within = player.page.get_by_role("group", name=phase, exact=True)
        with player.saving():  # The reply opens the next phase.
            player.fill(f"Aspect {number % 2 + 1}", f"Hard-won lesson {number}", within)
            player.page.keyboard.press("Tab")
    player.next("Skills")


def add_with_prerequisites(player, label):
    with player.picking("Add a stunt"):
        player.search(label.partition(":")[0])
        player.press(label)


def show_only(player, group):
    with player.saving():
        player.page.get_by_role("dialog").get_by_role("link", name=group, exact=True).click()


def test_a_sorcerer_with_a_talisman_on_a_phone(visit):
    player = visit(width=360, has_touch=True)
    begin(player, "Nettle", "Elf", "Magical tradition")
    player.press("Resolve", "Sorcery", "Alertness", "Mysteries", "Empathy", "Rapport", "Academics")
    player.press("Stealth", "Athletics", "Deceit", "Art", "Survival", "Guns", "Contacting")
    player.press("Endurance", "Sperethiel")
    player.next("Stunts")
    add_with_prerequisites(player, "Nature Bond: Add with Gather Mana (refresh 10 → 8)")
    player.pick("Add a stunt", "Talisman", "Astral Sight", "Sorcery Specialist")
    player.press("Shaman")
    player.next("Lores")
    player.press("Mind 4", "Gateways 2", "Invent a lore")
    player.fill("Name of the lore", "Cities")
    player.press("Cities 1")
    player.next("Devices")
    player.press("New talisman")
    player.fill("Device name", "Rowan staff")
    player.pick("Add an improvement", "Mana Battery", "Lore Amplifier")
    player.press("Mind")
    player.next("Gear")
    player.next("Review")

    _, text = player.download_pdf()

    assert_printed(text, "Nettle", "Elf sorcerer", "REFRESH 5", "Stress 1 2 3 4 5 6 7 Taken Out")
    assert_printed(text, "Resolve +5", "Sorcery +4", "Mind +4", "Gateways +2", "Cities +1")
    assert_printed(text, "Rowan staff", "Lore Amplifier (Mind)", "Mana Battery 1 2 3", "Sperethiel")
    assert_printed(text, "Sorcery Specialist (Shaman)", "Grew up under the monorail.")


def test_a_chromed_troll_with_seven_stunts(visit):
    player = visit()
    begin(player, "Anvil", "Troll")
    player.press("Endurance", "Might", "Guns", "Fists", "Intimidation", "Resolve", "Alertness")
    player.press("Athletics", "Weapons", "Pilot", "Engineering", "Survival", "Contacting")
    player.press("Gambling", "Leadership", "Poor (−1): empty", "Art", "Academics", "Stealth")
    player.next("Stunts")
    with player.picking("Add a stunt"):
        show_only(player, "Troll")
        player.press("Add Massive", "Add Thick Hide", "Add Thermographic Vision")
        show_only(player, "Endurance")
        player.press("Thick Skinned: Add with One Hit to the Body (refresh 8 → 6)")
    player.next("Devices")
    player.press(*[re.compile("^Personal Gadget: 3 improvements")] * 2, "New cyberware")
    player.fill("Device name", "Piston arm")
    player.pick("Add an improvement", "Armed", "Retractable", "Damage", "Craftsmanship")
    player.press("Might", "Omegaware")
    player.pick("Add cyberware from the book", "Smartgun reticle")
    player.next("Gear")
    player.pick("Add a weapon or armor", "Medium armor", "Machine gun")
    player.next("Review")

    _, text = player.download_pdf()

    assert_printed(text, "Anvil", "REFRESH 4", "Stress 1 2 3 4 5 6 7 8 9 10 Taken Out")
    assert_printed(text, "ARMOR 3", "ARMOR PENALTY −2", "Might +5", "Stealth −3", "Rapport −1")
    assert_printed(
        text,
        "Piston arm Cyberware: Arm +1",
        "Machine gun Guns +4 +2",
        "Piston arm Guns +4 +1",
        "taken 2 times",
    )


def test_a_technomancer_with_sprites_and_javascript_off(visit):
    player = visit(scripts=False)
    begin(player, "Ping")
    player.press("Guns", "Investigation", "Resolve", "Alertness", "Science", "Deceit", "Stealth")
    player.press("Engineering", "Contacting", "Pilot", "Academics", "Rapport", "Art", "Burglary")
    player.press("Athletics", "Superb (+5): Guns", "Computers")
    player.next("Stunts")
    add_with_prerequisites(player, "Compile Sprites: Add with Technomancer (refresh 10 → 8)")
    player.pick("Add a stunt", "Compile Sprites", "Resonance Reserve")
    player.next("Devices")
    player.next("Gear")
    player.next("Companions")
    player.press("New companion: Compile Sprites")
    player.fill("Companion’s name", "Moth")
    player.press("Quality 2", "Skilled 2", "Strength in Numbers 2", "Computers", "Stealth")
    player.next("Review")

    _, text = player.download_pdf()

    assert_printed(text, "Human technomancer", "REFRESH 6", "Stress 1 2 3 4 5 Taken Out")
    assert_printed(text, "+5 Computers", "Moth Compile Sprites")
    assert_printed(text, "Good +3, 6 of them " + " ".join(map(str, range(1, 19))))
    assert_printed(text, "Computers +3, Stealth +3, ________ +2")


def test_the_pyramid_is_filled_by_keyboard(visit):
    player = visit()
    player.open_case("socc-technomancer", "skills")

    player.button("Superb (+5): Computers").press("Enter")
    expect(player.page.get_by_text("Replace Computers at Superb")).to_be_visible()
    player.button("Guns +1").press("Space")

    expect(player.button("Superb (+5): Guns")).to_be_visible()
    expect(player.button("Average (+1): Computers")).to_be_visible()
