"""Starting a prepared scene, setting scenes aside, hidden aspects and handouts."""

from dataclasses import replace

import pytest

from rules.engine.play.aspects_in_play import all_aspects_seen
from rules.engine.play.playing import read_move
from rules.engine.play.scene import SCENE, Scene
from rules.engine.refused import Refused
from rules.engine.runs import PreparedRun
from tests.rules.fight import Fight

AMBUSH = {
    "id": "a",
    "title": "The Ambush",
    "zones": ["Roof", "Alley"],
    "aspects": [{"text": "Rain", "is_hidden": False}, {"text": "Rotten Boards", "zone": "Roof"}],
    "foes": [
        {"stats": {"name": "Thug", "rank": "main", "stress": 3}, "is_hidden": True},
        {"stats": {"name": "Thug", "count": 4, "skills": {"Firearms": 1}}, "zone": "Alley"},
    ],
    "hosts": [{"name": "Door", "rating": 3, "is_hidden": False}],
    "handouts": [{"id": "h", "title": "The Note", "text": "Run."}],
}
ODD_HOST = {"id": "c", "title": "Odd", "hosts": [{"name": "Door", "rating": 4}]}
RUN = PreparedRun(title="Milk Run", scenes=[AMBUSH, {"id": "b", "title": "The Chase"}, ODD_HOST])


@pytest.fixture
def fight():
    fight = Fight(sam="troll-samurai", decker="human-decker")
    characters = replace(fight.table.characters, runs={"run": RUN.model_dump(mode="json")})
    fight.table = replace(fight.table, characters=characters)
    return fight


def move(fight, name, **fields):
    return fight.make(SCENE, {"move": name, **fields})


def start(fight, scene="a"):
    return move(fight, "start scene", run="run", scene=scene)


def seen_by(fight, who):
    return {aspect.text for aspect in all_aspects_seen(fight.table, who)}


def test_one_move_starts_a_scene_and_tells_the_players_nothing_of_it(fight):
    scene = start(fight).scene

    foes = [
        (foe.stats.name, foe.stats.count, foe.defends_itself, foe.is_hidden, scene.zone_name(key))
        for key, foe in scene.foes.items()
    ]
    assert foes == [("Thug", 4, True, False, "Alley"), ("Thug 2", 1, False, True, "")]
    assert [host.stats.name for host in scene.hosts.values()] == ["Door"]
    assert fight.told == "A new scene"
    assert list(fight.table.archive.played) == ["run a"]
    assert fight.undo().scene == Scene()
    assert fight.table.archive.played == {}


@pytest.mark.parametrize(
    ("scene", "refusal"), [("a", "at the table already"), ("z", "deleted"), ("c", "No host of")]
)
def test_a_scene_that_cannot_start_is_refused(fight, scene, refusal):
    with pytest.raises(Refused, match=refusal):
        start(start(fight), scene)


def test_a_hidden_aspect_is_in_play_only_once_it_is_revealed(fight):
    assert seen_by(start(fight), "sam") & {"Rain", "Rotten Boards"} == {"Rain"}

    fight.press(SCENE, "Reveal", on="Rotten Boards")

    assert fight.told == "Revealed: “Rotten Boards”, in Roof"
    assert "Rotten Boards" in seen_by(fight, "sam")
    assert "Rotten Boards" not in seen_by(fight.undo(), "sam")


def test_a_hidden_aspect_goes_with_its_zone(fight):
    roof, _ = start(fight).scene.zones

    assert move(fight, "remove zone", zone=roof).scene.hidden_aspects == {}


def test_only_a_gm_hides_an_aspect_and_the_log_hides_that_too(fight):
    hiding = {"move": "scene aspect", "text": "Vampire", "is_hidden": True}
    with pytest.raises(Refused, match="Only the GM"):
        read_move(fight.table.playbook.scene_moves, hiding, as_gm=False)

    fight.make(SCENE, hiding).press(SCENE, "Remove", on="Vampire")

    assert [record.report.is_hidden for record in fight.standing] == [True, True]
    assert fight.scene == Scene()


