"""Sprites and preparations are there wherever a character is shown or saved."""

import pytest
from django.urls import reverse

from characters.exchange.formats import FORMATS
from tests.one_sheet.doing import download, mark, play, saved_file
from tests.one_sheet.surfaces import plain

pytestmark = pytest.mark.slow


def exports(group, character):
    """Return the text of each export."""
    addresses = [reverse("export", args=[character.id, name]) for name in FORMATS]
    return [group.owner.client.get(address).content.decode() for address in addresses]


def test_a_living_deck_and_a_wounded_sprite(group):
    static = group.add("human-technomancer", deck={"programs": ["Lullaby"]})
    group.submit(static)
    assert "Living deck" in group.gm.open("review", static).text
    group.decide(static)
    dice = {"Tasking": 0, "Drain": 4}
    play(group.owner, static, "Compile a sprite", dice=dice, force=3, kind="Data Sprite")
    mark(group.owner, static, "Data Sprite", 2)

    for text in (*exports(group, static), plain(download(group.gm, "sheet", static))):
        assert "Living deck" in text
        assert "Lullaby" in text
        assert "Electronics +3, Perception +2, Stealth +2, Cracking +1" in text
    assert list(saved_file(group.owner, static).play.marks.values()) == [{"2": True}]


def test_a_preparation(group):
    mage = group.approved("elf-mage")
    play(group.owner, mage, "Prepare", "Stunbolt", {"Enchanting": 2, "Drain": 4}, force=3)

    for text in exports(group, mage):
        assert "Force 3, total +2." in text
    assert [each.total for each in saved_file(group.owner, mage).play.preparations.values()] == [2]
