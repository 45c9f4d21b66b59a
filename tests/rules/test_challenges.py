"""Challenges: several tasks, whose results are read together at the end."""

import pytest

from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from tests.rules.teams import runners, shown

SKILLS = ["Athletics", "Etiquette", "Arcana"]


@pytest.fixture
def inn():
    """Zird has the three skills of Fate Core's example at +3, +3 and +4, and each task is Good."""
    fight = runners(zird=dict(zip(SKILLS, (3, 3, 4), strict=True)), landon={})
    goals = ["Barricade", "Calm", "Ritual"]
    return fight.press(SCENE, "Start a challenge", skills=SKILLS, difficulties=[3] * 3, goals=goals)


def roll(fight, task, dice, who="zird"):
    return fight.press(who, "Roll another way", on=task, dice={"Task": dice})


def outcomes(fight):
    panel = next(panel for panel in fight.panels(SCENE) if panel.key == "challenge")
    return [item.status for item in panel.items]


def test_fate_cores_example_of_a_challenge(inn):
    roll(roll(inn, "Barricade", 0), "Calm", -3)
    assert outcomes(inn) == ["Tie", "Failure", ""]
    inn.press(SCENE, "Change", on="Calm", is_at_a_cost=True)

    roll(inn.press(SCENE, "Change", on="Ritual", difficulty=5), "Ritual", 2)

    assert outcomes(inn) == ["Tie", "Success at a serious cost", "Success"]
    told = inn.press(SCENE, "End the challenge").told
    assert "Barricade: tie." in told
    assert "Ritual: success. Arcana against +5: +6 by zird." in told
    assert (inn.scene.challenge, inn.is_settled("zird")) == (None, True)


def test_a_task_is_taken_once_by_anyone_in_the_party_and_by_no_foe(inn):
    foe = inn.add_foe("Zombie")
    offer = next(inn.offers("landon", on="Calm"))
    assert (offer.label, inn.labels(foe, on="Calm")) == ("Roll Etiquette +0", [])

    inn.press("zird", "Roll Etiquette +3")

    assert inn.labels("landon", on="Calm") == []
    with pytest.raises(Refused, match="rolled already"):
        inn.send("landon", offer)


def test_a_task_can_be_given_to_one_person(inn):
    offer = next(inn.offers("zird", on="Calm"))

    inn.press(SCENE, "Change", on="Calm", taker="landon")

    assert (inn.labels("zird", on="Calm"), len(inn.labels("landon", on="Calm"))) == ([], 2)
    with pytest.raises(Refused, match="someone else’s"):
        inn.send("zird", offer)


def test_an_invoke_and_its_undoing_change_the_result_and_style_earns_a_boost(inn):
    roll(inn, "Ritual", 0).set_scene(round=3, acting="landon")

    assert outcomes(inn.invoke("zird"))[2] == "Success with style"
    assert [aspect.is_boost for aspect in inn.state("zird").aspects.values()] == [True]
    assert (outcomes(inn.undo())[2], inn.state("zird").aspects) == ("Success", {})


def test_the_gm_can_set_a_roll_or_have_it_made_again(inn):
    roll(inn, "Calm", 0).press(SCENE, "Change", on="Calm", total=4)
    assert (outcomes(inn)[1], inn.is_settled("zird")) == ("Success", True)

    inn.press(SCENE, "Change", on="Calm", rolls_again=True)

    assert outcomes(roll(inn, "Calm", -1))[1] == "Failure"


def test_there_is_at_least_one_task_and_at_most_twelve(inn):
    with pytest.raises(Refused, match="at least one task"):
        inn.press(SCENE, "Add a task", skills=[""], difficulties=[2])
    with pytest.raises(Refused, match="at most 12"):
        inn.press(SCENE, "Add a task", skills=["Stealth"] * 10)

    assert len(outcomes(inn.press(SCENE, "Add a task", skills=["Stealth"] * 9))) == 12


def test_a_hidden_foe_that_takes_a_task_is_not_named(inn):
    foe = inn.add_foe("Stalker")
    inn.scene.foes[foe].is_hidden = True

    said = [inn.press(SCENE, "Change", on="Calm", taker=foe).told, shown(inn, "zird")]
    said += [shown(roll(inn, "Calm", 0, foe), "zird"), inn.press(SCENE, "End the challenge").told]

    assert ["Someone unseen" in each and "Stalker" not in each for each in said] == [True] * 4
