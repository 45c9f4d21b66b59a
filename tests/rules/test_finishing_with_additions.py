"""Finished and ready-made characters use our additions, and do without them when they are off."""

import pytest

from rules.engine.finishing import FinishRequest
from rules.engine.problems import Severity
from rules.engine.ruleset import RuleSet
from rules.finishing import finish, generate
from rules.games import GAMES, evaluate_under
from rules.ready_made import ready_made
from rules.shadowfate.entries.equipment import Item, Vehicle, Weapon
from rules.shadowfate.finishing.entries import RunnerRole

CATALOGUE = GAMES["shadowfate"].catalogue
OFF = RuleSet(house_rules={"our_additions": False})
SEEDS = pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))]
)


def runner(concept, seed=0, ruleset=None):
    sheet = generate("shadowfate", seed, concept, ruleset).sheet
    assert sheet.legal
    return sheet


def finished(game="shadowfate", concept="", **build):
    document = GAMES[game].new_document()
    draft = document.model_validate(document.model_dump() | {"build": build})
    return finish(evaluate_under(draft, RuleSet()), RuleSet(), FinishRequest(0, concept)).sheet


@SEEDS
def test_everyday_gear_comes_from_the_catalogue(seed):
    gear = runner("combat medic", seed).details.gear.items

    assert not any(item.picked.own for item in gear)
    assert any(isinstance(item.picked.entry, Item) for item in gear)


@SEEDS
@pytest.mark.parametrize("concept", ["decker", "technomancer"])
def test_a_deck_is_full_of_the_catalogue_s_programs(concept, seed):
    details = runner(concept, seed).details

    assert len({program.entry for program in details.programs.all} - {None}) >= 2
    assert all(program.entry for program in details.programs.all)
    assert details.deck.programs.left == 0


@SEEDS
def test_a_technomancer_can_compile_sprites(seed):
    ranks = runner("technomancer", seed).details.ranks

    assert ranks.of("Tasking") >= 2
    assert ranks.of("Special") >= 2


def test_resonance_is_raised_to_hold_the_player_s_complex_forms():
    forms = ["Sneak", "Exploit", "Edit"]
    sheet = finished(archetype="Technomancer", bought={"Special": 1}, deck={"programs": forms})

    assert sheet.legal
    assert sheet.details.ranks.of("Special") == 3


def test_resonance_suits_the_numbers_that_the_player_assigned():
    sheet = finished(archetype="Technomancer", deck={"array": {"attack": 1, "sleaze": 1}})

    assert sheet.legal


def test_to_ask_for_a_commlink_is_not_to_ask_for_an_implant():
    build = runner("face with a commlink").document.build

    assert "Commlink" in [pick.name for pick in build.gear]
    assert build.cyberware == []


def test_a_blank_program_is_filled_and_a_loaded_one_is_not_repeated():
    sheet = finished(concept="data thief", deck={"programs": ["", "Sneak"]})
    names = [program.name for program in sheet.details.programs.all]

    assert all(names)
    assert names.count("Sneak") == 1


def test_with_the_additions_off_a_decker_s_own_programs_give_bonuses():
    programs = runner("decker", ruleset=OFF).details.programs.all

    assert programs
    assert all(p.entry is None and p.item.bonus_to and p.item.when for p in programs)


@pytest.mark.slow
@pytest.mark.parametrize("role", CATALOGUE.all(RunnerRole), ids=lambda role: role.slug)
def test_with_the_additions_off_every_role_is_legal_and_has_nothing_of_ours(role):
    sheet = runner(role.name, ruleset=OFF)

    assert not any(entry.is_ours for entry, _ in sheet.gm_summary.uses)
    assert sheet.armor.value > 0


@pytest.mark.slow
def test_with_the_additions_off_no_one_is_made_a_technomancer_or_enchanter_unasked():
    for seed in range(30):
        build = runner("", seed, OFF).document.build

        assert build.archetype != "Technomancer"
        assert build.choices.magic_skill != "Enchanting"


@SEEDS
def test_every_mount_has_a_gun(seed):
    for sheet in (runner("drone wrangler", seed), ready_made("shadowfate")["cortege"]):
        drones = sheet.document.build.rig.drones
        mounted = [drone for drone in drones if CATALOGUE.get(Vehicle, drone.name).mount]

        assert mounted
        assert all(drone.weapon for drone in mounted)


def test_the_player_s_own_gun_stays_on_its_mount():
    drones = [{"name": "GM-Nissan Doberman", "weapon": "Uzi IV"}, "GM-Nissan Doberman"]
    first, second, *_ = finished(rig={"drones": drones}).document.build.rig.drones

    assert first.weapon == "Uzi IV"
    assert second.weapon


@pytest.mark.parametrize(
    ("launcher", "expected"), [("Ares Antioch-2", "grenade"), ("Aztechnology Striker", "rocket")]
)
def test_a_launcher_gets_a_round_that_fits(launcher, expected):
    gear = finished(archetype="Street Samurai", gear=[launcher]).details.gear.items
    weapons = [item.picked.entry for item in gear if isinstance(item.picked.entry, Weapon)]

    assert expected in [weapon.round_type for weapon in weapons]


def test_a_grenade_is_not_taken_for_a_gun():
    gear = finished(archetype="Face", bought={"Firearms": 3}, gear=["Gas Grenade"]).details.gear

    assert any(getattr(item.picked.entry, "is_gun", False) for item in gear.items)


@SEEDS
def test_a_shaman_follows_one_of_the_catalogue_s_mentors(seed):
    (aspect,) = [a for a in runner("street shaman", seed).document.build.aspects if a.mentor]

    assert CATALOGUE.named("mentor", aspect.mentor)
    assert aspect.mentor_text is None


@SEEDS
def test_an_enchanter_has_spells_to_prepare(seed):
    magic = runner("alchemist", seed).details.magic

    assert magic.only_prepares
    assert magic.spells[0].name == "Heal"
    assert magic.pool.left == 0


@SEEDS
def test_no_device_swaps_a_skill_for_a_worse_one(seed):
    hero = generate("socc", seed, "rigger").sheet.details
    parts = [part for device in hero.workshop.devices for part in device.improvements]

    for part in (part for part in parts if part.instead_of):
        assert hero.pyramid.rank(part.skill) > hero.pyramid.rank(part.instead_of)
    assert parts


def test_an_improvement_s_skill_is_picked_where_its_words_leave_no_doubt():
    parts = [{"name": "Upgrade", "subject": "jumping"}, "Armed"]
    gadget = {"name": "Boots", "stunt": "Personal Gadget", "improvements": parts}
    sheet = finished("socc", skills={"Guns": 5}, stunts=["Personal Gadget"], gadgets=[gadget])
    jumping, armed, *_ = sheet.document.build.gadgets[0].improvements

    assert (jumping.skill, armed.skill) == ("Athletics", "Guns")


@pytest.mark.slow
def test_no_generated_hero_has_an_unanswered_list():
    for seed in range(60):
        problems = generate("socc", seed).sheet.problems

        assert [p.message for p in problems if p.rule == "gadgets"] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_ready_made_character_has_a_hint(game):
    for sheet in ready_made(game).values():
        assert sheet.with_severity(Severity.HINT) == [], sheet.name


@pytest.mark.parametrize("name", ["errata", "cortege", "lullaby"])
def test_ready_made_programs_are_the_catalogue_s(name):
    programs = ready_made("shadowfate")[name].details.programs.all

    assert programs
    assert all(program.entry for program in programs)
