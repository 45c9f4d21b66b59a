import pytest
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from rules.games import GAMES
from tests.group import Page, Person
from tests.play.pages import part
from tests.support import HOSTILE

pytestmark = pytest.mark.django_db


def sheet_text(page):
    return page.text[page.text.index("Download the PDF") :]


def follow(page, label):
    link = next(a for a in page.root.iter("a") if (a.text or "").strip() == label)
    return Page(page.client, page.client.get(link.get("href"), follow=True))


@pytest.mark.parametrize("game", GAMES)
def test_the_address_gains_a_seed_and_shows_anyone_the_same_runner(client, game):
    address = client.get(reverse("surprise-sheet", args=[game])).url
    first, second = (Page(client, client.get(address)) for _ in range(2))

    assert "seed=" in address
    assert sheet_text(first) == sheet_text(second)
    assert "Why this is a draft" not in first.text
    assert not User.objects.exists()


def test_another_keeps_the_concept_and_changes_the_runner(monkeypatch):
    monkeypatch.setattr("characters.quickstart.surprise_views.new_seed", lambda: 8)
    first = Person().open("surprise-sheet", "shadowfate", seed=7, concept="troll decker")
    second = follow(first, "Another")

    assert second.response.wsgi_request.GET.dict() == {"concept": "troll decker", "seed": "8"}
    assert "Troll Decker" in first.text
    assert "Troll Decker" in second.text
    assert sheet_text(first) != sheet_text(second)


def test_a_role_that_is_offered_gives_that_kind_of_runner():
    page = follow(Person().open("surprise"), "Getaway Driver")

    assert "Rigger" in part(page, "sheet-top")


@pytest.mark.parametrize("game", GAMES)
def test_keeping_stores_the_runner_that_was_shown_once(game):
    page = Person().open("surprise-sheet", game, seed=0, concept="elf")
    page.press("Keep this runner")
    page.press("Keep this runner")

    kept = Character.objects.get()
    assert kept.owner.is_guest
    assert kept.sheet.legal
    assert page.root.findtext(".//h1") == kept.document.name
    assert all(aspect.text in page.text for aspect in kept.sheet.aspects)


def test_the_print_options_print_the_same_runner_without_keeping_it(client):
    page = Person().open("surprise-sheet", "socc", seed=3, concept="troll & hacker/é")
    url, options = page.request("Print from the browser")

    assert page.root.findtext(".//h1") in Page(client, client.get(url, options)).text
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"seed": "lucky", "concept": "elf mage"}, "Enter a whole number"),
        ({"seed": "9" * 30, "concept": "elf mage"}, "less than or equal to"),
        ({"concept": "x" * 201}, "at most 200 characters"),
    ],
)
def test_a_bad_wish_is_explained_and_what_was_typed_stays(query, error):
    page = Person().open("surprise-sheet", "shadowfate", **query)

    assert page.status == 422
    assert error in page.text
    assert set(query.values()) <= {field.get("value") for field in page.root.iter("input")}


def test_a_concept_stays_text():
    page = Person().open("surprise-sheet", "shadowfate", seed=1, concept=HOSTILE)

    assert HOSTILE in page.text
    assert page.root.find(".//img") is None


def test_keeping_needs_a_post_and_a_whole_address(client):
    keep, _ = Person().open("surprise-sheet", "socc", seed=1).request("Keep this runner")
    torn = [reverse("surprise-keep", args=["socc", packed]) for packed in ("x", "____", "c2Vl")]

    assert client.get(keep).status_code == 405
    for url in (*torn, keep.replace("socc", "chess")):
        assert client.post(url).status_code == 404
    assert not User.objects.exists()


def test_words_that_were_not_understood_are_listed():
    grumpy = Person().open("surprise-sheet", "shadowfate", seed=1, concept="grumpy troll")
    plain = Person().open("surprise-sheet", "shadowfate", seed=1, concept="a troll")

    assert "Not understood, so left out: “grumpy”." in grumpy.text
    assert "Not understood" not in plain.text
