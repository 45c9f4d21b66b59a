"""A finished runner reads like a player's, and follows the draft and the brief."""

import os
import subprocess
import sys
from functools import cache

import pytest

from rules.engine.catalogue import Catalogue, CatalogueError
from rules.engine.finishing import FinishRequest
from rules.engine.ruleset import RuleSet
from rules.engine.wishes import read_wishes
from rules.finishing import finish, generate
from rules.games import GAMES, evaluate, evaluate_under, load_document
from rules.shadowfate.entries.equipment import Weapon
from rules.shadowfate.entries.people import Archetype
from rules.shadowfate.finishing.entries import CONCEPT_KINDS, RunnerRole
from rules.shadowfate.finishing.role_choice import role_choices
from rules.shadowfate.steps import STEPS
from tests.support import TESTS

CATALOGUE = GAMES["shadowfate"].catalogue
ROLES = CATALOGUE.all(RunnerRole)


def finishing(concept="", keys=None, bans=(), **build):
    ruleset = RuleSet(bans=bans)
    draft = evaluate_under(load_document({"game": "shadowfate", "build": build}), ruleset)
    return finish(draft, ruleset, FinishRequest(0, concept, keys and frozenset(keys)))


def legal_runner(concept="", **build):
    sheet = finishing(concept, **build).sheet
    assert [problem.message for problem in sheet.blocking] == []
    return sheet.details


def names(picks):
    return [pick.name for pick in picks]


@cache
def batch():
    return [generate("shadowfate", seed).sheet for seed in range(2 * len(ROLES))]


def test_every_archetype_has_two_roles_or_more():
    for archetype in CATALOGUE.all(Archetype):
        assert sum(role.archetype == archetype.name for role in ROLES) >= 2


def test_a_role_that_names_nothing_real_is_refused():
    role = ROLES[0].model_copy(update={"wants": {"Juggling": 3}})

    with pytest.raises(CatalogueError, match="Juggling"):
        Catalogue(role if entry is ROLES[0] else entry for entry in CATALOGUE)


def test_a_runner_can_use_what_they_have():
    for sheet in batch():
        runner, rank = sheet.details, sheet.details.ranks.of
        carried = [item.picked.entry for item in runner.gear.items]
        armed = {entry.skill for entry in carried if isinstance(entry, Weapon)}

        assert armed
        assert all(rank(skill) for skill in armed)
        assert rank("Firearms") < 2 or "Firearms" in armed
        assert any(item.kind == "armor" for item in runner.gear.items)
        assert all(rank(stunt.entry.skill) for stunt in runner.stunts.chosen if stunt.entry)
        assert sheet.refresh.value >= 2
        if runner.deck.model:
            assert rank("Cracking") >= 3
        if runner.rig.console:
            assert rank("Pilot") >= 3
        if runner.magic.spells:
            casting = "Enchanting" if runner.magic.only_prepares else "Sorcery"
            assert min(rank("Willpower"), rank(casting)) >= 3
            assert len({spell.entry.category for spell in runner.magic.spells}) >= 2


def test_a_batch_has_no_copies():
    builds = [sheet.document.build for sheet in batch()[:20]]

    assert len({build.high_concept for build in builds}) == 20
    assert len({sheet.document.name for sheet in batch()}) == len(batch())
    assert len({aspect.text for build in builds for aspect in build.aspects}) >= 50


def test_another_process_makes_the_same_runners():
    script = (
        "from rules.finishing import generate\n"
        "for seed in range(10):\n"
        "    print(generate('shadowfate', seed).sheet.document.model_dump_json())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=TESTS.parent, env=environment, encoding="utf-8"
    )

    assert printed.splitlines() == [sheet.document.model_dump_json() for sheet in batch()[:10]]


@pytest.mark.parametrize(
    ("words", "concept"),
    [
        ("troll decker", "Troll Decker"),
        ("An ORC hacker!", "Ork Decker"),
        ("dwarven getaway driver", "Dwarf Rigger"),
        ("elf mystic adept", "Elf Mystic Adept"),
        ("human shamans", "Human Mage"),
    ],
)
def test_free_words_choose_the_concept(words, concept):
    assert legal_runner(words).concept.title == concept


def test_a_role_s_name_or_high_concept_calls_up_that_role():
    def likeliest(concept="", **build):
        draft = evaluate(load_document({"game": "shadowfate", "build": build}))
        return role_choices(draft.details, 0, read_wishes(concept, CATALOGUE, CONCEPT_KINDS))[0][0]

    for role in ROLES:
        assert likeliest(role.name) is role
        for high_concept in role.high_concepts:
            assert likeliest(high_concept=high_concept).archetype == role.archetype, high_concept


def test_the_draft_wins_over_the_brief():
    assert legal_runner("troll decker", metatype="Elf").concept.title == "Elf Decker"
    assert legal_runner("troll decker", high_concept="Ork mage").concept.title == "Ork Mage"


def test_picks_steer_the_role():
    assert legal_runner(bought={"Biotech": 4}).build.archetype == "Operative"
    assert legal_runner(bought={"Cracking": 4}).build.archetype in ("Decker", "Technomancer")
    assert legal_runner("face", gear=["Ingram Valiant"]).ranks.of("Heavy Weapons") >= 2


