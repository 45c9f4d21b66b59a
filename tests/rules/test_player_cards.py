"""The numbers and words on a player's cards."""

import pytest

from rules.engine.player_cards import CardBoxes
from rules.games import GAMES
from rules.playing import actor_of
from tests.support import EXPECTED, draft, mostly_slow, sheet_of


def cards_of(sheet, key=None):
    kinds = (kind for kind in GAMES[sheet.document.game].card_kinds if key in (None, kind.key))
    return {card.name: card for kind in kinds for card in kind.cards_of(actor_of(sheet))}


def figures(card):
    return {figure.label: figure.value for figure in card.figures}


def test_a_gun_has_its_damage_in_each_mode_and_its_keywords_explained():
    card = cards_of(sheet_of("troll-samurai", cyberware=[]))["Ares Alpha"]

    assert figures(card) == {"Attack": "+4", "Damage": "4", "AP": "−1"}
    assert card.table == (("Mode", "Single", "Burst", "Full auto"), ("Damage", "4", "7", "9"))
    assert "Add 5 to the weapon rating" in {t.lead: t.text for t in card.terms}["Full Auto."]


def test_a_table_without_fire_modes_has_none_on_its_cards():
    assert cards_of(sheet_of("troll-samurai", {"fire_modes": False}))["Ares Alpha"].table == ()


def test_a_spell_has_its_drain_and_damage_at_each_force():
    card = cards_of(sheet_of("elf-mage", spells=["Stunbolt"]))["Stunbolt"]

    rows = {label: " ".join(values) for label, *values in card.table}
    assert rows == {
        "Force": "1 2 3 4 5 6 7 8 9 10",
        "Drain": "0 1 2 3 4 5 6 7 8 9",
        "Damage": "1 1 2 2 3 3 4 4 5 5",
    }
    assert "Against Willpower" in card.note


def test_a_power_has_its_cost_and_its_bonus_in_the_roll():
    sheet = sheet_of("elf-mage", powers=["Adrenaline Boost", "Combat Sense"])
    cards = cards_of(sheet, "powers")

    assert cards["Adrenaline Boost"].cost == "1 fate point to activate"
    reaction = sheet.details.ratings["Reaction"].whole
    assert figures(cards["Combat Sense"])["Reaction"] == f"+{reaction + 1}"


def test_cantrips_have_a_box_for_each_rank():
    card = cards_of(sheet_of("socc-sorcerer", lores={"Cantrips": 2}), "lores")["Cantrips"]

    assert card.boxes == (CardBoxes("Uses per day", 2),)


@pytest.mark.parametrize("name", mostly_slow(EXPECTED, "human-decker", "socc-sorcerer"))
def test_every_stunt_weapon_spell_power_lore_and_device_has_a_card(name):
    sheet = sheet_of(name)
    keys = ("weapons", "spells", "powers", "lores", "devices")
    rows = [*sheet.stunts, *(row for s in sheet.sections if s.key in keys for row in s.rows)]

    assert {row.name for row in rows if not row.nested} <= set(cards_of(sheet))


@pytest.mark.parametrize("game", GAMES)
def test_a_character_with_nothing_chosen_has_bare_hands(game):
    assert list(cards_of(draft(game))) == ["Unarmed"]
