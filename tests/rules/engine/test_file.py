import json

import pytest

from rules.engine.file import write_document
from rules.engine.json_text import UnreadableFile
from rules.games import evaluate
from tests.support import ALWAYS_STATED, EXPECTED, case, read_character


def read(build=None, **top):
    content = {"format": 1, "game": "shadowfate", "build": build} | top
    return read_character(json.dumps(content).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{"format": 1,\n "game": }', "not valid JSON at line 2, column 10"),
        (b"[1]", "one JSON object"),
        (b'{"name": "Zo\xeb"}', "not UTF-8"),
        (b'{"game": "shadowfate"}', "format: This is missing"),
        (b'{"format": 2, "game": "shadowfate"}', "Upgrade"),
        (b'{"format": 1, "game": "gurps"}', "game: This must be “shadowfate”"),
        (b'{"format": 1, "format": 1}', "'format' appears twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
        (b" " * (16 * 1024 * 1024 + 1), "larger than 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(content, message):
    with pytest.raises(UnreadableFile, match=message):
        read_character(content)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        ({"stunt": []}, "build.stunt: This key is not part"),
        ({"bought": {"Body": -1}}, "build.bought.Body: This must be 0 or more"),
        ({"bought": {"Body": 1.5}}, "whole number"),
        ({"bought": {"Body": True}}, "whole number"),
        ({"bought": {"Body": 1, "body": 2}}, "the same name"),
        ({"priorities": {"magic": "F"}}, "build.priorities.magic: This must be 'A'"),
        ({"gear": ["Knife", {"name": "Rope", "price": 1}]}, r"gear\[1\]: .* both a price and"),
        ({"high_concept": "x" * 201}, "201 characters long; the limit is 200"),
        ({"stunts": [{"name": "A", "text": "x" * 5001}]}, "the limit is 5,000"),
        ({"knowledge": ["x"] * 101}, "at most 100 entries"),
        ({"stunts": [{"text": "x" * 5000}] * 21}, "at most 100,000 characters"),
        ({"high_concept": "a\x00b"}, "Character 2 is an invisible control character"),
        ({"high_concept": "\ud800"}, "broken character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_value_is_refused_with_its_place(build, message):
    with pytest.raises(UnreadableFile, match=message):
        read(build)


def test_text_and_lists_may_reach_their_limits():
    document = read({"knowledge": ["é" * 200] * 100}, description="x" * 5000)

    assert len(document.build.knowledge) == 100
    assert read({"stunts": [{"text": "x" * 5000}] * 20}).build.stunts[19].text == "x" * 5000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_the_same(encoding):
    text = json.dumps(case("elf-mage"), indent=1, ensure_ascii=False).replace("\n", "\r\n")

    document = read_character(text.encode(encoding))

    assert document.name == "Zoë Ashgrove"
    assert evaluate(document).values == EXPECTED["elf-mage"]["values"]


def test_names_match_whatever_their_case_accents_and_punctuation():
    build = {
        "Metatype": {"name": " TROLL "},
        "archetype": "street-samurai",
        "bought": {"close_combat": "+2", "Pilot (Type)": 1, "Special:": 0, "Body": None},
        "gear": ["ares-predator-v", "ÄRMOR JACKET"],
    }

    sheet = evaluate(read(build))

    assert sheet.values["ratings"] == {"Body": 2, "Close Combat": 2, "Pilot": 1, "Augmentation": 1}
    assert sheet.values["armor"] == 5
    assert "unknown" not in {problem.rule for problem in sheet.problems}


def test_a_written_file_has_no_ids_or_defaults():
    written = json.loads(write_document(read(case("dwarf-rigger")["build"], name="Torque")))

    assert written == case("dwarf-rigger") | ALWAYS_STATED
