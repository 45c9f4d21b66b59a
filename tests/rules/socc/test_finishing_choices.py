"""What the finisher infers from a pick, and whether its builds make sense."""

import pytest

from rules.engine.ruleset import Homebrew, RuleSet
from rules.finishing import generate
from rules.games import load_document
from rules.socc.entries.abilities import Stunt
from tests.rules.socc.test_finishing import NO_HOUSE_RULES, SOCC, finished, messages, unspent
from tests.support import errors


def finishing(concept="", keys=None, ruleset=NO_HOUSE_RULES, seed=0, **build):
    document = load_document({"game": "socc", "build": build})
    return finished(document, seed, ruleset, concept=concept, keys=keys).sheet


def stunts(sheet):
    return [stunt.name for stunt in sheet.document.build.stunts]


def several(concept):
    return [generate("socc", seed, concept).sheet for seed in range(6)]


FIVE_OWN = [{"name": f"Trick {number}", "text": "It helps."} for number in range(5)]
PARTS = {
    "many lores": {"lores": {"Fire": 5, "Mind": 5, "Ward": 4, "Life": 4}},
    "lores and no spare stunt": {
        "lores": {"Fire": 4, "Mind": 4},
        "stunts": FIVE_OWN + FIVE_OWN[:2],
    },
    "many languages": {"languages": list("abcdefghijkl")},
    "one negative skill": {"skills": {"Guns": -2}},
    "no tradition": {"skills": {"Sorcery": 2}},
    "a skill of rank 0": {"skills": {"guns": 0}, "lores": {"Fire": 0}},
    "blank own picks": {"stunts": [{"text": ""}], "gear": [{"kind": "armor"}], "languages": [""]},
    "blank device": {"gadgets": [{"body_part": "Arm"}, {}]},
    "blank companion": {"companions": [{}, {"skills": {"Guns": 4}}]},
    "retractable": {"gadgets": [{"improvements": ["Retractable", "Armed"]}]},
    "damage": {"gadgets": [{"name": "Gun", "improvements": ["Damage"] * 3}]},
    "weak weapon": {
        "stunts": FIVE_OWN + FIVE_OWN[:1],
        "gadgets": [{"improvements": ["Armed", "Attack", "Rugged"]}],
    },
    "mad science": {"gadgets": [{"improvements": ["Unbelievable"]}]},
    "prototype": {"gadgets": [{"stunt": "Custom Ride", "improvements": ["Armed", "Rugged"]}]},
    "talisman": {"gadgets": [{"stunt": "Talisman", "improvements": ["Lore Amplifier"] * 2}]},
    "trained contact": {
        "companions": [
            {"stunt": "Contact", "skills": {"Guns": 4, "Art": 4}, "stunts": ["Quick Draw"]}
        ]
    },
    "variable summons": {"companions": [{"stunt": "Contact", "advances": {"Variable Summons": 1}}]},
    "untrained animal": {
        "companions": [{"stunt": "Animal Companion", "advances": {"Communication": 3}}]
    },
    "employee": {
        "stunts": [{"name": "Headquarters", "elements": ["Utmost Secrecy"]}],
        "companions": [{"stunt": "Trusted Employee"}],
    },
    "waiting on each other": {"stunts": ["Architect of Death", "Grease Monkey"]},
}


@pytest.mark.parametrize("part", PARTS)
def test_a_lone_choice_gets_what_it_needs(part):
    sheet = finishing(**PARTS[part])

    assert messages(sheet.blocking) == unspent(sheet) == []


def test_every_stunt_that_needs_or_gives_something_can_be_finished_from():
    for stunt in SOCC.catalogue.all(Stunt):
        needs_much = stunt.races or len(stunt.requires) > 1 or stunt.elements
        if needs_much or stunt.devices or stunt.companions or stunt.boosts:
            sheet = finishing(stunts=[stunt.name])

            assert messages(sheet.blocking) == unspent(sheet) == [], stunt.name


def test_what_cannot_be_mended_is_left_in_the_way_and_the_rest_is_filled():
    sheet = finishing(stunts=["Technomancer", "Firewalls"], gear=["Ray gnu"])

    assert errors(sheet) == ["prerequisite/excluded"] * 2 + ["unknown/unknown"]
    assert sheet.with_severity("todo") == []


