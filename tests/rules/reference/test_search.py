import pytest

from rules.app.reference.search import search
from rules.app.reference.words import excerpt
from rules.engine.guides import Guide
from rules.games import GAMES
from tests.rules.reference.reading import Page


def names(query):
    return [hit.record.link.name for hit in search(query).hits]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("predator", "Ares Predator V"),
        ("MICROTRONICA", "Microtrónica Azteca"),
        ("Kátana!", "Katana"),
        ("ozret", "Oz'ret"),
        ("oz’ret", "Oz'ret"),
        ("semiauto", "Semi-Auto"),
        ("predator, ares", "Ares Predator V"),
        ("what is a katana?", "Katana"),
        ("katanas", "Katana"),
        ("1st shadowrun", "First Shadowrun"),
        ("first aid", "Biotech"),
        ("physique", "Body"),
        ("spells", "Spells"),
    ],
)
def test_the_best_match_comes_first(query, first):
    assert names(query)[0] == first
    assert not search(query).suggestion


def test_names_come_before_texts_and_both_games_are_searched():
    hits = search("troll").hits
    in_name = ["troll" in hit.record.link.name.lower() for hit in hits]

    assert [(hit.record.game.slug, hit.record.link.name) for hit in hits[:2]] == [
        ("shadowfate", "Troll"),
        ("socc", "Troll"),
    ]
    assert in_name == sorted(in_name, reverse=True)
    assert not in_name[-1]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("armored limousine", "Mitsubishi Nightsky"),
        ("garbled", "Cyberarm Slide"),
        ("hurts only the runner", "Magic priority without magic"),
    ],
)
def test_texts_rulings_and_reasons_are_searched(query, name):
    assert name.lower() in map(str.lower, names(query))


@pytest.mark.parametrize("game", GAMES)
def test_a_guides_points_and_table_lead_to_its_card(game):
    cards = GAMES[game].catalogue.all(Guide)
    pointed = next(card for card in cards if card.points)
    tabled = next(card for card in cards if card.table)

    for card, query in ((pointed, pointed.points[-1]), (tabled, " ".join(tabled.table[-1]))):
        assert any(hit.record.link.url.endswith(f"#{card.slug}") for hit in search(query).hits)


def test_a_shadowrun_skill_finds_its_match_and_says_why():
    page = Page("/rules/", q="Pistols")

    assert page.hits[0] == "Firearms"
    assert page.links["Firearms"] == "/rules/shadowfate/skill/firearms/"
    assert "Shadowrun’s Pistols is Firearms here." in page.text


def test_a_slip_is_offered_its_correction():
    page = Page("/rules/", q="ares predatro")

    assert "Did you mean ares predator?" in page.text
    assert page.links["ares predator"] == "?q=ares+predator"
    assert page.hits[0] == "Ares Predator V"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("archrey", "archery"),
        ("charsima", "charisma"),
        ("stelth", "stealth"),
        ("catana", "katana"),
        ("tecnomanser", "technomancer"),
        ("consequnces", "consequences"),
    ],
)
def test_a_slip_or_two_is_corrected(typed, meant):
    assert search(typed).suggestion == meant


@pytest.mark.parametrize("word", ["starchy", "butchery", "pottery", "banana", "cheese", "paladin"])
def test_a_word_that_only_looks_like_one_of_ours_gets_no_suggestion(word):
    assert search(word).suggestion == ""


def test_nothing_found_leaves_the_contents():
    page = Page("/rules/socc/", q="xqzzyk")

    assert page.hits == []
    assert "Nothing matches “xqzzyk”" in page.text
    assert "Did you mean" not in page.text
    assert "Stunts" in page.links


def test_a_games_page_puts_its_own_results_first():
    assert Page("/rules/socc/", q="Pistols").hits[0] != "Firearms"
    assert "Only in the other game" in Page("/rules/socc/", q="predator v").text


def test_long_results_wait_behind_a_link():
    page = Page("/rules/", q="armor")
    total = len(names("armor"))

    assert len(page.hits) < total
    assert len(Page("/rules/" + page.links[f"Show all {total}"]).hits) == total


def test_an_excerpt_shows_the_word_however_far_in():
    pieces = excerpt(["Elsewhere.", "so " * 200 + "Décks " + "on " * 200], ["deck"])
    shown = "".join(piece.text for piece in pieces)

    assert [piece.text for piece in pieces if piece.marked] == ["Décks"]
    assert shown.startswith("… so")
    assert shown.endswith("on …")
    assert len(shown) < 260
