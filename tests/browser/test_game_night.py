"""A player on a phone and a GM on a laptop: a conflict, a lost connection, and every milestone."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_tabs import control
from tests.browser.test_accessibility import faults
from tests.browser.test_campaign import click, follow, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PITCH = "It never stops raining."
GAME_OF = {"troll-samurai": "shadowfate", "socc-sorcerer": "socc", "socc-chromed-troll": "socc"}


class Night:
    """A campaign with one approved character."""

    def __init__(self, visit, case):
        self.gm, self.player = visit(1280), visit(360, color_scheme="dark")
        gm, player = self.gm, self.player
        gm.page.goto(f"{gm.site}/accounts/signup/")
        sign_up(gm, f"gm-{secrets.token_hex(4)}", "Sign up")
        follow(gm, "Campaigns")
        gm.fill("Campaign name", "Neon Rain")
        gm.field("Game").select_option(GAME_OF[case])
        click(gm, "Start the campaign")
        gm.page.locator("[name=pitch]").fill(PITCH)
        click(gm, "Next: Invite your players")
        self.campaign_url = gm.page.url.removesuffix("people/")
        self.invitation = gm.field("Anyone with this link can join").input_value()
        self.bring(player, case)

    def bring(self, player, case):
        player.open_case(case)
        player.page.goto(self.invitation)
        expect(player.page.locator("main")).to_contain_text(PITCH)
        sign_up(player, f"pc-{secrets.token_hex(4)}", "Sign up and join")
        click(player, "Bring")
        self.review(player=player)

    def review(self, *changes, player=None):
        player = player or self.player
        player.page.goto(f"{player.sheet_url}review/")
        click(player, "Submit for review")
        self.gm.page.goto(f"{player.sheet_url}review/")
        for change in changes:
            expect(self.gm.page.locator("main")).to_contain_text(change)
        click(self.gm, "Approve")

    def sit_down(self):
        self.gm.page.goto(f"{self.campaign_url}table/")
        self.player.page.goto(self.player.sheet_url)

    def milestone(self, title):
        self.gm.page.goto(f"{self.campaign_url}milestones/")
        self.gm.page.get_by_label(re.compile(f"^\\s*{title}")).check()
        assert faults(self.gm.page) == []
        click(self.gm, "Award it")

    def spend(self, step):
        self.player.page.goto(self.player.sheet_url)
        follow(self.player, "milestones to spend")
        assert faults(self.player.page) == []
        click(self.player, re.compile("Spend"))
        assert faults(self.player.page) == []
        self.player.page.goto(f"{self.player.sheet_url}build/{step}/")


def dock(person):
    return person.page.locator("#dock")


def open_form(person, name, within="#live"):
    if within == "#live":
        person.page.keyboard.press("Escape")
    control(person.page.locator(within), "link", name).click()
    expect(dock(person).locator("[data-asks]")).to_be_visible()


def answer(person, by_hand=None, **answers):
    """Fill in the dock's form by its labels, with _ for a space, and send it."""
    form = dock(person).locator("[data-asks]")
    for label, value in answers.items():
        field = form.get_by_label(label.replace("_", " "), exact=True)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
    if by_hand is not None:
        form.get_by_text("Dice rolled by hand").click()
        form.locator("[name^='dice:']").first.select_option(str(by_hand))
    form.locator("button.primary").click()
    expect(dock(person).get_by_role("status")).to_be_visible()


def sees(person, *phrases, within="#live"):
    for phrase in phrases:
        expect(person.page.locator(within)).to_contain_text(phrase)


