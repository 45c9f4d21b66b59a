"""Every foe that comes with the game attacks, defends and falls."""

import pytest

from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.scene import SCENE
from rules.games import GAMES
from tests.rules.shadowfate.play.test_hosts import online
from tests.support import sheet_of

FOES = {entry.name: entry for entry in GAMES["shadowfate"].catalogue.all(FoeEntry)}
TROLL = sheet_of("troll-samurai")


def facing(name):
    fight = online(troll=TROLL).make(SCENE, {"move": "add foes", "foe": FOES[name].slug})
    return fight, next(iter(fight.scene.foes))


def answer_everything(fight, who):
    while alerts := fight.actor(who).alerts():
        fight.send(who, alerts[0].all_offers[0])


@pytest.mark.slow
@pytest.mark.parametrize("name", FOES)
def test_each_attack_reaches_a_runner_who_defends_in_one_tap_and_is_hit(name):
    fight, foe = facing(name)
    listed = fight.actor(foe).details.attacks
    panels = [panel for panel in fight.panels(foe) if panel.key in ("weapons", "matrix")]
    items = [item for panel in panels for item in panel.items]
    assert items
    assert {attack.name for attack in listed} <= {item.title for item in items}

    for offer in (offer for item in items for offer in item.offers):
        fight.send(foe, offer, {"Attack": 4}, targets=["ann"], situation=12)
        defense = fight.actor("ann").alerts()[0].all_offers[0]
        assert (defense.label.startswith("Defend: "), defense.has_form) == (True, False)
        assert fight.send("ann", defense).hits("ann"), offer.title
        fight.undo().undo()


@pytest.mark.slow
@pytest.mark.parametrize("name", FOES)
def test_each_defends_and_falls(name):
    fight, foe = facing(name)

    for _ in range(12):
        if not fight.actor(foe).way_out:
            fight.press("troll", "", on="Ares Alpha", targets=[foe], situation=12)
            answer_everything(fight, foe)

    assert fight.actor(foe).way_out == "Taken out"
    assert fight.last_roll(foe)[0].answers


@pytest.mark.parametrize(
    ("attack", "is_locked", "tracks"),
    [("Cling", True, {"Matrix"}), ("Lethal feedback", False, {"Matrix", "Stun"})],
)
def test_ic_locks_or_hurts_a_decker(attack, is_locked, tracks):
    name = next(key for key, e in FOES.items() if attack in (a.name for a in e.stats.attacks))
    fight, foe = facing(name)

    fight.press(foe, "Attack", on=attack, situation=12).press("ann", "Defend:")

    assert fight.state("ann").link.is_locked == is_locked
    assert {gauge for gauge, _ in fight.hits("ann")} == tracks
