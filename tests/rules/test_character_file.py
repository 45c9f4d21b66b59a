"""Our own file: out, in, and as people really save it."""

import copy
import io
import json
import random
import tracemalloc
import unicodedata

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.homebrew.games import homebrew_forms
from rules.engine.json_text import UnreadableFile
from rules.files.campaign import read_campaign_file
from rules.files.character import file_of, read_character_file
from rules.files.play import play_data
from rules.files.schema import character_schema
from rules.games import GAMES, evaluate
from rules.ready_made import ready_made
from tests.exchange.test_frozen import FROZEN
from tests.rules.sitting import Sitting
from tests.rules.test_play_properties import press_something
from tests.strategies import DOCUMENTS
from tests.support import CASES, EXPECTED, case

SCHEMA = jsonschema.Draft202012Validator(character_schema())


def read(data):
    return read_character_file(json.dumps(data).encode())


def played(sheet, seed):
    sitting, chance = Sitting(sheet), random.Random(seed)
    for _ in range(40):
        press_something(sitting, chance)
    return sitting.actor


def shown(sheet):
    return sheet.values, sheet.aspects, sheet.skills, sheet.stunts, sheet.sections


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_character_comes_back_the_same(game, data):
    sheet = evaluate(data.draw(DOCUMENTS[game]))
    file = file_of(sheet, portrait=data.draw(st.binary(max_size=20)))

    again = read_character_file(file.text.encode())

    assert (again.text, again.portrait) == (file.text, file.portrait)
    assert shown(again.sheet) == shown(sheet)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_played_character_comes_back_the_same_and_fits_the_schema(game):
    for slug, sheet in ready_made(game).items():
        actor = played(sheet, slug)
        file = file_of(actor.base, play=actor.state)

        again = read_character_file(file.text.encode()).actor

        assert play_data(again) == play_data(actor)
        assert shown(again.sheet) == shown(actor.sheet)
        SCHEMA.validate(file.data())


def test_the_schema_takes_every_case_and_not_just_anything():
    for name in EXPECTED:
        SCHEMA.validate(case(name))
    for wrong in ({"stunt": []}, {"bought": {"Body": "many"}}, {"gear": [{"weight": 1}]}):
        assert not SCHEMA.is_valid({"format": 1, "game": "shadowfate", "build": wrong})


@pytest.mark.parametrize("game", GAMES)
def test_a_file_may_carry_the_kinds_of_homebrew_that_a_gm_may_write(game):
    assert set(GAMES[game].homebrew_kinds) == set(homebrew_forms(game))


def untidy(value, key=""):
    if isinstance(value, dict):
        members = {f" {name.upper()} ": untidy(member, name) for name, member in value.items()}
        return members | ({"description": None} if "format" in value else {})
    if isinstance(value, list):
        return [None, *(untidy(member) for member in value)]
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:+}".replace("-", "−")
    return f" {value.swapcase()} " if key in ("game", "metatype", "archetype") else value


