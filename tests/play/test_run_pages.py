"""The pages of prepared runs, their pictures, and runs in the campaign file."""

import base64
import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from play.models import HandoutPicture, Run
from play.runs.pictures import digest_of, picture_jpeg
from rules.engine.play.aspects_in_play import own_aspect_key
from shadowfate_site.home.my_data import archive
from tests.group import Group, Page
from tests.one_sheet import doing
from tests.play.runs import DIGEST, DOCK, NIGHT_SHIFT, add_run


@pytest.fixture
def open_page(group):
    add_run(group.campaign, "job")
    return lambda route, *ids, **query: group.gm.open(route, group.campaign, "job", *ids, **query)


def stored():
    return Run.objects.order_by("id").last().prepared


def press_twice(page, label, **typed):
    """Send a form twice, each time as if from a page of its own."""
    url, data = page.request(label, csrfmiddlewaretoken=None, **typed)
    page.client.post(url, data)
    return Page(page.client, page.client.post(url, data, follow=True))


def png(size=(3000, 1500), color="teal"):
    Image.new("RGB", size, color).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def upload(content):
    return SimpleUploadedFile("map.png", content)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("game", ["shadowfate", "socc"])
def test_a_gm_writes_a_run_and_each_double_tap_makes_one(game):
    group = Group(game)
    group.campaign.kept_foes.create(key="rat", data={"name": "Rat", "skills": {"Athletics": 1}})
    press_twice(group.gm.open("runs", group.campaign), "Write a run", title="Milk Run")
    key = Run.objects.get().key

    def at(route, *ids):
        return group.gm.open(route, group.campaign, key, *ids)

    page = press_twice(at("edit-run-scene", "_new"), "Save", title="Dairy", zones="Vat\r\n\r\nYard")
    scene_id = stored().scenes[0].id
    press_twice(page, "Add the aspect", text="Sour air", zone="Vat")
    press_twice(at("run-foes", scene_id), "4 × Rat: add to this scene", steps=2, zone="Yard")
    press_twice(at("run-stat-block", scene_id, "_new"), "Save", name="Cow")
    press_twice(at("run-host", scene_id, "_new"), "Save", name="Milk Net")
    press_twice(at("run-handout", scene_id, "_new"), "Save", title="Label", text="Best before")

    (scene,) = stored().scenes
    assert scene.zones == ("Vat", "Yard")
    assert [(a.text, a.zone, a.is_hidden) for a in scene.aspects] == [("Sour air", "Vat", True)]
    rats, cow = scene.foes
    assert (rats.stats.count, rats.stats.skills, rats.zone) == (4, {"Athletics": 3}, "Yard")
    assert (cow.stats.name, len(scene.hosts), len(scene.handouts)) == ("Cow", 1, 1)
    for text in ("Dairy", "Sour air", "Rat × 4", "Milk Net", "Label"):
        assert text in at("run").text
        assert text in at("run-scene", scene_id).text


def test_two_gms_edits_of_one_scene_are_joined(open_page):
    first, second = open_page("edit-run-scene", "1"), open_page("edit-run-scene", "1")
    first.press("Save", notes="Johnson is a ghoul")
    open_page("run-aspect", "1", "_new").press("Save", text="Ice")
    second.press("Save", title="The Wharf")

    scene = stored().scenes[0]
    assert (scene.title, scene.notes, len(scene.aspects)) == ("The Wharf", "Johnson is a ghoul", 2)


def test_a_clash_shows_both_texts_before_one_replaces_the_other(open_page):
    first, second = open_page("edit-run"), open_page("edit-run")
    first.press("Save", title="Day Shift", notes="Theirs")
    clash = second.press("Save", notes="Mine")
    assert (clash.status, "Notes: Theirs" in clash.text, stored().notes) == (422, True, "Theirs")

    clash.press("Save")
    assert (stored().title, stored().notes) == ("Day Shift", "Mine")


@pytest.mark.slow
def test_two_edits_of_a_foe_are_joined(open_page):
    editor = open_page("run-stat-block", "1", "1")
    open_page("run-foe", "1", "1").press("Save", count=5, is_hidden="on")
    editor.press("Save", armor=2)

    (foe,) = stored().scenes[0].foes
    assert (foe.stats.count, foe.stats.armor, foe.is_hidden, foe.zone) == (5, 2, True, "Crane")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "button"),
    [
        (["run"], "Delete this run"),
        (["run-scene", "1"], "Delete this scene"),
        (["run-aspect", "1", "1"], "Remove this aspect"),
    ],
)
def test_what_another_gm_has_just_changed_is_not_deleted(group, open_page, address, button):
    page = open_page(*address)
    open_page("run-aspect", "1", "1").press("Save", text="Thin fog")
    assert "Another GM has just changed this" in page.press(button).text
    assert "Thin fog" in str(stored())

    open_page(*address).press(button)
    assert "Thin fog" not in str(list(Run.objects.values()))


def test_what_was_typed_outlasts_a_deleted_run(open_page):
    form = open_page("run-handout", "1", "_new")
    open_page("run").press("Delete this run")
    page = form.press("Save", title="Note", text="Meet at nine")

    assert "That run has been deleted." in page.text
    assert page.request("Save")[1]["text"].strip() == "Meet at nine"


def test_scenes_are_reordered_and_a_run_is_copied(open_page):
    page = press_twice(open_page("run"), "Move down: The Dock")
    press_twice(page, "Copy this run")

    assert [str(run) for run in Run.objects.all()] == ["Night Shift", "Night Shift (copy)"]
    assert [scene.title for scene in stored().scenes] == ["The Getaway", "The Dock"]


