"""The fixtures against the book."""

import pytest

from rules.games import GAMES
from rules.shadowfate.entries import KINDS
from tests.support import BOOK

CATALOGUE = GAMES["shadowfate"].catalogue
KIND = {model.kind: model for model in KINDS}
COUNTS = {
    "priority": 5,
    "metatype": 5,
    "archetype": 10,
    "skill": 29,
    "lifestyle": 6,
    "weapon": 78,
    "armor": 13,
    "cyberware": 74,
    "spell": 84,
    "power": 25,
    "spirit": 6,
    "sprite": 5,
    "cyberdeck": 9,
    "console": 11,
    "vehicle": 18,
    "autosoft": 6,
    "keyword": 44,
    "mentor": 1,
    "stunt": 74,
}
FIGURES = {
    "ap",
    "armor",
    "availability",
    "cost",
    "damage",
    "data_processing",
    "drain",
    "essence",
    "firewall",
    "price",
    "programs",
    "rating",
    "stress",
}


@pytest.mark.parametrize(("kind", "amount"), COUNTS.items())
def test_the_catalogue_is_complete(kind, amount):
    entries = CATALOGUE.all(KIND[kind])
    from_the_book = [entry for entry in entries if not entry.is_ours]

    assert len(from_the_book or entries) == amount


@pytest.mark.parametrize("kind", [kind for kind in BOOK if kind in KIND])
def test_every_row_has_the_books_numbers(kind):
    for row in BOOK[kind]:
        entry = CATALOGUE.get(KIND[kind], row["name"])
        printed = row | row.get("suggested", {})

        assert CATALOGUE.find(KIND[kind], row.get("printed", row["name"])) is entry
        for figure in FIGURES & set(printed):
            expected = 0 if printed[figure] == "Integral" else printed[figure]
            assert entry.model_dump()[figure] == expected, (row["name"], figure)
        for series in {"keywords", "array"} & set(printed):
            assert list(getattr(entry, series)) == printed[series], row["name"]
        if kind == "skill":
            assert entry.type == row["type"]
        if "suggested" in row:
            assert entry.ruling, f"{row['name']} must say that its number is our guess"


def test_the_priority_table():
    table = [(p.name, p.attributes, p.skills, p.resources) for p in CATALOGUE.all(KIND["priority"])]

    assert table == [
        ("A", 7, 20, 8),
        ("B", 6, 15, 7),
        ("C", 5, 10, 6),
        ("D", 4, 7, 5),
        ("E", 3, 6, 4),
    ]


def test_what_the_book_leaves_open_says_so():
    assert "reconstruction" in CATALOGUE.get(KIND["metatype"], "Troll").ruling
    assert "unfinished" in CATALOGUE.get(KIND["archetype"], "Technomancer").ruling
    assert all(stunt.ruling for stunt in CATALOGUE.all(KIND["granted_stunt"]))


def test_a_power_is_found_without_its_bracket():
    assert CATALOGUE.find(KIND["power"], "Improved Potential").cost == 0.75
