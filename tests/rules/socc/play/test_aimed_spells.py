"""Spells and healing on friends and foes, and dice that are set before a spell."""

from dataclasses import replace

import pytest

from rules.engine.play import playing
from rules.engine.play.context import MoveContext
from rules.engine.play.dice import DiceRoller
from rules.engine.play.targets import targets_of
from rules.engine.play.working_table import WorkingTable
from rules.socc.play.kept_spells import end_kept_spells
from tests.rules.socc.play.heroes import SIX_SIDED, cast, hero, item, refused, rolled, sorcerer
from tests.rules.socc.play.tables import (
    add_thug,
    amounts,
    aspects,
    fighter,
    harms,
    mark,
    strike,
    table,
    total,
)

LORES = dict.fromkeys(("Fire", "Life", "Mind", "Time", "Fate", "Ward"), 5)
UNRAVELING = "Unraveling the Essence"


def party(*bobs_stunts):
    return table(ann=sorcerer(lores=LORES), bob=fighter(*bobs_stunts))


def cast_at(fight, lore, *targets, label="Cast", dice=0, **answers):
    thrown = {"Casting": dice, "Harmonics": 4}
    return fight.press("ann", label, on=lore, dice=thrown, targets=list(targets), **answers)


def charm(fight, name, *targets, **answers):
    lore = "Time" if name in ("haste", "slowness") else "Ward" if "ward" in name else "Fate"
    return cast_at(fight, lore, *targets, label="Cast to", charm=name, **answers)


def initiative(fight, who):
    return fight.actor(who).sheet.initiative.value


def test_an_attack_spell_pays_for_its_real_targets():
    fight = party()
    drone = add_thug(fight, size="Large", is_machine=True)
    cast_at(fight, "Fire", "bob", drone, use="attack")
    assert total(fight, "ann") == 5 - 1 - 1 - 1
    assert amounts(fight.press(drone, "Defend: Endurance"), drone) == [1]


@pytest.mark.parametrize(("lore", "skill"), [("Fire", "Endurance"), ("Mind", "Resolve")])
def test_resist_magic_helps_against_a_spell_unasked(lore, skill):
    fight = cast_at(party("Resist Magic"), lore, "bob", use="attack")
    assert amounts(fight.press("bob", f"Defend: {skill} +2"), "bob") == [3]


@pytest.mark.parametrize(
    ("level", "effect"), [(0, []), (1, ["Owes one service"]), (4, ["Obeys every command"])]
)
def test_control_is_resisted_by_the_real_target(level, effect):
    fight = party()
    foe = add_thug(fight)
    cast_at(fight, "Fire", foe, use="control", level=level).press(foe, "Defend: Resolve +1")
    assert (aspects(fight, foe), len(fight.state("ann").spells)) == (effect, len(effect))


def test_an_invoke_can_save_a_control_that_was_resisted():
    fight = party()
    foe = add_thug(fight)
    cast_at(fight, "Mind", foe, use="control", level=0).press(foe, "Defend:")
    assert aspects(fight.invoke("ann", "Change the total", amount=2), foe) == ["Owes one service"]
    assert aspects(fight.press("ann", "End the spell"), foe) == []


def test_a_spell_that_is_ended_before_the_answer_does_nothing():
    fight = cast_at(party(), "Mind", "bob", use="control").press("ann", "End the spell")
    assert aspects(fight.press("bob", "Do not defend"), "bob") == []


def test_a_control_spell_far_below_zero_is_not_in_effect():
    sitting = cast(sorcerer(), -4, 4, use="control", level=0, reach=5)
    assert (rolled(sitting, "Casting").total, sitting.state.spells) == (-9, {})
    assert item(cast(sitting, use="control"), "Fire: Control").status == "Unless resisted"


