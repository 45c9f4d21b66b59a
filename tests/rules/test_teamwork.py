"""Helping someone with their next roll of a skill."""

import pytest

from rules.engine.play.condition import in_play
from rules.engine.play.scene import SCENE
from rules.engine.play.targets import with_targets
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import hero, sorcerer
from tests.rules.teams import runners


@pytest.fixture
def party():
    return runners(cynere={"Athletics": 4}, landon={"Athletics": 3}, zird={"Athletics": 1}, og={})


def give_help(fight, who, friend="cynere", skill="Athletics"):
    return fight.press(who, "Help someone", skill=skill, targets=[friend])


def rolled(fight, who="cynere", skill="Athletics"):
    return fight.roll(who, skill, 0).last_roll(who)[0].report.main_roll


def test_each_helper_adds_1_to_the_next_roll_of_that_skill_alone(party):
    give_help(give_help(party, "landon"), "zird")
    assert [row.name for row in in_play(party.actor("cynere")).rows] == ["+2 Athletics"]

    assert rolled(party, skill="Stealth").total == 0
    assert rolled(party).arithmetic == "4 Athletics + 0 dice + 2 with help from landon and zird"
    assert rolled(party).total == 4


def test_helping_takes_the_skill_at_average(party):
    with pytest.raises(Refused, match="at Average"):
        party.make("og", {"move": "help", "skill": "Athletics", "targets": ["cynere"]})


def test_a_second_tap_adds_nothing(party):
    with pytest.raises(Refused, match="already"):
        give_help(give_help(party, "zird"), "zird")

    assert rolled(party).total == 5


def test_one_helps_one_person_at_a_time(party):
    give_help(give_help(party, "zird"), "zird", "landon")

    assert (rolled(party).total, rolled(party, "landon").total) == (4, 4)


def test_an_invoke_keeps_the_help_that_the_roll_had_and_gains_none_given_since(party):
    rolled(give_help(party, "zird"))

    give_help(party, "landon").invoke("cynere")

    assert party.last_roll("cynere")[0].report.main_roll.total == 4 + 1 + 2
    assert rolled(party).total == 5


@pytest.mark.parametrize(
    ("who", "label"),
    [
        ("cynere", "End my turn"),
        ("cynere", "End the scene"),
        ("cynere", "Refuse the help"),
        ("zird", "Mark as taken out"),
    ],
)
def test_help_lapses_and_comes_back_with_undo(party, who, label):
    give_help(party, "zird").press(who, label)
    assert rolled(party).total == 4

    assert rolled(party.undo().undo()).total == 5


def test_only_people_in_action_can_be_helped(party):
    offer = next(party.press("og", "Mark as dead").offers("zird", on="Teamwork"))

    whom = with_targets(offer, party.table, "zird").inputs[0]

    assert [key for key, _ in whom.choices] == ["cynere", "landon"]
    with pytest.raises(Refused, match="in action"):
        give_help(party, "zird", "og")


def test_a_mob_helps_with_all_its_members(party):
    mob = party.add_foe("Guards", count=3, skills={"Athletics": 1})
    boss = party.add_foe("Boss", skills={"Athletics": 2})

    assert rolled(give_help(party, mob, boss), boss).total == 5


def test_a_hidden_foe_is_named_neither_as_helper_nor_as_helped(party):
    lurker = party.add_foe("Lurker", skills={"Athletics": 1})
    boss = party.add_foe("Boss", skills={"Athletics": 2})
    party.scene.foes[lurker].is_hidden = True

    assert give_help(party, boss, lurker).standing[-1].report.announcements == []
    assert give_help(party, lurker, boss).standing[-1].report.is_hidden
    assert rolled(party, boss).arithmetic.endswith("1 with help from Someone unseen")


def test_a_foe_can_leave_while_it_is_helped(party):
    boss = party.add_foe("Boss")
    give_help(party, "zird", boss).make(SCENE, {"move": "take off", "key": boss})

    assert rolled(give_help(party, "zird")).total == 5


def test_someone_alone_is_offered_none():
    assert "teamwork" not in Sitting().panels


@pytest.mark.parametrize(("helpers", "bonus"), [(1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (9, 4)])
def test_in_spirits_the_bonus_is_that_for_the_size_of_the_group(helpers, bonus):
    fight = Fight(cynere=hero({"Athletics": 4}).actor.base)
    crowd = fight.add_foe("Crowd", count=helpers, skills={"Athletics": 1})

    assert rolled(give_help(fight, crowd)).total == 4 + bonus


def test_in_spirits_anyone_adds_1_to_might():
    fight = Fight(**{name: hero({}).actor.base for name in ("cynere", "landon", "zird")})

    give_help(give_help(fight, "landon", skill="Might"), "zird", skill="Might")

    assert rolled(fight, skill="Might").total == 2


def test_in_spirits_help_with_sorcery_reaches_a_casting():
    fight = Fight(cynere=sorcerer().actor.base, zird=sorcerer().actor.base)

    give_help(fight, "zird", skill="Sorcery").press("cynere", "Cast", on="Fire", level=3)

    assert fight.last_roll("cynere")[0].report.main_roll.total == 4
