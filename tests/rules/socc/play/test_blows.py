"""Attacks that go from sheet to sheet, and the defenses that answer them."""

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.targets import targets_of, with_targets
from tests.rules.socc.play.heroes import refused
from tests.rules.socc.play.tables import add_thug, amounts, aspects, fighter, strike, table, total

GANG = {"name": "Gang", "stunt": "Minions", "skills": {"Guns": 1, "Athletics": 1}}
WOLF = {"name": "Wolf", "stunt": "Animal Companion", "skills": {"Athletics": 1}}
GRENADE = {"name": "Grenade", "improvements": ["Hair Trigger"]}


def gunner(*modifiers, flaws=()):
    """With a large pistol, whose bonus damage is 1."""
    return fighter(gear=[{"name": "Large pistol", "modifiers": modifiers, "flaws": flaws}])


def shoot(fight, target, dice=0):
    return strike(fight, "ann", target, dice, "Large pistol")


def thing(fight, name):
    return next(key for key, t in targets_of(fight.table, "ann").items() if t.name.endswith(name))


@pytest.mark.parametrize(
    ("dice", "modifiers", "hits"),
    [(2, [], [2]), (2, ["Penetration"], [4]), (0, [], []), (-3, ["Penetration"], [])],
)
def test_a_shot_meets_the_targets_own_defense_and_armor(dice, modifiers, hits):
    fight = table(ann=gunner(*modifiers), bob=fighter(gear=["Heavy armor"]))
    shoot(fight, "bob", dice).press("bob", "Defend: Athletics +2")
    assert amounts(fight, "bob") == hits


def test_a_foe_is_stunned_entangled_and_breaks_free():
    fight = table(ann=gunner("Lethal", "Stunning", "Entangling"))
    foe = add_thug(fight)
    shoot(fight, foe).press(foe, "Defend:")
    assert [(h.amount, h.halves_consequences) for h in fight.state(foe).hits.values()] == [
        (4, True)
    ]

    fight.press(foe, "Break free", dice={"Athletics": 1})
    assert (total(fight, foe), aspects(fight, foe)) == (1, ["Entangled"])
    assert aspects(fight.press(foe, "Break free", dice={"Athletics": 2}), foe) == []


def test_an_inaccurate_weapon_is_an_aspect_to_tag():
    fight = table(ann=gunner(flaws=["Inaccurate"]), bob=fighter())
    assert aspects(shoot(fight, "bob"), "ann") == ["Inaccurate Large pistol"]


@pytest.mark.parametrize(("size", "attack"), [("", 4), ("Small", 4), ("tiny", 3), ("Odd", 4)])
def test_a_smaller_foe_is_harder_to_hit(size, attack):
    fight = table(ann=gunner())
    assert total(shoot(fight, add_thug(fight, size=size)), "ann") == attack


def test_the_paper_foes_numbers_fold_away_and_count_for_nothing():
    fight = table(ann=gunner())
    foe = add_thug(fight)
    offer = with_targets(next(fight.offers("ann", "Large pistol")), fight.table, "ann")
    assert [asked.name for asked in offer.inputs if not asked.is_rare] == ["targets[]"]

    fight.send("ann", offer, against=9, armor=8, size="Minuscule").press(foe, "Defend:")
    assert amounts(fight, foe) == [4]


def test_only_an_area_weapon_takes_several_targets():
    fight = table(ann=gunner("Area Effect"), bob=fighter())
    foe = add_thug(fight)
    shoot(fight, ["bob", foe]).press("bob", "Defend:").press(foe, "Defend:")
    assert (amounts(fight, "bob"), amounts(fight, foe)) == ([3], [4])
    with refused("one target"):
        strike(fight, "ann", ["bob", foe])


def test_an_explosive_hits_the_zone_unless_the_throw_is_spoiled():
    fight = table(ann=fighter("Demolitions", gadgets=[GRENADE]))
    foe = add_thug(fight)
    fight.press("ann", "Roll to throw", dice={"Throw": 4}, targets=[foe], is_placed=True)
    assert amounts(fight.press(foe, "Defend:"), foe) == [6 + 3 + 3]

    fight.invoke("ann", "Change the total", amount=-6).invoke("ann", "Change the total", amount=-2)
    assert (amounts(fight, foe), amounts(fight, "ann")) == ([], [3])


def test_the_one_tap_defense_is_the_best_with_stance_and_needs_a_weapon_to_parry():
    fight = table(ann=fighter(), bob=fighter(skills={"Weapons": 5}))
    strike(fight.press("bob", "Go defensive"), "ann", "bob")
    assert fight.labels("bob", "ann:")[:2] == ["Defend: Fists +4", "Defend another way"]
    assert total(fight.press("bob", "Defend:"), "bob") == 4


