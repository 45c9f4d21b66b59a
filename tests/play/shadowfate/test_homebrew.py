"""What a GM writes in the homebrew forms plays as the book's entries do."""

import pytest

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
