"""The GM deals with a foe's hit from the table's page."""

import pytest

from play.models import SceneState
from tests.play.pages import tap

HIT = {"hits": {"h": {"amount": 5, "gauge": "Stress", "source": "a burst"}}}


def put_in_scene(group, **stats):
    data = {"foes": {"foe-a": {"stats": stats, "state": HIT}}}
    SceneState.objects.update_or_create(campaign=group.campaign, defaults={"data": data})
    return group.gm.open("table", group.campaign)


def the_foe():
    return SceneState.objects.get().scene.foes["foe-a"].state


@pytest.mark.slow
def test_one_tap_fells_part_of_a_mob_and_the_players_are_told(group):
    page = put_in_scene(group, name="Corp guards", count=6, stress=1)

    page = tap(page, "Spread it over the group")

    assert "4 of 6 left" in page.text
    players = group.owner.open("table", group.campaign).text
    assert "Two of the Corp guards fall. Four are left." in players
    assert "Marked" not in players
    tap(page, "Undo")
    assert (the_foe().fallen, list(the_foe().hits)) == (0, ["h"])


@pytest.mark.slow
def test_one_tap_takes_a_box_and_a_consequence(group):
    page = put_in_scene(group, name="Boss", rank="main", stress=3, consequences=3)

    tap(page, "Mark box 3 and take a mild consequence")

    assert (the_foe().marked("Stress"), list(the_foe().harms)) == ({3}, ["mild"])
