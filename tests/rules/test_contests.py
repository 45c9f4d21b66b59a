"""Contests: exchanges, victories, sides, advantages, and the GM's say."""

import pytest

from rules.engine.play import remaking
from rules.engine.play.scene import SCENE, Scene
from rules.engine.refused import Refused
from tests.rules.fight import Fight
from tests.rules.socc.play.heroes import hero
from tests.rules.teams import runners, shown


def start(fight, first, second=(), skill="Athletics", **more):
    sides = {"first": list(first), "second": list(second)}
    return fight.press(SCENE, "Start a contest", skill=skill, **sides, **more)


def roll(fight, who, dice):
    return fight.press(who, "Roll another way", on="Exchange", dice={"Contest": dice})


def exchange(fight, **dice):
    for who, total in dice.items():
        roll(fight, who, total)
    return fight


def score(fight):
    panel = next(panel for panel in fight.panels(SCENE) if panel.key == "contest")
    return [int(item.status[0]) for item in panel.items if item.status]


def total(fight, who):
    return fight.last_roll(who)[0].report.main_roll.total


def try_advantage(fight, who, dice, target="", **answers):
    answers = {"text": "Mud in the Eyes", "targets": [target]} | answers
    return fight.press(who, "Create an advantage first", dice={"Advantage": dice}, **answers)


@pytest.fixture
def race():
    """Cynere has Athletics +4, and Teran, who is racing her with a spell, Arcana +3."""
    fight = runners(cynere={"Athletics": 4}, teran={"Arcana": 3, "Athletics": 3})
    return start(fight, ["cynere"], ["teran"], second_skill="Arcana")


@pytest.fixture
def chase():
    """Three with Athletics +4, +3 and +1 run from a side on paper at +5."""
    fight = runners(zird={"Athletics": 1}, cynere={"Athletics": 4}, landon={"Athletics": 3})
    return start(fight, ["zird", "cynere", "landon"], rating=5)


def test_fate_cores_example_of_a_contest(race):
    assert score(exchange(race, cynere=-3, teran=0)) == [0, 1]
    assert score(exchange(race.press(SCENE, "Start exchange 2"), cynere=1, teran=-1)) == [2, 1]
    assert score(exchange(race.press(SCENE, "Start exchange 3"), cynere=-1, teran=0)) == [2, 1]
    race.press(SCENE, "Add the twist", text="Magical Distortions")
    assert [aspect.text for aspect in race.scene.aspects.values()] == ["Magical Distortions"]
    assert score(exchange(race.press(SCENE, "Start exchange 4"), cynere=0, teran=1)) == [2, 1]

    race.invoke("cynere", aspect="free").invoke("cynere", aspect="paid")

    assert (total(race, "cynere"), score(race)) == (8, [4, 1])
    assert "Won by cynere" in race.told
    assert race.labels(SCENE, on="The contest") == ["End the contest"]
    assert race.press(SCENE, "End the contest").scene.contest is None


def test_fate_cores_example_of_an_advantage_in_a_contest(race):
    try_advantage(race, "cynere", 0, "teran")
    assert race.labels("cynere", on="Exchange") == []

    race.press("teran", "Defend:")

    mud = [(a.text, a.free_invokes, a.owner) for a in race.state("teran").aspects.values()]
    assert mud == [("Mud in the Eyes", 1, "cynere")]
    assert race.labels("cynere", on="Exchange") == ["Roll Athletics +4", "Roll another way"]


def test_fate_cores_example_of_a_side_that_rolls_together(chase):
    assert chase.labels("zird", on="Exchange") == ["Create an advantage first", "Roll for the side"]

    chase.press("cynere", "Roll Athletics +4").press(SCENE, "Roll +5")

    assert (total(chase, "cynere"), score(chase)) == (6, [1, 0])
    assert chase.labels("zird", on="Exchange") == []


def test_a_member_who_also_taps_help_counts_once(chase):
    chase.press("zird", "Help someone", skill="Athletics", targets=["cynere"])

    assert total(chase.press("cynere", "Roll Athletics"), "cynere") == 6


