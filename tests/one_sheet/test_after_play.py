"""What play does to a character is there wherever it is shown, printed or saved."""

import pytest
from django.urls import reverse

from characters.edits import edit_character
from characters.models import Character
from rules.engine.operations import Set
from tests.characters.wizard.pages import Tab
from tests.group import Group, fresh
from tests.one_sheet import doing
from tests.one_sheet.doing import attached_files, download, gear_of, play, saved_file
from tests.one_sheet.surfaces import Surfaces, plain
from tests.support import document_of, pdf_pages

DECLARED = "Owes the ghost"


@pytest.fixture
def socc(db):
    return Group("socc")


def markdown_of(person, character):
    return person.client.get(reverse("export", args=[character.id, "markdown"])).content.decode()


def test_cash_is_the_same_everywhere(group, pango):
    face = group.approved("human-face")
    group.owner.client.post(reverse("share", args=[face.id]))
    play(group.owner, face, "Add cash", amount=30_000)

    surfaces = Surfaces(group.owner, fresh(face), "Stealth", "Stun")
    shown = surfaces.all() | {"pdf": surfaces.pdf(download(group.owner, "pdf", face))}

    assert len(shown) == 13
    assert {name: facts["cash"] for name, facts in shown.items()} == dict.fromkeys(shown, 42_000)


def test_a_clean_copy_has_the_cash_and_no_wounds(group):
    face = group.approved("human-face")
    play(group.owner, face, "Add cash", amount=30_000)
    play(group.owner, face, "Take a mild consequence", text="Split lip")

    usual, clean = (plain(download(group.owner, "print", face, **q)) for q in ({}, {"clean": 1}))

    assert ("Split lip" in usual, "Split lip" in clean) == (True, False)
    assert "42,000¥" in clean


def test_cash_and_fate_points_follow_a_build_that_is_finished_after_a_scene(group):
    group.owner.open("welcome", group.campaign).press("Build a character")
    runner = Character.objects.get()
    end = {"move": "end", "period": "scene"}
    assert doing.send_move(
        group.gm, runner, dict(doing.offer_of(runner, "End the scene").move) | end
    ).url

    Character.objects.update(data=document_of("human-decker").model_dump(mode="json"))

    actor = fresh(runner).actor
    assert (actor.sheet.values["cash"], actor.state.fate_points) == (5_000, 3)


def test_a_declared_aspect_is_in_the_wizard_and_survives_finishing(socc):
    ping = socc.approved("socc-technomancer")
    stale = Tab(socc.owner.client, ping, "phases")

    play(socc.owner, ping, "Fill in an aspect of Miscellaneous", text=DECLARED)

    assert DECLARED in Tab(socc.owner.client, ping, "phases").values.values()
    stale.press()
    finishing = socc.owner.open("finish", ping, step="phases")
    finishing.press(next(name for name in doing.buttons(finishing) if name.startswith("Add")))
    assert DECLARED in [aspect.text for aspect in fresh(ping).draft_sheet.aspects]
    assert DECLARED in [aspect.text for aspect in fresh(ping).sheet.aspects]


def test_a_lifestyle_that_was_lost_is_lost_everywhere(group, pango):
    face = group.approved("human-face")

    play(group.owner, face, "Pay upkeep", months=6)

    (attached,) = attached_files(download(group.owner, "pdf", face))
    for sheet in (fresh(face).sheet, fresh(face).draft_sheet, attached.sheet):
        numbers = sheet.values["ratings"]["Lifestyle"], sheet.values["upkeep"], sheet.values["cash"]
        assert numbers == (2, 5_000, 10_000)
        assert sheet.legal
    assert "Middle" in group.gm.open("review", face).text
    assert "Wealth 4" in group.gm.open("campaign", group.campaign).text


def test_a_saved_file_has_a_milestone_that_is_half_spent(group):
    samurai = group.approved()
    doing.award(group, samurai, "significant")
    group.owner.open("milestones", samurai).press("Spend it")
    Tab(group.owner.client, samurai, "ranks").press("Stealth 1")
    doing.award(group, samurai, "minor")

    doing.upload(group.fellow, download(group.owner, "download", samurai))

    file, copy = saved_file(group.owner, samurai), Character.objects.get(campaign=None)
    assert "Stealth" not in file.sheet.values["ratings"]
    assert [milestone.kind for milestone in file.proposal.milestones] == ["significant"]
    assert copy.sheet.values["ratings"]["Stealth"] == 1
    assert [each.kind for each in saved_file(group.fellow, copy).milestones] == ["minor"]


@pytest.mark.parametrize("query", [{}, {"clean": 1}])
def test_a_pdf_opens_as_the_whole_character_less_its_private_notes(group, pango, query):
    samurai = group.approved()
    notes = Set(path=("notes",), old="", new="My secret")
    edit_character(user=group.owner.user, character_id=samurai.id, operations=[notes])
    play(group.owner, samurai, "Add cash", amount=500)
    play(group.owner, samurai, "Take a mild consequence", text="Split lip")
    doing.award(group, samurai, "major")
    Tab(group.owner.client, samurai, "gear").press("Add Sap")

    doing.upload(group.fellow, download(group.owner, "pdf", samurai, **query))

    file = saved_file(group.fellow, Character.objects.get(campaign=None))
    assert file.sheet.values["cash"] == 2_500
    assert [harm.text for harm in file.actor.state.harms.values()] == ["Split lip"]
    assert [milestone.kind for milestone in file.milestones] == ["major"]
    assert "Sap" in gear_of(file.sheet)
    assert file.document.notes == ""


def test_a_renamed_companion_keeps_its_stress_and_stays_attached(socc):
    ping = socc.add("socc-technomancer")
    doing.mark(socc.owner, ping, "Juno", 2)
    play(socc.owner, ping, "Attach to me", "Juno")
    juno = fresh(ping).draft.build.companions[1]

    rename = Set(path=("build", "companions", juno.id, "name"), old="Juno", new="Hera")
    edit_character(user=socc.owner.user, character_id=ping.id, operations=[rename])

    assert saved_file(socc.owner, ping).data()["play"]["marks"] == {"companion Hera": {"2": True}}
    assert doing.offer_of(ping, "Detach", "Hera")


def test_a_minion_group_prints_with_all_its_boxes_and_marks(socc):
    """Three minions of Good quality have three boxes each."""
    crew = [{"name": "The crew", "stunt": "Minions", "advances": {"Quality": 2}}]
    ping = socc.add("socc-great-minions", companions=crew)

    doing.mark(socc.owner, ping, "The crew", 7)

    assert "1 2 3 4 5 6 7* 8 9" in plain(download(socc.owner, "print", ping))


def test_a_summoned_spirit_is_on_paper_and_in_markdown(group, pango):
    mage = group.approved("elf-mage")

    play(
        group.owner,
        mage,
        "Summon a spirit",
        force=1,
        sort="Ember",
        dice={"Conjuring": 4, "Drain": 4},
    )

    assert "Ember" in " ".join(pdf_pages(download(group.owner, "pdf", mage)))
    assert "Ember" in markdown_of(group.owner, mage)