def test_the_free_tag_of_a_spells_aspect_is_the_casters():
    fight = party()
    foe = add_thug(fight)
    cast_at(fight, "Fire", foe, use="aspect on a being", words="Ablaze").press(foe, "Defend:")
    (aspect,) = fight.state(foe).aspects.values()
    assert (aspect.text, aspect.free_invokes, aspect.owner) == ("Ablaze", 1, "ann")


@pytest.mark.parametrize(("stunts", "gain"), [([], 5), (["Resist Magic"], 3)])
def test_a_charm_lands_on_a_friend_and_ends_with_the_spell(stunts, gain):
    fight = charm(party(*stunts), "haste", "bob")
    assert initiative(fight, "bob") == gain
    fight.press("ann", "End the spell")
    assert (initiative(fight, "bob"), fight.state("bob").spells) == (0, {})
    assert initiative(fight.undo(), "bob") == gain


def test_a_target_ends_a_spell_for_themselves_and_the_last_ends_it_for_the_caster():
    fight = party()
    foe = add_thug(fight)
    charm(fight, "slowness", "bob", foe).press(foe, "Defend:").press("bob", "End the spell")
    assert (initiative(fight, foe), len(fight.state("ann").spells)) == (-4, 1)

    fight.make(foe, {"move": "remove modifier", "key": next(iter(fight.state(foe).modifiers))})
    assert (fight.state(foe).modifiers, fight.state("ann").spells) == ({}, {})


def test_ending_a_spells_modifier_ends_the_spell():
    sitting = sorcerer(lores=LORES)
    sitting.press("Cast to change initiative", dice={"Casting": 0}, charm="haste", is_on_me=True)
    assert len(sitting.state.spells) == 1
    assert sitting.press("Remove").state.spells == {}


def test_the_spells_that_a_caster_keeps_up_end_on_other_sheets():
    fight = charm(charm(party(), "haste", "bob"), "luck blessing", "bob", duration=3)
    working = WorkingTable(fight.table)
    context = MoveContext(working, "ann", DiceRoller(max), "x", actor=working.actor("ann"))
    end_kept_spells(context)
    assert [spell.charm for spell in context.on("bob").state.spells.values()] == ["luck blessing"]


def test_a_curse_of_luck_doubles_a_foes_minuses():
    fight = party()
    foe = add_thug(fight)
    charm(fight, "luck curse", foe).press(foe, "Defend: Resolve")
    assert total(fight.roll(foe, "Athletics", -2), foe) == 1 - 4


def test_a_ward_comes_off_the_next_spell_only():
    fight = charm(party(), "spell ward", "bob", level=2)
    for _ in range(2):
        cast_at(fight, "Fire", "bob", use="attack").press("bob", "Defend:")
    assert (amounts(fight, "bob"), fight.state("ann").spells) == ([3, 5], {})


@pytest.mark.parametrize(("level", "left"), [(5, []), (4, [3]), (1, [4])])
def test_dispelling_meets_the_real_spells_effect(level, left):
    fight = charm(party(), "haste", "bob", level=4)
    cast_at(fight, "Ward", "bob", use="dispel", dispelled="Time", level=level)
    assert [spell.effect for spell in fight.state("bob").spells.values()] == left


@pytest.mark.parametrize(("level", "is_here"), [(0, True), (1, False)])
def test_a_banishing_has_to_match_a_summoned_companions_quality(level, is_here):
    ghost = {"name": "Ghost", "stunt": "Spirit Companion"}
    fight = table(ann=sorcerer(), bob=fighter("Spirit Companion", companions=[ghost]))
    *_, key = targets_of(fight.press("bob", "Summon", at_once=True).table, "ann")
    assert (
        bool(cast_at(fight, "Fire", key, use="banish", level=level).state("bob").summoned)
        == is_here
    )


def test_luck_is_shared_with_a_real_friend():
    fight = cast_at(party(), "Fate", "bob", label="Cast to share", shared=-2)
    assert [fight.state(who).fate_points for who in ("ann", "bob")] == [8, 12]