def test_a_member_without_the_skill_adds_nothing():
    fight = start(runners(a={"Athletics": 2}, b={}), ["a", "b"], rating=0)

    assert total(fight.press("a", "Roll Athletics"), "a") == 2


def test_a_failed_advantage_forfeits_the_roll_until_an_invoke_saves_it(race):
    try_advantage(race, "cynere", -2, against=3)
    assert race.labels("cynere", on="Exchange") == []
    assert score(roll(race, "teran", -1)) == [0, 1]

    race.invoke("cynere")

    assert score(race) == [0, 0]
    assert [aspect.text for aspect in race.scene.aspects.values()] == ["Mud in the Eyes"]
    assert score(roll(race, "cynere", 0)) == [1, 0]


def test_a_defense_that_beats_the_advantage_forfeits_the_roll(race):
    try_advantage(race, "cynere", -2, "teran").press("teran", "Defend:")

    assert (race.labels("cynere", on="Exchange"), race.state("teran").aspects) == ([], {})


def test_a_helper_who_fails_an_advantage_only_loses_their_help(chase):
    chase.press("zird", "Help someone", skill="Athletics", targets=["cynere"])
    try_advantage(chase, "zird", -4)

    assert total(chase.press("cynere", "Roll Athletics"), "cynere") == 5


def test_the_roll_settles_the_advantage_before_it(race):
    record, _ = try_advantage(race, "cynere", 0).last_roll("cynere")
    assert not remaking.is_settled(race.table, record)

    assert remaking.is_settled(roll(race, "cynere", 0).table, record)


def test_a_forfeit_settles_the_helpers_advantages(chase):
    try_advantage(try_advantage(chase, "zird", 4), "cynere", -4)

    assert (chase.is_settled("zird"), chase.is_settled("cynere")) == (True, False)


def test_either_side_can_invoke_until_the_exchange_is_closed_whatever_the_turn(race):
    exchange(race, cynere=0, teran=0).set_scene(round=2, acting="teran")

    assert score(race.invoke("teran")) == [0, 1]
    assert score(race.invoke("cynere")) == [1, 0]
    assert score(race.undo()) == [0, 1]
    race.set_scene(round=0, acting="")
    assert race.press(SCENE, "Start exchange 2").is_settled("cynere")
    assert not race.undo().is_settled("cynere")


def test_an_invoke_keeps_the_help_of_someone_who_has_gone_out_since(chase):
    chase.press("cynere", "Roll Athletics").press("zird", "Mark as taken out").invoke("cynere")

    assert total(chase, "cynere") == 8


def test_another_member_is_asked_when_the_lead_goes_out(chase):
    chase.press("cynere", "Mark as taken out")

    assert chase.labels("cynere", on="Exchange") == []
    assert total(chase.press("landon", "Roll Athletics +3"), "landon") == 4


def test_a_side_with_nobody_left_forfeits(race):
    exchange(race, cynere=0, teran=0).press("teran", "Mark as dead")

    assert score(roll(race.press(SCENE, "Start exchange 2"), "cynere", -2)) == [2, 0]


def test_a_side_rolls_once_and_an_old_button_does_nothing(race):
    offer = next(race.offers("cynere", on="Exchange"))
    with pytest.raises(Refused, match="has had its roll"):
        race.send("cynere", offer).send("cynere", offer)
    close = next(roll(race, "teran", 0).offers(SCENE, on="The contest"))
    race.send(SCENE, close)

    for who, old in (("cynere", offer), (SCENE, close)):
        with pytest.raises(Refused, match="moved on"):
            race.send(who, old)


def test_an_exchange_cannot_be_taken_back_from_under_its_rolls(race):
    roll(exchange(race, cynere=0, teran=0).press(SCENE, "Start exchange 2"), "teran", 0)

    with pytest.raises(Refused, match="Undo that first"):
        race.undo(-2)


