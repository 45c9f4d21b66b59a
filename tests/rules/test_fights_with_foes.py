"""Whole fights between characters and foes: the usual one, and any at all."""

import random
from contextlib import suppress

import pytest

from rules.engine.play.foe_members import marks_of_members
from rules.engine.play.harm import ComeBack, box_offers
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.test_play_properties import any_answers

STEPS = 100
GANGERS = {
    "count": 10,
    "stress": 1,
    "armor": 1,
    "skills": {"Firearms": 2, "Close Combat": 1, "Reaction": 1},
    "attacks": [{"name": "Pistol", "skill": "Firearms", "kind": "ranged", "damage": 2}],
}
WEAPONS = {"troll": "Ares Alpha", "wired": "Ares Alpha", "ork": "Knife", "elf": "Staff"}
PARTIES = {
    "shadowfate": {"one": "troll-samurai", "two": "elf-mage"},
    "socc": {"one": "socc-chromed-troll", "two": "socc-sorcerer"},
}


def play_ten_gangers(seed):
    """Return the fight, once one side is out. Everyone takes the first way that is offered."""
    fight = Fight(troll="troll-samurai", wired="wired-samurai", ork="ork-adept", elf="elf-mage")
    fight.faces, fight.random = None, random.Random(seed)
    fight.press(fight.add_foe("Gangers", defends_itself=True, **GANGERS), "Split into groups")

    def standing(keys):
        return [key for key in keys if not fight.actor(key).way_out]

    while standing(WEAPONS) and standing(fight.scene.foes) and fight.scene.round < 20:
        who = fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting}).scene.acting
        if not standing([who]):
            continue
        target = fight.random.choice(standing(WEAPONS if is_foe(who) else fight.scene.foes))
        fight.press(who, "", on=WEAPONS.get(who, "Pistol"), targets=[target])
        while alerts := fight.actor(target).alerts():
            assert not is_foe(target), "the GM is asked nothing about the gangers"
            fight.send(target, alerts[0].all_offers[0])
    return fight


@pytest.mark.parametrize("seed", range(2))
def test_four_runners_beat_ten_gangers_in_a_quarter_of_an_hours_requests(seed):
    fight = play_ten_gangers(seed)

    assert [foe.state.out for foe in fight.scene.foes.values()] == [{"Stress": "Taken out"}] * 4
    # 15 minutes, at 10 seconds for each.
    assert len(fight.requests) <= 90


def a_crowded_fight(game):
    fight = Fight(**PARTIES[game])
    playbook = fight.table.playbook.foes
    plain = playbook.foe_rules.plain_attacks
    skills = {attack.skill: 2 for attack in plain}
    attacks = [
        {"name": kind, "skill": plain[0].skill, "kind": kind, "damage": 2, "keywords": keywords}
        for place, kind in enumerate(playbook.attack_kinds)
        for keywords in [list(playbook.attack_keywords)[place % 2 :: 2]]
    ]
    stunts = [{"name": "Brutal", "skill": plain[0].skill}]
    fight.add_foe("Mob", count=8, stress=2, skills=skills, defends_itself=True)
    fight.add_foe("Crowd", count=4, stress=3, attacks=attacks)
    for is_automatic in (False, True):
        stats = {"rank": "main", "stress": 4, "consequences": 3, "armor": 1, "skills": skills}
        fight.add_foe("Boss", attacks=attacks, stunts=stunts, defends_itself=is_automatic, **stats)
    fight.scene.foes["foe-1"].is_hidden = True
    fight.set_scene(gm_fate_points=9)
    fight.faces = None
    return fight


def press_something(fight, chance):
    who = chance.choice(fight.table.present())
    actor = fight.actor(who)
    panels = actor.alerts() if actor.alerts() and chance.random() < 0.7 else actor.panels()
    groups = [panel.all_offers for panel in panels]
    groups += [[offer for offers in groups for offer in offers if offer.aim]] * 3
    if is_foe(who):
        boxes = [offer for _, _, offer in box_offers(actor, "Stress")]
        groups += [boxes, [ComeBack.offer("Back", gauge=key) for key in actor.state.out]]
    offer = with_targets(chance.choice(chance.choice(list(filter(None, groups)))), fight.table, who)
    dice = {label: chance.choice(throw.totals) for label, throw in offer.throws.items()}
    fight.make(who, any_answers(offer, chance) | dict(offer.move), dice)
    unasked = {roll.label for roll in fight.requests[-1][0][0].report.rolls} - set(offer.throws)
    assert not (unasked and offer.has_form), f"{offer.label} cannot be rolled by hand"


def invoke_something(fight, chance):
    for record in [each for each in fight.standing if each.report.rolls][-1:]:
        who = record.who if fight.table.find(record.who) else "one"
        with suppress(IndexError):
            record = fight.last_roll(who)[0]
            if aspects := invoke_offers(fight.table, record, record.report.rolls[0])[:-1]:
                label = chance.choice(["Invoke for +2", "Invoke to reroll", "Change the total"])
                fight.invoke(who, label, aspect=chance.choice(aspects).move["aspect"])


def do_something(fight, chance):
    what = chance.random()
    if what < 0.15:
        invoke_something(fight, chance)
    elif what < 0.22 and fight.requests:
        fight.undo()
    elif what < 0.3:
        fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})
    elif what < 0.305:
        fight.make(SCENE, {"move": "take off", "key": chance.choice(fight.table.present())})
    else:
        press_something(fight, chance)


def everything(fight):
    return fight.scene.model_dump(), [fight.state(key).model_dump() for key in ("one", "two")]


@pytest.mark.parametrize("game", PARTIES)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_any_moves_are_made_or_refused_and_undoing_them_restores_the_table(game, seed):
    fight, chance = a_crowded_fight(game), random.Random(seed)
    fight.random, before = chance, everything(fight)

    for _ in range(STEPS):
        with suppress(Refused):
            do_something(fight, chance)
        for key, foe in fight.scene.foes.items():
            is_standing = bool(marks_of_members(fight.actor(key)))
            assert is_standing != bool(foe.state.out)
            assert foe.state.fallen < foe.state.members(foe.stats)

    assert Scene.model_validate_json(fight.scene.model_dump_json()) == fight.scene
    assert len(fight.requests) > STEPS // 3
    while fight.requests:
        fight.undo()
    assert everything(fight) == before


def test_foes_of_one_name_each_have_the_sheet_of_their_own_block_and_game():
    runners, heroes = (Fight(**party) for party in PARTIES.values())
    keys = [runners.add_foe("Thug", skills={"Athletics": rank}) for rank in (1, 3)]
    in_the_other_game = heroes.add_foe("Thug", skills={"Athletics": 1})

    assert [runners.actor(key).rating("Athletics") for key in keys] == [1, 3]
    assert "Guns" not in runners.actor(keys[0]).skills
    assert "Guns" in heroes.actor(in_the_other_game).skills
