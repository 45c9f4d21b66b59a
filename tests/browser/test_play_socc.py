"""A sorcerer's casting and the book's hacking run, on a phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.sheet_tabs import control, reveal
from tests.support import case

pytestmark = pytest.mark.browser


class Phone:
    """A live sheet, 360 px wide."""

    def __init__(self, visit, character):
        player = visit(width=360, has_touch=True)
        self.page = page = player.page
        self.dock = page.get_by_role("region", name="Move and result")
        content = json.dumps(character).encode()
        page.goto(f"{player.site}/characters/upload/")
        page.get_by_label("Character file").set_input_files(
            {"name": "runner.json", "mimeType": "application/json", "buffer": content}
        )
        player.button("Open").click()
        page.wait_for_url("**/characters/*-*/")

    def panel(self, key):
        return reveal(self.page.locator(f"#panel-{key}"))

    def tap(self, name):
        """A control of the sheet that has no form."""
        self.page.keyboard.press("Escape")
        control(self.page.locator("#live"), "button", name).tap()

    def send(self, name, answers=None, dice=None, within=None):
        """Open a form, answer it by its labels, roll its dice by hand and send it."""
        if within is None:
            self.page.keyboard.press("Escape")
        control(within or self.page.locator("#live"), "link", name).tap()
        form = self.dock.locator("form[data-asks]")
        expect(form).to_be_visible()
        for label, value in (answers or {}).items():
            field = form.get_by_label(label, exact=True)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(value)
        if dice:
            form.get_by_text("Dice rolled by hand").tap()
        for label, total in (dice or {}).items():
            form.get_by_label(re.compile(f"^{label}, \\ddF")).select_option(str(total))
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360
        form.get_by_role("button").tap()
        expect(self.dock.get_by_role("status")).to_be_visible()

    def expect_told(self, *phrases):
        for phrase in phrases:
            expect(self.dock.get_by_role("status")).to_contain_text(phrase)


@pytest.mark.slow
def test_a_sorcerer_gathers_mana_summons_and_takes_backlash(visit):
    phone = Phone(visit, case("socc-sorcerer"))

    phone.send("Gather mana", dice={"Gathering": 0, "Mana die": 0})
    phone.expect_told("2 mana")

    spell = {
        "What the spell does": "Summon",
        "Duration": "A minute −1",
        "Mana on the casting": "2, and the rest on Harmonics",
        "Name of the aspect, creature or spell": "Hound",
    }
    phone.send("Cast: Mind spell", spell, {"Casting": -2, "Harmonics": -1})
    # Level 4 - 2 dice + 2 mana + 1 Lore Amplifier + 2 Shaman - 1 duration; Resolve 4 against 6.
    phone.expect_told("Effect +6", "Backlash: a hit of 2")
    phone.dock.get_by_role("button", name="Mark box 2").tap()
    expect(phone.page.get_by_role("button", name="Stress 2")).to_have_attribute(
        "aria-pressed", "true"
    )

    expect(phone.panel("companions")).to_contain_text("0 of 6")
    phone.send("Choose advances", {"Advance 1": "Quality", "Advance 2": "Quality"})
    phone.send("Choose skills", {"Good +3": "Fists", "Fair +2": "Alertness"})
    phone.tap("Finish the design")
    phone.expect_told("Hound appears")
    phone.send("Roll its skill: Hound", dice={"Companion": 1})
    phone.expect_told("Hound: Fists", "+4 Great")


@pytest.mark.slow
def test_sams_hacking_run(visit):
    build = {
        "skills": {"Computers": 5, "Resolve": 3},
        "phases": [{"aspects": ["L33T Computer Skillz"]}],
    }
    sam = Phone(visit, {"format": 1, "game": "socc", "name": "Sam", "build": build})

    def hack(action, own, system, **answers):
        what = {"What you do": answers["aspect"]} if answers else None
        sam.send(action, what, {"Computers": own, "System": system})

    def invoke():
        sam.dock.get_by_role("button", name="L33T Computer Skillz 1 fate point").tap()
        sam.expect_told("changed with “L33T Computer Skillz”")

    sam.send(
        "Hack a system",
        {
            "Name of the system": "The building",
            "Kind of system": "Secure",
            "System’s quality": "Great +4",
        },
    )
    hack("Gain access, by Ghosting", 0, 0)
    sam.expect_told("You have access")
    hack("Sneak toward the core", 1, -1)
    sam.expect_told("Depth 3 of 6", "Spin")
    hack("Sneak toward the core", -2, 2)
    invoke()
    sam.expect_told("Depth 3 of 6")
    hack("Sneak toward the core", 2, 0)
    sam.expect_told("You reach the core")
    hack("Manipulate the system, by Ghosting", 1, 1, aspect="Strobing Lights")
    sam.expect_told("A fragile aspect, “Strobing Lights”")
    hack("Manipulate the system, by Ghosting", -2, 4, aspect="It's raining in here!")
    invoke()
    sam.expect_told("You are pinpointed", "hits you for 3")
    sam.dock.get_by_role("button", name="Mark box 3").tap()
    sam.expect_told("Marked Stress 3")
    hack("Manipulate the system, by ICEbreaking", 2, 0, aspect="It's raining in here!")
    sam.expect_told("A sticky aspect, “It's raining in here!”")
    sam.tap("Jack out")

    sam.expect_told("Jacked out of The building")
    expect(sam.page.get_by_role("button", name="Stress 3")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(sam.panel("aspects")).to_contain_text("Strobing Lights")
