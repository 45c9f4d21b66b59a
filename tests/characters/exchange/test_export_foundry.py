"""Foundry checks nothing inside an actor's maps, so every field is checked here."""

from base64 import b64decode

import pytest

from tests.characters.exchange.exported import (
    RUNNERS,
    entries,
    foundry,
    rewritten,
    runner,
    shown,
    tags_in,
)
from tests.support import EXPECTED, HOSTILE, draft, sheet_of


def fields(**names_by_type):
    kinds = {"text": str, "whole": int, "switch": bool, "list": list, "map": dict}
    return {name: kinds[kind] for kind, names in names_by_type.items() for name in names.split()}


ASPECT = fields(text="name value description notes")
SKILL = fields(
    text="name description overcome caa attack defend category",
    whole="rank",
    switch="pc adhoc hidden",
)
STUNT = fields(
    text="name description notes linked_skill",
    whole="refresh_cost bonus boxes",
    switch="overcome caa attack defend",
    list="box_values",
) | {"macro": type(None)}
TRACK = fields(
    text="name category description notes when_marked recovery_conditions recovery_type label "
    "rollable",
    whole="boxes harm_can_absorb",
    switch="enabled universal unique paid",
    list="box_values linked_skills",
)
EXTRA = fields(
    text="permissions costs",
    whole="refresh",
    switch="active countSkills combineSkills",
    map="description actions aspects skills stunts tracks contents defaults",
)


def types_of(entry):
    return {key: type(value) for key, value in entry.items()}


def assert_well_formed(actor):
    system = actor["system"]
    assert types_of(actor) == fields(text="name type", map="system", list="items")
    assert actor["name"].strip()
    assert actor["type"] == "fate-core-official"
    assert set(system) == {"details", "aspects", "skills", "stunts", "tracks", "override"}
    details = system["details"]
    assert types_of(details) == fields(
        map="description biography pronouns notes fatePoints", text="sheet_mode"
    )
    assert types_of(details["notes"]) == fields(text="value", switch="GM")
    assert types_of(details["fatePoints"]) == fields(whole="current refresh boosts")
    assert details["sheet_mode"] == "full"
    assert system["override"]["active"] is True
    assert system["override"]["refresh"] >= max(1, details["fatePoints"]["refresh"])
    assert system["override"]["skillPoints"] == sum(s["rank"] for s in system["skills"].values())

    for kind, shape in (("aspects", ASPECT), ("skills", SKILL), ("stunts", STUNT)):
        assert all(types_of(entry) == shape for entry in system[kind].values())
    for kind in ("aspects", "skills", "stunts", "tracks"):
        for key, entry in system[kind].items():
            assert "=" not in key
            assert b64decode(key + "=" * (-len(key) % 4), validate=True).decode() == entry["name"]
    for stunt in system["stunts"].values():
        assert stunt["linked_skill"] in {"None", "Special", *entries(actor, "skills")}
    for track in system["tracks"].values():
        assert_track(track)
    for item in actor["items"]:
        assert item["name"].strip()
        assert item["type"] == "Extra"
        assert types_of(item["system"]) == EXTRA
        assert set(item["system"]["actions"]) == {"overcome", "create", "attack", "defend"}


def assert_track(track):
    is_consequence = track["harm_can_absorb"] > 0
    assert types_of(track) == TRACK | {"aspect": dict if is_consequence else str}
    assert len(track["box_values"]) == track["boxes"]
    assert (track["enabled"], track["linked_skills"], track["rollable"]) == (True, [], "false")
    assert track["category"] == "Combat"
    assert track["label"] in ("escalating", "none")
    if is_consequence:
        assert track["aspect"] | {"name": ""} == {"name": "", "when_marked": True, "as_name": False}
        assert (track["recovery_type"], track["boxes"]) == ("Lasting", 0)
    else:
        assert track["aspect"] == "No"
        assert track["recovery_type"] in ("Fleeting", "Sticky")


@pytest.mark.parametrize("name", RUNNERS)
def test_a_runner_arrives_whole(name):
    sheet = runner(name)
    actor = foundry(sheet)

    assert_well_formed(actor)
    tracks = entries(actor, "tracks")
    assert [a["value"] for a in entries(actor, "aspects").values()] == [
        aspect.text for aspect in sheet.aspects
    ]
    assert {name: skill["rank"] for name, skill in entries(actor, "skills").items()} == {
        skill.name: skill.rating.value for skill in sheet.skills
    }
    assert len(actor["system"]["stunts"]) == sum(not row.nested for row in sheet.stunts)
    assert all(tracks[track.label]["boxes"] == track.boxes.value for track in sheet.tracks)
    assert [t["harm_can_absorb"] for t in tracks.values() if t["harm_can_absorb"]] == [
        slot.absorbs for slot in sheet.consequences
    ]
    extras = shown("".join(i["name"] + i["system"]["description"]["value"] for i in actor["items"]))
    rows = (row for section in sheet.sections for row in section.rows)
    assert [row.name for row in rows if row.name not in extras or row.text not in extras] == []


