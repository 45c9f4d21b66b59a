"""Invoking any aspect that one can see, and the GM's fate points."""

import pytest

from rules.engine.play.aspect_offers import shown_aspects
from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from tests.rules.engine.aspect_tables import (
    ADVANTAGE,
    EXPELLED,
    NO_UNIFORM,
    TOO_BIG,
    add_to_the_scene,
    change_characters,
    change_foe,
    heroes,
    key_of,
    next_round,
    points,
    reveal,
    runners,
    shown,
    total,
)
from tests.rules.fight import Fight
from tests.rules.shadowfate.play.test_magic import mage
from tests.support import sheet_of

END_THE_SCENE = {"move": "end", "period": "scene"}


def test_a_scene_aspect_can_be_invoked():
    fight = add_to_the_scene(runners(), "Fog").roll("troll", "Firearms", 0)

    fight.invoke("troll", aspect="Fog")

    assert (total(fight, "troll"), points(fight, "troll")) == (4 + 2, [1])


def test_one_aspect_is_paid_for_once_on_a_roll():
    fight = runners().roll("troll", "Firearms", 0)
    key = fight.aspects_under("troll")[TOO_BIG].move["aspect"]

    fight.invoke("troll", aspect=key)

    assert TOO_BIG not in fight.aspects_under("troll")
    for label in ("Invoke for +2", "Invoke to reroll"):
        with pytest.raises(Refused, match="cannot be invoked now"):
            fight.invoke("troll", label, aspect=key)
    assert points(fight.roll("troll", "Firearms", 0).invoke("troll", aspect=key), "troll") == [0]


def test_an_allys_free_invokes_stack_with_a_paid_one():
    fight = runners().roll("elf", "Perception", 2, ADVANTAGE, text="Gap", against=2)
    fight.roll("troll", "Firearms", 0)
    notes = []

    for _ in range(3):
        notes.append(fight.aspects_under("troll")["Gap"].note)
        fight.invoke("troll", aspect="Gap")

    assert notes == [
        "the scene · Free, from elf, 2 left",
        "the scene · Free, from elf",
        "the scene · 1 fate point",
    ]
    assert (total(fight, "troll"), points(fight, "troll")) == (4 + 6, [1])
    assert fight.is_settled("elf")
    assert shown(fight.undo().undo().undo(), SCENE) == {"Gap": "2 free invokes for elf"}


def test_a_free_invoke_that_someone_else_has_just_used_costs_no_point():
    fight = add_to_the_scene(runners(), "Fog", free_invokes=1)
    fight.roll("troll", "Firearms", 0).roll("elf", "Stealth", 0)
    tapped = fight.aspects_under("troll")["Fog"].move["aspect"]

    fight.invoke("elf", aspect="Fog")

    with pytest.raises(Refused, match="cannot be invoked now"):
        fight.invoke("troll", aspect=tapped)


def test_a_roll_cannot_invoke_the_aspect_or_boost_that_it_made():
    fight = runners().roll("troll", "Firearms", 0, ADVANTAGE, text="Smoke", against=2)
    assert "Smoke" not in fight.aspects_under("troll")
    with pytest.raises(Refused, match="cannot be invoked now"):
        fight.invoke("troll", aspect=f"free {key_of(fight, SCENE, 'Smoke')}")

    fight.roll("troll", "Firearms", 3, "overcome", against=4)
    assert [text in fight.aspects_under("troll") for text in ("Smoke", "An opening")] == [
        True,
        False,
    ]


def test_a_fate_point_cannot_buy_nothing():
    sitting = mage("Stunbolt").press("Cast", dice={"Sorcery": 4}, force=1)
    place = [roll.label for roll in sitting.report.rolls].index("Sorcery")

    with pytest.raises(Refused, match="would add nothing"):
        sitting.invoke(roll=place)


def test_free_invokes_come_first_then_the_targets_then_ones_own_and_the_rest_is_folded():
    fight = add_to_the_scene(add_to_the_scene(runners(), "Fog"), "Gap", free_invokes=1)
    boss, other = (fight.add_foe(name, aspects=[f"{name}’s"]) for name in ("Boss", "Other"))
    reveal(fight, boss, "Boss’s")
    reveal(fight, other, "Other’s")

    under = fight.roll("troll", "Intimidation", 0, "attack", targets=[boss]).aspects_under("troll")

    in_view = [text for text, offer in under.items() if not offer.is_folded]
    assert (in_view[:2], TOO_BIG in in_view[2:], len(in_view)) == (["Gap", "Boss’s"], True, 6)
    assert (under["Other’s"].is_folded, under[EXPELLED].is_folded) == (True, True)


