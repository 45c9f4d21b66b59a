"""Grenades, rockets, and guns on drones. Torque's drones attack at +2, with Targeting."""

import pytest

from rules.engine.refused import Refused
from rules.files.character import file_of, read_character_file
from tests.rules.sitting import Sitting

DOG, LAUNCHER = "GM-Nissan Doberman", "ArmTech MGL-12"
GRENADES = ["High-Explosive Grenade", "Flash-Bang Grenade", "Incendiary Grenade"]


def tie(sitting, label, on, skill, **answers):
    against = sitting.actor.rating(skill)
    return sitting.press(label, on, {"Attack": 0}, against=against, armor=3, **answers).told


def rigger(gun="AK-97", drone=DOG, gear=(), programs=()):
    rig = {"drones": [{"name": drone, "weapon": gun}], "programs": list(programs)}
    return Sitting("dwarf-rigger", rig=rig, gear=list(gear))


def fire(sitting, label="Fire", ammo=None, **answers):
    dice = {"Drone": 0} | ({} if ammo is None else {"Ammo check": ammo})
    offer = next(offer for offer in sitting.panels["vehicles"].all_offers if offer.label == label)
    return sitting.send(offer, dice, against=1, armor=2, **answers)


def test_a_grenade_is_thrown_with_firearms_at_a_zone():
    told = tie(Sitting(gear=GRENADES), "Attack", GRENADES[0], "Firearms")

    assert "A hit of 3 Physical" in told
    assert "everyone in the zone" in told


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({}, "A hit of 3 Physical"),
        ({"round": GRENADES[1]}, "A hit of 2 Stun"),
        ({"round": GRENADES[2]}, "On Fire"),
        ({"round": "", "round_damage": 9}, "A hit of 6 Physical"),
    ],
)
def test_a_launcher_fires_an_owned_round_or_one_that_is_typed(answers, expected):
    sitting = Sitting(gear=[LAUNCHER, *GRENADES])

    assert expected in tie(sitting, "Fire", LAUNCHER, "Heavy Weapons", **answers)


@pytest.mark.parametrize("name", ["Anti-Vehicle Rocket", "Gas Grenade"])
def test_a_launcher_refuses_a_round_that_does_not_fit_or_is_not_owned(name):
    with pytest.raises(Refused, match="no such round"):
        Sitting(gear=[LAUNCHER, "Anti-Vehicle Rocket"]).press("Fire", LAUNCHER, round=name)


def test_a_rocket_is_only_fired_from_a_launcher():
    sitting = Sitting(gear=["Aztechnology Striker", "Anti-Vehicle Rocket"])

    assert sitting.labels("Anti-Vehicle") == []
    assert "A hit of 8 Physical" in tie(sitting, "Fire", "Aztechnology", "Heavy Weapons")


def test_a_drone_attacks_with_its_guns_numbers():
    # 1 shift + damage 3 - (armor 2 + AP -1)
    sitting = fire(rigger())

    assert "A hit of 3 Physical" in sitting.told
    assert "A hit of 5 Physical" in sitting.invoke().told
    assert "A hit of 4 Physical" in fire(rigger(programs=["Fire Control"])).told
    assert "A hit of 5 Physical" in fire(rigger(LAUNCHER, "Steel Lynx", GRENADES)).told


def test_a_drone_checks_ammo_with_its_own_rating_and_has_no_recoil():
    sitting = fire(rigger(), "Fire a burst", ammo=0)
    assert "A hit of 6 Physical" in sitting.told
    assert sitting.state.recoil.markers == []

    fire(sitting, "Fire a burst", ammo=-1)

    assert sitting.saved["magazines"] == {DOG: {"is_empty": True}}
    with pytest.raises(Refused, match="is empty"):
        sitting.make({"move": "drone attack", "machine": sitting.key(DOG)})
    assert "Fire" in sitting.press("Reload", DOG).labels(DOG)


def test_guns_change_places_with_their_ammunition_and_that_can_be_undone():
    sitting = fire(rigger(gear=["Katana", "Ingram Valiant", "Uzi IV"]), "Fire a burst", ammo=-4)
    before = sitting.state.model_copy(deep=True), sitting.actor.base.document

    build = sitting.press("Change its gun").actor.details.build

    assert build.rig.drones[0].weapon == "Uzi IV"
    assert [pick.name for pick in build.gear] == ["Katana", "Ingram Valiant", "AK-97"]
    assert sitting.saved["magazines"] == {"AK-97": {"is_empty": True}}
    assert (sitting.undo().state, sitting.actor.base.document) == before


def test_a_drone_that_is_bought_in_play_takes_a_gun_and_gives_it_back():
    sitting = Sitting(gear=["AK-97"]).press("Buy", item="vehicle/steel-lynx", is_free="1")

    sitting.press("Mount a gun")
    assert "Fire full auto" in sitting.labels("Steel Lynx")
    assert sitting.labels("AK-97") == []

    sitting.press("Take its gun off")
    assert "Fire" not in sitting.labels("Steel Lynx")
    assert "Fire" in sitting.labels("AK-97")


def test_a_file_keeps_the_gun_its_ammunition_and_a_programs_bonus():
    own = {"text": "Moat", "bonus_to": "Pilot", "when": "in rain"}
    sitting = fire(rigger(programs=[own, "Swarm"]), "Fire a burst", ammo=-4)

    saved = file_of(sitting.actor.base, play=sitting.state)
    reopened = read_character_file(saved.text.encode()).actor

    assert saved.data()["build"]["rig"]["programs"] == [own, "Swarm"]
    assert reopened.details.build.rig == sitting.actor.details.build.rig
    assert reopened.state.magazines == sitting.state.magazines != {}


def test_a_launcher_under_a_barrel_fires_owned_grenades_and_no_rockets():
    sitting = Sitting(gear=["Ares Alpha", *GRENADES, "Anti-Vehicle Rocket"])

    assert "Round: " in tie(sitting, "Fire a grenade", "Ares Alpha", "Heavy Weapons")
    with pytest.raises(Refused, match="no such round"):
        sitting.press("Fire a grenade", "Ares Alpha", round="Anti-Vehicle Rocket")
