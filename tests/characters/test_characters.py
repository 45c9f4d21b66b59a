import datetime
import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from tests.characters.wizard.pages import Tab, stored
from tests.markup import parse, text_of
from tests.support import ALWAYS_STATED, CASES, case

pytestmark = pytest.mark.django_db
START = reverse("create", args=["shadowfate"])


def test_browsing_stores_nothing(client):
    for name in ("home", "characters", "upload", "rules", "about"):
        assert client.get(reverse(name)).status_code == 200

    assert not User.objects.exists()


def test_a_visitor_starts_at_once_and_keeps_the_character_for_a_year(client):
    response = client.post(START)

    assert Character.objects.get().owner.is_guest
    assert response.cookies["shadowfate_session"]["max-age"] == 365 * 24 * 3600
    assert client.get(response.url).url.endswith("/build/concept/")
    assert "lasts a year" in text_of(parse(client.get(reverse("characters"))))


def test_a_visit_on_another_day_renews_the_cookie(player, owner):
    assert "shadowfate_session" not in player.get("/").cookies
    User.objects.update(last_seen=datetime.date(2020, 1, 1))

    assert player.get("/").cookies["shadowfate_session"]["max-age"] == 365 * 24 * 3600


def test_a_double_click_makes_one_character_and_the_old_form_still_works_later():
    client = Client(enforce_csrf_checks=True)
    fields = parse(client.get("/")).iter("input")
    form = {field.get("name"): field.get("value") for field in fields}

    assert client.post(START, form).url == client.post(START, form).url
    Tab(client, Character.objects.get(), "concept").press("Elf")
    client.post(START, form)

    assert Character.objects.count() == 2


def test_a_write_without_the_csrf_token_is_refused():
    assert Client(enforce_csrf_checks=True).post(START).status_code == 403


def test_a_duplicate_is_made_once_and_lives_its_own_life(player, make):
    original, form = make(), {"token": uuid4()}
    for _ in range(2):
        player.post(reverse("duplicate", args=[original.id]), form)
    copy = Character.objects.exclude(pk=original.pk).get()

    Tab(player, original, "concept").press("Elf")
    player.post(reverse("delete", args=[original.id]))

    assert (stored(copy).name, stored(copy).build) == ("Brickhouse (copy)", original.document.build)


def test_renaming(player, make):
    character = make()
    url = reverse("rename", args=[character.id])

    refused = player.post(url, {"was": "Brickhouse", "name": "x" * 201})
    assert "x" * 201 in refused.content.decode()
    assert "the limit is 200" in refused.content.decode()

    player.post(url, {"was": "Brickhouse", "name": "Wall"})
    stale = player.post(url, {"was": "Brickhouse", "name": "Tower"})

    assert (stale.status_code, stored(character).name) == (422, "Wall")


def test_deleting_can_be_undone(player, make):
    character = make()

    page = player.post(reverse("delete", args=[character.id]), follow=True)
    assert "Deleted Brickhouse. Undo" in text_of(parse(page))
    assert player.get(character.get_absolute_url()).status_code == 404

    player.post(reverse("restore", args=[character.id]))
    assert player.get(character.get_absolute_url()).status_code == 200


def test_a_file_goes_in_and_comes_out_unchanged(client):
    upload = SimpleUploadedFile("x.json", (CASES / "wired-samurai.json").read_bytes())
    client.post(reverse("upload"), {"file": upload})

    response = client.get(reverse("download", args=[Character.objects.get().id]))

    assert json.loads(response.content) == case("wired-samurai") | ALWAYS_STATED


def test_a_bad_file_says_why_and_stores_nothing(client):
    response = client.post(reverse("upload"), {"file": SimpleUploadedFile("x.json", b"{")})

    assert "line 1, column 2" in response.content.decode()
    assert not User.objects.exists()


def test_the_admin_shows_the_catalogue_but_cannot_change_it(admin_client):
    assert b"Katana" in admin_client.get("/admin/rules/entry/", {"q": "katana"}).content
    assert admin_client.get("/admin/rules/entry/add/").status_code == 403
