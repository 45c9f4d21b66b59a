"""A GM and two players, each on a phone, play three rounds against a mob and count their taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_fight_on_phones import MOST_TAPS, tap
from tests.browser.test_fight_with_guards import ATTACK, close, guards_row, roll_by_hand, send
from tests.browser.test_game_night import Night, dock, sees
from tests.browser.test_sheet_on_a_phone import SCREEN

pytestmark = [pytest.mark.browser, pytest.mark.slow]

MOB = "Corp Guard"
# Attacks are rolled by hand, which is not counted, so that whatever the site rolls in defense, both
# sides stand until the mob's last attack, and that one hits.
WEAK, STRONG = -4, 4


def name_of(player):
    return player.page.locator("#sheet-top h1").text_content()


def add_a_mob(gm):
    tap(gm.page.get_by_role("link", name="Add foes"))
    tap(gm.page.locator("summary", has_text=MOB))
    tap(gm.button(f"6 × {MOB}: add to the scene"))
    expect(guards_row(gm)).to_contain_text("6 of 6 left")


def players_turn(player):
    """Return the taps from declaring the attack until the mob has taken it."""
    sees(player, "Your turn", within="#now")
    taps = tap(player.page.get_by_role("link", name=ATTACK).first)
    expect(dock(player).get_by_role("radio", name=re.compile(MOB))).to_be_checked()
    roll_by_hand(player, WEAK)
    taps += send(player)
    sees(player, f"{MOB} defended with", within="#now")
    close(player)
    tap(player.button("End my turn"))
    return taps


def mobs_turn(gm, player, dice):
    """Return the taps from declaring the attack until any hit is absorbed."""
    taps = tap(guards_row(gm).get_by_role("link", name=ATTACK).first)
    taps += tap(dock(gm).get_by_role("radio", name=name_of(player), exact=True))
    roll_by_hand(gm, dice)
    taps += send(gm)
    close(gm)
    taps += tap(player.button(re.compile("^Defend: ")))
    expect(dock(player).get_by_role("status")).to_contain_text("Against")
    if (way := dock(player).locator(".alert-card .button")).count():
        has_form = way.get_attribute("href")
        taps += tap(way) + (send(player) if has_form else 0)
    expect(player.page.locator("#alerts .alert-card")).to_have_count(0)
    close(player)
    tap(gm.button("Next turn"))
    return taps


@pytest.mark.parametrize(
    "cases", [("troll-samurai", "elf-mage"), ("socc-chromed-troll", "socc-sorcerer")]
)
def test_three_rounds_against_a_mob(visit, cases):
    night, second = Night(visit, cases[0]), visit(360)
    night.bring(second, cases[1])
    gm = night.gm
    night.sit_down()
    second.page.goto(second.sheet_url)
    players = {name_of(player): player for player in (night.player, second)}
    for person in (gm, *players.values()):
        person.page.set_viewport_size(SCREEN)
    add_a_mob(gm)
    tap(gm.button("Start a conflict"))
    sees(gm, "Round 1", within="#turn-bar")
    whose_turn, taps = gm.page.locator("#turn-bar b"), []

    attacks = [(night.player, WEAK), (night.player, WEAK), (second, STRONG)]
    for number, (target, dice) in enumerate(attacks, start=1):
        acted = []
        for _ in range(3):
            sees(gm, f"Round {number}", within="#turn-bar")
            name = whose_turn.text_content().removesuffix("’s turn")
            if name == MOB:
                taps.append(mobs_turn(gm, target, dice))
            else:
                taps.append(players_turn(players[name]))
            acted.append(name)
            expect(whose_turn).not_to_have_text(f"{name}’s turn")
        assert sorted(acted) == sorted([MOB, *players])

    sees(gm, "Round 4", within="#turn-bar")
    row = gm.page.locator(".combatant", has_text=name_of(second))
    expect(row.locator("[aria-pressed=true], .is-harm, .way-out").first).to_be_visible()
    assert max(taps) <= MOST_TAPS, taps
