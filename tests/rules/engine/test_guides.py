"""Which cards of the rules of play each character gets on their reference page."""

from itertools import groupby

import pytest

from rules.engine.guides import EVERYONE, Guide, guides_for
from rules.games import GAMES
from tests.support import draft, sheet_of

PAGE_ROOM = 5500
COMMON_ROOM = 1800
FIRE_MODES = {"Burst fire", "Full auto", "Ammo and recoil"}
HACKING = {"Matrix actions", "System difficulties", "Overwatch", "Interface modes", "Dumpshock"}


def topics(sheet):
    return GAMES[sheet.document.game].topics(sheet.details)


def printed(sheet):
    return guides_for(sheet.catalogue, topics(sheet))


def own_cards(sheet):
    return {guide.name for guide in printed(sheet) if EVERYONE not in guide.printed_for}


def length(guides):
    texts = (
        text
        for guide in guides
        for text in (guide.name, guide.text, *guide.points, *sum(guide.table, ()))
    )
    return sum(map(len, texts))


def armed_mystic():
    return sheet_of(
        "dwarf-mystic-adept",
        bought={"Conjuring": 2, "Enchanting": 1},
        gear=["AK-97"],
        spells=["Stunbolt", "Detect Life", "Invisibility"],
        powers=["Astral Perception"],
    )


def versatile_sorcerer():
    return sheet_of(
        "socc-sorcerer",
        skills={"Fists": 3},
        lores={"Life": 2, "Cantrips": 1},
        stunts=["Gather Mana", "Unraveling the Essence", "Spirit Companion"],
    )


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("ork-adept", set()),
        ("human-face", set()),
        ("troll-samurai", FIRE_MODES),
        ("human-aspected", {"Calling a spirit", "Drain", "Kinds of spirit", "Astral space"}),
        (
            "dwarf-mystic-adept",
            {"Casting a spell", "Drain", "The Magic table", "Spells on objects"}
            | {"Detection spells"},
        ),
        ("dwarf-rigger", {"Drones", "Jumping in", "Interface modes", "Dumpshock"}),
        ("human-decker", HACKING),
        (
            "human-technomancer",
            HACKING | {"The living deck", "Compiling a sprite", "Kinds of sprite"},
        ),
        (
            "socc-sorcerer",
            {"Casting a spell", "What a spell can do", "Augmentations"}
            | {"Harmonics", "Gathering mana"},
        ),
        ("socc-chromed-troll", {"Stances", "Damaged cyberware"}),
        (
            "socc-technomancer",
            {"Getting into a system", "Ghosting", "ICEbreaking", "Countermeasures"}
            | {"Setting dice", "Companions in play", "Groups"},
        ),
    ],
)
def test_a_character_gets_only_the_cards_that_concern_them(name, cards):
    assert own_cards(sheet_of(name)) == cards


@pytest.mark.parametrize(
    ("gun", "cards"),
    [
        ("Ares Predator V", set()),
        ("Ruger Super Warhawk", set()),
        ("No such gun", set()),
        ("Beretta 201T", FIRE_MODES - {"Full auto"}),
        ("Uzi IV", FIRE_MODES - {"Full auto"}),
        ("PJSS Model 55", FIRE_MODES - {"Full auto"}),
        ("AK-97", FIRE_MODES),
        ("Ingram Valiant", FIRE_MODES),
        ("Stoner-Ares M202", FIRE_MODES - {"Burst fire"}),
    ],
)
def test_a_gun_brings_the_modes_that_it_can_fire(gun, cards):
    assert own_cards(draft(gear=[gun])) == cards


def test_a_healer_needs_drain_but_not_the_magic_table():
    cards = own_cards(sheet_of("elf-mage", spells=["Heal"]))

    assert "Drain" in cards
    assert "The Magic table" not in cards


@pytest.mark.parametrize(
    ("build", "hacks"),
    [
        ({"skills": {"Computers": 1}}, False),
        ({"skills": {"Computers": 2}}, True),
        ({"skills": {"Computers": 1}, "stunts": ["Firewalls"]}, True),
    ],
)
def test_hacking_is_printed_for_those_who_put_something_into_it(build, hacks):
    assert ("Ghosting" in own_cards(draft("socc", **build))) == hacks


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_character_gets_the_basics(game):
    sheet = draft(game)

    assert {"Rolls", "Fate points", "Damage"} <= {guide.name for guide in printed(sheet)}
    assert own_cards(sheet) == set()
    assert length(printed(sheet)) <= COMMON_ROOM


@pytest.mark.parametrize("character", [armed_mystic, versatile_sorcerer])
def test_the_busiest_characters_cards_fit_one_page(character):
    assert length(printed(character())) <= PAGE_ROOM


@pytest.mark.parametrize(
    ("game", "character", "cases"),
    [
        ("shadowfate", armed_mystic, ["human-technomancer", "dwarf-rigger"]),
        ("socc", versatile_sorcerer, ["socc-technomancer", "socc-chromed-troll"]),
    ],
)
def test_the_guides_and_the_characters_name_the_same_topics(game, character, cases):
    given = topics(character()).union(*(topics(sheet_of(name)) for name in cases))
    named = {topic for guide in GAMES[game].catalogue.all(Guide) for topic in guide.printed_for}

    assert named == given | {EVERYONE}


@pytest.mark.parametrize("game", GAMES)
def test_a_pages_cards_are_together(game):
    pages = [page for page, _ in groupby(GAMES[game].catalogue.all(Guide), lambda g: g.page)]

    assert pages[0] == "Making a character"
    assert len(pages) == len(set(pages))


@pytest.mark.parametrize("game", GAMES)
def test_tables_are_even_and_fit_a_column(game):
    for guide in GAMES[game].catalogue.all(Guide):
        widths = {len(row) for row in guide.table}
        assert widths in (set(), {2}, {3}, {4}), guide.name
