"""The foes that come with each game, scaling them, and putting them in the scene."""

from dataclasses import replace

import pytest

from rules.engine.play.foe_editing import merged, named_apart, scaled
from rules.engine.play.foe_entries import FoeEntry, foes_named_in
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.playing import read_move
from rules.engine.play.scene import SCENE, Scene
from rules.engine.refused import Refused
from rules.games import GAMES
from tests.rules.fight import Fight
from tests.rules.sitting import untouched_answers

every_game = pytest.mark.parametrize("game", GAMES)

# Fate Core's three grades of nameless NPC: their skills, and then their stress boxes.
NAMELESS = {(1,): 0, (1, 1): 0, (2, 1): 1, (2, 1, 1): 1, (3, 2, 1): 2, (3, 2, 1, 1): 2}
BOXES_BY_SIZE = {"Tiny": 1, "Small": 2, "Large": 4, "Huge": 6, "Gigantic": 8}


def block(name, game="shadowfate", force=None):
    catalogue = GAMES[game].catalogue
    return catalogue.get(FoeEntry, name).stat_block(catalogue, force)


def blocks(game, rank=None):
    """Every stat block, or those of a rank that do not follow from a Force."""
    entries = GAMES[game].catalogue.all(FoeEntry)
    if rank:
        entries = [each for each in entries if each.stats.rank == rank and not each.forces]
    assert entries
    return [block(entry.name, game) for entry in entries]


def ratings(stats):
    return tuple(sorted(stats.skills.values(), reverse=True))


@pytest.fixture
def fight():
    return Fight(troll="troll-samurai")


def add(fight, foe="corp-guard", **fields):
    return fight.make(SCENE, {"move": "add foes", "foe": foe, **fields})


def foes(fight):
    return list(fight.scene.foes.values())


@pytest.mark.parametrize(("game", "amount"), [("shadowfate", 47), ("socc", 46)])
def test_each_game_has_its_foes(game, amount):
    assert len(blocks(game)) == amount


@every_game
def test_every_foe_uses_its_games_skills_and_attacks(game):
    rules, skills = GAMES[game].playbook.foes, set(GAMES[game].catalogue.names("skill"))
    for stats in blocks(game):
        assert stats.attacks, stats.name
        assert stats.notes, stats.name
        assert {*stats.skills, *(s.skill for s in stats.stunts if s.skill)} <= skills, stats.name
        for attack in stats.attacks:
            assert attack.skill in skills, stats.name
            assert attack.kind in rules.attack_kinds, stats.name
            assert set(attack.keywords) <= set(rules.attack_keywords), stats.name


def test_nameless_foes_are_fate_cores():
    for stats in blocks("shadowfate", "nameless"):
        assert (NAMELESS[ratings(stats)], 0) == (stats.stress, stats.consequences), stats.name
        assert len(stats.aspects) in (1, 2), stats.name


def test_a_minion_has_as_many_boxes_as_its_quality():
    for stats in blocks("socc", "nameless"):
        assert stats.stress == ratings(stats)[0] <= 3, stats.name
        assert (stats.consequences, stats.stunts) == (0, ()), stats.name


@every_game
def test_a_supporting_foe_has_one_column_of_skills_and_one_stunt(game):
    for stats in blocks(game, "supporting"):
        assert ratings(stats) in ((4, 3, 2, 1), (5, 4, 3, 2, 1)), stats.name
        assert (len(stats.aspects), len(stats.stunts)) == (3, 1), stats.name
        assert stats.consequences in (1, 2), stats.name


@every_game
def test_a_main_foe_has_all_that_a_character_has(game):
    for stats in blocks(game, "main"):
        assert (len(stats.aspects), stats.consequences) == (5, 3), stats.name
        assert min(len(stats.skills) - 6, len(stats.stunts)) >= 2, stats.name


def test_a_foe_of_another_size_has_that_sizes_boxes():
    sized = [stats for stats in blocks("socc") if stats.size]

    assert {stats.size for stats in sized} == set(BOXES_BY_SIZE)
    assert [stats.name for stats in sized if stats.stress != BOXES_BY_SIZE[stats.size]] == []


@pytest.mark.parametrize(
    ("force", "best", "damage", "ap", "boxes", "armor"),
    [(1, 2, 0, 0, 2, 0), (4, 3, 2, -1, 3, 1), (6, 4, 3, -2, 4, 2), (10, 6, 4, -3, 5, 3)],
)
def test_a_spirit_grows_with_its_force(force, best, damage, ap, boxes, armor):
    """From Force 3, a fire spirit has the power White Heat, for 1 more damage."""
    stats = block("Fire Spirit", force=force)
    (attack,) = stats.attacks

    assert (stats.skills["Close Combat"], stats.stress, stats.armor) == (best, boxes, armor)
    assert (attack.damage, attack.ap, attack.keywords) == (damage, ap, ("Fire",))


def test_a_spirit_defends_as_its_kind_does_and_acts_no_sooner():
    stats = block("Earth Spirit", force=6)

    assert (stats.skills["Body"], stats.skills["Reaction"], stats.initiative) == (4, 4, 0)


def test_a_step_is_one_grade_of_nameless_foe():
    guard = block("Corp Guard")

    grades = [scaled(guard, steps) for steps in (-3, -1, 0, 1)]

    assert [(ratings(each)[0], each.stress) for each in grades] == [(0, 0), (1, 0), (2, 1), (3, 2)]
    assert scaled(scaled(guard, 2), -2) == guard


def test_scaling_stays_within_what_can_be_stored():
    huge = FoeStats(name="Kaiju", skills={"Body": 99, "Stealth": -2}, stress=12, initiative=1)

    tougher, weaker = scaled(huge, 3), scaled(huge, -3)

    assert (tougher.skills, tougher.stress) == ({"Body": 99, "Stealth": 1}, 12)
    assert (weaker.skills["Stealth"], weaker.initiative) == (-2, 0)
    assert len(named_apart(FoeStats(name="x" * 200), ["x" * 200]).name) == 200


