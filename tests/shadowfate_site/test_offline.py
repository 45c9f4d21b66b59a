"""The server's part in installing the site and keeping sheets offline."""

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

from accounts.visitor_cookie import COOKIE_NAME
from tests.group import Person

pytestmark = pytest.mark.django_db


def visitor(person, view="about"):
    person.client.get(reverse(view))
    return getattr(person.client.cookies.get(COOKIE_NAME), "value", "")


def test_the_manifests_icons_have_the_sizes_that_it_gives(client):
    icons = client.get(reverse("web-app-manifest")).json()["icons"]

    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_the_offline_page_is_the_same_for_everyone(client):
    theirs = Person("alice").client.get(reverse("offline"))

    assert theirs.content == client.get(reverse("offline")).content


def test_a_copy_that_is_kept_leaves_the_messages_to_the_next_page(player):
    player.post(reverse("ready-made-copy", args=["shadowfate", "errata"]), {"token": "0" * 32})

    kept = player.get(reverse("characters"), headers={"X-Keep": "1"})

    assert "is yours" not in kept.text
    assert "is yours" in player.get(reverse("characters")).text


def test_each_user_has_a_visitor_cookie_of_their_own_until_they_log_out():
    alice, bob = Person("alice"), Person("bob")

    assert visitor(Person()) == ""
    assert visitor(alice).startswith("account-")
    assert visitor(alice) != visitor(bob)

    alice.client.post(reverse("account_logout"))
    assert visitor(alice) == ""


def test_a_guest_is_still_the_visitor_on_the_log_in_page():
    guest = Person("guest", is_guest=True)
    name = visitor(guest)

    assert name.startswith("guest-")
    assert visitor(guest, "account_login") == name


def test_a_session_that_ends_elsewhere_leaves_the_visitor_lapsed():
    alice = Person("alice")
    name = visitor(alice)

    alice.user.set_password("changed on another device")
    alice.user.save()

    assert [visitor(alice), visitor(alice)] == [f"lapsed-{name}"] * 2


def test_the_visitor_cookie_is_renewed_with_the_session():
    alice = Person("alice")
    visitor(alice)
    assert COOKIE_NAME not in alice.client.get("/").cookies

    alice.user.last_seen = "2020-01-01"
    alice.user.save()

    assert alice.client.get("/").cookies[COOKIE_NAME]["max-age"] == 365 * 24 * 3600
