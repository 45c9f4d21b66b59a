"""Where two parts of a fight meet: groups and stunts, zones and blasts, spells and going out."""

from dataclasses import replace

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.table import GivenCharacters
from rules.engine.play.targets import targets_of, with_targets
from tests.rules.fight import Fight
from tests.rules.socc.play.heroes import SIX_SIDED, hacker, hero, refused, sorcerer
from tests.rules.socc.play.tables import (
    add_shipped,
    add_thug,
    amounts,
    aspects,
    fighter,
    next_turn,
    put_in_zone,
    standing,
    strike,
    table,
    total,
)
from tests.rules.socc.play.test_aimed_spells import cast_at, charm, party
from tests.rules.socc.play.test_blows import GRENADE, WOLF
from tests.rules.socc.play.test_foes import minions, villain
from tests.rules.socc.play.test_systems import MOTH, inside


def changed(fight, who, **fields):
    characters = fight.table.characters.characters
    now = GivenCharacters({**characters, who: replace(characters[who], **fields)})
    fight.table = replace(fight.table, characters=now)
    return fight


def form(fight, who, on):
    return with_targets(next(fight.offers(who, on)), fight.table, who)


def fall(fight, who):
    return fight.make(who, {"move": "mark out", "way": "Taken out"})


def test_a_closed_sheets_companion_is_named_to_its_owner_and_the_gm_alone():
    fight = table(ann=fighter(), bob=fighter("Animal Companion", companions=[WOLF]))
    foe = add_thug(changed(fight, "bob", is_open=False))
    assert list(targets_of(fight.table, "ann")) == ["bob", foe]

    choices = {name: key for key, name in form(fight, foe, "Unarmed").inputs[0].choices}
    fight.press(foe, "Attack", targets=[choices["bob’s Wolf"]])
    assert fight.actor("bob").alerts()[0].items[0].title.endswith("at Wolf")
    fight.press("bob", "Defend:")

    announced = [line for record in fight.standing for line in record.report.announcements]
    assert announced == ["Against something of bob’s.", "Thug misses something of bob’s."]
    with refused("not in the scene"):
        strike(fight, "ann", choices["bob’s Wolf"])


def test_an_npc_is_the_ready_target_and_a_friend_is_folded_away():
    fight = table(ann=fighter(), bob=fighter())
    asked = form(fight, "ann", "Unarmed").inputs[0]
    assert (asked.name, asked.value, asked.is_rare) == ("targets[]", "", True)

    changed(fight, "bob", is_npc=True).make(SCENE, {"move": "bring on", "npc": "bob"})
    asked = form(fight, "ann", "Unarmed").inputs[0]
    assert (asked.value, asked.is_rare) == ("bob", False)


@pytest.mark.parametrize("is_the_sprite", [False, True])
def test_only_computers_answers_an_attack_in_vr(is_the_sprite):
    skills = {"Computers": 5, "Sorcery": 3}
    sam = hero(skills, "Compile Sprites", companions=[MOTH], lores={"Fire": 3})
    fight = table(sam=sam).press("sam", "Summon", at_once=True)
    ic = add_shipped(fight, "watchdog-ic")
    target, _ = form(fight, ic, "Nip").inputs[0].choices[is_the_sprite]

    fight.press(ic, "Attack", targets=[target])
    offers = fight.actor("sam").alerts()[0].all_offers

    moves = [offer.move["move"] for offer in offers]
    assert moves == ["defend in vr", "defend in vr", "forgo defense", "ignore attack"]
    with refused("no defense"):
        fight.make("sam", dict(offers[2].move) | {"move": "defend with a spell", "lore": "Fire"})


def test_a_sorcerers_one_tap_defense_is_a_skill():
    fight = strike(party(), "bob", "ann")
    assert fight.labels("ann", "bob:")[:3] == [
        "Defend: Athletics +0",
        "Defend another way",
        "Cast to defend",
    ]


def test_falling_ends_the_spells_that_one_cast_and_not_those_received():
    fight = cast_at(party(), "Fire", "bob", use="aspect on a being", words="Warm")
    charm(fight, "haste", "bob").press("bob", "Take a full defense")

    bob = fall(fight, "bob").state("bob")
    assert (len(bob.spells), aspects(fight, "bob"), bob.full_defense_round) == (2, ["Warm"], None)
    assert (fall(fight, "ann").state("bob").spells, aspects(fight, "bob")) == ({}, [])