def test_the_numbers_are_those_of_the_rulebook():
    actor, book = foundry(sheet_of("troll-samurai")), EXPECTED["troll-samurai"]["values"]

    ranks = {name: s["rank"] for name, s in entries(actor, "skills").items() if s["rank"]}
    assert ranks == book["ratings"]
    assert actor["system"]["details"]["fatePoints"] == {"current": 2, "refresh": 2, "boosts": 0}
    assert actor["system"]["override"]["refresh"] == 4
    tracks = entries(actor, "tracks")
    assert [tracks[name]["boxes"] for name in ("Physical", "Stun", "Wealth")] == [4, 3, 2]
    assert tracks["Mild (Physical)"]["harm_can_absorb"] == 2
    assert {"Ares Alpha", "Datajack", "Armor Jacket"} <= {item["name"] for item in actor["items"]}


def test_each_drone_and_companion_has_its_own_track():
    drones = entries(foundry(sheet_of("dwarf-rigger")), "tracks")
    actor = foundry(sheet_of("socc-technomancer"))

    assert drones["GM-Nissan Doberman"]["boxes"] == drones["GM-Nissan Doberman 2"]["boxes"] == 2
    boxes = {name: track["boxes"] for name, track in entries(actor, "tracks").items()}
    assert {"Stress": 5, "Taken Out": 1, "Moth": 6 * 3, "Juno": 5}.items() <= boxes.items()
    juno = next(item for item in actor["items"] if item["name"] == "Juno")
    assert "Guns (+4)" in juno["system"]["description"]["value"]
    assert "Grew up under the monorail." in actor["system"]["details"]["biography"]["value"]


@pytest.mark.parametrize(
    ("name", "key"),
    [("Dr.Med.", "RHIuTWVkLg"), ("Straße", "U3RyYcOfZQ"), ("体力", "5L2T5Yqb"), ("???", "Pz8/")],
)
def test_a_key_is_standard_base64_without_padding(name, key):
    actor = foundry(draft(stunts=[{"name": name, "text": "Mine."}]))

    assert list(actor["system"]["stunts"]) == [key]


def test_a_composed_stunt_rolls_its_skill():
    parts = {"skill": "Stealth", "action": "create an advantage", "when": "in rain"}
    actor = foundry(draft(stunts=[{"name": "Rain Walker", "composed": parts}]))

    stunt = entries(actor, "stunts")["Rain Walker"]
    assert (stunt["linked_skill"], stunt["bonus"]) == ("Stealth", 2)
    assert (stunt["caa"], stunt["attack"]) == (True, False)


def test_a_companion_named_like_a_track_or_a_consequence_replaces_neither():
    companions = [{"name": "Stress"}, {"name": "Mild"}, {"name": "Stress 2"}]
    tracks = foundry(draft("socc", companions=companions))["system"]["tracks"]

    assert len(tracks) == len(foundry(draft("socc"))["system"]["tracks"]) + 3


@pytest.mark.parametrize("name", ["troll-samurai", "socc-technomancer"])
def test_hostile_and_repeated_text_stays_text(name):
    actor = foundry(rewritten(name, HOSTILE))

    assert_well_formed(actor)
    assert actor["name"] == HOSTILE
    assert [a["value"] for a in entries(actor, "aspects").values()].count(HOSTILE) >= 2
    stunts = entries(actor, "stunts")
    details = actor["system"]["details"]
    named = (item for item in actor["items"] if shown(item["name"]) == HOSTILE)
    extras = [item["system"]["description"] for item in named]
    assert len(extras) == 2
    for html in (
        stunts[HOSTILE]["description"],
        stunts[f"{HOSTILE} 2"]["description"],
        *(each["value"] for each in (details["description"], *extras)),
    ):
        assert HOSTILE in shown(html)
        assert tags_in(html) == {"p"}
    assert tags_in(details["biography"]["value"]) == {"h3", "p"}


def test_text_does_not_become_a_roll_a_macro_or_a_link():
    text = "[[1d6]] @Macro[x]{Go} https://example.org www.example.org"
    html = foundry(rewritten("troll-samurai", text))["system"]["details"]["description"]["value"]

    assert text in shown(html)
    assert [start for start in ("[[", "@Macro", "://", "www.") if start in html] == []


def test_a_stunts_name_has_no_underscore_since_foundry_splits_on_it():
    composed = {"skill": "Cracking", "action": "overcome", "when": "at night"}
    sheet = sheet_of("human-decker", stunts=[{"name": "back_door", "composed": composed}])

    stunt = entries(foundry(sheet), "stunts")["back door"]

    assert (stunt["linked_skill"], stunt["bonus"]) == ("Cracking", 2)
