"""ShadowFate's subsystems, played on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_tabs import reveal
from tests.browser.test_accessibility import faults
from tests.browser.test_campaign import click, follow, sign_up

pytestmark = pytest.mark.browser
PHONE = 360


class Sheet:
    """A live sheet, used by the labels that a player sees."""

    def __init__(self, person, url):
        self.page = person.page
        self.page.goto(url)
        self.dock = self.page.locator("#dock")

    def panel(self, key):
        return reveal(self.page.locator(f"#panel-{key}"))

    def tap(self, key, label, thing=""):
        if self.dock.is_visible():
            self.dock.get_by_label("Close").click()
        place = self.panel(key).locator("li", has_text=thing) if thing else self.panel(key)
        reveal(place.locator("a, button").get_by_text(label, exact=True)).click()

    def play(self, key, label, thing="", *, answers=None, dice=None, pick=""):
        """Open a form, fill it in and send it."""
        self.tap(key, label, thing)
        if pick:
            self.dock.get_by_label("Search", exact=True).fill(pick)
            expect(self.dock.locator(".picker-rows > li")).to_have_count(1)
            assert faults(self.page) == []
            self.dock.get_by_label(f"Choose {pick}").click()
        send = self.dock.get_by_role("button", name=label, exact=True)
        expect(send).to_be_visible()
        if dice:
            self.dock.locator(".form-body > details > summary").click()
        by_hand = {f"{roll}, 4dF": str(total) for roll, total in (dice or {}).items()}
        for name, value in ((answers or {}) | by_hand).items():
            field = self.dock.get_by_label(name, exact=True)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)
        send.click()
        expect(self.dock.get_by_role("status")).to_be_visible()

    def says(self, *phrases):
        for phrase in phrases:
            expect(self.dock).to_contain_text(phrase)


def alone(visit, case):
    player = visit(PHONE)
    player.open_case(case)
    return Sheet(player, player.sheet_url)


def with_a_gm(visit, case, name):
    """The GM at the table's page, and a player whose character has been approved."""
    gm, player = visit(PHONE), visit(PHONE)
    gm.page.goto(f"{gm.site}/accounts/signup/")
    sign_up(gm, f"gm-of-{name}", "Sign up")
    gm.page.goto(f"{gm.site}/campaigns/")
    gm.fill("Campaign name", "Neon Rain")
    click(gm, "Start the campaign")
    click(gm, "Next: Invite your players")
    campaign = re.match(r".*/campaigns/[^/]+/", gm.page.url)[0]
    player.open_case(case)
    player.page.goto(gm.field("Anyone with this link can join").input_value())
    sign_up(player, name, "Sign up and join")
    click(player, "Bring")
    follow(player, "Submit to the GM")
    click(player, "Submit for review")
    gm.page.goto(f"{player.sheet_url}review/")
    click(gm, "Approve")
    gm.page.goto(f"{campaign}table/")
    return gm, player


@pytest.mark.slow
def test_a_firefight(visit):
    sheet = alone(visit, "troll-samurai")
    target = {"Their defense": "2", "Their armor": "3"}

    sheet.play("weapons", "Fire full auto", answers=target, dice={"Attack": 0, "Ammo check": 1})
    sheet.says("A hit of 9 Physical")
    sheet.play("weapons", "Fire full auto", answers=target, dice={"Attack": 0, "Ammo check": 1})
    sheet.says("2 recoil", "A hit of 7 Physical", "The gun is empty")
    expect(sheet.panel("weapons")).to_contain_text("Empty")
    assert faults(sheet.page) == []

    sheet.tap("weapons", "Reload")
    sheet.says("Reloaded the Ares Alpha", "Your recoil is gone")
    sheet.play(
        "stress",
        "Take a hit",
        answers={"They beat my defense by": "4", "Their weapon’s damage": "6"},
    )
    sheet.dock.get_by_role("button", name="Mark box 3", exact=True).click()
    expect(sheet.page.get_by_role("button", name="Physical 3", pressed=True)).to_be_visible()


def test_a_spell_with_drain(visit):
    sheet = alone(visit, "elf-mage")
    answers = {"Force": "4", "Their defense": "4"}

    sheet.play("spells", "Cast", "Stunbolt", answers=answers, dice={"Sorcery": 0, "Drain": 1})

    sheet.says("Tie", "A hit of 2 Stun", "Drain: 1 Stun")
    assert faults(sheet.page) == []
    sheet.dock.get_by_role("button", name="Mark box 1", exact=True).click()
    expect(sheet.page.get_by_role("button", name="Stun 1", pressed=True)).to_be_visible()


@pytest.mark.slow
def test_a_matrix_run_to_convergence(visit):
    gm, player = with_a_gm(visit, "human-decker", "null")
    sheet, sent = Sheet(player, player.sheet_url), []
    player.page.on("response", lambda response: sent.append(response))

    sheet.play("matrix", "Jack in", answers={"Mode": "Hot VR"})
    secret = gm.page.locator(".character-panel .secret")
    expect(secret).to_contain_text("Convergence at")
    number = int(re.search(r"\d+", secret.inner_text())[0])
    assert 10 <= number <= 18

    for overwatch in range(3, number + 3, 3):
        expect(sheet.panel("matrix")).not_to_contain_text("converged")
        sheet.play(
            "matrix",
            "Hack by force",
            answers={"The system’s difficulty": "9"},
            dice={"Cracking": 0},
        )
        sheet.says(f"Overwatch +3, to {overwatch}.")
    sheet.says("Convergence!")
    expect(gm.page.locator(".character-panel")).to_contain_text("converged")
    assert faults(sheet.page) == []

    pages = [sheet.page.content(), *(each.text() for each in sent if each.status == 200)]
    for url in (sheet.page.url, gm.page.url):
        pages.append(player.page.request.get(url).text())
    assert [page for page in pages if "Convergence at" in page or "Set convergence" in page] == []

    sheet.play("matrix", "Get dumped", dice={"Dumpshock": -1})
    sheet.says("You take 2 Physical")
    expect(secret).to_have_count(0)


@pytest.mark.slow
def test_a_shopping_trip(visit):
    gm, player = with_a_gm(visit, "human-face", "marlowe")
    sheet = Sheet(player, player.sheet_url)

    gm.unfold("To the whole party")
    gm.page.get_by_role("link", name="Pay everyone").click()
    gm.fill("Nuyen for each runner", "3000")
    gm.fill("What it is for", "The docks job")
    gm.button("Pay everyone").click()
    expect(sheet.panel("money")).to_contain_text("Cash: 15,000¥")
    expect(sheet.panel("money")).to_contain_text("+3,000¥ Pay: The docks job")

    sheet.play("shopping", "Find a seller", pick="AK-97", dice={"Contacts": 0})
    sheet.play("shopping", "Buy", "Seller found", dice={"Buying": -1})
    sheet.says("Marked Wealth 6", "It is yours")
    expect(sheet.panel("weapons")).to_contain_text("AK-97")
    assert faults(sheet.page) == []

    expect(gm.page.locator(".character-panel")).to_contain_text("Changed in play: Bought AK-97")
    player.page.goto(player.sheet_url)
    expect(player.page.locator("main")).to_contain_text("AK-97")
