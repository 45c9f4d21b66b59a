"""Downloading and uploading on the site: characters, PDFs, packs and campaigns."""

import io
import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pypdf import PdfWriter

from campaigns.models import Campaign
from characters.exchange.pdf_files import read_attached_characters
from characters.milestones import unspent_awards
from characters.models import Character
from party.gm_notes import gm_notes_on, write_gm_notes
from party.review.status import review_status
from rules.engine.json_text import UnreadableFile
from shadowfate_site.cli import main
from tests.characters.printing.paper import printed
from tests.characters.printing.test_portraits import red
from tests.characters.printing.test_portraits import upload as set_portrait
from tests.characters.wizard.pages import Tab
from tests.group import Page, Person, fresh
from tests.play.pages import do, tap
from tests.rules.test_character_file import garbled, shown
from tests.support import case, sheet_of


def upload(person, content, route="upload"):
    form = {"file": SimpleUploadedFile("saved", content), "token": "1" * 32}
    return Page(person.client, person.client.post(reverse(route), form, follow=True))


def get(person, route, thing, **query):
    return person.client.get(reverse(route, args=[thing.pk]), query).getvalue()


def pdf_with(**attachments):
    writer, output = PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    for name, content in attachments.items():
        stream = writer.add_attachment(name, content)._embedded_file
        stream.update(packed := stream.flate_encode())
        stream._data = packed._data
    writer.write(output)
    return output.getvalue()


@pytest.fixture
def veteran(group):
    """With a house rule, homebrew, a waiver, an advance, a portrait, notes and marks of play."""
    group.gm.open("house-rules", group.campaign).press("Save house rules", starting_refresh=6)
    group.brew("armor", name="Trollhide Duster", text="Heavy.", armor=5, price=2, availability=1)
    character = group.add(gear=["Trollhide Duster", "Combat Axe"], knowledge=list("abcde"))
    Tab(group.owner.client, character, "review").type("notes", "Secretly a dragon").press()
    group.submit(character, reason="Well read")
    group.decide(character)
    for kind in ("significant", "minor"):
        group.gm.open("party-milestones", group.campaign).press("Award it", kind=kind)
        if kind == "significant":
            group.owner.open("milestones", character).press("Spend it")
            Tab(group.owner.client, character, "ranks").press("Stealth 1")
            group.submit(character)
            group.decide(character)
    page = do(
        tap(group.owner.open("sheet", character), "Stun 2"), "Fill in a new contact", f_text="Mags"
    )
    do(page, "Write notes", f_text="Door code 4471")
    set_portrait(group.owner.client, character, red())
    character = fresh(character)
    character.store_play_state(
        character.actor.state.model_copy(update={"secrets": {"convergence": 13}})
    )
    return character


def test_a_downloaded_character_opens_whole_and_without_its_approval(group, veteran):
    stranger = Person("stranger")
    content = get(group.owner, "download", veteran)

    for _ in range(2):
        upload(stranger, content)

    copy = stranger.user.characters.get()
    assert shown(copy.sheet) == shown(veteran.sheet)
    # The duster's 5, a Troll's 1 and an armored arm's 1.
    assert (copy.sheet.refresh.value, copy.sheet.values["armor"]) == (4, 7)
    assert (copy.actor.state.marked("Stun"), copy.actor.state.notes) == ({2}, "Door code 4471")
    assert (copy.portrait_id, copy.document.notes) == (veteran.portrait_id, "Secretly a dragon")
    assert [(award.kind, award.campaign) for award in unspent_awards(copy)] == [("minor", None)]
    assert (copy.campaign, copy.approved, copy.sheet.waivers) == (None, None, ())
    assert {problem.rule for problem in copy.sheet.blocking} == {"knowledge"}
    assert get(stranger, "download", copy) == content


def test_a_file_holds_only_what_its_reader_may_see(group, veteran):
    def secrets_for(person):
        text = get(person, "download", veteran).decode()
        return [word for word in ("dragon", "4471", "convergence") if word in text]

    assert secrets_for(group.owner) == ["dragon", "4471"]
    assert secrets_for(group.gm) == ["4471", "convergence"]
    assert secrets_for(group.fellow) == []