@pytest.mark.parametrize("name", ["elf-mage", "troll-samurai", "socc-chromed-troll"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, encoding):
    text = json.dumps(untidy(case(name)), indent=1, ensure_ascii=False).replace("\n", "\r\n")

    sheet = read_character_file(unicodedata.normalize("NFD", text).encode(encoding)).sheet

    assert (sheet.name, sheet.legal) == (case(name)["name"], True)
    assert sheet.values == read(case(name)).sheet.values


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b'{"format": 1,\n"build": {\n"gear": [],\n"gear": []}}',
            "'gear' appears twice in one object",
        ),
        ((CASES / "elf-mage.json").read_bytes()[:600], "line 31, column 8.*cut off"),
        ('{"name": "Zoë'.encode()[:-1], "cut off"),
        (b'{"format": "2", "game": "shadowfate"}', "has format 2"),
        (b'<?xml version="1.0"?>\n<character><name>Twix</name></character>', "Chummer"),
        (b'{"id": "x", "name": "Twix", "version": 6, "pages": []}', "a Fari file"),
        (b'{"name": "Twix", "type": "fate-core-official", "system": {}}', "Foundry VTT actor"),
        (b"PK\x03\x04", "ZIP archive"),
        (b'{"format": 1, "game": "socc", "campaign": {}}', "a whole campaign"),
        (b'{"format": 1, "game": "socc", "colour": 1}', "colour: This key is not part"),
        (b'{"format": 1, "game": "socc", "play": {"fate_points": -1}}', "play.fate_points: This"),
        (b'{"format": 1, "game": "socc", "portrait": "me.jpg"}', "portrait: This must be"),
        (b'{"a": ' + b"[" * 32 + b"]" * 32 + b"}", "more than 32 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_broken_or_foreign_is_named(content, message):
    with pytest.raises(UnreadableFile, match=message):
        read_character_file(content)


def test_brackets_in_a_text_are_not_nesting():
    assert read(case("elf-mage") | {"description": '[{\\"' * 100}).sheet.legal


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "priority"}, r"homebrew\[0\].kind: This must be"),
        ({"stress": 10**9}, r"homebrew\[0\].stress: This must be between"),
        ({"name": "x" * 201}, "the limit is 200"),
        ({"wheels": 3}, r"homebrew\[0\].wheels: This key"),
        ({"effects": [{"effect": "rating", "skill": "Flying", "amount": 1}]}, "no skill is called"),
    ],
)
def test_homebrew_in_a_file_is_held_to_limits(change, message):
    trike = {"kind": "vehicle", "slug": "trike", "name": "Trike", "text": "Fast.", "price": 1}
    trike |= {"availability": 1, "stress": 2, "armor": 1}
    assert read(case("elf-mage") | {"homebrew": [trike]}).homebrew

    with pytest.raises(UnreadableFile, match=message):
        read(case("elf-mage") | {"homebrew": [trike | change]})


def test_a_campaign_of_tiny_values_is_refused_before_they_are_built(monkeypatch):
    monkeypatch.setattr("rules.files.json_stream.MAX_VALUES", 10_000)
    content = b'{"a": [' + b"[]," * 3_000_000 + b"0]}"
    source = io.BytesIO(content)
    tracemalloc.start()

    with pytest.raises(UnreadableFile, match="more than 10,000 values"):
        read_campaign_file(source)

    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(content)  # Parsing it would take twenty times its size.


ODD_VALUES = [None, True, -1, 10**6, 1.5, "", "x" * 300, "\x00", [], {}, [[]], {"a": None}, "Body"]


def mutated(data, chance):
    data = copy.deepcopy(data)
    for _ in range(chance.randint(1, 3)):
        holder = data
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.15:
                break
            holder = holder[key]
        if chance.random() < 0.2 and len(holder) > 1:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return json.dumps(data).encode()


def garbled(content, chance):
    start = chance.randrange(len(content))
    return (
        content[:start]
        + chance.randbytes(chance.randint(0, 3))
        + content[start + chance.randint(0, 9) :]
    )


def use(file):
    """As the site would: every part of the sheet and of the live sheet."""
    if actor := file.actor:
        actor.panels()
        actor.figures()
    return file.sheet.values, file.text.encode()


@pytest.mark.parametrize("name", ["shadowfate.json", "socc.json", "campaign.json"])
@pytest.mark.slow
def test_a_mutated_file_is_read_or_refused_and_never_crashes(name):
    content, chance, verdicts = (FROZEN / name).read_bytes(), random.Random(name), set()
    for _ in range(150 if name == "campaign.json" else 600):
        changed = (
            mutated(json.loads(content), chance)
            if chance.random() < 0.8
            else garbled(content, chance)
        )
        try:
            if name == "campaign.json":
                files = [file for _, file in read_campaign_file(io.BytesIO(changed)).characters()]
            else:
                files = [read_character_file(changed)]
        except UnreadableFile:
            verdicts.add("refused")
        else:
            verdicts.add("read")
            for file in files:
                use(file)
    assert verdicts == {"read", "refused"}