def test_a_caster_who_falls_before_the_answer_keeps_no_spell():
    fight = party()
    foe = add_thug(fight)
    fall(cast_at(fight, "Mind", foe, use="control"), "ann").press(foe, "Defend:")
    assert (fight.state("ann").spells, aspects(fight, foe)) == ({}, [])


def test_no_invoke_saves_the_spell_of_a_caster_who_has_fallen():
    fight = cast_at(party(), "Fire", "bob", dice=-2, level=1, use="aspect on a being")
    assert (fight.is_settled("ann"), fall(fight, "ann").is_settled("ann")) == (False, True)


@pytest.mark.parametrize(("dice", "change", "is_kept"), [(0, 9, False), (4, -9, True)])
def test_the_first_of_two_defenders_can_still_decide_a_spell(dice, change, is_kept):
    fight = party()
    weak, strong = add_thug(fight), add_thug(fight, skills={"Resolve": 9})
    cast_at(fight, "Mind", weak, strong, use="control", level=5)
    fight.press(weak, "Defend another", dice={"Defense": dice}).press(strong, "Defend:")
    assert bool(fight.state("ann").spells) != is_kept

    fight.invoke(weak, "Change the total", amount=change)
    assert (bool(fight.state("ann").spells), bool(aspects(fight, weak))) == (is_kept, is_kept)
    assert bool(fight.undo().state("ann").spells) != is_kept


def test_an_army_of_one_cancels_the_bonus_of_minions_alone_or_led():
    fight = table(ann=fighter("Army of One"))
    ninjas, leader = minions(fight, 6), villain(fight, skills={"Fists": 3})
    fight.press(ninjas, "Attack").press("ann", "Defend:")
    assert (total(fight, ninjas), total(fight, "ann")) == (2 + 2, 3 + 2)

    fight.press(ninjas, "Attach to a leader", targets=[leader])
    fight.press(leader, "Attack").press("ann", "Defend:")
    assert (total(fight, leader), total(fight, "ann")) == (3 + 3, 3 + 3)


def test_one_minion_who_has_been_joined_by_another_is_a_group():
    fight = table(ann=fighter("Crippling Blow"))
    ninjas = minions(fight, 1, 3)
    strike(fight.press(ninjas, "Add one"), "ann", ninjas)
    assert fight.actor("ann").alerts() == []


@pytest.mark.parametrize(("stunts", "defense"), [([], 3), (["Fists of Fury"], 1)])
def test_fists_of_fury_ignores_a_foes_full_defense(stunts, defense):
    fight = table(ann=fighter(*stunts))
    foe = add_thug(fight)
    fight.press(foe, "Go on full defense").roll("ann", "Fists", 0, "attack", targets=[foe])
    assert total(fight.press(foe, f"Defend: Athletics +{defense}"), foe) == defense


@pytest.mark.parametrize(("stunts", "has_spin"), [([], True), (["Cut Off"], False)])
def test_cut_off_denies_a_foe_spin(stunts, has_spin):
    fight = table(ann=fighter(*stunts))
    foe = add_thug(fight, skills={"Athletics": 6})
    strike(fight, "ann", foe).press(foe, "Defend:")
    assert ("Add 1 to a roll" in fight.labels(foe)) == has_spin


@pytest.mark.parametrize(("is_attached", "then", "attack"), [(True, "Detach", 5), (False, "", 3)])
def test_an_invoke_counts_a_leaders_minions_as_they_were(is_attached, then, attack):
    fight = table(ann=fighter())
    ninjas, leader = minions(fight, 3), villain(fight, skills={"Fists": 3})
    if is_attached:
        fight.press(ninjas, "Attach to a leader", targets=[leader])
    fight.press(leader, "Attack").press(ninjas, then or "Attach to a leader")

    for more in (1, 2):
        assert total(fight.invoke(leader, "Change the total", amount=1), leader) == attack + more


def test_the_plus_die_is_rerolled_by_hand_as_one_d6():
    fight = table(ann=sorcerer("Unraveling the Essence", rules=SIX_SIDED))
    dice = {"Plus die": 1, "Minus die": 1}
    fight.press("ann", "Cast", on="Fire", dice=dice, sacrifice="Minus die", level=3)
    fight.press("ann", "Add an aspect", text="Lucky")

    assert str(fight.aspects_under("ann")["Lucky"].throws["Plus die"]) == "d6"
    assert total(fight.invoke("ann", "Invoke to reroll", dice={"Plus die": 6}), "ann") == 3 + 6


