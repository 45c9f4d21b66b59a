"""Three runners, from the front page to the numbers in their PDFs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import assert_printed

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pango")]


def cells(*names):
    return [re.compile(f"^{name}\\b") for name in names]


def write_aspects(player, *aspects):
    for number, aspect in enumerate(aspects, start=1):
        player.fill(f"Aspect {number}", aspect)


@pytest.mark.slow
def test_a_troll_street_samurai(visit):
    player = visit()
    player.start()
    player.fill("Name", "Brickhouse")
    player.press("Troll", "Street Samurai")
    player.next("Priorities")
    player.press("Use the suggestion", *cells("Resources C"))
    player.next("Skills")
    player.press("Firearms", "Body 5", "Reaction 3", "Willpower 1")
    player.press("Augmentation 4", "Lifestyle 1", "Contacts 1", "Knowledge 1")
    player.press("Firearms 4", "Close Combat 3", "Intimidation 1")
    player.next("Cyberware")
    player.pick("Add an implant", "Obvious Full Arm")
    player.pick("Add options to Obvious Full Arm", "Limb Armor")
    player.next("Gear")
    with player.picking("Add a weapon"):
        expect(player.button("Add Knife")).to_have_count(1)
        player.search("ares")
        expect(player.button("Add Knife")).to_have_count(0)
        player.press("Add Ares Alpha")
        player.search("")
        player.press("Add Combat Axe")
    player.pick("Add armor", "Armor Jacket", "Helmet")
    player.press("Your own item")
    player.page.keyboard.type("Medkit")
    player.next("Aspects and stunts")
    write_aspects(player, "Never the first to draw", "Too big for this city", "Pays his debts")
    player.pick("Add a stunt", "Tough as Nails")
    player.press("This is my codex", "Write your own stunt")
    player.fill("Stunt name", "Cold Stare")
    player.fill("What it does", "+2 against anyone you have beaten.")
    player.next("Contacts and knowledge")
    player.press("Add a contact")
    player.fill("Contact 1", "Doc Halloran")
    player.next("Review")

    name, text = player.download_pdf()

    assert name == "Brickhouse.pdf"
    assert_printed(
        text, "Troll Street Samurai", "REFRESH 2", "INITIATIVE 3", "ARMOR 7", "ESSENCE 0"
    )
    assert_printed(text, "+5 Body", "+4 Firearms", "Physical 1 2 3 4 Stun 1 2 3 Wealth 1 2 ")
    assert_printed(text, "CASH 2,000¥", "UPKEEP 4,000¥", "Ares Alpha Firearms +4 4 −1")
    assert_printed(text, "CODEX Never the first to draw", "Cold Stare", "Medkit", "Doc Halloran")


@pytest.mark.slow
def test_an_elf_mage_on_a_phone_set_to_german(visit):
    player = visit(width=360, has_touch=True, locale="de-DE")
    player.start()
    player.fill("Name", "Zoë Ashgrove")
    player.press("Elf", "Mage")
    player.next("Priorities")
    player.press("Use the suggestion")
    player.next("Skills")
    player.press("Sorcery", "Willpower 3", "Reaction 1", "Body 1", "Magic 4", "Lifestyle 1")
    player.press("Sorcery 4", "Conjuring 3", "Arcana 3", "Perception 3", "Etiquette 3", "Stealth 2")
    player.next("Magic")
    player.pick("Add a spell", "Stunbolt", "Fireball", "Heal", "Increase [Attribute]")
    player.press("Body")
    player.next("Gear")
    player.pick("Add a weapon", "Staff")
    player.next("Aspects and stunts")
    write_aspects(player, "Every locked door is an insult", "Expelled", "Cannot lie to children")
    player.unfold("Make this your mentor spirit")
    player.pick("Choose a mentor spirit", "Snake", verb="Choose")
    player.pick("Add a stunt", "Ritualist", "Advanced Ritualist")
    player.pick("Add a stunt", "Danger Sense", "Indomitable", "Sprinter")
    player.next("Contacts and knowledge")
    player.next("Review")

    _, text = player.download_pdf()

    assert_printed(text, "Zoë Ashgrove", "REFRESH 1", "INITIATIVE 2", "ESSENCE 4", "CASH 2,000¥")
    assert_printed(text, "+4 Magic", "+4 Sorcery", "Physical 1 2 3 Stun 1 2 3 4 Wealth 1 2 ")
    assert_printed(text, "Stunbolt Combat −1", "Fireball Combat +0", "Increase Body Health +0")
    assert_printed(text, "Snake Mentor spirit", "Spell Defense")


@pytest.mark.slow
def test_a_dwarf_rigger_with_javascript_off(visit):
    player = visit(scripts=False)
    player.start()
    player.fill("Name", "Torque")
    player.press("Dwarf", "Rigger")
    player.next("Priorities")
    player.press(*cells("Metatype C", "Attributes D", "Skills B", "Magic E", "Resources A"))
    player.next("Skills")
    player.press("Reaction 3", "Willpower 1", "Rigger 3", "Lifestyle 2", "Contacts 2")
    player.press("Pilot 3", "Engineering 4", "Aircraft", "Ground Vehicles", "Walker")
    player.next("Rig")
    player.pick("Add a drone", "GM-Nissan Doberman", "GM-Nissan Doberman", "MCT Fly-Spy")
    with player.picking("Choose a vehicle"):
        player.search("bulldog")
        expect(player.button("Choose Dodge Scoot")).to_have_count(0)
        player.press("Choose GMC Bulldog")
    player.pick("Add an autosoft", "Clearsight")
    player.pick("Choose a console", "Maersk Spider", verb="Choose")
    player.next("Cyberware")
    player.next("Gear")
    player.pick("Add armor", "Armor Vest")
    player.next("Aspects and stunts")
    write_aspects(player, "Names every drone", "Banned from three racetracks", "Home is the van")
    player.next("Contacts and knowledge")
    player.next("Review")

    _, text = player.download_pdf()

    assert_printed(text, "Torque", "REFRESH 2", "INITIATIVE 3", "ARMOR 3", "ESSENCE 3", "5,000¥")
    assert_printed(text, "Physical 1 2 3 Stun 1 2 3 Wealth 1 2 3 4 Matrix 1 2 3 ", "Mild Stun")
    assert_printed(text, "Aircraft +3, Ground Vehicles +2, Walker +1", "Maersk Spider 3 +1 +2")
    assert_printed(text, "GMC Bulldog 4 1 2 3 4 5 6", "Home is the van", "Gunnery")
    assert text.count("GM-Nissan Doberman") == 2
