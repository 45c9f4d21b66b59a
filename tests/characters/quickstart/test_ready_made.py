import datetime
import json

import pytest
from django.urls import reverse

from accounts.models import User
from characters.models import Character
from characters.quickstart.cards import featured_cards
from rules.games import GAMES
from rules.ready_made import FOLDER
from tests.group import Person
from tests.support import read_character

pytestmark = pytest.mark.django_db
FILES = sorted(FOLDER.glob("*/*.json"))
ONE_OF_EACH_GAME = list({path.parent.name: path for path in FILES}.values())


def written_in(path):
    return json.loads(path.read_bytes())


def open_sheet(person, path):
    return person.open("ready-made-sheet", path.parent.name, path.stem)


def test_the_gallery_has_all_sixteen_with_their_hooks_and_links():
    page = Person().open("ready-made")
    links = {link.get("href") for link in page.root.iter("a")}

    assert len(FILES) == 16
    for path in FILES:
        hook, *rest = written_in(path)["description"].strip().splitlines()
        assert hook in page.text
        assert not any(line in page.text for line in rest if line)
        assert reverse("ready-made-sheet", args=[path.parent.name, path.stem]) in links


def test_each_has_a_legal_sheet_and_reading_them_stores_nothing():
    for path in FILES:
        page = open_sheet(Person(), path)
        assert page.root.findtext(".//h1") == written_in(path)["name"]
        assert "Consequences 2 Mild" in page.text
        assert "Why this is a draft" not in page.text

    assert not User.objects.exists()


@pytest.mark.parametrize("path", ONE_OF_EACH_GAME, ids=list(GAMES))
def test_a_visitor_gets_one_copy_for_a_double_click_and_another_from_a_fresh_page(path):
    visitor = Person()
    page = open_sheet(visitor, path)
    page.press("Copy to my characters")
    landed = page.press("Copy to my characters")

    copy = Character.objects.get()
    assert copy.document == read_character(path.read_bytes())
    assert copy.owner.is_guest
    assert landed.response.wsgi_request.path == copy.get_absolute_url()

    open_sheet(visitor, path).press("Copy to my characters")
    assert Character.objects.filter(owner=copy.owner).count() == 2


@pytest.mark.parametrize("path", ONE_OF_EACH_GAME, ids=list(GAMES))
def test_one_prints_without_being_copied(path):
    page = Person().open("ready-made-print", path.parent.name, path.stem)

    assert written_in(path)["name"] in page.text
    assert not Character.objects.exists()


@pytest.mark.parametrize("address", [("shadowfate", "nobody"), ("chess", "nobody")])
def test_an_unknown_one_is_not_found(client, address):
    for page in ("sheet", "pdf", "print"):
        assert client.get(reverse(f"ready-made-{page}", args=address)).status_code == 404
    assert client.post(reverse("ready-made-copy", args=address)).status_code == 404
    assert not User.objects.exists()


def test_each_is_on_the_home_page_within_a_week():
    week = [datetime.date(2030, 1, day) for day in range(1, 8)]
    shown = {card.sheet.name for day in week for card in featured_cards(day)}

    assert shown == {written_in(path)["name"] for path in FILES}


def test_the_home_page_shows_off_both_games_and_leads_to_each_quick_way():
    page = Person().open("home")
    links = {link.get("href") for link in page.root.iter("a")}

    assert {p.parent.name for p in FILES if written_in(p)["name"] in page.text} == set(GAMES)
    assert {"/ready-made/", "/surprise/", "/surprise/shadowfate/", "/surprise/socc/"} <= links


def test_someone_returning_sees_their_own_things_before_the_shop_window(group):
    group.add()
    text = group.owner.open("home").text
    headings = ["Waiting for you", "Pick up where you left off", "Your campaigns", "Hit the street"]

    assert sorted(headings, key=text.index) == headings