@pytest.mark.parametrize(("dice", "caught", "left"), [(-4, [2], 0), (-3, [], 4)])
def test_backlash_on_four_minuses_hits_the_casters_zone(dice, caught, left):
    fight = table(ann=sorcerer(), bob=fighter(gear=["Heavy armor"]), cy=fighter())
    ninjas = minions(fight, 4)
    put_in_zone(put_in_zone(fight, "Hall", "ann", "bob", ninjas), "Roof", "cy")

    fight.press("ann", "Cast", on="Fire", dice={"Casting": dice, "Harmonics": 0}, level=5)

    assert [amounts(fight, who) for who in ("ann", "bob", "cy")] == [[2], caught, []]
    assert standing(fight, ninjas) == left
    fight.invoke("ann", "Change the total", roll=1, amount=2)
    assert (amounts(fight, "bob"), standing(fight, ninjas)) == ([], 4)


def test_a_fumbled_throw_hits_the_throwers_zone_through_armor():
    fight = table(ann=fighter(gadgets=[GRENADE]))
    near, hidden, far = add_thug(fight, armor=1), add_thug(fight), add_thug(fight)
    fight.scene.foes[hidden].is_hidden = True
    put_in_zone(fight, "Hall", "ann", near, hidden)

    fight.press("ann", "Roll to throw", dice={"Throw": -4}, targets=[far])

    assert [amounts(fight, who) for who in ("ann", near, hidden, far)] == [[3], [2], [3], []]
    assert fight.standing[-1].report.announcements == ["A blast hits everyone in Hall."]


def test_a_systems_own_attack_is_invoked_against_and_undone():
    fight = inside()
    before = fight.scene, fight.state("sam")
    fight.press(SCENE, "Attack with plain IC", dice={"System": 4})
    assert fight.is_settled(SCENE)

    assert not fight.press("sam", "Defend:").is_settled("sam")
    assert amounts(fight.invoke("sam"), "sam") == [1]
    fight.undo().undo().undo()
    assert (fight.scene, fight.state("sam")) == before


def test_a_system_stops_attacking_an_npc_who_leaves():
    fight = changed(Fight(sam=hacker().actor.sheet), "sam", is_npc=True)
    fight.make(SCENE, {"move": "bring on", "npc": "sam"})
    fight.press(SCENE, "Add a system", called="Tower").press("sam", "Hack it")
    fight.press(SCENE, "Attack with plain IC").make(SCENE, {"move": "take off", "key": "sam"})

    assert [attack.is_finished for attack in fight.scene.attacks.values()] == [True]
    assert fight.undo().labels("sam", "Tower:")[0] == "Defend: Computers +5"


def test_an_invoke_changes_the_roll_as_made_once_for_each_aspect_and_in_time():
    fight = table(ann=fighter(phases=[{"aspects": ["Quick"]}]))
    foe = add_shipped(fight, "bodyguard")
    next_turn(fight).roll("ann", "Guns", 0)
    fight.press("ann", "Add a bonus or penalty", label="Smoke", target="Guns", amount=-2)
    key = fight.aspects_under("ann")["Quick"].move["aspect"]

    assert total(fight.invoke("ann", aspect=key), "ann") == 4 + 2
    with refused("cannot be invoked"):
        fight.invoke("ann", aspect=key)
    assert next_turn(fight).is_settled("ann")
    assert foe in (fight.scene.acting, *fight.scene.acted)


def test_a_change_of_initiative_repeats_no_turn():
    fight = table(ann=hero({"Alertness": 1}, "On Top Of It"), bob=hero({"Alertness": 3}))
    foe = add_thug(fight, initiative=2)
    order = [next_turn(fight).scene.acting]
    fight.press("ann", "Act first")
    order += [next_turn(fight).scene.acting for _ in range(5)]
    assert order == ["bob", "ann", foe, "bob", foe, "ann"]


def test_minions_are_offered_only_the_leaders_who_can_have_them():
    fight = table(ann=fighter())
    led, ninjas, busy, free = minions(fight, 2), minions(fight, 3), villain(fight), villain(fight)
    fight.press(led, "Attach to a leader", targets=[busy])
    assert fight.press(ninjas, "Attach to a leader").scene.leader_of(ninjas) == free


@pytest.mark.parametrize("stunt", ["Last Leg", "Unyielding", "One Hit to the Body"])
def test_a_paid_way_out_of_a_hit_is_not_offered_without_a_fate_point(stunt):
    sitting = hero({}, stunt).press("Take a hit", margin=3)
    offered = len(sitting.labels("A hit"))
    while sitting.state.fate_points:
        sitting.make({"move": "fate points", "by": -1})
    assert len(sitting.labels("A hit")) == offered - 1