def test_two_edits_of_different_parts_are_both_kept():
    loaded = FoeStats(name="Rat", skills={"Body": 1, "Stealth": 1})
    mine = FoeStats(name="Rat", skills={"Body": 2}, armor=1, notes="Mine")
    theirs = FoeStats(name="Big Rat", skills={"Body": 1, "Stealth": 1, "Pilot": 3}, notes="Theirs")

    joined, clashes = merged(loaded, mine, theirs)

    assert joined == FoeStats(name="Big Rat", skills={"Body": 2, "Pilot": 3}, armor=1, notes="Mine")
    assert clashes == ["notes"]


def test_nameless_foes_come_as_one_group_that_defends_itself(fight):
    (guards,) = foes(add(fight, count=6, steps=1))

    assert (guards.stats.count, guards.stats.skills["Firearms"]) == (6, 3)
    assert (guards.defends_itself, guards.is_hidden) == (True, False)
    assert fight.told == "Corp Guard joins the scene"
    assert fight.undo().scene == Scene()


def test_other_foes_come_one_by_one_and_are_told_apart(fight):
    add(add(fight, "security-mage", count=2), "security-mage")

    assert [(foe.stats.name, foe.stats.count, foe.defends_itself) for foe in foes(fight)] == [
        ("Security Mage", 1, False),
        ("Security Mage 2", 1, False),
        ("Security Mage 3", 1, False),
    ]


def test_nothing_betrays_a_hidden_foe(fight):
    assert add(fight, is_hidden=True).standing[-1].report.is_hidden

    assert add(fight).told == "Corp Guard joins the scene"
    assert [(foe.stats.name, foe.is_hidden) for foe in foes(fight)] == [
        ("Corp Guard 2", True),
        ("Corp Guard", False),
    ]
    assert [foe.stats.name for foe in foes(fight.undo())] == ["Corp Guard"]


def test_a_kept_foe_is_added_by_its_key(fight):
    characters = replace(fight.table.characters, kept_foes={"k1": FoeStats(name="Rat")})
    fight.table = replace(fight.table, characters=characters)

    assert foes(add(fight, "k1", is_kept=True))[0].stats.name == "Rat"


def test_our_additions_being_off_takes_no_foe_away():
    fight = Fight({"our_additions": False}, troll="troll-samurai")

    assert foes(add(fight, "fire-spirit", force=6))[0].stats.skills["Close Combat"] == 4
    assert "foe/fire-spirit" not in fight.table.catalogue.forbidden
    assert "spirit/fire-spirit" in fight.table.catalogue.forbidden


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"foe": "nobody"}, "no such foe"),
        ({"is_kept": True}, "not kept any more"),
        ({"force": 3}, "cannot have Force 3"),
        ({"foe": "fire-spirit", "force": 11}, "cannot have Force 11"),
        ({"count": 0}, "1 or more"),
        ({"foe": "sniper", "count": 99}, "holds 100 foes"),
    ],
)
def test_what_cannot_be_added_is_refused(fight, fields, message):
    add(fight, "sniper", count=2)

    with pytest.raises(Refused, match=message):
        add(fight, **fields)


@pytest.mark.parametrize("move", ["add foes", "add extra", "edit foe"])
def test_only_a_gm_adds_or_edits_foes(fight, move):
    with pytest.raises(Refused, match="Only the GM"):
        read_move(fight.table.playbook.scene_moves, {"move": move}, as_gm=False)


@pytest.mark.parametrize("case", ["troll-samurai", "socc-sorcerer"])
def test_a_quick_foe_has_boxes_and_fights_at_its_rating(case):
    fight = Fight(hero=case)
    offer = next(each for each in fight.offers(SCENE) if each.label == "Add a quick foe")
    typed = {"who": "Cook", "rating": 3, "stress": 4}

    fight.make(SCENE, untouched_answers(offer) | typed | dict(offer.move))

    ((key, foe),) = fight.scene.foes.items()
    actor = fight.actor(key)

    assert [actor.rating(attack.skill) for attack in foe.stats.attacks] == [3, 3]
    assert (actor.gauge("Stress").boxes, actor.sheet.stat["initiative"].value) == (4, 3)
    assert set(foe.stats.skills) <= set(fight.table.catalogue.names("skill"))


def test_an_edit_keeps_the_foes_wounds_and_can_be_undone(fight):
    (key,) = add(fight).scene.foes
    fight.scene.foes[key].state.mark("Stress", 1)
    before = fight.scene

    fight.make(SCENE, {"move": "edit foe", "key": key, "stats": {"name": "Bob", "rank": "main"}})

    foe = fight.scene.foes[key]
    assert (foe.stats.name, foe.defends_itself, foe.state.marked("Stress")) == ("Bob", False, {1})
    assert fight.undo().scene == before


def test_an_extra_of_format_1_has_two_boxes():
    scene = Scene.model_validate({"extras": {"a1": {"name": "Drone", "initiative": 1}}})

    assert scene.foes["foe-a1"].stats == FoeStats(name="Drone", initiative=1, stress=2)


@every_game
@pytest.mark.parametrize(
    ("concept", "names"),
    [
        ("corp security guard", ["Corp Guard"]),
        ("a cop and two security mages", ["Security Mage", "Beat Cop"]),
        ("Mr. Johnson, not a ganger", ["Mr Johnson"]),
        ("elf face", []),
    ],
)
def test_a_concept_names_foes(game, concept, names):
    assert [entry.name for entry in foes_named_in(concept, GAMES[game].catalogue)] == names
