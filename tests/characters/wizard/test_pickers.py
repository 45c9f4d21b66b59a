"""The wizard's pickers, without JavaScript. The numbers are those of the book's tables."""

import pytest

from tests.characters.wizard.pages import Tab, stored
from tests.markup import text_of

EVERYTHING = {"reach": "all", "rows": "500"}


@pytest.fixture
def gear(player, make):
    character = make(gear=[])
    return lambda pick="gear-weapon", **more: Tab(player, character, "gear", pick=pick, **more)


def offered(tab):
    rows = (row for row in tab.root.iter("li") if row.get("id", "").startswith("row-"))
    labels = (list(row.iter("button"))[-1].get("aria-label") for row in rows)
    return [label.removeprefix("Add ") for label in labels]


def follow(tab, label):
    link = next(a for a in tab.root.iter("a") if label in (a.get("aria-label"), text_of(a)))
    tab.show(tab.client.get(link.get("href").partition("#")[0]))
    return tab


def column(tab, label):
    cells = (cell for cell in tab.root.iter("b") if cell.get("title") == label)
    return [float(cell.text.replace("−", "-")) for cell in cells]


def test_a_list_is_sent_only_once_it_is_opened_and_what_was_typed_is_saved(player, make):
    character = make()
    tab = Tab(player, character, "aspects").type("build/high_concept", "Mine")
    assert offered(tab) == []

    tab.show(player.post(tab.button("Add a stunt").get("formaction"), tab.form(), follow=True))

    assert len(offered(tab)) >= 8
    assert "inert" in tab.by_id("frame").attrib
    assert stored(character).build.high_concept == "Mine"
    assert offered(follow(tab, "Done")) == []


def test_a_step_opens_no_picker_but_its_own(gear):
    tab = gear(pick="spell")

    assert tab.by_id("picker-screen") is None
    assert "inert" not in tab.by_id("frame").attrib


def test_the_three_gear_pickers_hold_the_books_tables_and_our_additions(gear):
    pickers = ("gear-weapon", "gear-armor", "gear-vehicle-item")

    assert [len(offered(gear(pick, **EVERYTHING))) for pick in pickers] == [78 + 8, 13, 18 + 9 + 41]


def test_what_is_out_of_reach_is_folded_away_and_can_be_taken_anyway(gear):
    tab = gear("gear-armor")
    within_reach = offered(tab)
    assert len(within_reach) == 11

    everything = offered(follow(tab, "2 out of reach"))

    assert (everything[:11], len(everything)) == (within_reach, 13)
    tab.press(f"Take anyway: {everything[-1]}")
    assert tab.button(f"Remove {everything[-1]}") is not None
    assert "1 to fix" in text_of(tab.by_id("budgets"))


def test_every_row_is_reached_by_asking_for_more(gear):
    tab = gear(reach="all")
    assert len(offered(tab)) < 78

    while (more := tab.by_id("picker-more")) is not None:
        follow(tab, text_of(more))

    assert len(set(offered(tab))) == 86


@pytest.mark.parametrize("label", ["Damage", "AP", "Price", "Availability"])
def test_each_number_sorts_both_ways(gear, label):
    tab = gear()
    unsorted = column(gear(rows="500"), label)

    highest = column(follow(tab, f"Sort by {label}"), label)
    lowest = column(follow(tab, f"Sort by {label}, now descending"), label)

    assert highest == sorted(unsorted, reverse=True)[:20]
    assert lowest == sorted(unsorted)[:20]
    assert highest != lowest


def test_a_filter_and_a_sort_outlast_an_addition(gear):
    tab = follow(follow(gear(), "Pistols"), "Sort by Name")
    pistols = offered(tab)

    tab.press("Add Ares Predator V")

    assert offered(tab) == pistols == sorted(pistols, key=str.casefold)
    assert "Knife" not in pistols
    assert tab.button("Remove Ares Predator V") is not None


@pytest.mark.parametrize(
    ("plural", "singular", "example"),
    [("shotguns", "shotgun", "Defiance T-250"), ("Knives", "knife", "Combat Knife")],
)
def test_a_search_forgives_plurals(gear, plural, singular, example):
    found = offered(gear(q=plural, **EVERYTHING))

    assert example in found
    assert set(found) >= set(offered(gear(q=singular, **EVERYTHING)))
    assert "Club" not in found


def test_a_search_takes_words_in_any_order_and_case(gear):
    assert offered(gear(q="PREDATOR ares")) == ["Ares Predator V"]
    assert "Nothing matches" in gear(q="zzz").text


def test_a_search_that_finds_only_what_is_out_of_reach_shows_it(gear):
    assert offered(gear(q="panther")) == ["Panther XXL"]


@pytest.mark.parametrize("value", ["", "-", "²", "9" * 5000, "-1", "<b>"])
def test_damaged_parameters_still_draw_the_picker(gear, value):
    assert len(offered(gear(sort=value, rows=value))) == 20
