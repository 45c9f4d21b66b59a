"""What a GM writes in the homebrew forms plays as the book's entries do."""

import pytest

from characters.choices import store_actor
from rules.shadowfate.play.wares import stock
from tests.campaigns.cast import Table, fresh
from tests.play.sitting import Sitting

pytestmark = pytest.mark.django_db


def test_a_homebrew_power_is_activated_for_its_bonus():
    table = Table()
    use = {"use__amount": 2, "use__targets": "Athletics", "use__lasts": "scene"}
    table.brew("power", name="Cat Step", text="Soft.", cost=0.5, **use)
    slug = fresh(table.add()).campaign.table.homebrew[0].fields["slug"]
    table.gm.open("homebrew", table.campaign, "power", slug).press("Save")

    sitting = Sitting(fresh(table.add("ork-adept", powers=["Cat Step"])).sheet).press("Activate")

    assert (sitting.actor.rating("Athletics"), sitting.state.fate_points) == (5, 1)


def test_a_homebrew_spell_takes_the_magic_table_and_its_element():
    table = Table()
    table.brew("spell", name="Frost", text="Cold.", keywords=["Indirect"], element="Cold")
    sitting = Sitting(fresh(table.add("elf-mage", spells=["Frost"])).sheet)

    sitting.press("Cast", dice={"Sorcery": 0}, force=5, against=2)

    assert "A hit of 4 Physical" in sitting.told
    assert "Brittle Armor" in sitting.told


def test_an_approved_runner_shops_under_todays_homebrew_and_bans():
    table = Table()
    character = table.approved("human-decker")
    table.brew("armor", name="Rain Coat", text="Dry.", armor=3)
    table.ban("AK-97")
    sitting = Sitting()
    character = fresh(character)
    sitting.actor = character.actor
    wares = {w.name: key for key, w in stock(sitting.actor).items()}
    assert "AK-97" not in wares

    sitting.press("Armor", item=wares["Rain Coat"], is_free=True)
    store_actor(character, sitting.actor, user=character.owner, label="Got a coat")

    assert fresh(character).sheet.stat["Armor"].whole == 3