@pytest.mark.parametrize(
    ("label", "answers", "left"),
    [
        ("Heal the worst first", {}, (["Mild"], {1, 2})),
        (
            "Heal what I choose",
            {"wounds": ["mild", "box 1", "box 2", "box 3"]},
            (["Severe"], set()),
        ),
    ],
)
def test_the_books_healing_of_five_is_spent_on_a_friends_own_wounds(label, answers, left):
    fight = mark(party(), "bob", 1, 2, 3).press("bob", "Take a mild").press("bob", "Take a severe")
    cast_at(fight, "Life", "bob").press("bob", label, **answers)
    assert (harms(fight, "bob"), fight.state("bob").marked("Stress")) == left
    assert (fight.state("bob").healed, fight.actor("bob").alerts()) == (5, [])


def test_healing_a_foe_mends_the_worst_at_once():
    fight = party()
    foe = add_thug(fight)
    assert cast_at(mark(fight, foe, 1, 4), "Life", foe, level=1).state(foe).marked("Stress") == {1}


@pytest.mark.parametrize("is_hidden", [False, True])
def test_an_npcs_spell_on_a_hidden_foe_is_hidden(is_hidden):
    fight = party()
    everyone = fight.table.characters.characters
    everyone["ann"] = replace(everyone["ann"], is_npc=True)
    foe = add_thug(fight)
    fight.scene.foes[foe].is_hidden = is_hidden
    assert charm(fight, "haste", foe).last_roll("ann")[0].report.is_hidden == is_hidden
    assert initiative(fight, foe) == 5


def test_first_aid_clears_a_friends_box():
    fight = mark(table(ann=hero({"Science": 2}, "Medic"), bob=fighter()), "bob", 1, 2, 3)
    assert fight.press("ann", "Roll first aid", targets=["bob"]).state("bob").marked("Stress") == {
        1,
        3,
    }


@pytest.mark.parametrize(("answers", "hits"), [({}, []), ({"level": 1}, [2])])
def test_a_defense_spell_answers_an_attack(answers, hits):
    fight = strike(party(), "bob", "ann").press("ann", "Cast to defend", **answers)
    assert (amounts(fight, "ann"), fight.labels("ann", "bob:")) == (hits, [])


@pytest.mark.parametrize(("against", "hits"), [(4, []), (5, [1]), (7, [3])])
def test_a_failed_defense_spell_deals_the_hit_on_paper(against, hits):
    sitting = cast(sorcerer(), use="defend", against=against, their_bonus=1)
    assert [amount for _, amount in sitting.hits()] == hits


def test_dice_by_hand_are_all_four_with_those_that_were_set():
    roll = rolled(cast(sorcerer(UNRAVELING), 3, 4, sacrifice="Mild"), "Casting")
    assert (roll.dice.total, roll.total) == (3, 8)


def test_dice_from_a_phone_give_way_to_those_that_were_set():
    sitting = sorcerer(UNRAVELING)
    fields = {"move": "cast", "lore": "Fire", "level": 5, "sacrifice": "Moderate"}
    move = playing.read_move(sitting.actor.playbook.moves, fields, as_gm=False)
    roller = DiceRoller(lambda sides: 2, by_phone={"Casting": (0, 0, 0, -1)})
    roll = playing.play(sitting.table, sitting.who, move, roller, "m").record.report.rolls[0]
    assert (roll.dice.faces, roll.total) == ((1, 1, 1, -1), 7)


def test_six_sided_dice_by_hand_are_never_ignored():
    sitting = sorcerer(UNRAVELING, rules=SIX_SIDED)
    with refused("apart"):
        cast(sitting, 2, sacrifice="Minus die")
    with refused("Give both"):
        sitting.press("Cast", dice={"Plus die": 6})
    assert rolled(sitting.press("Cast", dice={"Plus die": 6, "Minus die": 4}), "Casting").total == 7
