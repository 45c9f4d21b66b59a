"""Prepared runs at the table, as the GM and the players see them."""

import html
import io
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from party.campaign_file.opening import open_campaign
from party.campaign_file.saving import save_campaign
from play.archive import load_archive
from play.models import SceneState
from play.runs.pictures import digest_of, read_handout_pictures
from tests.group import Group, Person
from tests.one_sheet import doing
from tests.party.paper import add_picture
from tests.play.pages import do, part, tap

pytestmark = pytest.mark.django_db


def prepare(group, **handout):
    scenes = [
        {"title": "Ambush", "notes": "Go easy.", "handouts": [{"title": "Map", **handout}]},
        {"title": "Chase"},
    ]
    return group.campaign.runs.create(key="milk", data={"title": "Milk Run", "scenes": scenes})


def start(group, title, key="milk"):
    return group.gm.open("run", group.campaign, key).press(f"Start the scene: {title}")


def all_that_a_player_gets(group, character):
    pages = [group.owner.open("sheet", character)]
    for view in ("table", "log", "journal", "shown-handouts"):
        pages.append(group.owner.open(view, group.campaign))
    assert {page.status for page in pages} == {200}
    return html.unescape(" ".join(page.response.content.decode() for page in pages))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "case"), [("shadowfate", "troll-samurai"), ("socc", "socc-sorcerer")]
)
def test_each_scene_of_a_sample_run_starts_and_shows_only_what_is_revealed(game, case):
    group = Group(game)
    character = group.add(case)
    group.gm.open("runs", group.campaign).press("Add the sample run")
    run = group.campaign.runs.get()
    assert 3 <= len(run.prepared.scenes) <= 5

    for scene in run.prepared.scenes:
        table = start(group, scene.title, run.key)
        hidden = [aspect.text for aspect in scene.aspects if aspect.is_hidden]
        unseen_foes = [foe.stats.name for foe in scene.foes if foe.is_hidden]
        for_the_gm = [run.prepared.title, scene.title, scene.notes[:40], *hidden, *unseen_foes]
        texts = [text for each in scene.handouts for text in (each.title, each.text[:25])]
        seen = all_that_a_player_gets(group, character)
        assert hidden
        assert [secret for secret in for_the_gm if secret not in table.text] == []
        assert [secret for secret in for_the_gm + texts if secret in seen] == []
        assert all(foe.stats.name in seen for foe in scene.foes if not foe.is_hidden)

        table = tap(table, f"Reveal: “{hidden[0]}”")
        for handout in scene.handouts:
            table = tap(table, f"Show: {handout.title}")
        sheet = html.unescape(group.owner.open("sheet", character).response.content.decode())
        assert [text for text in (hidden[0], *texts) if text not in sheet] == []


def test_the_run_and_the_table_say_how_far_play_has_got(group):
    group.add()
    prepare(group)

    table = start(group, "Ambush")
    assert "Milk Run Ambush Go easy." in part(table, "panel-notes")
    table = tap(table, "Start the scene: Chase")
    run = group.gm.open("run", group.campaign, "milk")
    assert "Set aside" in part(run, "scene-1")
    assert "Live" in part(run, "scene-2")

    table = tap(do(table, "End the scene"), "Resume: Ambush")
    assert "Go easy." in part(table, "panel-notes")
    assert "Played" in part(group.gm.open("run", group.campaign, "milk"), "scene-2")
    assert "Set aside Ambush" in part(tap(table, "Undo: Back to an earlier scene"), "panel-notes")


@pytest.mark.slow
def test_the_next_scene_is_offered_after_one_ends_and_a_deleted_run_blocks_nothing(group):
    group.add()
    prepare(group)

    table = tap(do(start(group, "Ambush"), "End the scene"), "Start the scene: Chase")
    group.campaign.runs.all().delete()

    assert "deleted" not in table.text
    table = tap(group.gm.open("table", group.campaign), "Set the scene aside")
    assert "Chase" in part(tap(table, "Resume: Chase"), "panel-notes")


@pytest.mark.slow
def test_an_aspect_hidden_on_its_form_reaches_no_player(group):
    character = group.add()
    table = group.gm.open("table", group.campaign)

    table = do(table, "Add a scene aspect", f_text="Johnson Is a Vampire", f_is_hidden="1")

    assert "Johnson Is a Vampire" in part(table, "panel-hidden-aspects")
    assert "Vampire" not in all_that_a_player_gets(group, character)


@pytest.mark.slow
def test_a_players_move_does_not_read_the_scenes_that_wait(group):
    character = group.add()
    prepare(group)
    tap(start(group, "Ambush"), "Start the scene: Chase")
    sheet = group.owner.open("sheet", character)

    with CaptureQueriesContext(connection) as queries:
        assert "Physical" in tap(sheet, "Physical 2").text

    assert [query for query in queries if "archiveitem" in query["sql"]] == []


@pytest.mark.slow
def test_a_picture_and_a_waiting_fight_travel_in_the_campaign_file(group):
    character, drawing = group.add(), io.BytesIO()
    Image.new("RGB", (60, 40), "teal").save(drawing, "PNG")
    [jpeg] = read_handout_pictures([drawing.getvalue()])
    digest = group.campaign.handout_pictures.create(digest=digest_of(jpeg), jpeg=jpeg).digest
    prepare(group, picture=digest)

    def picture_status():
        url = f"/campaigns/{group.campaign.pk}/pictures/{digest}.jpg"
        return group.owner.client.get(url).status_code

    table = start(group, "Ambush")
    assert picture_status() == 404
    tap(tap(tap(table, "Show: Map"), "Start a conflict"), "Set the scene aside")
    assert picture_status() == 200

    saved, heir = io.BytesIO(), Person("heir")
    save_campaign(group.gm.membership, saved)
    upload = SimpleUploadedFile("campaign.json", saved.getvalue())
    copy = open_campaign(user=heir.user, upload=upload, token=uuid4())
    tap(heir.open("table", copy), "Resume: Ambush")

    acting = SceneState.objects.get(campaign=copy).scene.acting
    assert acting == copy.characters.get().id.hex != character.id.hex
    [handout] = load_archive(copy.pk).handouts.values()
    assert handout.picture == copy.handout_pictures.get().digest
    tap(group.gm.open("shown-handouts", group.campaign), "Take back: Map")
    assert picture_status() == 404
    assert "Map" not in group.owner.open("shown-handouts", group.campaign).text


@pytest.mark.parametrize(
    ("game", "case"), [("shadowfate", "human-decker"), ("socc", "socc-technomancer")]
)
def test_a_prepared_host_is_hidden_unless_it_says_otherwise(game, case):
    group = Group(game)
    hacker = group.add(case)
    hosts = [{"name": "Crypt", "rating": 3}, {"name": "Lobby", "rating": 3, "is_hidden": False}]
    scenes = [{"title": "Ambush", "hosts": hosts}]
    group.campaign.runs.create(key="milk", data={"title": "Milk Run", "scenes": scenes})

    assert "Crypt" in start(group, "Ambush").text

    seen = all_that_a_player_gets(group, hacker)
    assert ("Crypt" in seen, "Lobby" in seen) == (False, True)


def test_no_undo_shows_a_handout_again_without_its_picture(group):
    runner = group.add()
    prepare(group, picture=add_picture(group))
    tap(tap(start(group, "Ambush"), "Show: Map"), "Take back: Map")
    group.gm.open("run", group.campaign, "milk").press("Delete this run")

    assert not doing.undo(group.gm, runner, group.campaign.log_entries.first().pk)
    assert load_archive(group.campaign.pk).handouts == {}
