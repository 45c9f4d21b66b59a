"""Whatever the GM, two hackers and some IC press around the scene's hosts, in whatever order."""

import random

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.socc.play.heroes import hacker
from tests.rules.test_play_properties import any_answers

PANELS = {"hosts", "conditions", "matrix", "sprites", "hacking", "attacks", "hits", "dumped"}


def fight_in(game):
    if game == "shadowfate":
        return Fight(ann="human-decker", bo="human-technomancer")
    return Fight(ann=hacker("Firewalls").actor.sheet, bo=hacker("Technomancer").actor.sheet)


def press_something(fight, chance, who):
    offers = [o for panel in fight.panels(who) if panel.key in PANELS for o in panel.all_offers]
    if not offers:
        return False
    offer = with_targets(chance.choice(offers), fight.table, who)
    asked = {each.name for each in offer.inputs}
    answers = any_answers(offer, chance)
    if "targets[]" in asked:
        answers["targets"] = [chance.choice(offer.inputs[0].choices)[0]]
    for each in offer.inputs:
        if each.kind == "one of" and each.name != "targets[]":
            answers[each.name] = chance.choice(each.choices)[0]
    try:
        fight.make(who, answers | dict(offer.move))
    except Refused:
        return False
    rolled = {roll.label for roll in fight.requests[-1][0][0].report.rolls}
    assert not offer.has_form or rolled <= set(offer.throws), "a roll cannot be made by hand"
    return True


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shadowfate", "socc"])
def test_nobody_is_left_inside_a_host_and_undoing_restores_everything(game):
    fight, chance, states, entered = fight_in(game), random.Random(game), [], 0
    fight.faces = None
    ic = fight.add_foe("IC", attacks=[{"name": "Spike", "skill": "", "kind": "matrix"}], stress=9)

    def everything():
        return fight.scene, fight.state("ann"), fight.state("bo")

    for _ in range(800):
        who, before = chance.choice([SCENE, ic, *["ann", "bo"] * 3]), everything()
        if who != SCENE and (out := fight.state(who).out) and chance.random() < 0.5:
            fight.make(who, {"move": "come back", "gauge": next(iter(out))})
            states.append(before)
        elif press_something(fight, chance, who):
            states.append(before)
        for key, host in fight.scene.hosts.items():
            for state in map(fight.state, host.state.intruders):
                entered += 1
                assert state.link.mode if game == "shadowfate" else state.run.host == key
                assert (host.is_hidden, host.state.is_crashed) == (False, False)

    assert entered > 50
    for before in reversed(states):
        fight.undo()
        assert everything() == before
