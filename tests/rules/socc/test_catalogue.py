"""The fixtures against the books.

`base-stunts.csv` is a model-made index of the base game's stunts, and is Open Game Content.
"""

import csv
import re
from pathlib import Path

import pytest

from rules.games import GAMES
from rules.socc.entries import KINDS
from tests.support import BOOK

CATALOGUE = GAMES["socc"].catalogue
KIND = {model.kind: model for model in KINDS}
with (Path(__file__).parent / "base-stunts.csv").open(encoding="utf-8") as file:
    BASE_STUNTS = list(csv.DictReader(file))

COUNTS = {
    "skill": 29,
    "race": 4,
    "lore": 20,
    "grade": 3,
    "size": 8,
    "advance": 9,
    "armor": 3,
    "weapon_modifier": 7,
    "flaw": 9,
    "improvement": 37,
    "stunt": 266 + 39,
}


def stunt(name):
    return CATALOGUE.get(KIND["stunt"], name)


def as_terms(requirement):
    """A requirement in the index's notation."""
    match requirement.needs:
        case "stunt":
            return [f"stunt({stunt(name).name})" for name in requirement.names]
        case "others":
            return [f"other({requirement.skill}, {requirement.count})"]
        case "skill":
            return [f"skill({requirement.skill}, {requirement.rank})"]
        case "element":
            return [f"option({requirement.stunt}, {requirement.element})"]
    return ["aspect"]


@pytest.mark.parametrize(("kind", "amount"), COUNTS.items())
def test_the_catalogue_is_complete(kind, amount):
    assert len(CATALOGUE.all(KIND[kind])) == amount


def test_every_base_stunt_has_its_skill_and_prerequisites():
    assert len(BASE_STUNTS) == 266
    for row in BASE_STUNTS:
        entry, expression = stunt(row["name"]), row["requires"].replace("(Drive,", "(Pilot,")
        expected = [
            {
                "aspect": "aspect",
                "stunt": f"stunt({stunt(inside).name})" if word == "stunt" else "",
            }.get(word, f"{word}({inside})")
            for word, inside in re.findall(
                r"(stunt|other|skill|aspect|option)\(([^()]*)\)", expression
            )
        ]

        assert entry.skill == row["skill"].replace("Drive", "Pilot")
        assert sorted(term for need in entry.requires for term in as_terms(need)) == sorted(
            expected
        )
        assert len(entry.requires) == (1 if expression.startswith("any(") else len(expected))
        assert entry.repeatable == (row["repeatable"] == "yes" or bool(entry.companions)), (
            entry.name
        )
        assert entry.open_game_content


def test_the_books_own_stunts():
    for row in BOOK["socc_stunt"]:
        entry = stunt(row["name"])
        assert entry.origin == row["status"]
        if entry.origin == "revised":
            continue
        printed = row | row.get("suggested", {})
        needed = [name for name in printed["requires"] if not name.endswith("Aspect")]

        assert [name for need in entry.requires for name in need.names] == needed
        assert list(entry.races) == (row["race"] or [])
        assert list(entry.excludes) == row["excludes"]
        assert (entry.repeatable, entry.max_takes) == (
            bool(printed["repeatable"]),
            row.get("max_times"),
        )
        if "options" in row:
            assert list(entry.subject.options) == row["options"]


def test_lores_and_talisman_improvements():
    assert [lore.name for lore in CATALOGUE.all(KIND["lore"])] == sorted(
        r["name"] for r in BOOK["socc_lore"]
    )
    for row in BOOK["socc_talisman_improvement"]:
        entry = CATALOGUE.get(KIND["improvement"], row["name"])

        assert (entry.cost, entry.only_on) == (row["cost"], "talisman")
        assert entry.useless_without == row.get("useless_without")