def test_what_a_player_cannot_see_is_neither_listed_nor_told_apart_by_a_refusal():
    fight = change_characters(runners(), "troll", "elf", is_open=False)
    boss = fight.add_foe("Boss", aspects=["Loud", "A vampire"])
    lurker = fight.add_foe("Lurker", aspects=["Patient"])
    reveal(fight, boss, "Loud")
    reveal(fight, lurker, "Patient")
    change_foe(fight, lurker, is_hidden=True)
    secrets = {"A vampire": boss, "Patient": lurker, EXPELLED: "elf"}

    under = fight.roll("troll", "Firearms", 0).aspects_under("troll")

    assert ("Loud" in under, set(secrets) & set(under)) == (True, set())
    for text, bearer in secrets.items():
        seen = shown_aspects(fight.table, bearer, is_gm=False, own="troll")
        assert text not in [each.text for each in seen]
        with pytest.raises(Refused, match=r"^That aspect cannot be invoked now\.$"):
            fight.invoke("troll", aspect=f"paid {key_of(fight, bearer, text)}")


def test_the_table_learns_which_aspect_a_foe_invokes_only_if_it_is_public():
    fight = add_to_the_scene(change_characters(runners(), "elf", is_open=False), "Fog")
    boss = fight.add_foe("Boss", aspects=["A vampire"])
    fight.make(SCENE, {"move": "gm fate points", "by": 1}).roll(boss, "Body", 0)

    announced = [
        fight.invoke(boss, aspect=text).last_roll(boss)[0].report.announcements
        for text in ("A vampire", EXPELLED, "Fog")
    ]

    assert announced == [["Boss invokes an aspect."]] * 2 + [["Boss invokes “Fog”."]]


def test_a_runner_gets_the_point_for_their_aspect_when_the_scene_ends():
    fight = runners()
    boss, (had,) = fight.add_foe("Boss"), points(fight, "elf")
    fight.roll(boss, "Body", 0).invoke(boss, aspect=EXPELLED)
    fight.roll("troll", "Body", 0).invoke("troll", aspect=EXPELLED)

    assert points(next_round(next_round(fight)), "elf", "troll", boss) == [had, 1, 1]
    assert points(fight.make("elf", END_THE_SCENE).make("elf", END_THE_SCENE), "elf") == [had + 2]


def test_a_hero_gets_the_point_for_a_tag_against_them_when_the_round_ends():
    fight = heroes()
    boss = fight.add_foe("Boss", rank="main", aspects=["Cruel", "Vain"])
    reveal(fight, boss, "Vain")
    next_round(fight).roll(boss, "Guns", 0).invoke(
        boss, aspect=f"paid {key_of(fight, 'ann', NO_UNIFORM)}"
    )
    fight.roll("ann", "Guns", 0).invoke("ann", aspect=f"paid {key_of(fight, 'bo', NO_UNIFORM)}")
    fight.invoke("ann", aspect="Vain")

    assert points(fight, "ann", "bo", boss) == [3, 5, 1]
    assert points(next_round(fight), "ann", "bo", boss) == [4, 5, 2]
    assert points(next_round(fight), "ann", "bo", boss) == [4, 5, 2]


def test_a_consequence_gives_the_attacker_a_free_invoke_for_the_scene():
    fight = runners()
    willpower = fight.actor("elf").rating("Willpower")
    boss = fight.add_foe("Boss", skills={"Intimidation": willpower + 2})
    fight.roll(boss, "Intimidation", 0, "attack", targets=["elf"]).press("elf", "Defend:")

    fight.press("elf", "Absorb with a mild", texts=["Shaken"])

    assert shown(fight, "elf") == {"Shaken": "Mild, 1 free invoke for Boss"}
    assert not fight.roll("elf", "Stealth", 0).aspects_under("elf")["Shaken"].is_free
    fight.roll(boss, "Body", 0).invoke(boss, aspect="Shaken")
    assert (shown(fight, "elf"), points(fight, boss)) == ({"Shaken": "Mild"}, [2])
    assert shown(fight.undo().make("elf", END_THE_SCENE), "elf") == {"Shaken": "Mild"}


