"""What holds for every format: play goes along, secrets do not, and nothing crashes."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings

from characters.exchange.formats import FORMATS
from characters.exchange.formats.messages import split_into_messages
from rules.games import GAMES, evaluate, load_document
from rules.playing import actor_of
from tests.characters.exchange import test_export_fari, test_export_foundry
from tests.characters.exchange.exported import (
    blocks,
    entries,
    fari,
    foundry,
    markdown,
    rendered,
    tags_in,
)
from tests.characters.exchange.test_export_markdown import OUR_TAGS, units
from tests.rules.sitting import Sitting
from tests.shadowfate_site.commands.running import MAIN, environment, run
from tests.strategies import DOCUMENTS
from tests.support import CASES, EXPECTED, HOSTILE, case, draft, sheet_of


def assert_exports(sheet):
    test_export_foundry.assert_well_formed(foundry(sheet))
    test_export_fari.assert_well_formed(fari(sheet))
    text = markdown(sheet)
    assert tags_in(rendered(text)) <= OUR_TAGS
    assert max(map(units, split_into_messages(text))) <= 2_000


def played(sheet, *moves):
    sitting = Sitting(sheet)
    for move, fields in moves:
        sitting.make({"move": move, **fields})
    return sitting.actor


@pytest.mark.parametrize("game", GAMES)
def test_any_document_exports(game):
    @settings(max_examples=30)
    @given(DOCUMENTS[game])
    def check(document):
        assert_exports(evaluate(document))

    check()


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_character_exports(game):
    assert_exports(draft(game))
    assert foundry(draft(game))["name"] == "Unnamed runner"


@pytest.mark.parametrize("name", [name for name in EXPECTED if not EXPECTED[name]["legal"]])
def test_a_draft_exports(name):
    assert_exports(sheet_of(name))


@pytest.mark.parametrize(
    ("name", "track", "marks", "points"),
    [
        ("troll-samurai", "Physical", [False, True, False, False], 3),
        ("socc-technomancer", "Stress", [False, True, False, False, False], 6),
    ],
)
def test_play_goes_along(name, track, marks, points):
    sheet = sheet_of(name)
    actor = played(
        sheet,
        ("fate points", {"by": 1}),
        ("box", {"gauge": track, "box": 2, "marked": True}),
        ("consequence", {"slot": "moderate", "text": "Cracked <ribs>"}),
    )

    exported = foundry(sheet, actor)
    assert exported["system"]["details"]["fatePoints"]["current"] == points
    assert exported["system"]["details"]["fatePoints"]["refresh"] == points - 1
    assert entries(exported, "tracks")[track]["box_values"] == marks
    assert entries(exported, "tracks")["Moderate"]["aspect"]["name"] == "Cracked <ribs>"

    character = fari(sheet, actor)
    assert blocks(character, "Fate Points")["Fate Points"]["value"] == str(points)
    assert [box["checked"] for box in blocks(character, "Stress")[track]["value"]] == marks
    slots = blocks(character, "Consequences")
    assert slots["4: Moderate"]["value"] == "Cracked &lt;ribs&gt;"
    assert [label for label, slot in slots.items() if slot["meta"]["checked"]] == ["4: Moderate"]

    text = markdown(sheet, actor)
    assert f"Fate points {points}" in text
    assert f"**{track}**: ☐☒☐☐" in text
    assert r"**Moderate** (4): Cracked \<ribs\>" in text


def test_a_used_stunt_has_its_box_marked():
    once = {"name": "Vanish", "composed": {"pattern": "limited", "effect": "leave a scene"}}
    sheet = sheet_of("troll-samurai", stunts=[once])
    actor = played(sheet, ("use stunt", {"stunt": "build/stunts/0"}))

    assert entries(foundry(sheet), "stunts")["Vanish"]["box_values"] == [False]
    assert entries(foundry(sheet, actor), "stunts")["Vanish"]["box_values"] == [True]
    assert blocks(fari(sheet, actor), "Stunts")["Stunt: Vanish"]["meta"] == {"checked": True}


def test_a_passing_modifier_is_in_the_numbers_and_is_named():
    sheet = sheet_of("troll-samurai")
    actor = played(sheet, ("add modifier", {"label": "Toxin", "target": "Body", "amount": -4}))

    assert actor.gauges["Physical"].boxes == 3
    assert len(entries(foundry(sheet, actor), "tracks")["Physical"]["box_values"]) == 3
    assert "−4 Body, for the scene." in FORMATS["markdown"].write(actor)


def test_an_extreme_consequence_is_listed_only_once_taken():
    sheet = sheet_of("troll-samurai")
    harms = {"extreme": {"text": "One eye", "severity": "Extreme"}}
    actor = actor_of(sheet, {"fate_points": 0, "harms": harms})

    assert "Extreme" not in entries(foundry(sheet), "tracks")
    assert entries(foundry(sheet, actor), "tracks")["Extreme"]["harm_can_absorb"] == 8


@pytest.mark.parametrize("name", ["troll-samurai", "socc-technomancer"])
@pytest.mark.parametrize("chosen", FORMATS)
def test_notes_and_secrets_leave_no_trace(name, chosen):
    def export(notes, secrets):
        sheet = evaluate(load_document(case(name) | {"notes": notes}))
        actor = actor_of(sheet, {"fate_points": 1, "notes": notes, "secrets": secrets})
        return FORMATS[chosen].write(actor or actor_of(sheet))

    assert export("I am the mole", {"overwatch": 37}) == export("", {})


@pytest.mark.parametrize("chosen", FORMATS)
def test_the_command_writes_the_same_utf8_on_any_console_without_django(tmp_path, chosen):
    data = case("socc-technomancer") | {"name": f"Żmija 体力 {HOSTILE}"}
    (tmp_path / "runner.json").write_text(json.dumps(data))
    without_django = f"import sys; sys.modules['django'] = None; {MAIN}"

    result = subprocess.run(
        [sys.executable, "-c", without_django, "export", "runner.json", "--to", chosen],
        cwd=tmp_path,
        env=environment(tmp_path, PYTHONUTF8="0", PYTHONIOENCODING="ascii"),
        capture_output=True,
    )

    assert (result.returncode, result.stderr) == (0, b"")
    assert "Żmija 体力" in result.stdout.decode()
    assert result.stdout.decode() == FORMATS[chosen].write(actor_of(evaluate(load_document(data))))


def test_the_command_writes_nothing_for_a_file_that_it_cannot_read(tmp_path):
    (tmp_path / "cut.json").write_bytes((CASES / "elf-mage.json").read_bytes()[:90])

    result = run(tmp_path, "export", "cut.json", "--to", "fari")

    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("cut.json: cannot be read.")
