"""Whatever anyone presses, with every part of the game in one scene."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.engine.play import remaking
from rules.engine.play.actions import ACTIONS, skill_offer
from rules.engine.play.aspect_offers import shown_aspects
from rules.engine.play.invoking import InvokeOnLatestRoll, invoke_offers
from rules.engine.play.records import MoveRecord
from rules.engine.play.revealing import revealing_offers
from rules.engine.play.scene import SCENE, Scene
from rules.engine.play.targets import with_targets
from rules.engine.play.turns import combatant_offers, conflict_offers
from rules.engine.play.zones import placing_offers
from rules.engine.refused import Refused
from rules.files.play import play_data, read_play
from rules.playing import actor_of
from tests.rules.fight import Fight
from tests.rules.sitting import untouched_answers
from tests.rules.socc.play.heroes import SIX_SIDED, hero, with_every_power
from tests.rules.socc.play.tables import add_shipped, next_turn, put_in_zone
from tests.rules.test_play_properties import any_answers

STEPS = 400
FOES = {"ganger": 6, "ghoul": 3, "gang-boss": 1, "security-mage": 1, "black-ic": 1, "hunter-ic": 1}
TACTICS = ("Martial Arts", "Run Interference", "Aura of Fear", "Crippling Blow", "Army of One")
NOT_OF_A_FIGHT = {"time", "blanks", "notes", "traits", "going-out"}


def whole_table(rules):
    sheets = with_every_power(rules)
    del sheets["decker"]
    monk = hero({"Fists": 4, "Intimidation": 4, "Computers": 2}, *TACTICS, rules=rules)
    fight = Fight(**sheets, monk=monk.actor.sheet)
    gangers, _, boss, *_ = [add_shipped(fight, slug, count=n) for slug, n in FOES.items()]
    fight.press(gangers, "Attach to a leader", targets=[boss])
    guards = ["Trace and Trap", "Black IC", "Eject"]
    fight.press(SCENE, "Add a system", called="Tower", kind="Open", countermeasures=guards)
    fight.make(SCENE, {"move": "scene aspect", "text": "Smoke Everywhere"})
    everyone = fight.table.present()
    put_in_zone(put_in_zone(fight, "Hall", *everyone[::2]), "Roof", *everyone[1::2])
    next_turn(fight).press("technomancer", "Hack it")
    fight.faces = None
    return fight


def offers_of_the_gm(fight, chance):
    table, someone = fight.table, chance.choice(fight.table.present())
    about_someone = (combatant_offers, placing_offers)
    groups = [panel.all_offers for panel in fight.panels(SCENE)]
    groups += [conflict_offers(table)[:1]] * 3
    groups += [[offer for offers in about_someone for offer in offers(table, someone)]]
    groups += [list(revealing_offers(table, chance.choice(list(table.scene.foes))))]
    return chance.choice([group for group in groups if group])


def offers_of(fight, who, chance):
    if who == SCENE:
        return offers_of_the_gm(fight, chance)
    actor = fight.actor(who)
    if (alerts := actor.alerts()) and chance.random() < 0.8:
        return chance.choice(alerts).all_offers
    if actor.way_out:
        return [offer for offer in fight.offers(who) if offer.move["move"] == "come back"]
    panels = (panel for panel in actor.tab_panels() if panel.key not in NOT_OF_A_FIGHT)
    groups = [panel.all_offers for panel in panels]
    groups += [[offer for group in groups for offer in group if offer.aim]] * 6
    groups += [[skill_offer(actor, chance.choice(["Fists", "Deceit"]), way) for way in ACTIONS]]
    shown = shown_aspects(fight.table, who, is_gm=True)
    groups += [[offer for aspect in shown for offer, _ in aspect.offers]] * 2
    return chance.choice([group for group in groups if group])


def press_something(fight, chance, outcomes):
    waiting = [who for who in fight.table.present() if fight.actor(who).alerts()]
    anyone = [SCENE, SCENE, *fight.table.present()]
    who = chance.choice(waiting if waiting and chance.random() < 0.6 else anyone)
    offers = [o for o in offers_of(fight, who, chance) if o.move["move"] != InvokeOnLatestRoll.name]
    if not offers:
        return
    offer = chance.choice([offers[0], chance.choice(offers)])
    form = with_targets(offer, fight.table, who)
    assert all(asked.choices for asked in form.inputs if asked.kind == "choice"), offer.label
    is_untouched = chance.random() < 0.6
    required = {asked.name for asked in form.inputs if asked.is_required}
    answers = dict.fromkeys(required, "3") | {
        name: answer
        for name, answer in any_answers(form, chance).items()
        if name in required or (not is_untouched and chance.random() < 0.5)
    }
    for asked in form.inputs:
        if asked.name == "targets":
            keys = [key for key, _ in asked.choices]
            answers["targets"] = chance.sample(keys, min(3, len(keys)))
        elif asked.kind == "one of":
            picked = asked.value if is_untouched else chance.choice(asked.choices)[0]
            answers |= {"targets": [picked]} if "[]" in asked.name else {asked.name: picked}
    try:
        fight.make(who, untouched_answers(form) | answers | dict(offer.move))
    except Refused as refusal:
        outcomes[f"{offer.label}: {refusal}"] += is_untouched
        return
    outcomes["sent"] += is_untouched
    rolled = {roll.label for roll in fight.requests[-1][0][0].report.rolls}
    assert not offer.has_form or rolled <= set(offer.throws), "a roll cannot be made by hand"


def invoke_something(fight, chance):
    movers = [record.who for record in fight.standing[-6:] if record.report.rolls]
    who = chance.choice(movers or [SCENE])
    if who == SCENE or remaking.is_settled(fight.table, *fight.last_roll(who)):
        return
    record, _ = fight.last_roll(who)
    place = chance.randrange(len(record.report.rolls))
    if offers := invoke_offers(fight.table, record, record.report.rolls[place]):
        label = chance.choice(["Invoke for +2", "Invoke to reroll", "Change the total"])
        if label == "Change the total":
            fight.invoke(who, label, place, amount=chance.choice([-5, 5]))
        else:
            fight.invoke(who, label, place, aspect=chance.choice(offers[:-1][:4]).move["aspect"])


def everything(fight):
    return fight.scene, [fight.state(who) for who in fight.table.characters.party_keys()]


def assert_survives_being_stored(fight):
    assert Scene.model_validate_json(fight.scene.model_dump_json()) == fight.scene
    for record in fight.requests[-1][0]:
        stored = record.model_dump(mode="json")
        assert MoveRecord.model_validate(stored).model_dump(mode="json") == stored
    for actor in map(fight.actor, fight.table.characters.party_keys()):
        stored = json.loads(actor.state.model_dump_json())
        assert actor_of(actor.base, stored).state == actor.state
        saved = json.loads(json.dumps(play_data(actor)))
        reopened = actor_of(actor.base, read_play(saved, actor.base).model_dump(mode="json"))
        assert play_data(reopened) == saved
        assert reopened.panels()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rules"), [(1, None), (2, SIX_SIDED), (4, None)])
def test_a_whole_table_plays_on_and_undoing_restores_it(seed, rules):
    fight, chance, outcomes, earlier = whole_table(rules), random.Random(seed), Counter(), []
    for step in range(STEPS):
        before, made, luck = everything(fight), len(fight.requests), chance.random()
        if luck < 0.05 and earlier:
            assert everything(fight.undo()) == earlier.pop()
            continue
        if luck < 0.3:
            with suppress(Refused):
                invoke_something(fight, chance)
        else:
            press_something(fight, chance, outcomes)
        earlier += [before] * (len(fight.requests) - made)
        if step % 20 == 0:
            assert_survives_being_stored(fight)

    sent = outcomes.pop("sent")
    assert outcomes.total() <= sent // 20, +outcomes
    assert sum(bool(record.answers) for record in fight.standing) > 20
    assert sum(bool(record.invokes) for record in fight.standing) > 10
    for before in reversed(earlier):
        assert everything(fight.undo()) == before
