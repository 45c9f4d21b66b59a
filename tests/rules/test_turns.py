"""Everyone in a conflict acts once a round, the quickest of those who have not acted first."""

import random
from collections import Counter

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.play.turns import combatant_offers, conflict_offers, own_turn_offer
from rules.engine.refused import Refused
from tests.rules.fight import Fight


@pytest.fixture
def fight():
    """Initiative is 3 for the troll, 2 for the elf and 1 for the face."""
    return Fight(face="human-face", elf="elf-mage", troll="troll-samurai")


def go_on(fight):
    return fight.send(SCENE, conflict_offers(fight.table)[0])


def turns(fight, amount):
    return [(go_on(fight).scene.round, fight.scene.acting) for _ in range(amount)]


def gm_taps(fight, key, label):
    offer = next(each for each in combatant_offers(fight.table, key) if each.label == label)
    return fight.send(SCENE, offer)


def speed_up(fight, who, amount, lasts="scene"):
    move = {"move": "add modifier", "label": "Jazz", "target": "Initiative", "amount": amount}
    return fight.make(who, move | {"lasts": lasts})


def deckers_fight():
    """The decker has initiative 2, or 4 in Hot VR. Three foes have 3."""
    fight = Fight(decker="human-decker")
    return fight, [fight.add_foe(name, initiative=3) for name in ("A", "B", "C")]


def test_jacking_in_on_ones_turn_gives_nobody_a_second_turn():
    fight, foes = deckers_fight()
    assert turns(fight, 4) == [(1, key) for key in (*foes, "decker")]

    fight.press("decker", "Jack in", mode="Hot VR")

    assert turns(fight, 4) == [(2, key) for key in ("decker", *foes)]


def test_jacking_out_on_ones_turn_costs_nobody_theirs():
    fight, foes = deckers_fight()
    fight.press("decker", "Jack in", mode="Hot VR")
    assert turns(fight, 1) == [(1, "decker")]

    fight.press("decker", "Jack out")

    assert fight.actor("decker").sheet.initiative.whole == 2
    assert turns(fight, 4) == [*((1, key) for key in foes), (2, foes[0])]


def test_whatever_happens_to_initiative_everyone_acts_once_a_round(fight):
    chance, taken = random.Random(1), []
    for _ in range(12):
        taken += turns(fight, 1)
        speed_up(fight, chance.choice(["face", "elf", "troll"]), chance.choice([-3, -1, 2, 3]))

    everyone = [(number, key) for number in range(1, 5) for key in ("face", "elf", "troll")]
    assert Counter(taken) == Counter(everyone)


def test_a_bonus_that_ends_with_the_rounds_last_turn_does_not_count_for_the_next(fight):
    turns(fight, 3)
    speed_up(fight, "face", 4, lasts="turn")

    assert turns(fight, 1) == [(2, "troll")]


def test_perception_breaks_a_tie():
    fight = Fight(troll="troll-samurai", rigger="dwarf-rigger")

    assert turns(fight, 2) == [(1, "rigger"), (1, "troll")]


@pytest.mark.parametrize(
    ("sheets", "skills", "order"),
    [
        # Etiquette is 0 and 4. Empathy is 0 and 3, and the foe's Alertness does not count.
        (("troll-samurai", "human-face"), {"Etiquette": 2}, ["b", "foe-0", "a"]),
        (
            ("socc-technomancer", "socc-sorcerer"),
            {"Empathy": 2, "Alertness": 6},
            ["b", "foe-0", "a"],
        ),
    ],
)
def test_a_social_conflict_goes_by_social_initiative(sheets, skills, order):
    fight = Fight(a=sheets[0], b=sheets[1])
    fight.add_foe("Mr Johnson", skills=skills)

    fight.send(SCENE, conflict_offers(fight.table)[1], is_social="1")

    assert [fight.scene.acting, *(key for _, key in turns(fight, 2))] == order


def test_a_bystander_takes_no_turn_until_they_join(fight):
    fight.send(SCENE, conflict_offers(fight.table)[1], bystanders=["troll"])
    assert turns(fight, 2) == [(1, "face"), (2, "elf")]

    gm_taps(fight, "troll", "Join the conflict")

    assert turns(fight, 3) == [(2, "troll"), (2, "face"), (3, "troll")]


def test_leaving_passes_the_turn_and_coming_back_gives_no_second_one(fight):
    assert gm_taps(go_on(fight), "troll", "Leave the conflict").scene.acting == "elf"

    gm_taps(fight, "troll", "Join the conflict")

    assert turns(fight, 2) == [(1, "face"), (2, "troll")]


def test_those_who_are_out_are_skipped(fight):
    go_on(fight).press("elf", "Concede")

    assert turns(fight, 2) == [(1, "face"), (2, "troll")]


def test_whoever_was_acting_keeps_their_turn_when_it_is_given_away(fight):
    assert gm_taps(go_on(fight), "face", "Act now").scene.acting == "face"

    assert turns(fight, 3) == [(1, "troll"), (1, "elf"), (2, "troll")]


def test_a_player_ends_their_own_turn_and_nobody_elses(fight):
    end = own_turn_offer(speed_up(go_on(fight), "troll", 1, lasts="turn").actor("troll"))
    gms = conflict_offers(fight.table)[0]
    assert own_turn_offer(fight.actor("elf")) is None
    assert "End my turn" not in fight.labels("elf")
    with pytest.raises(Refused, match="moved on"):
        fight.send("elf", end)

    fight.send("troll", end)

    assert (fight.scene.acting, fight.state("troll").modifiers) == ("elf", {})
    for who, offer in (("troll", end), (SCENE, gms)):
        with pytest.raises(Refused, match="moved on"):
            fight.send(who, offer)


def test_two_taps_skip_no_round_of_someone_who_is_alone():
    fight = go_on(Fight(troll="troll-samurai"))
    offer = conflict_offers(fight.table)[0]
    fight.send(SCENE, offer)

    with pytest.raises(Refused, match="moved on"):
        fight.send(SCENE, offer)


def test_a_conflict_ends_and_leaves_the_scene_as_it_is(fight):
    foe = fight.add_foe("Ganger", initiative=0)
    go_on(fight).make("elf", {"move": "box", "gauge": "Stun", "box": 1, "marked": True})
    go_on(fight.roll("troll", "Firearms", 0))

    fight.send(SCENE, conflict_offers(fight.table)[1])

    assert (fight.scene.is_in_conflict, list(fight.scene.foes)) == (False, [foe])
    assert fight.state("elf").marked("Stun") == {1}
    assert turns(fight, 1) == [(1, "troll")]
    assert fight.is_settled("troll")


def test_removing_whoever_acts_passes_the_turn_even_to_nobody():
    fight = Fight(troll="troll-samurai")
    first, second = (fight.add_foe(name, initiative=5) for name in ("A", "B"))
    go_on(fight).press("troll", "Concede")

    assert fight.make(SCENE, {"move": "take off", "key": first}).scene.acting == second
    assert fight.make(SCENE, {"move": "take off", "key": second}).scene.acting == ""
    with pytest.raises(Refused, match="Nobody"):
        go_on(fight)


def test_undo_brings_back_each_turn(fight):
    scenes = [fight.scene, *(go_on(fight).scene for _ in range(4))]

    assert [fight.undo().scene for _ in range(4)] == scenes[-2::-1]


def test_a_scene_stored_in_mid_round_goes_on_down_the_order(fight):
    fight.set_scene(acting="elf", round=2)

    assert turns(fight, 2) == [(2, "face"), (3, "troll")]
