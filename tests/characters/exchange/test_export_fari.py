"""Fari checks no schema and says nothing when an import fails, so every field is checked here."""

import re
from uuid import UUID

import pytest

from tests.characters.exchange.exported import (
    RUNNERS,
    blocks,
    fari,
    rewritten,
    runner,
    sections,
    shown,
    tags_in,
)
from tests.support import EXPECTED, HOSTILE, sheet_of

META = {
    "Text": {"checked"},
    "InfoText": set(),
    "Skill": {"commands"},
    "PointCounter": {"max", "isMainPointCounter"},
    "SlotTracker": {"asClock"},
}


def all_blocks(character):
    return [block for section in sections(character) for block in section["blocks"]]


def assert_well_formed(character):
    assert (character["fariType"], character["version"]) == ("character", 6)
    assert (type(character["wide"]), type(character["lastUpdated"])) == (bool, int)
    assert character["name"]
    parts = [character, *character["pages"], *sections(character), *all_blocks(character)]
    assert len({UUID(part["id"]) for part in parts}) == len(parts)
    for page in character["pages"]:
        assert set(page) == {"id", "label", "rows"}
        assert all(set(row) == {"columns"} and row["columns"] for row in page["rows"])
        assert all(set(column) == {"sections"} for row in page["rows"] for column in row["columns"])
    for section in sections(character):
        assert set(section) == {"id", "label", "visibleOnCard", "blocks"}
        assert section["blocks"]
    for block in all_blocks(character):
        assert_block(block)
    # What Foundry's importer of Fari files throws without.
    assert {"Aspects", "Stress", "Consequences"} <= {each["label"] for each in sections(character)}
    assert blocks(character, "Fate Points")["Fate Points"]["meta"]["isMainPointCounter"] is True


def assert_block(block):
    kind, value, meta = block["type"], block["value"], block["meta"]
    assert set(block) == {"id", "type", "label", "value", "meta"}
    assert block["label"]
    assert set(meta) <= META[kind] | {"helperText", "width"}
    if kind == "SlotTracker":
        assert all(list(box) == ["label", "checked"] for box in value)
        assert all((type(box["label"]), type(box["checked"])) == (str, bool) for box in value)
    elif kind in ("Skill", "PointCounter"):
        assert re.fullmatch(r"-?\d+", value)
        assert re.fullmatch(r"-?\d+", meta.get("max", "0"))
        assert kind != "Skill" or meta["commands"] == ["4dF"]
    else:
        assert "<" not in value.replace("<br>", "")
        assert "\n" not in value
    assert "<" not in block["label"] + meta.get("helperText", "").replace("<br>", "")


def skills_of(character):
    skills = (block for block in all_blocks(character) if block["type"] == "Skill")
    return {block["label"]: int(block["value"]) for block in skills}


@pytest.mark.parametrize("name", RUNNERS)
def test_a_runner_arrives_whole(name):
    sheet = runner(name)
    character = fari(sheet)

    assert_well_formed(character)
    assert skills_of(character) == {skill.name: skill.rating.value for skill in sheet.skills}
    stress = blocks(character, "Stress")
    assert all(len(stress[track.label]["value"]) == track.boxes.value for track in sheet.tracks)
    assert len(blocks(character, "Consequences")) == len(sheet.consequences)
    assert len(blocks(character, "Aspects")) == len(sheet.aspects)
    text = shown(" ".join(f"{block['label']} {block['value']}" for block in all_blocks(character)))
    rows = (*sheet.stunts, *(row for section in sheet.sections for row in section.rows))
    assert [row.name for row in rows if row.name not in text or row.text not in text] == []
    assert [aspect for aspect in sheet.aspects if aspect.text not in text] == []


def test_the_numbers_are_those_of_the_rulebook():
    character, book = fari(sheet_of("troll-samurai")), EXPECTED["troll-samurai"]["values"]

    assert {name: rank for name, rank in skills_of(character).items() if rank} == book["ratings"]
    points = blocks(character, "Fate Points")["Fate Points"]
    assert (points["value"], points["meta"]["max"]) == ("2", "2")
    assert [box["label"] for box in blocks(character, "Stress")["Physical"]["value"]] == [*"1234"]
    assert "Stunt: Rain Walker" in blocks(character, "Stunts")


def test_companions_and_phases_arrive():
    character = fari(sheet_of("socc-technomancer"))

    assert "Quality +4" in blocks(character, "Companions")["Juno"]["value"]
    assert len(blocks(character, "Stress")["Moth"]["value"]) == 6 * 3
    assert blocks(character, "Phases")["Adult Life"]["value"] == "Worked nights, learned fast."


@pytest.mark.parametrize("name", ["troll-samurai", "socc-technomancer"])
def test_hostile_and_repeated_text_stays_text(name):
    text = f"{HOSTILE} &amp; <b>"
    character = fari(rewritten(name, text))

    assert_well_formed(character)
    assert shown(character["name"]) == text
    assert not tags_in(character["name"])
    stunts = list(blocks(character, "Stunts").values())[:2]
    assert [shown(stunt["label"]) for stunt in stunts] == [f"Stunt: {text}", f"Stunt: {text} 2"]
    assert [shown(stunt["value"]) for stunt in stunts] == [text, text]


def test_new_lines_become_breaks():
    character = fari(rewritten("troll-samurai", "One\n\nTwo"))

    assert blocks(character, "About")["Description"]["value"].endswith("One<br><br>Two")


def test_namesakes_do_not_replace_each_other_in_the_binder():
    first, second = (fari(rewritten(name, "Ghost")) for name in ("elf-mage", "ork-adept"))

    assert first["id"] != second["id"]