def test_a_campaign_keeps_thirty_runs(group):
    Run.objects.bulk_create(
        Run(campaign=group.campaign, key=str(n), data={"title": "Job"}) for n in range(30)
    )
    page = group.gm.open("runs", group.campaign).press("Write a run", title="More")

    assert ("keeps 30 runs" in page.text, Run.objects.count()) == (True, 30)


@pytest.mark.slow
def test_the_advice_follows_the_log_and_costs_no_query_for_each_character(group, open_page):
    troll = group.add()
    aspect = troll.sheet.aspects[0].text
    assert f"compel: “{aspect}”" in open_page("run").text
    move = {"move": "offer a compel", "aspect": own_aspect_key(troll.id.hex, aspect)}
    form = {"do": json.dumps({"target": "scene", "move": move}), "token": "a" * 16}
    group.gm.client.post(reverse("table", args=[group.campaign.pk]), form)

    with CaptureQueriesContext(connection) as alone:
        page = open_page("run")
    queries = len(alone)
    assert f"compel: “{aspect}”" not in page.text
    assert "+4 Guards × 3" in page.text
    group.add("elf-mage", owner=group.fellow)
    with CaptureQueriesContext(connection) as together:
        open_page("run")
    assert len(together) == queries


@pytest.mark.slow
def test_a_picture_is_shrunk_kept_from_the_players_and_deleted_with_its_last_use(group, open_page):
    open_page("run-handout", "1", "1").press("Save", picture=upload(png()))
    digest = HandoutPicture.objects.get().digest
    url = reverse("handout-picture", args=[group.campaign.pk, digest])
    picture = Image.open(io.BytesIO(group.gm.client.get(url).content))
    assert (picture.format, picture.size) == ("JPEG", (2000, 1000))
    cached = {"If-None-Match": f'"{digest}"'}
    assert group.gm.client.get(url, headers=cached).status_code == 304
    assert group.owner.client.get(url, headers=cached).status_code == 404

    copy = open_page("run").press("Copy this run")
    open_page("run-handout", "1", "1").press("Save", text="Lost", no_picture="on", picture=None)
    assert HandoutPicture.objects.exists()
    copy.press("Delete this run")
    assert not HandoutPicture.objects.exists()


@pytest.mark.slow
def test_a_bad_picture_and_one_too_many_are_refused(open_page, monkeypatch):
    form = open_page("run-handout", "1", "_new")
    assert "a text or a picture" in form.press("Save", title="Note").text
    assert "not a JPEG" in form.press("Save", title="Note", picture=upload(b"words")).text
    monkeypatch.setattr("play.runs.pictures.MAX_PICTURES", 1)
    assert "keeps 1 pictures" in form.press("Save", title="Note", picture=upload(png())).text

    assert (len(stored().scenes[0].handouts), HandoutPicture.objects.get().digest) == (1, DIGEST)


def test_only_a_gms_data_has_the_runs_and_pictures(group, open_page):
    def held_by(person):
        bundle = zipfile.ZipFile(io.BytesIO(archive(person.user)))
        has_picture = f"pictures/{DIGEST}.jpg" in bundle.namelist()
        return b"vampire" in bundle.read("account.json"), has_picture

    assert (held_by(group.gm), held_by(group.owner)) == ((True, True), (False, False))


@pytest.mark.slow
def test_a_run_and_its_picture_move_with_the_campaign(group, open_page):
    open_page("run-handout", "1", "1").press("Save", picture=upload(png()))
    original, picture = stored(), HandoutPicture.objects.get()
    moved = doing.move_campaign(group)

    assert [(run.key, run.prepared) for run in moved.runs.all()] == [("job", original)]
    assert picture_jpeg(moved.pk, picture.digest) == bytes(picture.jpeg)


def campaign_file(*runs, **parts):
    head = {"format": 2, "game": "shadowfate", "campaign": {"name": "Moved"}}
    return json.dumps(head | {"runs": runs} | parts).encode()


def with_dock(**changes):
    return {"run": {"title": "Job", "scenes": [DOCK | {"handouts": []} | changes]}}


@pytest.mark.slow
def test_a_hand_written_picture_is_checked_and_renamed(group):
    pictures = [{"digest": DIGEST, "data": base64.b64encode(png((40, 20))).decode()}]
    moved = doing.open_campaign(group.gm, campaign_file({"run": NIGHT_SHIFT}, pictures=pictures))

    jpeg = bytes(moved.handout_pictures.get().jpeg)
    assert (jpeg[:2], stored().pictures) == (b"\xff\xd8", {digest_of(jpeg)})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (campaign_file(with_dock(title=" ")), "runs[0].run.scenes[0].title: This cannot be empty."),
        (campaign_file(with_dock(zones=["Pier"])), "no zone called “Crane”"),
        (campaign_file(with_dock(hosts=[{"name": "Net", "rating": 13}])), "must be 12 or less"),
        (campaign_file(with_dock(aspects=[{"id": "a", "text": "Fog"}] * 2)), "“a” appears twice"),
        (campaign_file({"run": NIGHT_SHIFT}), "handout “Map” is not under “pictures”"),
        (campaign_file(*[with_dock() | {"key": "a"}] * 2), "runs[1].key: “a” appears twice"),
        (campaign_file(*[with_dock()] * 31), "keeps 30 runs"),
        (campaign_file(pictures=[{"digest": DIGEST, "data": "?"}]), "pictures[0].data: This must"),
        (campaign_file(pictures=[{"digest": DIGEST, "data": "AAAA"}]), "pictures: That is not a"),
    ],
    ids=range(9),
)
def test_a_bad_run_in_a_file_is_explained(group, content, message):
    assert message in doing.upload(group.gm, content, "upload-campaign").text
    assert not Run.objects.exists()
