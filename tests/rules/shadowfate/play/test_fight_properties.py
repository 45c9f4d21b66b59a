"""Whatever runners aim at each other and at foes, in whatever order."""

import random
from contextlib import suppress

import pytest

from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from rules.files.play import play_data, read_play
from rules.games import GAMES
from rules.shadowfate.entries.abilities import Spell
from tests.rules.fight import Fight
from tests.rules.test_play_properties import SHEETS, any_answers
from tests.support import sheet_of

STEPS = 150
SPELLS = [spell.name for spell in GAMES["shadowfate"].catalogue.all(Spell) if not spell.subject]
ALSO_PRESSED = ("drop spell", "summon", "go astral", "prepare", "remove aspect", "remove modifier")


def snapshot(fight, runners):
    return fight.scene, [fight.state(who) for who in runners]


def press_something(fight, chance):
    who = chance.choice(fight.table.present())
    actor = fight.actor(who)
    waiting = [offer for panel in actor.alerts() for offer in panel.all_offers[:2]]
    wanted = [o for o in fight.offers(who) if o.aim or o.move["move"] in ALSO_PRESSED]
    if not (waiting or wanted):
        return
    offer = with_targets(chance.choice(waiting or wanted), fight.table, who)
    fight.make(who, any_answers(offer, chance) | dict(offer.move))
    rolls = fight.requests[-1][0][0].report.rolls
    rolled = {roll.label for roll in rolls}
    assert not offer.has_form or rolled <= set(offer.throws), "a roll cannot be made by hand"
    if rolls and rolls[0].can_be_invoked and chance.random() < 0.3:
        fight.invoke(who, "Change the total", amount=2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_aimed_move_can_be_saved_and_undone(seed):
    chance = random.Random(seed)
    runners = {
        "mage": sheet_of("elf-mage", spells=SPELLS[seed::4]),
        "adept": SHEETS["tough-adept"],
        "rigger": "dwarf-rigger",
    }
    fight = Fight(**runners)
    fight.faces = None
    fight.add_foe("Guard", stress=3, defends_itself=True)
    fight.add_foe("Drone", stress=2, is_machine=True)
    start = snapshot(fight, runners)

    for _ in range(STEPS):
        with suppress(Refused):
            press_something(fight, chance)

    assert len(fight.requests) > STEPS / 2
    for actor in map(fight.actor, runners):
        saved = read_play(play_data(actor), actor.base)
        assert (saved.aspects, saved.sustained) == (actor.state.aspects, actor.state.sustained)
        assert (saved.used, saved.hits) == (actor.state.used, actor.state.hits)
    while fight.requests:
        fight.undo()
    assert snapshot(fight, runners) == start
