"""Zones hold combatants and aspects, and target lists say where each target is."""

from dataclasses import replace

import pytest

from rules.engine.play.offers import Aim, Offer
from rules.engine.play.scene import SCENE
from rules.engine.play.state import TemporaryAspect
from rules.engine.play.targets import with_targets
from rules.engine.play.zones import add_zones_offers, go_offer, placing_offers
from rules.engine.refused import Refused
from tests.rules.fight import Fight


@pytest.fixture
def fight():
    fight = Fight(troll="troll-samurai")
    return fight.send(SCENE, next(add_zones_offers(fight.scene)), names=["Alley", "Roof", ""])


def put(fight, key, zone):
    offers = {offer.label: offer for offer in placing_offers(fight.table, key)}
    return fight.send(SCENE, offers[f"Move to {zone}"])


def test_a_player_moves_their_character_and_can_take_it_back(fight):
    alley, _ = fight.scene.zones

    fight.send("troll", go_offer(fight.actor("troll"), alley))

    assert (fight.scene.zone_name("troll"), go_offer(fight.actor("troll"), alley)) == (
        "Alley",
        None,
    )
    assert fight.undo().scene.zone_name("troll") == ""


def test_a_renamed_zone_keeps_its_people_and_a_removed_one_takes_its_aspects(fight):
    alley, roof = fight.scene.zones
    aspects = {key: TemporaryAspect(text="Dark", zone=key) for key in (alley, roof, "")}
    put(fight, "troll", "Alley").set_scene(aspects=aspects)
    stale = go_offer(fight.actor("troll"), roof)

    fight.make(SCENE, {"move": "rename zone", "zone": alley, "text": "Yard"})
    assert fight.scene.zone_name("troll") == "Yard"
    for zone in (alley, roof):
        fight.make(SCENE, {"move": "remove zone", "zone": zone})

    assert (fight.scene.places, list(fight.scene.aspects)) == ({}, [""])
    with pytest.raises(Refused, match="not in the scene"):
        fight.send("troll", stale)


@pytest.mark.parametrize(
    ("names", "why"),
    [([" "], "a name"), (["roof"], "already"), (list("abcdefghijk"), "at most 12")],
)
def test_zones_have_names_of_their_own_and_a_limit(fight, names, why):
    with pytest.raises(Refused, match=why):
        fight.make(SCENE, {"move": "add zones", "names": names})


def test_targets_in_the_conflict_come_first_and_an_area_lists_them_by_zone(fight):
    idle, far, near = (fight.add_foe(name) for name in ("Idle", "Far", "Near"))
    for key, zone in (("troll", "Alley"), (idle, "Alley"), (near, "Alley"), (far, "Roof")):
        put(fight, key, zone)
    fight.make(SCENE, {"move": "start conflict", "bystanders": [idle]})
    shot = Offer("Fire", {}, aim=Aim(nobody=""))

    one = with_targets(shot, fight.table, "troll").inputs[0]
    area = with_targets(replace(shot, aim=Aim(is_area=True)), fight.table, "troll").inputs[0]

    assert [(name, one.zones[key]) for key, name in one.choices] == [
        ("Near", "Alley"),
        ("Far", "Roof"),
        ("Idle", "Alley"),
    ]
    assert area.choices_by_zone == [
        ("Alley", [(near, "Near"), (idle, "Idle")]),
        ("Roof", [(far, "Far")]),
    ]