@pytest.mark.parametrize(
    ("difficulty", "totals", "expected"),
    [
        (None, (5, 2, 0), [2, 0, 0]),
        (None, (5, 3, 0), [1, 0, 0]),
        (None, (4, 4, 0), [0, 0, 0]),
        (2, (5, 4, 0), [2, 0, 0]),
        (2, (8, 5, 0), [1, 0, 0]),
    ],
)
def test_style_counts_double_only_when_nobody_else_has_it(difficulty, totals, expected):
    fight = runners(a={"Athletics": 4}, b={"Athletics": 4}, c={"Athletics": 4})
    start(fight, "abc", is_free_for_all=True, difficulty=difficulty)

    exchange(fight, **{who: each - 4 for who, each in zip("abc", totals, strict=True)})

    assert score(fight) == expected


def test_the_gm_can_change_a_roll_or_the_score_or_go_on_without_a_roll(race):
    roll(race, "cynere", 0).press(SCENE, "Change", on="teran", total=7)
    assert score(race) == [0, 2]
    assert score(race.press(SCENE, "Change", on="teran", victories=1)) == [0, 1]
    race.press(SCENE, "Change", on="teran", rolls_again=True, victories=0)
    assert race.labels("teran", on="Exchange")[0] == "Roll Arcana +3"

    assert score(race.press(SCENE, "Go on without the rest")) == [2, 0]


def test_the_gm_invokes_for_a_side_on_paper(chase):
    chase.set_scene(gm_fate_points=1)
    chase.press("cynere", "Roll Athletics").press(SCENE, "Roll +5").press(SCENE, "Invoke for +2")

    assert (score(chase), chase.scene.gm_fate_points) == ([0, 1], 0)


def test_a_hidden_foe_stays_nameless_to_the_players():
    fight = runners(cynere={"Athletics": 4})
    foe = fight.add_foe("Teran the Swift", skills={"Athletics": 3})
    fight.scene.foes[foe].is_hidden = True

    said = [start(fight, ["cynere"], [foe]).told, shown(fight, "cynere")]
    said += [roll(roll(fight, foe, 4), "cynere", 0).told, shown(fight, "cynere")]
    said += [fight.make(SCENE, {"move": "take off", "key": foe}) and shown(fight, "cynere")]
    said += [fight.press(SCENE, "End the contest").told]

    assert ["Someone unseen" in each and "Teran" not in each for each in said] == [True] * 6


def test_the_players_are_offered_none_of_the_gms_moves(race):
    systems = race.table.playbook.subsystems
    panels = [panel for each in systems for panel in each.scene_panels(race.table, False)]

    assert [panel.all_offers for panel in panels if "contest" in panel.key] == [[]]


@pytest.mark.parametrize(
    ("answers", "refusal"),
    [
        ({"first": ["a"]}, "two sides"),
        ({"first": ["a"], "second": ["a"]}, "both sides"),
        ({"first": ["a"], "second": ["nobody"]}, "not at the table"),
        ({"first": ["a"], "rating": 1, "skill": "Juggling"}, "not a skill"),
    ],
)
def test_a_contest_that_makes_no_sense_is_refused(answers, refusal):
    with pytest.raises(Refused, match=refusal):
        runners(a={}).press(SCENE, "Start a contest", **answers)


def test_it_goes_on_after_it_has_been_stored(race):
    roll(race, "cynere", 0)
    race.table = race.table.with_scene(Scene.model_validate_json(race.scene.model_dump_json()))

    assert score(roll(race, "teran", 0).invoke("cynere")) == [2, 0]


def test_in_spirits_one_roll_decides_and_a_side_has_the_bonus_for_its_size():
    team = {name: hero({"Athletics": 2}).actor.base for name in "abc"}
    fight = start(Fight(**team), "abc", rating=3).press("a", "Roll Athletics +2")

    assert (total(fight, "a"), "both succeed" in fight.press(SCENE, "Roll +3").told) == (3, True)
    assert "Won by a, b and c" in fight.invoke("a").told