def test_a_fight_waits_whole_while_another_scene_is_played_and_ended(fight):
    _, boss = start(fight).scene.foes
    fight.scene.foes[boss].state.mark("stress", 2)
    move(fight, "start conflict")
    rain = next(each for each in all_aspects_seen(fight.table, "sam") if each.text == "Rain")
    move(fight, "offer a compel", aspect=rain.key, whom="sam")
    before, sam = fight.scene, fight.state("sam")

    start(fight, "b")
    assert (fight.scene.foes, fight.scene.compels, fight.scene.round) == ({}, {}, 0)
    assert fight.state("sam") == sam
    with pytest.raises(Refused, match="Resume it"):
        start(fight)
    move(move(fight, "clear scene"), "resume scene", key="run a")

    assert before.compels
    assert fight.scene == before
    assert fight.table.archive.set_aside == {}


def test_an_open_attack_is_answered_after_its_scene_is_resumed(fight):
    thug = fight.add_foe("Thug", rank="main", stress=3)
    fight.press("sam", "Fire", targets=[thug])
    [key] = move(fight, "set scene aside").table.archive.set_aside
    assert fight.scene.attacks == {}

    move(fight, "resume scene", key=key).press(thug, "Defend")

    assert [attack.is_finished for attack in fight.scene.attacks.values()] == [True]


def test_resuming_swaps_two_scenes_and_undo_swaps_them_back(fight):
    move(start(start(fight), "b"), "resume scene", key="run a")
    assert (fight.scene.source.scene, list(fight.table.archive.set_aside)) == ("a", ["run b"])

    fight.undo()

    assert (fight.scene.source.scene, list(fight.table.archive.set_aside)) == ("b", ["run a"])


def test_two_playings_of_one_scene_can_both_wait(fight):
    move(move(start(move(start(fight), "clear scene")), "set scene aside"), "clear scene")

    move(fight.undo(1), "set scene aside")

    assert len(fight.table.archive.set_aside) == 2


def test_a_hacker_keeps_their_host_and_owed_points_stay_owed(fight):
    [door] = start(fight).scene.hosts
    fight.press("decker", "Jack in").press("decker", "Hack by stealth", host=door)
    fight.set_scene(fate_points_due={"sam": 1})

    start(fight, "b")

    assert list(fight.scene.hosts[door].state.intruders) == ["decker"]
    assert fight.scene.fate_points_due == {"sam": 1}
    move(fight.press("decker", "Jack out"), "resume scene", key="run a")
    assert fight.scene.hosts[door].state.intruders == {}
    assert fight.scene.fate_points_due == {"sam": 1}


def test_a_point_kept_for_the_next_scene_reaches_a_prepared_one(fight):
    move(move(fight, "keep a gm fate point"), "clear scene")

    assert start(fight).scene.gm_fate_points == 1
    assert fight.table.archive.set_aside == {}


def test_five_scenes_can_wait_and_a_discarded_one_makes_room(fight):
    for number in range(5):
        move(move(fight, "scene aspect", text=f"Fog {number}"), "set scene aside")
    move(fight, "scene aspect", text="Smoke")
    with pytest.raises(Refused, match="At most 5 scenes"):
        start(fight)
    key, first = next(iter(fight.table.archive.set_aside.items()))
    assert first.title == "The scene with “Fog 0”"

    start(move(fight, "discard scene", key=key))

    assert key not in fight.table.archive.set_aside
    assert fight.undo().undo().table.archive.set_aside[key] == first


def test_a_handout_outlasts_its_scene_until_it_is_taken_back(fight):
    move(start(fight), "show handout", run="run", scene="a", handout="h")
    with pytest.raises(Refused, match="already"):
        move(fight, "show handout", run="run", scene="a", handout="h")

    assert move(fight, "clear scene").table.archive.handouts["run a h"].text == "Run."
    assert move(fight, "take back handout", key="run a h").table.archive.handouts == {}
    assert list(fight.undo().table.archive.handouts) == ["run a h"]
