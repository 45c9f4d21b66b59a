"""No test here may use the database: the reference needs no account and stores nothing."""

import pytest
from django.urls import reverse
from django.utils.text import slugify

from rules.app.reference.article import article_on
from rules.app.reference.contents import contents_of
from rules.app.reference.search_index import all_records
from rules.engine.guides import Guide
from rules.games import GAMES
from tests.markup import text_of
from tests.rules.reference.reading import Page


def entry_page(game, kind, slug):
    return Page(reverse("rules-entry", args=[game, kind, slug]))


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_is_listed_and_its_entries_have_pages(client, game):
    index = Page(reverse("rules-search", args=[game]))
    contents = contents_of(game)
    listed = [entry for entry in GAMES[game].catalogue if entry.in_reference]

    for kind, entry in {entry.kind: entry for entry in listed}.items():
        listing = reverse("rules-kind", args=[game, kind])
        assert kind == Guide.kind or listing in index.links.values()
        assert client.get(listing).status_code == 200
        assert " ".join(entry.text.split()) in entry_page(game, kind, entry.slug).text
    assert {entry.key for entry in contents.entries} == {entry.key for entry in listed}
    for entry in listed:
        assert len(article_on(contents, entry).effects) == len(entry.effects)


@pytest.mark.parametrize("game", GAMES)
def test_kinds_outside_the_reference_never_show(client, game):
    hidden = [model for model in GAMES[game].kinds if not model.in_reference]
    assert hidden

    for model in hidden:
        listing = reverse("rules-kind", args=[game, model.kind])
        assert client.get(listing).status_code == 404
        assert not any(record.link.url.startswith(listing) for record in all_records())
        for entry in GAMES[game].catalogue.all(model)[:1]:
            assert client.get(f"{listing}{entry.slug}/").status_code == 404


@pytest.mark.parametrize(
    "path",
    ["gurps/", "socc/starship/", "socc/stunt/nothing/", "socc/how-to/knit/", "socc/nuyen/"],
)
def test_what_is_not_there(client, path):
    assert client.get(f"/rules/{path}").status_code == 404


def test_an_entry_shows_its_facts_and_explains_its_keywords():
    page = entry_page("shadowfate", "weapon", "ares-predator-v")
    facts = {text_of(fact[0]): text_of(fact[1]) for fact in page.root.findall(".//dl/div")}

    assert (facts["Damage"], facts["AP"], facts["Price"]) == ("3", "−1", "3")
    assert page.links["Semi-Auto"] == "/rules/shadowfate/keyword/semi-auto/"
    assert page.links["Firearms"] == "/rules/shadowfate/skill/firearms/"
    assert "Ares Predator V" in entry_page("shadowfate", "keyword", "semi-auto").links


def test_an_entry_shows_its_effects_and_our_ruling():
    dwarf = entry_page("shadowfate", "metatype", "dwarf").text

    assert "+1 Body to overcome poison or disease" in dwarf
    assert "Free ranks: Body (1)" in dwarf
    assert "Our ruling:" not in dwarf
    assert "Our ruling:" in entry_page("shadowfate", "metatype", "troll").text


def test_prerequisites_link_both_ways():
    assert "Technomancer" in entry_page("socc", "stunt", "compile-sprites").links
    assert "Compile Sprites" in entry_page("socc", "stunt", "technomancer").links


def test_only_open_game_content_is_marked():
    assert "Open Game Content" in entry_page("socc", "stunt", "gambling-man").text
    assert "Open Game Content" not in entry_page("socc", "stunt", "compile-sprites").text


@pytest.mark.parametrize("game", GAMES)
def test_the_guides_lead_from_page_to_page_with_an_anchor_for_each_card(game):
    cards = GAMES[game].catalogue.all(Guide)
    url, seen = reverse("rules-guide", args=[game, slugify(cards[0].page)]), []

    while url:
        page = Page(url)
        for card in (card for card in cards if card.page == text_of(page.root.find(".//h1"))):
            shown = text_of(page.find(card.slug))
            cells = [cell for row in card.table for cell in row]
            assert all(text in shown for text in (card.text, *card.points, *cells))
            seen.append(card.slug)
        following = page.root.find(".//a[@rel='next']")
        url = None if following is None else following.get("href")

    assert sorted(seen) == sorted(card.slug for card in cards)


@pytest.mark.parametrize(
    "typed", ["\0", "'", "-", "\u0301", "²٣", "9" * 5000, "price 99", "(*[\\", '"><script>x', "ﷺ"]
)
def test_no_parameter_breaks_a_page(client, typed):
    query = dict.fromkeys(["q", "sort", "type", "max-price", "amount", "all"], typed)

    for path in ("", "socc/", "shadowfate/armor/", "shadowfate/nuyen/"):
        response = client.get(f"/rules/{path}", query)
        assert response.status_code == 200
        assert b"<script>x" not in response.content
