"""Editing a prepared run, and what the rules say beside each scene."""

from datetime import UTC, datetime, timedelta

import pytest

from rules.engine import run_editing as editing
from rules.engine.play.aspects_in_play import aspects_of
from rules.engine.play.compel_history import overdue_aspects
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.odds import party_strength, scene_odds
from rules.engine.play.scene import SCENE
from rules.engine.refused import Refused
from rules.engine.runs import PreparedAspect, PreparedFoe, PreparedRun, PreparedScene
from tests.play.runs import GUARDS, NIGHT_SHIFT
from tests.rules.fight import Fight

RUN = PreparedRun.model_validate(NIGHT_SHIFT)
DOCK = RUN.scenes[0]
START = datetime(2075, 1, 1, tzinfo=UTC)


def test_missing_ids_are_filled_in_around_those_that_are_given():
    run = PreparedRun(title="Job", scenes=[{"title": "A"}, {"id": "1", "title": "B"}])

    assert [scene.id for scene in run.scenes] == ["2", "1"]


def test_an_aspect_is_hidden_unless_it_says_otherwise():
    assert PreparedScene(title="A", aspects=["Fog"]).aspects[0].is_hidden


@pytest.mark.parametrize(
    ("zones", "places"),
    [
        (["Crane", "Pier"], ("Pier", "Crane")),
        (["Jetty", "Crane"], ("Jetty", "Crane")),
        (["Crane"], ("", "Crane")),
        (["Roof", "Pier", "Crane"], ("Pier", "Crane")),
    ],
)
def test_things_stay_in_a_renamed_zone_and_outlast_a_removed_one(zones, places):
    scene = editing.with_zones(DOCK, zones)

    assert (scene.aspects[0].zone, scene.foes[0].zone) == places


def test_moving_a_scene_twice_moves_it_once():
    once = editing.with_scene_before(RUN, "2", "1")

    assert [scene.id for scene in once.scenes] == ["2", "1"]
    assert editing.with_scene_before(once, "2", "1") == once


@pytest.mark.parametrize(
    ("rank", "added"),
    [("nameless", [("Guards 2", 2)]), ("main", [("Guards 2", 1), ("Guards 3", 1)])],
)
def test_only_nameless_foes_are_added_as_a_group(rank, added):
    foe = PreparedFoe(id="x", stats=GUARDS | {"rank": rank})
    scene = editing.with_foes(DOCK, foe, 2)

    assert [(each.stats.name, each.stats.count) for each in scene.foes[1:]] == added
    assert editing.with_foes(scene, foe, 2) == scene


def test_each_limit_is_explained():
    scene = PreparedScene(title="A", aspects=[f"Aspect {n}" for n in range(20)])
    with pytest.raises(Refused, match="A scene holds 20 aspects"):
        editing.with_part(scene, "aspects", "x", PreparedAspect(id="x", text="More"))
    run = PreparedRun(title="Job", scenes=[{"title": "A"}] * 20)
    with pytest.raises(Refused, match="A run holds 20 scenes"):
        editing.with_scene(run, PreparedScene(id="x", title="More"))
    wordy = {"title": "A", "handouts": [{"title": "B", "text": "x" * 5_000}] * 10}
    with pytest.raises(Refused, match="300,000 characters"):
        editing.updated(run, scenes=[wordy] * 6)


def sheets_of(fight):
    return {key: fight.actor(key).base for key in fight.table.characters.party_keys()}


def odds_of(fight, *foes):
    party = party_strength(fight.table, list(sheets_of(fight).values()))
    return scene_odds(fight.table, [FoeStats(**foe) for foe in foes], party)


def test_a_mob_adds_one_for_each_helper_in_the_skills_that_it_has():
    boss = {"name": "Boss", "skills": {"Firearms": 3, "Athletics": 2, "Body": 8}}
    foes = odds_of(Fight(troll="troll-samurai"), boss, GUARDS).foes

    assert (foes.attack.rating, foes.attack.who) == (2 + 2, "Guards × 3")
    assert (foes.defense.rating, foes.defense.what) == (1 + 2, "Reaction")


@pytest.mark.parametrize(("count", "bonus"), [(1, 0), (3, 1), (4, 2), (10, 4)])
def test_minions_add_their_groups_bonus(count, bonus):
    thugs = {"name": "Thugs", "count": count, "skills": {"Guns": 2, "Athletics": 1}}
    foes = odds_of(Fight(troll="socc-chromed-troll"), thugs).foes

    assert (foes.attack.rating, foes.defense.rating) == (2 + bonus, 1 + bonus)


@pytest.mark.parametrize("case", ["elf-mage", "socc-sorcerer"])
def test_a_magicians_best_attack_is_sorcery(case):
    fight = Fight(mage=case)

    assert odds_of(fight, GUARDS).party.attack.rating == fight.actor("mage").rating("Sorcery")


def test_each_sides_attack_is_set_against_the_others_defense():
    fight = Fight(troll="troll-samurai")
    troll = fight.actor("troll")
    attack = max(map(troll.rating, ("Firearms", "Close Combat")))
    defense = max(map(troll.rating, ("Reaction", "Perception", "Athletics", "Close Combat")))
    foe = {"name": "Ace", "skills": {"Firearms": defense + 2, "Reaction": attack}}

    assert odds_of(fight, foe).verdicts == [
        "The foes’ attack is 2 above the party’s defense.",
        "The party’s attack is level with the foes’ defense.",
    ]
    assert odds_of(fight) is None
    assert scene_odds(fight.table, [FoeStats(**foe)], None).verdicts == []


def overdue(fight):
    log = [(START + timedelta(days=n), record) for n, record in enumerate(fight.standing)]
    return overdue_aspects(sheets_of(fight), log)


def compel(fight, who, place):
    aspect = aspects_of(fight.actor(who))[place]
    fight.make(SCENE, {"move": "offer a compel", "aspect": aspect.key})
    return aspect.text


@pytest.mark.parametrize("case", ["troll-samurai", "socc-chromed-troll"])
def test_aspects_never_compelled_come_first_and_then_the_longest_ago(case):
    fight = Fight(troll=case)
    second = compel(fight, "troll", 1)
    fight.press("troll", "Accept")
    first = compel(fight, "troll", 0)
    *never, older, newer = overdue(fight)

    assert {aspect.last_compelled for aspect in never} == {None}
    assert (older.text, newer.text) == (second, first)
    assert newer.last_compelled == START + timedelta(days=2)


def test_a_withdrawn_compel_does_not_count_and_a_players_own_does():
    fight = Fight(troll="troll-samurai")
    compel(fight, "troll", 0)
    fight.make("troll", {"move": "drop a compel", "key": next(iter(fight.scene.compels))})
    aspect = aspects_of(fight.actor("troll"))[1]
    fight.make("troll", {"move": "propose a compel", "aspect": aspect.key})
    assert not any(each.last_compelled for each in overdue(fight))

    fight.make("troll", {"move": "agree to a compel", "key": next(iter(fight.scene.compels))})
    assert [each.text for each in overdue(fight) if each.last_compelled] == [aspect.text]


def test_the_characters_take_turns_starting_with_one_who_has_had_no_compel():
    fight = Fight(troll="troll-samurai", mage="elf-mage")
    compel(fight, "troll", 0)

    assert [each.who for each in overdue(fight)[:4]] == ["Zoë Ashgrove", "Brickhouse"] * 2
