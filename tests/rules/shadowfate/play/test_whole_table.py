"""Every archetype, the game's foes, a host, zones, compels and a contest, all in one scene."""

import json
import random
from collections import Counter

import pytest

from rules.engine.play import remaking, revealing, turns, zones
from rules.engine.play.actions import ACTIONS, skill_offer
from rules.engine.play.aspect_offers import shown_aspects
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.invoking import InvokeOnLatestRoll, invoke_offers
from rules.engine.play.records import MoveRecord
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.scene_moves import RemoveFromScene, gm_offers
from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from rules.playing import actor_of
from tests.rules.fight import Fight
from tests.rules.shadowfate.play.test_fight_properties import SPELLS
from tests.rules.sitting import choices_of, untouched_answers
from tests.rules.test_play_properties import SHEETS, any_answers
from tests.support import sheet_of

STEPS = 400
CASES = (
    *("troll-samurai", "elf-operative", "human-decker", "dwarf-rigger", "human-aspected"),
    *("tough-adept", "dwarf-mystic-adept", "human-technomancer"),
)
# These forms open with nobody or nothing chosen, or there may be nobody to choose.
NEEDS_A_CHOICE = {
    *("start contest", "contest override", "start challenge", "add tasks", "override task"),
    *("put in zone", "treat a friend", "ease for a friend"),
}


def a_whole_table(chance):
    runners = {name: SHEETS[name] for name in CASES}
    runners["mage"] = sheet_of("elf-mage", spells=chance.sample(SPELLS, 12))
    runners["face"] = sheet_of("human-face", stunts=["Psychologist", "My Blade Strikes True"])
    fight = Fight(**runners)
    fight.faces, fight.random = None, chance
    entries = fight.table.catalogue.all(FoeEntry)
    for rank in ("nameless", "nameless", "supporting", "main"):
        entry = chance.choice([each for each in entries if each.stats.rank == rank])
        fields = {"count": 5 if rank == "nameless" else 1, "is_hidden": chance.random() < 0.3}
        fight.make(SCENE, {"move": "add foes", "foe": entry.slug, **fields})
    hackers = [e for e in entries if any(attack.kind == "matrix" for attack in e.stats.attacks)]
    fight.make(SCENE, {"move": "add foes", "foe": chance.choice(hackers).slug})
    fight.press(SCENE, "Add a host", called="Ares", rating=3).press("human-decker", "Jack in")
    fight.make(SCENE, {"move": "add zones", "names": ["Roof", "Alley"]})
    first, second = ["mage", "troll-samurai"], list(fight.scene.foes)[1:3]
    fight.press(SCENE, "Start a contest", skill="Athletics", first=first, second=second)
    fight.press("face", "Propose a compel").make(SCENE, {"move": "start conflict"})
    return fight


def gms_offers(fight, chance):
    table, key = fight.table, chance.choice(fight.table.present())
    groups = [panel.all_offers for panel in fight.panels(SCENE)]
    groups += [turns.conflict_offers(table)[:1]] * 4 + [turns.conflict_offers(table)]
    groups += [turns.combatant_offers(table, key), zones.placing_offers(table, key)]
    groups += [[*gm_offers(table), *zones.add_zones_offers(table.scene)]]
    groups += [zones.zone_offers(table, zone) for zone in list(table.scene.zones)[:1]]
    if is_foe(key):
        leave = RemoveFromScene.offer("Remove", key=key)
        groups.append([*revealing.revealing_offers(table, key), leave])
    return [[(SCENE, offer) for offer in group] for group in groups]


def someones_offers(fight, chance, who):
    actor = fight.actor(who)
    if (alerts := actor.alerts()) and chance.random() < 0.7:
        return [[(who, offer) for offer in panel.all_offers] for panel in alerts]
    groups = [panel.all_offers for panel in actor.tab_panels()]
    groups += [[offer for group in groups for offer in group if offer.aim]] * 10
    groups += [[skill_offer(actor, chance.choice(list(actor.skills)), chance.choice(ACTIONS))]] * 2
    if not is_foe(who):
        moving = (zones.go_offer(actor, zone) for zone in fight.scene.zones)
        groups.append(list(filter(None, [*moving, turns.own_turn_offer(actor)])))
    on_aspects = [
        (mover, offer)
        for shown in shown_aspects(fight.table, who, is_gm=True)
        for offer, mover in shown.offers
    ]
    return [on_aspects, *([(who, offer) for offer in group] for group in groups)]


def as_it_opens(offer):
    """What a form sends with only its required texts and its ticked targets filled in."""
    answers = untouched_answers(offer)
    for asked in offer.inputs:
        if asked.name.endswith("[]"):
            value = asked.value or ("Words" if asked.is_required else "")
            if asked.kind == "choice":
                value = value or asked.choices[0][0]
            answers.setdefault(asked.name[:-2], []).append(value)
        elif asked.is_required and asked.name not in answers:
            answers[asked.name] = "1"
    return answers