def test_a_pdf_restores_the_character_without_private_notes(pango, group, veteran):
    stranger = Person("stranger")

    upload(stranger, get(group.owner, "pdf", veteran))

    copy = stranger.user.characters.get()
    assert shown(copy.sheet) == shown(veteran.sheet)
    assert (copy.portrait_id, copy.document.notes) == (veteran.portrait_id, "")
    assert (copy.actor.state.marked("Stun"), len(unspent_awards(copy))) == ({2}, 1)
    ((marked, _),) = read_attached_characters(get(group.gm, "pdf", veteran))
    assert (b'"Stun"' in marked, b"convergence" in marked) == (True, False)


@pytest.mark.slow
def test_a_pack_offers_each_character_in_it(pango, group, tmp_path, capsys):
    group.approved()
    group.approved("elf-mage")
    pack, visitor = get(group.gm, "download-pack", group.campaign), Person()

    page = upload(visitor, pack)
    assert "Brickhouse Troll Street Samurai Zoë Ashgrove Elf Mage" in page.text
    assert "Tick at least one" in page.press("Add to my characters").text
    assert Character.objects.count() == 2
    assert "Zoë Ashgrove is now one of" in page.press("Add to my characters", keep="1").text

    (tmp_path / "pack.pdf").write_bytes(pack)
    assert main(["check", str(tmp_path / "pack.pdf"), "--json"]) == 0
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    assert [report["name"] for report in reports] == ["Brickhouse", "Zoë Ashgrove"]


def test_a_campaign_moves_to_another_gm(group, veteran):
    write_gm_notes(group.add("elf-mage", role="npc"), "The traitor")
    group.ban("Club")
    do(group.gm.open("table", group.campaign), "Add a scene aspect", f_text="Fog")
    content, other_gm = get(group.gm, "download-campaign", group.campaign), Person("other")

    for _ in range(2):
        upload(other_gm, content, "upload-campaign")

    moved = Campaign.objects.exclude(pk=group.campaign.pk).get()
    original = Campaign.objects.get(pk=group.campaign.pk)
    assert (moved.name, moved.ruleset.bans, moved.house_rule_values) == (
        "Neon Rain",
        ("weapon/club",),
        original.house_rule_values,
    )
    assert moved.invitation != original.invitation
    assert "Fog" in other_gm.open("table", moved).text
    npc, runner = moved.characters.order_by("role")
    assert (npc.role, gm_notes_on(npc)) == ("npc", "The traitor")
    assert (runner.role, str(runner.owner), review_status(runner)) == ("pc", "alice", "approved")
    assert shown(runner.sheet) == shown(veteran.sheet)
    assert runner.portrait_id == veteran.portrait_id
    assert b"dragon" not in content


def test_unknown_names_are_kept_and_named(db):
    data = case("elf-mage")
    data["build"]["spells"][0] = "Fierball"

    assert "Did you mean Fireball?" in upload(Person(), json.dumps(data).encode()).text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf_with(), "This PDF carries no character"),
        (pdf_with()[:200], "The PDF is cut off"),
        (
            pdf_with(**{"character-1.json": b"{"}),
            "Character 1 in the PDF: The file is not valid JSON",
        ),
        (pdf_with(**{"character-1.json": bytes(30_000_000)}), "unpacks to more than its limit"),
        (
            json.dumps(case("elf-mage") | {"portrait": "AAAA"}).encode(),
            "portrait: That is not a JPEG",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_upload_stores_nothing(db, django_user_model, content, message):
    page = upload(Person(), content)

    assert (page.status, message in page.text) == (422, True), page.text
    assert not django_user_model.objects.exists()


def test_a_pdf_past_the_limit_is_refused_unread(db, monkeypatch):
    monkeypatch.setattr("characters.exchange.opening.MAX_PDF_MEGABYTES", 1)

    assert "larger than 1 MB" in upload(Person(), b"%PDF" + bytes(1024 * 1024)).text


def verdict_on(content):
    try:
        return type(read_attached_characters(content))
    except UnreadableFile:
        return UnreadableFile


@pytest.mark.slow
def test_a_garbled_pdf_never_crashes_its_reader(pango):
    content, chance = printed(sheet_of("elf-mage")), random.Random(3)

    verdicts = {verdict_on(garbled(content, chance)) for _ in range(60)}

    assert verdicts == {list, UnreadableFile}
