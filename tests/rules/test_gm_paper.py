"""What foes and the screen say on paper."""

import pytest

from rules.engine.paper_foes import PaperFoes
from rules.engine.play.hosts import HostStats
from rules.engine.play.scene import Foe, Scene
from rules.engine.play.table import GivenCharacters, Table
from rules.games import GAMES

RIFLE = {"name": "Rifle", "skill": "Firearms", "damage": 3, "ap": -1, "keywords": ["Burst Fire"]}
GUARD = {"name": "Guard", "skills": {"Firearms": 2, "Reaction": 1}, "stress": 1, "attacks": [RIFLE]}


def house_rules(game, **rules):
    return GAMES[game].new_document().house_rules.model_validate(rules)


def paper(game, **rules):
    found, nobody = GAMES[game], GivenCharacters({})
    table = Table(found.playbook, house_rules(game, **rules), found.catalogue, Scene(), nobody)
    return PaperFoes(table, found.gm_paper)


def parts(game, stats, state=None, **rules):
    printed = paper(game, **rules).foe(Foe(stats=stats, state=state or {}))
    return {part.title: part for part in printed.parts}


def screen(game, **rules):
    found = GAMES[game].gm_paper.screen(GAMES[game].catalogue, house_rules(game, **rules))
    return {topic.name: topic for topic in (found.actions, *found.front, *found.back)}


def test_each_of_a_mob_has_boxes_and_the_teamwork_of_those_left():
    card = parts("shadowfate", GUARD | {"count": 3})

    boxes = [("1", False), ("Out", False)]
    assert [(t.label, t.boxes) for t in card["Stress"].tracks] == [
        ("+2", boxes),
        ("+1", boxes),
        ("+0", boxes),
    ]
    assert (
        card["Attacks"].lines[0].text.startswith("Firearms\xa0+2, Ranged, damage\xa0+3, AP\xa0−1.")
    )
    assert "skills above +0" in card["Stress"].lines[0].text


def test_a_minion_falls_with_its_last_box_and_the_group_helps_every_skill():
    stress = parts("socc", {"name": "Thug", "count": 7, "stress": 2})["Stress"]

    assert [track.label for track in stress.tracks] == ["+3", "+2", "+2", "+2", "+1", "+1", "+0"]
    assert stress.tracks[0].boxes == [("1", False), ("2", False)]
    assert "every skill" in stress.lines[0].text


def test_a_mob_in_the_scene_shows_who_has_fallen_and_who_is_hurt():
    state = {"fallen": 1, "marks": {"Stress": {"1": True}}}
    tracks = parts("shadowfate", GUARD | {"count": 3}, state)["Stress"].tracks

    marked = [[label for label, is_marked in track.boxes if is_marked] for track in tracks]
    assert marked == [["1", "Out"], ["1"], []]


def test_a_named_foe_has_its_consequences_and_its_best_defenses():
    skills = {"Athletics": 1, "Close Combat": 3, "Perception": 2, "Reaction": 1}
    stats = {"name": "Boss", "rank": "main", "skills": skills, "consequences": 2, "armor": 4}

    figures = dict(paper("shadowfate").foe(Foe(stats=stats)).figures)

    assert figures == {"Initiative": "1", "Armor": "4", "vs Melee": "+3", "vs Ranged": "+2"}
    slots = parts("shadowfate", stats)["Conseq."].slots
    assert [slot.name for slot in slots] == ["2 Mild", "4 Moderate"]


def test_a_keyword_is_explained_unless_the_table_does_not_play_with_it():
    assert "3 more damage" in parts("shadowfate", GUARD)["Attacks"].lines[0].text
    assert "Burst" not in parts("shadowfate", GUARD, fire_modes=False)["Attacks"].lines[0].text


def test_an_attack_by_hacking_is_on_the_card():
    spike = {"name": "Spike", "skill": "Cracking", "kind": "matrix"}
    card = parts("shadowfate", {"name": "IC", "skills": {"Cracking": 4}, "attacks": [spike]})

    assert [(line.name, line.text) for line in card["Attacks"].lines] == [
        ("Spike", "Cracking\xa0+4, Matrix.")
    ]


def test_a_system_has_one_more_box_than_its_quality():
    stress, _ = paper("socc").host(HostStats(name="Vault", rating=3)).parts

    assert len(stress.tracks[0].boxes) == 4


@pytest.mark.parametrize(
    ("rules", "shown", "left_out"),
    [
        ({}, "Fire modes", "The basic deck"),
        ({"fire_modes": False}, "Elemental damage", "Fire modes"),
        ({"damage_types": False}, "Fire modes", "Elemental damage"),
        ({"matrix": "basic"}, "The basic deck", "Matrix actions"),
        ({"matrix": "detailed"}, "Detailed actions", "Matrix actions"),
        ({"shopping": "alternative"}, "Buying, the alternative way", "Buying"),
    ],
)
def test_the_screen_follows_the_house_rules(rules, shown, left_out):
    topics = screen("shadowfate", **rules)

    assert (shown in topics, left_out in topics) == (True, False)


@pytest.mark.parametrize(("rule", "word"), [("recoil", "recoil"), ("ammunition", "ammo")])
def test_fire_modes_leave_out_what_is_switched_off(rule, word):
    assert word in str(screen("shadowfate")["Fire modes"]).lower()
    assert word not in str(screen("shadowfate", **{rule: False})["Fire modes"]).lower()


def test_the_screen_names_the_tables_dice():
    assert "four Fate dice" in screen("socc")["Rolls"].text
    assert "one d6 minus another" in screen("socc", dice="d6-d6")["Rolls"].text