def with_any_answers(offer, chance):
    answers = any_answers(offer, chance)
    for asked in offer.inputs:
        if asked.kind == "one of" and not asked.name.endswith("[]"):
            answers[asked.name] = chance.choice(choices_of(asked))[0]
    return answers


def press_something(fight, chance, refusals):
    present = fight.table.present()
    waiting = [key for key in present if fight.state(key).hits]
    for attack in fight.scene.attacks.values():
        waiting += [key.partition(":")[0] for key, t in attack.targets.items() if t.shifts is None]
    who = chance.choice([SCENE] * 4 + present + waiting * 6)
    groups = gms_offers(fight, chance) if who == SCENE else someones_offers(fight, chance, who)
    who, offer = chance.choice(chance.choice(list(filter(None, groups))))
    if offer.move["move"] == InvokeOnLatestRoll.name:
        # Only the log can turn this into a request, as `invoke_something` does.
        return
    offer, is_untouched = with_targets(offer, fight.table, who), chance.random() < 0.5
    answers = as_it_opens(offer) if is_untouched else with_any_answers(offer, chance)
    if offer.move["move"] == "add extra":
        # A name that no other text has, so that a leak of it shows.
        answers["who"] = "Lurker"
    dice = {label: chance.choice(throw.totals) for label, throw in offer.throws.items()}
    try:
        fight.make(who, answers | dict(offer.move), dice)
    except Refused as refusal:
        if (is_untouched or not offer.inputs) and offer.move["move"] not in NEEDS_A_CHOICE:
            refusals[f"{offer.move['move']}: {refusal}"] += 1


def invoke_something(fight, chance, refusals):
    movers = [each.who for each in fight.standing[-3:] if each.report.rolls]
    if not (movers := [who for who in movers if fight.table.find(who)]):
        return
    who = chance.choice(movers)
    record, answers = fight.last_roll(who)
    place = chance.randrange(len(record.report.rolls))
    if remaking.is_settled(fight.table, record, answers):
        return
    if aspects := invoke_offers(fight.table, record, record.report.rolls[place])[:-1]:
        label = chance.choice(["Invoke for +2", "Invoke to reroll"])
        try:
            fight.invoke(who, label, place, aspect=chance.choice(aspects[:6]).move["aspect"])
        except Refused as refusal:
            refusals[f"invoke: {refusal}"] += 1


def everything(fight):
    runners = fight.table.characters.party_keys()
    return fight.scene.model_dump(), {key: fight.state(key).model_dump() for key in runners}


def assert_survives_json(fight):
    assert Scene.model_validate_json(fight.scene.model_dump_json()) == fight.scene
    for record in fight.requests[-1][0]:
        assert MoveRecord.model_validate_json(record.model_dump_json()).changes == record.changes
        for key in set(record.changes) & set(fight.table.characters.party_keys()):
            actor = fight.actor(key)
            stored = json.loads(actor.state.model_dump_json())
            assert actor_of(actor.base, stored).state == actor.state


def assert_consistent(fight):
    for foe in fight.scene.foes.values():
        assert not (foe.defends_itself and foe.state.hits), "the GM is asked nothing"
    for actor in map(fight.actor, fight.table.characters.party_keys()):
        assert not (actor.is_down and (actor.state.sustained or actor.state.full_defense))


def assert_hidden_foes_go_unnamed(fight, before):
    foes = [*Scene.model_validate(before).foes.values(), *fight.scene.foes.values()]
    seen = " ".join(foe.stats.name for foe in foes if not foe.is_hidden)
    hidden = {foe.stats.name for foe in foes if foe.stats.name not in seen}
    for record in (each for each in fight.requests[-1][0] if not each.report.is_hidden):
        report = record.report
        own = [] if is_foe(record.who) else [report.title, *report.lines]
        others = [r for key, r in report.others.items() if not is_foe(key)]
        told = [*own, *report.announcements, *(x for r in others for x in (r.title, *r.lines))]
        assert [line for line in told if any(name in line for name in hidden)] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 10])
def test_any_moves_at_a_whole_table_can_be_stored_and_undone(seed):
    chance, refusals = random.Random(seed), Counter()
    fight = a_whole_table(chance)
    first, earlier = len(fight.requests), []

    for _ in range(STEPS):
        what, before = chance.random(), everything(fight)
        if what < 0.06 and earlier:
            assert everything(fight.undo()) == earlier.pop()
            continue
        (invoke_something if what < 0.25 else press_something)(fight, chance, refusals)
        if len(fight.requests) > first + len(earlier):
            earlier.append(before)
            assert_survives_json(fight)
            assert_consistent(fight)
            assert_hidden_foes_go_unnamed(fight, before[0])

    assert len(earlier) > STEPS / 2
    assert refusals.total() <= STEPS / 50, refusals
    while earlier:
        assert everything(fight.undo()) == earlier.pop()