def test_a_shadowfate_conflict(visit):
    night = Night(visit, "troll-samurai")
    gm, player = night.gm, night.player
    night.sit_down()

    open_form(gm, "Add a quick foe")
    answer(gm, Name="Ganger", Rating="4")
    gm.button("Start a conflict").click()
    sees(player, "Ganger’s turn · round 1", within="#sheet-top")
    open_form(player, re.compile("^Firearms$"))
    assert faults(player.page) == []
    answer(player, by_hand=-1, Number_to_beat="4")
    player.page.locator("#dock .invoke").first.click()
    sees(gm, "+5 Superb against +4: Success", "1 Fate point")

    open_form(player, "Take a hit")
    answer(
        player,
        They_beat_my_defense_by="6",
        **{"Their weapon’s damage": "5", "Their weapon’s AP": "-1"},
    )
    sees(gm, "Hits to absorb", "A hit of 5 on Physical")
    assert faults(player.page) + faults(gm.page) == []
    open_form(player, "Mark box 3 and take a mild consequence", within="#dock")
    answer(player, **{"Mild (Physical) consequence": "Winged"})
    sees(gm, "Mild: Winged")
    expect(gm.button("Physical 3")).to_have_attribute("aria-pressed", "true")

    player.page.keyboard.press("Escape")
    player.button(re.compile("^Concede")).click()
    sees(gm, "Conceded", "3 Fate points")
    open_form(gm, "End the scene")
    answer(gm)
    expect(player.button("Physical 3")).to_have_attribute("aria-pressed", "false")


def test_a_spirits_conflict_while_someone_types_and_the_connection_drops(visit):
    night = Night(visit, "socc-sorcerer")
    gm, player = night.gm, night.player
    night.sit_down()

    for box in ("Mark box 3", "Mark box 4"):
        open_form(player, "Take a hit")
        answer(player, They_beat_my_defense_by="3")
        player.button(box, dock(player)).click()
    sees(gm, "Marked Stress 4, rolled up from 3")

    open_form(player, "Write notes")
    player.page.keyboard.type("The code is 44")
    gm.unfold("To the whole party")
    gm.button("Give everyone a fate point").click()
    sees(player, "6 Fate points")
    player.page.keyboard.type("71")
    answer(player)
    sees(player, "The code is 4471")

    player.page.keyboard.press("Escape")
    player.page.context.set_offline(True)
    player.button("Stress 1").click()
    control(player.page, "button", "Refuse a compel").click()
    sees(
        player,
        "Kept on this device, to send later: Stress 1, Refuse a compel",
        within="#connection",
    )
    player.page.context.set_offline(False)
    sees(gm, "Marked Stress 1", "−1 All rolls: A refused compel")
    expect(player.page.locator("#connection")).to_be_hidden()
    assert faults(player.page) == []


def test_each_shadowfate_milestone_to_approval(visit):
    night = Night(visit, "troll-samurai")
    player = night.player

    night.milestone("Minor milestone")
    night.spend("ranks")
    player.press("Close Combat 1", "Intimidation 3")
    night.review("Close Combat +3 → +1", "Intimidation +1 → +3")

    night.milestone("Significant milestone")
    night.spend("ranks")
    player.press("Stealth 1")
    night.review("Stealth +0 → +1")

    night.milestone("Major milestone")
    night.spend("ranks")
    player.press("Firearms 5")
    night.review("Firearms +4 → +5", "Refresh 2 → 3")

    night.sit_down()
    open_form(player, re.compile("^Firearms$"))
    sees(player, "Firearms +5", within="#dock")


def test_each_spirits_milestone_to_approval(visit):
    night = Night(visit, "socc-sorcerer")
    player = night.player

    night.milestone("Swaps after a session")
    night.spend("phases")
    player.unfold("Adult Life")
    player.page.get_by_role("group", name="Adult life, aspect 1").get_by_label("Aspect 1").fill(
        "Trusts one cop"
    )
    player.next("Skills")
    night.review("“Trusts no uniform” → “Trusts one cop”")

    for _ in range(3):
        night.milestone("Advancement.")
    night.spend("phases")
    for number, text in enumerate(("Hunted", "In debt"), start=1):
        player.press("Add a new aspect")
        player.fill(f"New aspect {number}", text)
    player.next("Skills")
    player.next("Stunts")
    player.pick("Add a stunt", "Elven Grace")
    night.review("added “In debt”", "added Elven Grace", "Refresh 5 → 6")
