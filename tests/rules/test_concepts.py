"""A generated character follows the concept's words, and the rest are reported."""

import pytest

from rules.engine.ruleset import RuleSet
from rules.finishing import generate
from rules.games import GAMES

every_game = pytest.mark.parametrize("game", GAMES)
SEEDS = pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 17), marks=pytest.mark.slow)], ids=["few", "many"]
)
SPELLCASTERS = ("Mage", "Aspected Mage", "Mystic Adept")


def made(game, concept, seeds=range(2)):
    results = [generate(game, seed, concept) for seed in seeds]
    assert [result.notes for result in results] == [[]] * len(results)
    assert all(result.sheet.legal for result in results)
    return [result.sheet for result in results]


def rating(sheet, name):
    return next((skill.rating.value for skill in sheet.skills if skill.name == name), 0)


def used(sheet, kind):
    return [entry for entry, _ in sheet.gm_summary.uses if entry.kind == kind]


def names(picks):
    return [pick.name for pick in picks]


@SEEDS
def test_not_a_mage(seeds):
    for sheet in made("shadowfate", "not a mage", seeds):
        assert sheet.document.build.archetype not in SPELLCASTERS
    for sheet in made("socc", "not a mage", seeds):
        assert rating(sheet, "Sorcery") == 0


@pytest.mark.slow
def test_no_guns_leaves_a_drones_mount_empty_and_no_hacker_is_a_technomancer():
    for sheet in made("shadowfate", "rigger, no guns"):
        assert {gun.skill for gun in used(sheet, "weapon")} <= {"Close Combat", "Athletics"}
    for sheet in made("shadowfate", "not a hacker", range(700, 710)):
        assert sheet.document.build.archetype not in ("Decker", "Technomancer")


@every_game
def test_a_human_is_made_without_a_warning(game):
    assert generate(game, 1, "human hacker").notes == []


@SEEDS
def test_a_non_human_without_magic_or_cyberware(seeds):
    concept = "non-human, without magic, no cyberware"
    for sheet in made("shadowfate", concept, seeds):
        build = sheet.document.build
        assert build.metatype != "Human"
        assert build.archetype in ("Face", "Operative", "Decker")
        assert (rating(sheet, "Augmentation"), used(sheet, "cyberware")) == (0, [])
    for sheet in made("socc", concept, seeds):
        assert sheet.details.story.race is not None
        assert rating(sheet, "Sorcery") == 0
        assert not any(device.body_part for device in sheet.document.build.gadgets)


def test_a_corp_security_guard_is_a_guard():
    for sheet in made("shadowfate", "corp security guard"):
        assert any(word in sheet.document.build.high_concept for word in ("Guard", "Watchman"))
        assert min(rating(sheet, "Firearms"), rating(sheet, "Perception")) >= 3
    for sheet in made("socc", "corp security guard"):
        assert "security guard" in sheet.document.description
        assert min(rating(sheet, "Guns"), rating(sheet, "Alertness")) >= 4


@every_game
def test_a_samurai_with_no_guns_has_a_blade(game):
    for sheet in made(game, "samurai with no guns"):
        skills = {weapon.skill for weapon in used(sheet, "weapon")}
        assert skills == {"Close Combat" if game == "shadowfate" else "Weapons"}


@every_game
def test_a_second_role_or_an_adjective_brings_its_skill(game):
    hacking = "Cracking" if game == "shadowfate" else "Computers"
    for concept in ("ninja hacker", "sneaky decker"):
        (sheet,) = made(game, concept, [0])
        assert min(rating(sheet, hacking), rating(sheet, "Stealth")) >= 3


@every_game
def test_a_magician_gets_chrome_when_asked(game):
    for sheet in made(game, "chromed mage"):
        assert rating(sheet, "Sorcery") >= 3
        assert used(sheet, "cyberware") or names(used(sheet, "grade")) == ["Bioware"]


def test_things_that_are_named_are_taken():
    (sniper,) = made("shadowfate", "sniper with a katana and a grapple gun", [0])
    (caster,) = made("shadowfate", "elf who knows ice sheet", [0])
    (adept,) = made("socc", "dwarf adept with Resist Magic and a whip", [0])

    assert "Katana" in names(sniper.document.build.gear)
    assert "Grapple Gun" in names(sniper.document.build.cyberware)
    assert "Ice Sheet" in names(caster.document.build.spells)
    assert "Resist Magic" in names(adept.document.build.stunts)
    assert "Whip" in names(adept.document.build.gear)


def test_a_samurai_without_chrome_gets_no_gadgets_in_its_place():
    (sheet,) = made("socc", "street samurai without chrome", [0])

    assert "street samurai" in sheet.document.description
    assert "Personal Gadget" not in names(sheet.document.build.stunts)


@every_game
def test_unknown_words_are_listed_once_and_small_words_are_not(game):
    result = generate(game, 0, "a Grumpy troll who likes haiku, haiku and more haiku")

    assert result.notes == ["Not understood, so left out: “Grumpy”, “haiku”."]
    assert "Troll" in result.sheet.concept


@every_game
def test_words_that_cannot_be_followed_are_listed(game):
    banned = RuleSet(bans=("metatype/troll" if game == "shadowfate" else "race/troll",))

    assert generate(game, 0, "mage without magic").notes == [
        "Understood, but could not be followed: “mage”."
    ]
    assert generate(game, 0, "troll", banned).notes == [
        "Understood, but could not be followed: “troll”."
    ]
    assert generate(game, 0, "troll or elf", banned).notes == []