def wounded_foe(slot):
    fight = heroes()
    boss = fight.add_foe("Boss", consequences=3)
    return fight.make(boss, {"move": "consequence", "slot": slot, "text": "Hurt"}), boss


@pytest.mark.parametrize(
    ("slot", "bonus", "penalty"), [("mild", 2, 0), ("moderate", 2, -1), ("severe", 3, -1)]
)
def test_spirits_table_of_tagged_consequences(slot, bonus, penalty):
    fight, boss = wounded_foe(slot)

    assert total(fight.roll("ann", "Guns", 0).invoke("ann", aspect="Hurt"), "ann") == 1 + bonus
    assert total(fight.roll(boss, "Guns", 0), boss) == penalty
    fight.roll("bo", "Guns", -4).invoke("bo", "Invoke to reroll", dice={"Guns": 0}, aspect="Hurt")
    assert total(fight, "bo") == 1 + bonus - 2


def test_ones_own_severe_consequence_gives_only_two():
    fight = heroes().make("ann", {"move": "consequence", "slot": "severe", "text": "Hurt"})

    assert total(fight.roll("ann", "Guns", 0).invoke("ann", aspect="Hurt"), "ann") == 1 + 2
    assert fight.state("ann").modifiers == {}


def test_each_hero_tags_a_foes_consequences_once_a_round():
    fight, _ = wounded_foe("mild")
    next_round(fight).roll("ann", "Guns", 0).invoke("ann", aspect="Hurt")

    def can_tag(who):
        return "Hurt" in fight.roll(who, "Guns", 0).aspects_under(who)

    assert (can_tag("ann"), can_tag("bo")) == (False, True)
    next_round(fight)
    assert can_tag("ann")


def test_a_consequence_that_is_shrugged_off_cannot_be_invoked():
    fight = Fight(ork=sheet_of("ork-adept", stunts=["Hard Boiled"]))
    boss = fight.add_foe("Boss")
    fight.make("ork", {"move": "consequence", "slot": "mild", "text": "Hurt"}).roll(boss, "Body", 0)

    assert "Hurt" in fight.aspects_under(boss)
    assert "Hurt" not in fight.press("ork", "Use Hard Boiled").aspects_under(boss)


def test_the_gm_has_a_point_for_each_runner_and_keeps_only_what_is_set_aside():
    fight = runners()
    boss = fight.add_foe("Boss", aspects=["One", "Two", "Three"])
    fight.roll(boss, "Body", 0).invoke(boss).invoke(boss)

    assert (fight.table.gm_fate_points, fight.aspects_under(boss)) == (0, {})
    with pytest.raises(Refused, match="you have none"):
        fight.make(SCENE, {"move": "gm fate points", "by": -1})
    for label in ("Gain one", "Gain one", "Gain one", "Keep one"):
        fight.press(SCENE, label)
    assert fight.table.gm_fate_points == 2
    assert fight.make(SCENE, {"move": "clear scene"}).table.gm_fate_points == 2 + 1
    assert fight.make(SCENE, {"move": "clear scene"}).table.gm_fate_points == 2


def test_in_spirits_named_foes_bring_the_points_and_take_no_debt_away():
    fight = heroes()
    fight.add_foe("Minions", aspects=["Many"])
    boss = fight.add_foe("Boss", rank="main", aspects=["One", "Two"])
    assert fight.table.gm_fate_points == 2

    fight.press(SCENE, "Spend one").make(SCENE, {"move": "take off", "key": boss})

    assert (fight.table.gm_fate_points, fight.press(SCENE, "Gain one").table.gm_fate_points) == (
        0,
        1,
    )


def test_a_built_npc_spends_its_own_points():
    fight = change_characters(runners(), "troll", is_npc=True)

    fight.roll("troll", "Body", 0).invoke("troll")

    assert (points(fight, "troll"), fight.table.gm_fate_points) == ([1], 1)


def test_a_row_offers_a_gm_to_compel_and_a_player_to_invoke():
    fight = runners()

    def offers(**reader):
        aspects = shown_aspects(fight.table, "elf", **reader)
        aspect = next(each for each in aspects if each.text == EXPELLED)
        return [(offer.label, mover) for offer, mover in aspect.offers]

    assert offers(is_gm=True) == [("Compel", "elf"), ("Pay to invoke", SCENE)]
    assert offers(is_gm=False, own="troll") == [
        ("Pay to invoke", "troll"),
        ("Propose a compel for 1 point", "troll"),
    ]
    assert offers(is_gm=False) == []
