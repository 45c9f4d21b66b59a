"""A GM and a player, each on a phone, play a fight with six of a game's own guards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.browser.test_fight_on_phones import MOST_TAPS, tap
from tests.browser.test_game_night import Night, answer, dock, open_form, sees
from tests.browser.test_sheet_on_a_phone import SCREEN

pytestmark = [pytest.mark.browser, pytest.mark.slow]

RISING_DICE = (0, 1, 2, 3, 4, 4, 4, 4, 4, 4)
"""Defenses are rolled by the site, so an attack is repeated with better dice until it hits."""
ATTACK = re.compile("^(Fire|Attack|Shoot): ")


def check(person):
    assert faults(person.page) == []


def close(person):
    person.page.keyboard.press("Escape")


def guards_row(gm):
    return gm.page.locator(".combatant.foe")


def roll_by_hand(person, dice):
    dock(person).get_by_text("Dice rolled by hand").click()
    dock(person).locator("[name^='dice:']").first.select_option(str(dice))


def send(person):
    taps = tap(dock(person).locator("[data-asks] button.primary"))
    expect(dock(person).get_by_role("status")).to_be_visible()
    return taps


def add_six_guards(gm):
    add = gm.page.get_by_role("link", name="Add foes")
    expect(add).to_be_in_viewport(ratio=1)
    tap(add)
    tap(gm.page.locator("summary", has_text="Corp Guard"))
    check(gm)
    tap(gm.button("6 × Corp Guard: add to the scene"))
    expect(guards_row(gm)).to_contain_text("6 of 6 left")


def add_zones_and_start(gm, player):
    open_form(gm, "Add zones")
    for field, name in zip(dock(gm).get_by_role("textbox").all(), ("Lobby", "Roof"), strict=False):
        field.fill(name)
    tap(dock(gm).locator("button.primary"))
    sees(player, "Lobby", "Roof", within="#panel-zones")
    close(gm)
    tap(gm.button("Start a conflict"))
    sees(player, "round 1", within="#now")
    close(gm)
    check(gm)


def player_shoots(gm, player, dice):
    """Return whether a guard fell. The GM does nothing."""
    tap(player.page.get_by_role("link", name=ATTACK).first)
    expect(dock(player).get_by_role("radio", name=re.compile("Corp Guard"))).to_be_checked()
    roll_by_hand(player, dice)
    expect(dock(player).get_by_label("Their armor")).to_be_hidden()
    check(player)
    send(player)
    has_fallen = bool(re.search(r"\bfalls?\b", dock(player).inner_text()))
    check(player)
    close(player)
    return has_fallen


def guards_shoot(gm, player, dice):
    """Return the taps from declaring to marked damage, or None after a miss."""
    taps = tap(guards_row(gm).get_by_role("link", name=ATTACK).first)
    roll_by_hand(gm, dice)
    player.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    taps += send(gm)
    defend = player.button(re.compile("^Defend: "))
    expect(defend).to_be_in_viewport(ratio=1)
    check(gm)
    close(gm)
    player.page.reload()
    check(player)

    player.page.context.set_offline(True)
    taps += tap(defend)
    sees(player, "Kept on this device", within="#connection")
    player.page.context.set_offline(False)
    expect(dock(player).get_by_role("status")).to_contain_text("Against")
    way = dock(player).locator(".alert-card .button")
    if not way.count():
        close(player)
        return None
    check(player)
    for control in (dock(player).locator(".invoke").first, way):
        expect(control).to_be_in_viewport(ratio=1)
    has_form = way.get_attribute("href")
    taps += tap(way) + (send(player) if has_form else 0)
    expect(player.page.locator("#alerts .alert-card")).to_have_count(0)
    close(player)
    return taps


def make_and_invoke_an_advantage(gm, player, skill):
    open_form(player, re.compile(f"^{skill}$"))
    tap(dock(player).get_by_role("link", name="Create an advantage"))
    dock(player).get_by_label("Put it on").select_option(label="Lobby")
    answer(player, by_hand=4, New_aspect="Thick Smoke")
    sees(gm, "Thick Smoke", within="#panel-zones")
    open_form(player, re.compile(f"^{skill}$"))
    answer(player, by_hand=0)
    close(player)
    player.page.locator("#tab-bar [data-tab=fight]").press("Enter")
    smoke = player.button(re.compile("^Thick Smoke.*Invoke free"))
    expect(smoke).to_be_visible()
    check(player)
    tap(smoke)
    sees(gm, "changed with “Thick Smoke”, for a free invoke")
    close(player)


def compel(gm, player):
    points = player.page.locator("#sheet-top .fate b")
    had, row = int(points.inner_text()), gm.page.locator(".combatant:not(.foe)")
    if not row.locator(".row-body").count():
        tap(row.locator("[data-row]"))
    tap(row.locator(".own-aspects .aspect-chip").first)
    expect(dock(gm).locator("[data-asks]")).to_be_visible()
    check(gm)
    player.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    send(gm)
    accept = player.button(re.compile("^Accept, and gain"))
    expect(accept).to_be_in_viewport(ratio=1)
    check(player)
    tap(accept)
    expect(points).to_have_text(str(had + 1))
    expect(row.locator(".fate b")).to_have_text(str(had + 1))
    expect(dock(gm).locator(".alert-card")).to_have_count(0)


@pytest.mark.parametrize(
    ("case", "skill"), [("troll-samurai", "Firearms"), ("socc-chromed-troll", "Guns")]
)
def test_a_fight_with_six_guards(visit, case, skill):
    night = Night(visit, case)
    gm, player = night.gm, night.player
    for person in (gm, player):
        person.page.set_viewport_size(SCREEN)
    night.sit_down()
    add_six_guards(gm)
    add_zones_and_start(gm, player)

    if not guards_row(gm).locator(".row-body").count():
        tap(guards_row(gm).locator("[data-row]"))
    assert next(filter(None, (guards_shoot(gm, player, d) for d in RISING_DICE))) <= MOST_TAPS
    marked = gm.page.locator(".combatant:not(.foe)").locator("[aria-pressed=true], .is-harm")
    expect(marked.first).to_be_visible()

    assert any(player_shoots(gm, player, dice) for dice in RISING_DICE[2:])
    expect(guards_row(gm)).not_to_contain_text("6 of 6 left")

    make_and_invoke_an_advantage(gm, player, skill)
    compel(gm, player)
    close(player)
    assert player.page.evaluate("document.documentElement.scrollHeight") <= 3 * SCREEN["height"]
