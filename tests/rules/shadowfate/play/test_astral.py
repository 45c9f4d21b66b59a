"""Astral space. Zoë has Magic 4, Willpower +3 and Perception +3."""

import pytest

from rules.engine.play.condition import in_play
from rules.engine.refused import Refused
from rules.playing import actor_of
from tests.rules.sitting import Sitting

OPEN, PAID = "Open astral sight", "Open astral sight, for a fate point"


def adept():
    return Sitting("ork-adept", powers=["Astral Perception", "Mystic Armor"], gear=["Armor Jacket"])


def mode(sitting):
    return sitting.actor.figures().get("Astral")


def test_it_comes_from_an_archetype_or_a_power():
    assert Sitting("elf-mage").labels("Astral space") == [OPEN, "Project"]
    assert Sitting("human-aspected").labels("Astral space") == [OPEN]
    assert adept().labels("Astral space") == [PAID]
    assert "astral" not in Sitting("ork-adept", powers=["Mystic Armor"]).panels


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("human-aspected", {"move": "go astral", "mode": "Projecting"}),
        ("troll-samurai", {"move": "go astral", "mode": "Perceiving"}),
        ("elf-mage", {"move": "read aura"}),
        ("elf-mage", {"move": "astral attack"}),
    ],
)
def test_nothing_astral_is_done_without_the_means(name, move):
    with pytest.raises(Refused):
        Sitting(name).make(move)


def test_granted_sight_is_free_and_lasts_until_it_is_closed_or_the_day_ends():
    sitting = Sitting("elf-mage")
    points = sitting.state.fate_points

    sitting.press(OPEN).press("End the scene")

    assert (mode(sitting), sitting.state.fate_points) == ("Perceiving", points)
    assert mode(sitting.press("Close astral sight")) is None
    assert mode(sitting.undo().press("End the day")) is None


def test_an_adepts_sight_costs_a_fate_point_and_lasts_the_scene():
    sitting = adept()
    points = sitting.state.fate_points

    assert (mode(sitting.press(PAID)), sitting.state.fate_points) == ("Perceiving", points - 1)
    assert mode(sitting.press("Close astral sight")) is None
    assert mode(sitting.undo().press("End the scene")) is None


def test_reading_an_aura_creates_an_advantage():
    sitting = Sitting("elf-mage").press(OPEN)

    sitting.press("Read an aura", dice={"Perception": 2}, against=2, aspect="Afraid")

    assert [(a.text, a.free_invokes) for a in sitting.state.aspects.values()] == [("Afraid", 2)]


def test_a_projecting_mage_fights_with_willpower_and_casts_only_mana_spells():
    sitting = Sitting("elf-mage", spells=["Stunbolt", "Fireball"]).press("Project")

    sitting.press("Attack", "Astral attack", {"Attack": 0}, against=1)

    assert "A hit of 4 Stun" in sitting.told  # 2 shifts, and half of Magic 4
    assert (sitting.labels("Stunbolt"), sitting.labels("Fireball")) == (["Cast"], [])
    assert "up to 4 hours" in in_play(sitting.actor).rows[0].text
    with pytest.raises(Refused, match="only Mana"):
        sitting.make({"move": "cast", "spell": "Fireball", "force": 3})
    assert "Cast" in sitting.press("Return to your body").labels("Fireball")


def test_only_mystic_armor_stops_an_astral_hit():
    sitting = adept().press(PAID).press("Take an astral hit", shifts=2, weapon=2, track="Physical")

    assert sitting.hits() == [("Physical", 3)]


def test_being_taken_out_ends_a_projection():
    sitting = Sitting("elf-mage").press("Project").press("Take an astral hit", shifts=15)

    assert mode(sitting.press("Be taken out")) is None


def test_without_our_additions_a_stored_projection_changes_nothing():
    sitting = Sitting("elf-mage", {"our_additions": False}, spells=["Fireball"])
    sitting.actor = actor_of(sitting.actor.base, {"astral": "Projecting"})

    assert (mode(sitting), sitting.labels("Fireball")) == (None, ["Cast"])
    assert "astral" not in sitting.panels
