"""Compels, from the offer or the proposal to the answer."""

import pytest

from rules.engine.play.playing import read_move
from rules.engine.play.scene import MAX_COMPELS, SCENE
from rules.engine.refused import Refused
from tests.rules.engine.aspect_tables import (
    ADVANTAGE,
    EXPELLED,
    NO_UNIFORM,
    TOO_BIG,
    add_to_the_scene,
    change_characters,
    heroes,
    key_of,
    points,
    reveal,
    runners,
    shown,
    total,
)
from tests.rules.fight import Fight
from tests.rules.socc.play.heroes import hero


def waiting(fight, who):
    items = (item for panel in fight.actor(who).alerts() for item in panel.items)
    return [offer.label for item in items for offer in item.offers]


def answer(fight, who, label):
    return fight.press(who, label, on="“")


def propose(fight, who, bearer, text, **answers):
    return fight.press(who, "Propose a compel", aspect=key_of(fight, bearer, text), **answers)


@pytest.mark.parametrize(("label", "left"), [("Accept", 3), ("Refuse", 1), ("Withdraw", 2)])
def test_a_runner_gains_a_point_or_pays_one(label, left):
    fight = runners().press("troll", "Compel", on=TOO_BIG, words="The door is too small")
    (panel,) = fight.actor("troll").alerts()
    assert (panel.items[0].text, waiting(fight, "elf")) == ("The door is too small", [])

    answer(fight, "troll", label)

    assert (points(fight, "troll"), waiting(fight, "troll")) == ([left], [])
    assert (points(fight.undo(), "troll"), fight.actor("troll").alerts()) == ([2], [panel])
    assert fight.table.gm_fate_points == 2


def test_a_compel_is_offered_once_and_answered_once_by_its_target():
    fight = runners().press("troll", "Compel", on=TOO_BIG)
    accept = next(fight.offers("troll", on="“"))

    with pytest.raises(Refused, match="waiting for an answer already"):
        fight.press("troll", "Compel", on=TOO_BIG)
    with pytest.raises(Refused, match="answered already"):
        fight.send("elf", accept)
    with pytest.raises(Refused, match="answered already"):
        fight.send("troll", accept).send("troll", accept)
    assert points(fight, "troll") == [3]


@pytest.mark.parametrize("name", ["offer a compel", "agree to a compel", "drop a compel"])
def test_only_a_gm_offers_agrees_and_declines(name):
    with pytest.raises(Refused, match="Only the GM"):
        read_move(runners().table.playbook.moves, {"move": name}, as_gm=False)


def test_a_runner_with_no_point_cannot_refuse():
    fight = runners().press("troll", "Compel", on=TOO_BIG)
    refuse = list(fight.offers("troll", on="“"))[1]

    fight.make("troll", {"move": "fate points", "by": -2})

    assert waiting(fight, "troll") == ["Accept, and gain a fate point", "Withdraw"]
    with pytest.raises(Refused, match="cannot be answered that way"):
        fight.send("troll", refuse)


def test_a_hero_refuses_for_a_penalty_and_no_point():
    fight = answer(heroes().press("ann", "Compel", on=NO_UNIFORM), "ann", "Refuse")

    assert (points(fight, "ann"), total(fight.roll("ann", "Guns", 0), "ann")) == ([5], 1 - 1)


@pytest.mark.parametrize(("switch", "stakes"), [({}, 1), ({"is_escalated": "1"}, 2)])
def test_a_gambling_mans_compel_can_be_doubled(switch, stakes):
    fight = Fight(ann=hero({}, "Gambling Man").actor.base)
    (had,) = points(fight, "ann")
    fight.press("ann", "Add an aspect", text="Debts").press("ann", "Compel", on="Debts", **switch)

    assert points(answer(fight, "ann", "Accept"), "ann") == [had + stakes]
    assert total(answer(fight.undo(), "ann", "Refuse").roll("ann", "Guns", 0), "ann") == -stakes


def test_nobody_elses_compel_is_doubled():
    fight = heroes().press("ann", "Compel", on=NO_UNIFORM, is_escalated="1")

    assert points(answer(fight, "ann", "Accept"), "ann") == [6]


@pytest.mark.parametrize(
    ("charm", "label", "left", "penalty"),
    [
        ("fate blessing", "Refuse, with no penalty", 5, 0),
        ("fate curse", "Refuse, for a fate point", 4, 0),
        ("fate curse", "Refuse, for −2", 5, -2),
    ],
)
def test_a_blessing_or_curse_changes_a_refusal(charm, label, left, penalty):
    fight = heroes().make("ann", {"move": "receive a spell", "charm": charm, "effect": 1})

    answer(fight.press("ann", "Compel", on=NO_UNIFORM), "ann", label).roll("ann", "Guns", 0)

    assert (points(fight, "ann"), total(fight, "ann")) == ([left], 1 + penalty)
    assert waiting(fight, "ann") == []


@pytest.mark.parametrize(("label", "left"), [("Agree", 3), ("Decline", 2), ("Withdraw", 2)])
def test_a_compel_on_oneself_is_free_and_pays_when_the_gm_agrees(label, left):
    fight = propose(runners(), "troll", "troll", TOO_BIG)

    assert (points(answer(fight, "troll", label), "troll"), fight.scene.compels) == ([left], {})


def test_a_proposal_cannot_be_accepted_before_the_gm_agrees():
    fight = propose(runners(), "troll", "troll", TOO_BIG)
    (key,) = fight.scene.compels
    accept = {"move": "answer a compel", "key": key, "answer": "Accept, and gain a fate point"}

    for who, move in (("troll", accept), ("elf", {"move": "withdraw a compel", "key": key})):
        with pytest.raises(Refused, match="answered already, or withdrawn"):
            fight.make(who, move)


