"""What a GM writes in the homebrew forms plays as the book's entries do."""

import pytest

from characters.storing import store_actor
from rules.engine.json_text import UnreadableFile
from rules.files.homebrew import read_homebrew
from rules.shadowfate.play.shop_items import stock
from tests.group import Group, fresh
from tests.rules.sitting import Sitting

pytestmark = pytest.mark.django_db


def test_a_homebrew_power_is_activated_for_its_bonus():
    group = Group()
    use = {"use__amount": 2, "use__targets": "Athletics", "use__lasts": "scene"}
    group.brew("power", name="Cat Step", text="Soft.", cost=0.5, **use)
    slug = fresh(group.add()).campaign.ruleset.homebrew[0].fields["slug"]
    group.gm.open("homebrew", group.campaign, "power", slug).press("Save")

    sitting = Sitting(fresh(group.add("ork-adept", powers=["Cat Step"])).sheet).press("Activate")

    assert (sitting.actor.rating("Athletics"), sitting.state.fate_points) == (5, 1)


def test_a_homebrew_spell_takes_the_magic_table_and_its_element():
    group = Group()
    group.brew("spell", name="Frost", text="Cold.", keywords=["Indirect"], element="Cold")
    sitting = Sitting(fresh(group.add("elf-mage", spells=["Frost"])).sheet)

    sitting.press("Cast", dice={"Sorcery": 0}, force=5, against=2)

    assert "A hit of 4 Physical" in sitting.told
    assert "Brittle Armor" in sitting.told


def test_an_approved_runner_shops_under_todays_homebrew_and_bans():
    group = Group()
    character = group.approved("human-decker")
    group.brew("armor", name="Rain Coat", text="Dry.", armor=3)
    group.ban("AK-97")
    sitting = Sitting()
    character = fresh(character)
    sitting.actor = character.actor
    wares = {w.name: key for key, w in stock(sitting.actor).items()}
    assert "AK-97" not in wares

    sitting.press("Buy", item=wares["Rain Coat"], is_free=True)
    store_actor(character, sitting.actor, user=character.owner, label="Got a coat")

    assert fresh(character).sheet.armor.whole == 3


def test_a_homebrew_round_fits_a_launcher_and_a_power_gives_astral_sight():
    group = Group()
    numbers = {"type": "Grenade", "skill": "Firearms", "damage": 7}
    group.brew("weapon", name="Glue Bomb", text="Sticky.", round_type="grenade", **numbers)
    group.brew("power", name="Third Eye", text="Sees.", cost=1, astral="perception")
    adept = group.add("ork-adept", powers=["Third Eye"], gear=["Ares Alpha", "Glue Bomb"])
    sitting = Sitting(fresh(adept).sheet)

    inputs = (asked for offer in sitting.offers() for asked in offer.inputs)
    assert {asked.value for asked in inputs if asked.name == "round"} == {"Glue Bomb"}
    sitting.press("Open astral sight, for a fate point")
    assert sitting.actor.figures()["Astral"] == "Perceiving"


def test_a_counter_attack_with_an_unknown_skill_is_refused():
    stunt = {"kind": "stunt", "slug": "jab", "name": "Jab", "text": "Ow.", "skill": "Athletics"}

    with pytest.raises(UnreadableFile, match="no skill is called 'Fencing'"):
        read_homebrew([stunt | {"counter": {"skill": "Fencing", "hit": 2}}], "shadowfate")
