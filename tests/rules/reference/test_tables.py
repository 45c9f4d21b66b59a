import pytest

from rules.engine.entries import Ruling
from rules.games import GAMES
from tests.rules.reference.reading import Page
from tests.support import BOOK

WEAPONS = "/rules/shadowfate/weapon/"


def test_a_table_has_every_entry():
    assert len(Page("/rules/shadowfate/spell/").names) == 84


def test_numbers_sort_as_numbers_and_the_same_link_reverses_them():
    rising = Page("/rules/shadowfate/lifestyle/").sorted_by("a-month")
    costs = ["0¥", "500¥", "2,000¥", "5,000¥", "12,000¥", "160,000¥"]

    assert rising.column("A month") == costs
    assert rising.sorted_by("a-month").column("A month") == costs[::-1]
    assert rising.root.find(".//th[@aria-sort='ascending']/a").get("id") == "sort-a-month"


@pytest.mark.parametrize("descending", [False, True])
def test_negatives_sort_below_zero_and_blanks_come_last(descending):
    cells = Page(WEAPONS, sort="-ap" if descending else "ap").column("AP")
    numbers = [int(cell.replace("−", "-")) for cell in cells if cell]

    assert min(numbers) < 0 < max(numbers)
    assert numbers == sorted(numbers, reverse=descending)
    assert "" in cells
    assert all(cells[: len(numbers)])


def test_names_sort_without_their_punctuation():
    names = Page("/rules/shadowfate/armor/", sort="name").names

    assert names.index("Full Body Armor") < names.index("(Synth)Leather")


def test_ceilings_keep_what_the_book_prices_within_them():
    page = Page("/rules/shadowfate/vehicle/", **{"max-price": 5, "max-availability": 0})
    expected = [v for v in BOOK["vehicle"] if v["price"] <= 5 and v["availability"] == 0]

    assert page.names == [vehicle["name"] for vehicle in expected]
    assert f"{len(expected)} of 27 match" in page.text


def test_categories_and_keywords_combine():
    page = Page("/rules/shadowfate/spell/", category="combat", keyword="Indirect")
    expected = [s for s in BOOK["spell"] if {"Combat", "Indirect"} <= set(s["keywords"])]

    assert page.names == [spell["name"] for spell in expected]


def test_the_text_filter_forgives_accents():
    assert Page("/rules/shadowfate/cyberdeck/", q="MICROTRONICA").names == ["Microtrónica Azteca"]


def test_sorting_keeps_the_filters_and_filtering_the_sort():
    page = Page(WEAPONS, q="ares", group="Pistols")
    resorted = page.sorted_by("price")

    assert 1 < len(page.names) < 10
    assert sorted(resorted.names) == sorted(page.names)
    assert resorted.root.find(".//input[@form='filters'][@name='sort']").get("value") == "price"


def test_unknown_choices_are_ignored():
    assert len(Page(WEAPONS, sort="--x", group="Spoons", **{"max-price": "nan"}).names) == 86


def test_a_racial_stunt_is_found_by_its_race():
    expected = {row["name"] for row in BOOK["socc_stunt"] if "Troll" in (row["race"] or [])}

    assert set(Page("/rules/socc/stunt/", race="Troll").names) == expected


def test_rulings_come_with_reasons_and_include_those_on_single_entries():
    in_play = Page("/rules/shadowfate/ruling/", when="In play", topic="Shopping")
    on_trolls = Page("/rules/shadowfate/ruling/", q="troll")

    assert "Nuyen on the boundary" in in_play.names
    assert in_play.text.count("Why:") == len(in_play.names)
    assert in_play.find("single-entries") is None
    assert on_trolls.links["Troll"] == "/rules/shadowfate/metatype/troll/"


@pytest.mark.parametrize("game", GAMES)
def test_rulings_of_play_stay_out_of_the_wizard(game):
    steps = GAMES[game].steps
    in_play = {ruling.rule for ruling in GAMES[game].catalogue.all(Ruling) if ruling.in_play}

    assert "damage" in in_play
    assert in_play.isdisjoint(rule for step in steps for rule in step.rules)