def test_a_compel_on_another_costs_a_point_which_a_withdrawal_returns():
    fight = propose(runners(), "troll", "elf", EXPELLED)
    (had,) = points(fight, "elf")
    assert (points(fight, "troll"), waiting(fight, "elf")) == ([2], [])

    answer(fight, "troll", "Agree")

    assert points(answer(fight, "elf", "Accept"), "troll", "elf") == [1, had + 1]
    for who in ("troll", "elf"):
        assert points(answer(fight.undo(), who, "Withdraw"), "troll", "elf") == [2, had]


def paid_for_a_compel():
    fight = answer(propose(runners(), "troll", "elf", EXPELLED), "troll", "Agree")
    assert points(fight, "troll") == [1]
    return fight


@pytest.mark.parametrize(
    ("who", "move"),
    [
        ("troll", {"move": "end", "period": "scene"}),
        ("troll", {"move": "end", "period": "session"}),
        (SCENE, {"move": "clear scene"}),
    ],
)
def test_the_point_for_an_unanswered_compel_comes_back_once_when_the_scene_ends(who, move):
    fight = paid_for_a_compel().make(who, move)
    assert (points(fight, "troll"), waiting(fight, "elf")) == ([2], [])

    assert points(fight.make(SCENE, {"move": "clear scene"}), "troll") == [2]
    assert points(fight.undo().undo(), "troll") == [1]


def test_the_point_comes_back_when_its_scene_is_discarded():
    fight = paid_for_a_compel().make(SCENE, {"move": "set scene aside"})
    [key] = fight.table.archive.set_aside
    assert points(fight, "troll") == [1]

    assert points(fight.make(SCENE, {"move": "discard scene", "key": key}), "troll") == [2]
    assert points(fight.undo(), "troll") == [1]


def test_a_proposer_needs_the_point_when_proposing_and_when_the_gm_agrees():
    fight = propose(runners(), "troll", "elf", EXPELLED)
    fight.make("troll", {"move": "fate points", "by": -2})

    with pytest.raises(Refused, match="no fate point left"):
        answer(fight, "troll", "Agree")
    with pytest.raises(Refused, match="you have none"):
        propose(fight, "troll", "elf", "Cannot lie to children")


@pytest.mark.parametrize(("label", "gms"), [("Accept", 3), ("Refuse", 1)])
def test_a_foe_is_compelled_with_the_gms_points(label, gms):
    fight = runners()
    boss = fight.add_foe("Boss", aspects=["Vain"])
    reveal(fight, boss, "Vain")

    answer(answer(propose(fight, "troll", boss, "Vain"), "troll", "Agree"), boss, label)

    assert points(fight, "troll", boss) == [1, gms]


def test_in_spirits_a_free_tag_pays_for_a_compel():
    fight = heroes()
    thug = fight.add_foe("Thug", defends_itself=True)
    fight.roll("ann", "Guns", 0, ADVANTAGE, text="Blinded", place=thug)

    answer(answer(propose(fight, "ann", thug, "Blinded"), "ann", "Agree"), thug, "Refuse")

    assert (points(fight, "ann"), shown(fight, thug)) == ([5], {})
    assert total(fight.roll(thug, "Guns", 0), thug) == -1


def test_an_accepted_compel_uses_up_a_fragile_aspect():
    fight = heroes().roll("ann", "Guns", 1, ADVANTAGE, text="Dust", against=1)

    answer(fight.press(SCENE, "Compel", on="Dust", whom="bo"), "bo", "Accept")

    assert (points(fight, "bo"), shown(fight, SCENE)) == ([6], {})


def test_no_secret_can_be_proposed_or_is_told_to_the_table():
    fight = change_characters(add_to_the_scene(runners(), "Fog"), "troll", "elf", is_open=False)
    boss = fight.add_foe("Boss", aspects=["A vampire"])

    for bearer, text in (("elf", EXPELLED), (boss, "A vampire")):
        with pytest.raises(Refused, match=r"^That aspect cannot be compelled now\.$"):
            propose(fight, "troll", bearer, text)
    fight.press(SCENE, "Compel", on="Fog", whom="elf", words="Your fear of ghosts")
    (offered,), _ = fight.requests[-1]
    assert (offered.report.title, offered.report.lines) == ("A compel is offered for elf", [])
    (answered,), _ = answer(fight, "elf", "Accept").requests[-1]
    assert answered.report.announcements == ["elf accepts a compel."]


def test_a_proposal_on_a_foe_who_has_left_can_only_be_declined():
    fight = runners()
    boss = fight.add_foe("Boss", aspects=["Vain"])
    reveal(fight, boss, "Vain")
    propose(fight, "troll", boss, "Vain").make(SCENE, {"move": "take off", "key": boss})

    with pytest.raises(Refused, match="Boss is not at the table"):
        answer(fight, "troll", "Agree")
    assert (points(answer(fight, "troll", "Decline"), "troll"), fight.scene.compels) == ([2], {})


def test_the_number_of_waiting_compels_has_a_limit():
    fight = runners()
    for number in range(MAX_COMPELS):
        add_to_the_scene(fight, f"{number}.").press(SCENE, "Compel", on=f"{number}.", whom="elf")

    with pytest.raises(Refused, match=f"At most {MAX_COMPELS}"):
        fight.press("troll", "Compel", on=TOO_BIG)