def test_a_banned_prerequisite_is_gone_around():
    ruleset = RuleSet(bans=("stunt/dirty-fighter",))

    sheet = finishing(ruleset=ruleset, stunts=["Signature Strike"])

    assert messages(sheet.blocking) == []
    assert "Fist of Death" in stunts(sheet)


def test_homebrew_gets_its_prerequisites():
    needs = [
        {"needs": "stunt", "names": ["Riposte"]},
        {"needs": "skill", "skill": "Art", "rank": 4},
    ]
    fields = {"slug": "flourish", "name": "Flourish", "text": "Bow.", "origin": "new"}
    ruleset = RuleSet(homebrew=(Homebrew(kind="stunt", fields=fields | {"requires": needs}),))

    assert messages(finishing(ruleset=ruleset, stunts=["Flourish"]).blocking) == []


def test_the_draft_wins_over_the_concept():
    sheet = finishing("elf technomancer", stunts=["Massive", "Firewalls"])

    assert sheet.details.story.race.name == "Troll"
    assert "Technomancer" not in stunts(sheet)
    assert messages(sheet.blocking) == []


@pytest.mark.parametrize(
    ("build", "role"),
    [
        ({"skills": {"Pilot": 5}}, "rigger"),
        ({"stunts": ["Weapon of Destiny"]}, "street samurai"),
        ({"stunts": ["Compile Sprites"]}, "technomancer"),
        ({"lores": {"Glamour": 4, "Heart": 2}}, "illusionist"),
        ({"phases": [{"aspects": ["Best detective in town"]}]}, "investigator"),
    ],
)
def test_choices_steer_the_role(build, role):
    for seed in range(3):
        assert role in finishing(seed=seed, **build).document.description


def test_tags_go_on_the_aspects_that_speak_of_them():
    phases = [{"aspects": ["Poor but proud", "Biggest troll around"]}, {"aspects": ["Hedge witch"]}]

    aspects = finishing(phases=phases, skills={"Sorcery": 4}).details.story.aspects

    assert {aspect.item.text: aspect.tag for aspect in aspects if aspect.tag} == {
        "Biggest troll around": "Troll",
        "Hedge witch": "Tradition",
    }


def test_one_step_makes_do_with_what_the_draft_gives():
    sheet = finishing("troll mage", frozenset({"skills", "stunts", "name"}))

    assert errors(sheet) == []
    assert len(sheet.document.build.skills) >= 15
    assert "Sorcery" not in sheet.document.build.skills
    assert sheet.document.name


@pytest.mark.parametrize("concept", ["mage", "shaman", "illusionist", "occult investigator"])
def test_a_sorcerer_can_cast_and_bear_the_harmonics(concept):
    for sheet in several(concept):
        hero = sheet.details
        (tradition,) = (aspect.tradition for aspect in hero.story.aspects if aspect.tradition)
        lores = sheet.document.build.lores

        assert hero.pyramid.rank("Sorcery") >= 4
        assert hero.pyramid.rank("Resolve") >= 3
        assert max(lores.values()) == hero.pyramid.rank("Sorcery")
        assert len(set(lores) - set(tradition.lores)) <= 1


def test_a_concept_can_name_a_tradition_and_a_lore():
    for sheet in several("Voodoo priestess of death"):
        lores = sheet.document.build.lores

        assert max(lores, key=lores.get) == "Death"
        assert "Voodoo" in [aspect.item.tradition_name for aspect in sheet.details.story.aspects]


def test_a_hacker_has_a_deck_and_a_rigger_an_armed_drone():
    for sheet in several("decker"):
        assert sheet.document.build.skills["Computers"] == 5
        assert any("deck" in device.name for device in sheet.details.workshop.devices)
    for sheet in several("rigger"):
        drones = [device for device in sheet.details.workshop.devices if "drone" in device.name]
        assert any(part.entry.arms for drone in drones for part in drone.improvements)


def test_a_samurai_is_chromed_and_armed():
    for sheet in several("street samurai"):
        hero = sheet.details
        carried = {getattr(item.picked.entry, "skill", None) for item in hero.gear}

        assert hero.workshop.has_cyberware
        assert "Weapons" in carried
        assert "Guns" in carried or "Custom Firearm" in stunts(sheet)


def test_twenty_characters_are_not_copies():
    documents = [generate("socc", seed).sheet.document for seed in range(20)]
    aspects = [a.text for d in documents for phase in d.build.phases for a in phase.aspects]

    assert len({document.name for document in documents}) == 20
    assert len(set(aspects)) >= 150
