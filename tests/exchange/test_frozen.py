"""What was stored in an earlier format still opens, whole, and gives the books' numbers."""

import io
import json
import sqlite3
from contextlib import closing
from uuid import UUID

import pytest
from PIL import Image

from rules.files.campaign import read_campaign_file, write_campaign_file
from rules.files.character import read_character_file
from tests.group import Person
from tests.one_sheet import doing
from tests.one_sheet.released import check_pending
from tests.shadowfate_site.commands.running import load_database, serving
from tests.support import EXPECTED, TESTS
from tests.visitor import Visitor

FROZEN = TESTS / "frozen" / "format-1"
FORMAT_2 = TESTS / "frozen" / "format-2"


def check_the_samurai(file):
    """The test case's, with 6 refresh to start, a homebrew coat, an advance and marks of play."""
    actor, book = file.actor, EXPECTED["troll-samurai"]["values"]
    assert actor.sheet.values["refresh"] == 4
    assert actor.sheet.values["armor"] == 5 + 1 + 1
    assert actor.sheet.values["ratings"] == book["ratings"] | {"Stealth": 1}
    assert (actor.state.marked("Stun"), actor.state.notes) == ({2}, "Door code 4471")
    assert [contact.name for contact in file.document.builds()[-1].contacts][-1] == "Mags"
    assert [milestone.kind for milestone in file.milestones] == ["minor"]
    assert Image.open(io.BytesIO(file.portrait)).format == "JPEG"


def check_the_sorcerer(file):
    assert lost(EXPECTED["socc-sorcerer"]["values"], file.sheet.values) == []
    assert (file.actor.state.marked("Stress"), file.actor.state.notes) == ({3}, "Owes Mags 200")
    assert Image.open(io.BytesIO(file.portrait)).format == "JPEG"


def lost(old, new, path=()):
    """The paths of the values of `old` that `new` lacks. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [gone for key in old for gone in lost(old[key], new.get(key), (*path, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return lost(dict(enumerate(old)), dict(enumerate(new)), path)
    is_an_omitted_blank = new is None and not old
    return [] if old == new or is_an_omitted_blank else [path]


@pytest.mark.parametrize(
    ("name", "check"), [("shadowfate.json", check_the_samurai), ("socc.json", check_the_sorcerer)]
)
def test_a_character_file(name, check):
    content = (FROZEN / name).read_bytes()

    file = read_character_file(content)

    check(file)
    assert lost(json.loads(content), json.loads(file.text)) == []


def test_a_campaign_file():
    content = (FROZEN / "campaign.json").read_bytes()

    campaign, data = read_campaign_file(io.BytesIO(content)), json.loads(content)
    characters = list(campaign.characters())

    check_the_samurai(characters[0][1])
    assert [saved.role for saved, _ in characters] == ["pc", "npc", "npc", "npc"]
    assert campaign.head.ruleset.bans == ("weapon/club",)
    written = io.BytesIO()
    again = [saved.model_copy(update={"file": file.data()}) for saved, file in characters]
    write_campaign_file(written, campaign.head, {"characters": again})
    assert lost(data, json.loads(written.getvalue())) == [("format",)]


def logged_in(site, name):
    visitor, url = Visitor(), f"{site}/accounts/login/"
    visitor.open(url, visitor.fields(url) | {"login": name, "password": "frozen password"}).close()
    return visitor


def test_a_database_is_migrated_and_served(tmp_path):
    load_database(tmp_path, FROZEN / "database.sql")
    with closing(sqlite3.connect(tmp_path / "data" / "shadowfate.sqlite3")) as database:
        rows = database.execute("SELECT id, role FROM characters_character ORDER BY created_at")
        characters = [(f"/characters/{UUID(key)}/", role) for key, role in rows]
        (campaign,) = database.execute("SELECT id FROM campaigns_campaign").fetchone()
    samurai, sorcerer = characters[0][0], characters[4][0]

    with serving(tmp_path) as site:
        gm, alice = logged_in(site, "gm"), logged_in(site, "alice")

        check_the_samurai(read_character_file(alice.get(f"{site}{samurai}character.json")))
        check_the_sorcerer(read_character_file(alice.get(f"{site}{sorcerer}character.json")))
        for path, role in characters:
            assert b"Fate points" in (gm if role == "npc" else alice).get(f"{site}{path}play/")
        assert b"approved revision 2" in gm.get(f"{site}{samurai}history/")
        assert b"Nice coat." in gm.get(f"{site}{samurai}review/")
        group = gm.get(f"{site}/campaigns/{UUID(campaign)}/table/")
        assert b"Fog" in group
        assert b"Marked Stun 2" in group


@pytest.mark.parametrize("name", ["shadowfate.json", "socc.json"])
def test_a_character_file_of_format_2_loses_nothing(name):
    content = (FORMAT_2 / name).read_bytes()

    assert lost(json.loads(content), json.loads(read_character_file(content).text)) == []


def check_the_decker(file):
    check_pending(file.actor)
    assert "Sap" in [item.name for item in file.proposal.builds()[-1].gear]


def test_a_campaign_file_of_format_2_loses_nothing(db):
    gm, content = Person("gm"), (FORMAT_2 / "campaign.json").read_bytes()

    campaign = doing.open_campaign(gm, content)

    check_the_decker(doing.saved_file(gm, campaign.characters.get(data__name="Pending")))
    again = json.loads(doing.download(gm, "download-campaign", campaign))
    made_anew = {"key", "character", "token", "number", "follows", "move"}
    assert [path for path in lost(json.loads(content), again) if path[-1] not in made_anew] == []


@pytest.mark.slow
def test_a_database_of_format_2_is_migrated_and_served(tmp_path):
    load_database(tmp_path, FORMAT_2 / "database.sql")
    with closing(sqlite3.connect(tmp_path / "data" / "shadowfate.sqlite3")) as database:
        rows = database.execute("SELECT id, data FROM characters_character").fetchall()
        (token, *_) = database.execute("SELECT token FROM campaigns_standin").fetchone()

    with serving(tmp_path) as site:
        gm = logged_in(site, "gm")

        for key, data in rows:
            address = f"{site}/characters/{UUID(key)}/"
            assert b"Fate points" in gm.get(f"{address}play/")
            if json.loads(data)["name"] == "Pending":
                check_the_decker(read_character_file(gm.get(f"{address}character.json")))
                assert b"Reverse: Bought AK-97" in gm.get(f"{address}review/")
        assert b"This link is for" in Visitor().get(f"{site}/join/{token}/")