def test_the_form_takes_a_stunts_skill_and_dice_by_hand_but_no_unfit_skill():
    fight = shoot(table(ann=gunner(), bob=fighter("Shot on the Run")), "bob")
    with refused("no defense"):
        fight.press("bob", "Defend another way", skill="Fists")
    fight.press("bob", "Defend another way", dice={"Defense": -1}, instead="Guns")
    assert (total(fight, "bob"), amounts(fight, "bob")) == (3, [2])


def test_a_full_defense_lasts_the_round_and_counts_in_a_later_invoke():
    fight = table(ann=fighter(skills={"Alertness": 1}), bob=fighter(skills={"Alertness": 2}))

    def next_turn():
        fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})

    next_turn()
    strike(fight, "ann", "bob").press("bob", "Defend another way", is_full=True)
    next_turn()
    strike(fight, "ann", "bob", 4).press("bob", "Defend: Fists +5")
    next_turn()
    assert total(fight.invoke("bob", "Change the total", amount=1), "bob") == 6
    assert fight.labels("bob", "ann:") == []
    assert strike(fight, "ann", "bob").labels("bob", "ann:")[0] == "Defend: Fists +3"


def test_attacking_ends_a_full_defense():
    fight = table(ann=fighter(), bob=fighter()).press("ann", "Take a full defense")
    strike(strike(fight, "ann", "bob"), "bob", "ann")
    assert fight.labels("ann", "bob:")[0] == "Defend: Fists +3"


def test_an_invoke_on_either_side_changes_the_hit_and_undo_takes_it_back():
    fight = table(ann=gunner("Stunning"), bob=fighter())
    before = fight.state("bob")
    shoot(fight, "bob", -1).press("bob", "Defend:")
    assert amounts(fight.invoke("ann", "Change the total", amount=2), "bob") == [4]
    fight.invoke("bob", "Change the total", amount=4)
    assert (amounts(fight, "bob"), fight.state("bob").modifiers) == ([], {})
    assert fight.undo().undo().undo().undo().state("bob") == before


def test_minions_attack_and_defend_with_their_own_ratings():
    fight = table(ann=gunner(), bob=fighter("Minions", companions=[GANG]))
    fight.press("bob", "Attack", on="Gang", dice={"Attack": 2}, targets=["ann"])
    assert amounts(fight.press("ann", "Defend:"), "ann") == [2]

    shoot(fight, thing(fight, "Gang"), -1).press("bob", "Defend: Athletics +2")
    fight.press("bob", "Spread it")
    assert [len(boxes) for boxes in fight.state("bob").marks.values()] == [2]
    assert fight.state("bob").marked("Stress") == set()


def test_an_attached_companion_is_no_target():
    fight = table(ann=gunner(), bob=fighter("Animal Companion", companions=[WOLF]))
    assert len(targets_of(fight.table, "ann")) == 2
    assert list(targets_of(fight.press("bob", "Attach").table, "ann")) == ["bob"]


def test_a_companion_that_has_gone_passes_no_hit_to_its_leader():
    wolf = WOLF | {"advances": {"Summonable": 1}}
    fight = table(ann=gunner(), bob=fighter("Animal Companion", companions=[wolf]))
    shoot(fight.press("bob", "Summon"), thing(fight, "Wolf")).press("bob", "Dismiss")
    assert fight.press("bob", "Do not defend").hits("bob") == []


@pytest.mark.parametrize(("handling", "label"), [(0, "Quality +1"), (3, "Sleight of Hand +3")])
def test_a_device_defends_with_its_quality_or_its_wielders_hands(handling, label):
    gadgets = [{"name": "Scanner", "stunt": "Personal Gadget", "improvements": ["Conscious"]}]
    bob = fighter("Personal Gadget", skills={"Sleight of Hand": handling}, gadgets=gadgets)
    fight = table(ann=gunner(), bob=bob)
    shoot(fight, thing(fight, "Scanner")).press("bob", f"Defend: {label}")
    assert [fight.actor("bob").gauge(key).label for key, _ in fight.hits("bob")] == ["Scanner"]


def test_damaged_details_are_shown_and_then_refused():
    fight = shoot(table(ann=gunner(), bob=fighter()), "bob")
    next(iter(fight.scene.attacks.values())).details["bonus"] = "much"
    with refused("number"):
        fight.press("bob", "Defend:")


def test_conceding_comes_before_the_dice():
    fight = shoot(table(ann=gunner(), bob=fighter()), "bob")
    points = fight.state("bob").fate_points
    for label in ("Defend:", "Mark box 3"):
        with refused("dice have been rolled"):
            fight.make("bob", {"move": "concede"})
        fight.press("bob", label)

    fight.press("bob", "Concede", is_refused=True)
    assert (fight.actor("bob").way_out, fight.state("bob").fate_points) == ("", points + 1)
    fight.press("bob", "Concede")
    assert (fight.actor("bob").way_out, fight.state("bob").fate_points) == ("Conceded", points + 1)