def test_picks_alone_get_the_ranks_that_they_need():
    runner = legal_runner(
        spells=["Heal", "Stunbolt", "Armor", "Levitate"], cyberware=["Datajack"], gear=["Katana"]
    )

    # Four spells need Magic 3, and Augmentation 1 leaves that only under priority A's cap of 4.
    assert runner.build.priorities.magic == "A"
    assert [runner.ranks.of(name) for name in ("Special", "Augmentation")] == [3, 1]
    assert runner.ranks.of("Lifestyle") >= 2


def test_a_pick_gets_the_picks_that_it_needs():
    leg = {"name": "Obvious Full Leg", "options": ["Hydraulic Jacks (1-3)"]}
    runner = legal_runner(stunts=["Instant Cover"], cyberware=[leg])

    assert "Fast Talk" in names(runner.build.stunts)
    assert sum(name.endswith("Leg") for name in names(runner.build.cyberware)) == 2


def test_more_than_ranks_can_hold_gets_an_implant_or_a_power():
    scholar = legal_runner(knowledge=[f"Subject {number}" for number in range(13)])
    pilot = legal_runner(pilot=[f"Group {number}" for number in range(5)])

    assert "Skilljack 2" in names(scholar.build.cyberware)
    assert "Improved Ability (Pilot)" in names(pilot.magic.powers)


def test_a_chosen_rank_stands_while_there_is_another_way():
    runner = legal_runner(bought={"Firearms": 1, "Lifestyle": 0}, gear=["Ares Alpha"])

    assert runner.build.bought.items() >= {"Firearms": 1, "Lifestyle": 0}.items()


def test_a_chosen_rank_rises_when_there_is_no_other_way():
    for_a_pick = legal_runner(archetype="Mage", bought={"lifestyle": 1}, gear=["Armor Jacket"])
    for_points = legal_runner(
        priorities={"attributes": "A"}, bought={"Body": 1, "Willpower": 1, "Reaction": 1}
    )

    assert for_a_pick.build.bought["lifestyle"] >= 2
    assert for_points.ranks.pools["attributes"].spent == 7


def test_blank_slots_are_filled_in_place():
    build = legal_runner(
        "samurai",
        aspects=["Tall", "My Word Is Iron", "Loud"],
        stunts=[{"text": ""}],
        contacts=[{"name": "Mo", "aspects": ["", "Kind"]}],
        knowledge=[""],
    ).build

    assert [aspect.codex for aspect in build.aspects] == [False, True, False]
    assert build.stunts[0].name
    assert build.contacts[0].aspects[0].text
    assert build.knowledge[0].text


def test_a_banned_keyword_or_default_deck_is_avoided():
    runner = legal_runner(
        archetype="Decker", bought={"Special": 1}, bans=["cyberdeck/hermes-chariot"]
    )
    lawful = finishing("gunslinger", bans=["keyword/restricted", "keyword/forbidden"]).sheet

    assert runner.build.deck.name == "Microtrónica Azteca"
    assert lawful.legal
    assert lawful.gm_summary.contraband == ()


def test_a_banned_lifestyle_is_stepped_over():
    runner = legal_runner("martial artist", bans=["lifestyle/squatter", "lifestyle/low"])

    assert runner.ranks.of("Lifestyle") >= 2


def test_after_one_step_only_what_no_later_step_mends_is_in_the_way():
    result = finishing(keys=["aspects"], gear=["Armor Jacket", "Zap Gun"])

    assert "Armor Jacket" in {problem.subject for problem in result.sheet.blocking}
    assert [problem.subject for problem in result.blocking_errors] == ["Zap Gun"]


def test_what_is_in_the_way_is_the_player_s_own_choice():
    result = finishing(gear=["Panther XXL", "Zap Gun"])

    assert {problem.subject for problem in result.blocking_errors} == {"Panther XXL", "Zap Gun"}


def test_a_letter_that_would_break_a_rule_is_left_open_and_reported():
    result = finishing(metatype="Troll", priorities={"attributes": "A", "skills": "B"})

    assert result.sheet.document.build.priorities.metatype is None
    assert [problem.path for problem in result.blocking_errors] == [("build", "priorities")]


@pytest.mark.parametrize("role", ["Spellblade", "Data Thief", "Drone Wrangler", "Razor"])
def test_one_step_at_a_time_fills_only_that_step_and_ends_legal(role):
    build = {}
    for step in STEPS:
        result = finishing(role, step.keys, **build)
        build = result.sheet.document.build.model_dump()

        assert {operation.path[1] for operation in result.operations} <= set(step.keys)
        assert result.blocking_errors == []
    assert result.sheet.legal


def test_a_step_uses_only_what_the_draft_gives():
    result = finishing(keys=["gear", "bought"], archetype="Face")

    assert result.sheet.document.build.bought == {}
    assert {item.price for item in result.sheet.details.gear.items} == {1}


def test_a_draft_with_no_room_for_more_text_is_left_alone():
    stunts = [{"name": "x", "text": "x" * 4_995} for _ in range(20)]

    assert finishing(stunts=stunts).operations == []
