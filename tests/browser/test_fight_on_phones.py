"""A GM and a player, each on a phone, attack each other and count their taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.browser.test_game_night import Night, answer, dock, open_form

pytestmark = [pytest.mark.browser, pytest.mark.slow]

MOST_TAPS = 6
ATTEMPTS = 6


def tap(control):
    """Tap as a person does, once the shield against a double tap has gone."""
    expect(control.page.locator(".tap-shield")).to_have_count(0)
    control.click()
    return 1


def fight_with_an_npc(visit):
    night = Night(visit, "troll-samurai")
    gm = night.gm
    gm.page.goto(f"{night.campaign_url}npcs/?concept=street+samurai&seed=1")
    for number, box in enumerate(gm.page.locator("[name=keep]").all()):
        box.set_checked(number == 0)
    gm.page.locator("form[method=post]:has([name=keep]) button.primary").click()
    gm.page.wait_for_url(night.campaign_url)
    gm.page.set_viewport_size({"width": 390, "height": 800})
    night.sit_down()
    open_form(gm, "Bring on an NPC")
    answer(gm)
    gm.page.keyboard.press("Escape")
    tap(gm.button("Start a conflict"))
    expect(gm.button("Next turn")).to_be_visible()
    return gm, night.player


def exchange(attacker, gun, defender, alerts):
    """Play one attack across a reload. Return its taps if it came to a hit, and else None."""
    taps = tap(gun)
    expect(dock(attacker).locator(".choice-chips")).to_be_visible()
    assert faults(attacker.page) == []
    # The best dice, by hand, make a hit likely. The site's own would take no tap.
    dock(attacker).get_by_text("Dice rolled by hand").click()
    dock(attacker).locator("[name='dice:Attack']").select_option("4")
    taps += tap(dock(attacker).locator("button.primary"))
    expect(dock(attacker).get_by_role("status")).to_contain_text("Against")
    attacker.page.keyboard.press("Escape")

    defender.page.reload()
    defend = alerts.get_by_role("button", name=re.compile("^Defend: "))
    assert faults(defender.page) == []
    taps += tap(defend)
    expect(dock(defender).get_by_role("status")).to_contain_text("Against")
    hit = dock(defender).locator(".alert-card")
    if not hit.count():
        defender.page.keyboard.press("Escape")
        return None
    assert faults(defender.page) == []
    # A weapon hurts on a tie too. That is absorbed, and the attack is made again.
    is_a_tie = dock(defender).locator(".own-side").get_by_text("Tie", exact=True).count()
    way = hit.locator(".button, .chip").first
    has_form = way.get_attribute("href")
    taps += tap(way)
    if has_form:
        taps += tap(dock(defender).locator("[data-asks] button.primary"))
    expect(alerts.locator(".alert-card")).to_have_count(0)
    defender.page.keyboard.press("Escape")
    return None if is_a_tie else taps


def taps_to_a_hit(*sides):
    return next(filter(None, (exchange(*sides) for _ in range(ATTEMPTS))))


def test_an_attack_each_way_takes_at_most_six_taps(visit):
    gm, player = fight_with_an_npc(visit)
    npc, fire = gm.page.locator(".combatant.foe"), re.compile("^Fire: ")
    if not npc.locator(".row-body").count():
        tap(npc.locator("[data-row]"))
    gms_gun = npc.get_by_role("link", name=fire).first
    players_gun = player.page.get_by_role("link", name=fire).first

    assert taps_to_a_hit(gm, gms_gun, player, player.page.locator("#alerts")) <= MOST_TAPS
    expect(player.page.locator("#now")).to_contain_text("You defended with")
    expect(gms_gun).to_be_visible()
    assert taps_to_a_hit(player, players_gun, gm, npc) <= MOST_TAPS
    expect(player.page.locator("#now")).to_contain_text(": a hit")


def test_an_attack_comes_into_view_and_next_turn_stays_in_reach(visit):
    gm, player = fight_with_an_npc(visit)
    npc = gm.page.locator(".combatant.foe")
    tap(gm.page.locator("[data-row]"))
    expect(gm.page.locator(".row-body")).to_have_count(2)
    player.page.evaluate("scrollTo(0, document.body.scrollHeight)")

    tap(npc.get_by_role("link", name=re.compile("^Fire: ")).first)
    gm.page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    expect(gm.button("Next turn")).to_be_in_viewport(ratio=1)
    gm.button("Next turn").click(trial=True)
    player.page.mouse.move(4, 400)
    player.page.mouse.down()
    tap(dock(gm).locator("button.primary"))

    # Nothing moves while a finger is down.
    expect(player.button(re.compile("^Defend: "))).to_be_attached()
    expect(player.button(re.compile("^Defend: "))).not_to_be_in_viewport()
    player.page.mouse.up()
    expect(player.button(re.compile("^Defend: "))).to_be_in_viewport(ratio=1)
    player.button(re.compile("^Defend: ")).click(trial=True)
    expect(gm.page.locator(".row-body")).to_have_count(2)
