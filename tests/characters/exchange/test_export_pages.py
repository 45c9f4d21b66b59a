import csv
import io

import pytest
from django.urls import reverse

from characters.exchange.formats.profile import profile_of
from characters.exchange.formats.spreadsheet import SpreadsheetRow, write_spreadsheet
from characters.models import Character
from rules.playing import actor_of
from tests.characters.exchange.exported import entries, rewritten
from tests.markup import parse, text_of
from tests.support import HOSTILE, draft

WOUNDED = {"fate_points": 7, "fate_point_moves": 1, "marks": {"Physical": {"2": True}}}


def change(character, **fields):
    Character.objects.filter(pk=character.pk).update(**fields)


def export(client, character, chosen="foundry", **query):
    return client.get(reverse("export", args=[character.id, chosen]), query)


def fields_on(client, character, **query):
    root = parse(client.get(reverse("exports", args=[character.id]), query))
    return root, {field.get("id"): field.text for field in root.iter("textarea")}


def spreadsheet(person, group, **query):
    return person.client.get(reverse("party-csv", args=[group.campaign.pk]), query)


def rows_of(response, separator=","):
    text = io.StringIO(response.content.decode("utf-8-sig"))
    return list(csv.DictReader(text, delimiter=separator))


@pytest.mark.parametrize(
    ("chosen", "name", "content_type"),
    [
        ("foundry", "Brickhouse.foundry.json", "application/json"),
        ("fari", "Brickhouse.fari.json", "application/json"),
        ("markdown", "Brickhouse.md", "text/markdown; charset=utf-8"),
    ],
)
def test_a_download_is_named_for_its_character(player, make, chosen, name, content_type):
    response = export(player, make(), chosen)

    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    assert response["Content-Type"] == content_type


def test_an_unknown_format_is_not_found(player, make):
    assert export(player, make(), "chummer").status_code == 404


def test_the_page_holds_the_text_and_its_parts(player, make):
    character = make(aspects=[f"</textarea>{HOSTILE}"])
    root, fields = fields_on(player, character)

    assert fields.pop("foundry") == export(player, character).content.decode()
    text = fields.pop("markdown")
    assert text == export(player, character, "markdown").content.decode()
    assert len(fields) > 1
    assert " ".join(fields.values()).split() == text.split()
    assert f"It has {len(text.strip()):,} characters" in text_of(root)
    assert not list(root.iter("img"))


def test_a_short_text_has_no_parts(player, owner):
    data = draft().document.model_dump(mode="json")
    root, fields = fields_on(player, Character.objects.create(owner=owner, data=data))

    assert set(fields) == {"foundry", "markdown"}
    assert "2,000" not in text_of(root)


def test_the_played_sheet_has_the_marks_and_the_draft_is_its_own(group):
    character = group.approved()
    change(character, play_state=WOUNDED, proposal=character.data | {"name": "Renamed"})

    in_play = export(group.fellow.client, character).json()
    newer = export(group.owner.client, character, version="draft").json()

    assert (in_play["name"], newer["name"]) == ("Brickhouse", "Renamed")
    assert entries(in_play, "tracks")["Physical"]["box_values"] == [False, True, False, False]
    assert not any(entries(newer, "tracks")["Physical"]["box_values"])
    assert export(group.fellow.client, character, version="draft").status_code == 403
    root, fields = fields_on(group.owner.client, character, version="draft")
    links = [link.get("href") for link in root.iter("a") if "button" in link.get("class", "")]
    assert len(links) == 3
    assert all(link.endswith("?version=draft") for link in links)
    assert fields["markdown"].startswith("## Renamed")


def test_the_party_has_a_row_each(group):
    change(group.approved(), play_state=WOUNDED)
    group.add("elf-mage", owner=group.fellow)

    response = spreadsheet(group.gm, group)

    assert response.content.startswith(b"\xef\xbb\xbfName,Player,")
    assert response["Content-Disposition"] == 'attachment; filename="Neon-Rain.csv"'
    samurai, mage = rows_of(response)
    assert {
        "Name": "Brickhouse",
        "Player": "alice",
        "Status": "Approved",
        "Refresh": "2",
        "Fate points": "7",
        "Body": "5",
        "Armor": "7",
        "Cash": "2000",
        "Physical boxes": "4",
        "Physical marked": "1",
    }.items() <= samurai.items()
    assert (mage["Player"], mage["Status"]) == ("bob", "Not approved")
    assert rows_of(spreadsheet(group.gm, group, separator="semicolon"), ";") == [samurai, mage]


def test_a_member_gets_only_the_sheets_that_they_may_see(group):
    group.approved()
    group.add("ork-adept")
    group.add("elf-mage", owner=group.fellow)
    group.add("human-face", role="npc")

    def listed(person):
        rows = rows_of(spreadsheet(person, group, **{"with": "npcs"}))
        return [(row["Player"], row["Status"]) for row in rows]

    assert listed(group.gm)[-1] == ("gm", "NPC")
    assert len(rows_of(spreadsheet(group.gm, group))) == 3
    assert listed(group.fellow) == [("alice", "Approved"), ("bob", "Not approved")]
    group.campaign.open_sheets = False
    group.campaign.save()
    assert listed(group.fellow) == [("bob", "Not approved")]


def test_an_empty_party_gets_a_message(group):
    assert "would be empty" in group.gm.open("party-csv", group.campaign).text


@pytest.mark.parametrize("written", ",;")
@pytest.mark.parametrize(
    "typed", ["=1+1", "+A1", "-A1", "@SUM(A1)", " \t=A1", "＝A1", "a;=A1;b", 'a,"=A1', "a\n=A1"]
)
def test_no_cell_is_a_formula_whichever_separator_is_expected(typed, written):
    member = SpreadsheetRow(
        profile_of(actor_of(rewritten("troll-samurai", typed))), player=typed, status=""
    )
    text = write_spreadsheet([member], written)

    for expected in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=expected) for cell in row]
        assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))] == []
    row = next(csv.DictReader(io.StringIO(text), delimiter=written))
    assert row["Player"].replace("'", "").split() == typed.split()


def test_a_negative_number_is_still_a_number():
    member = SpreadsheetRow(
        profile_of(actor_of(draft("socc", skills={"Guns": -1}))), player="", status=""
    )

    assert next(csv.DictReader(io.StringIO(write_spreadsheet([member]))))["Guns"] == "-1"
