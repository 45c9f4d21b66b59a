"""A campaign's issues are invoked and compelled as a scene's aspects are, and outlast the scene."""

from dataclasses import replace

import pytest

from rules.engine.campaign_aspects import CampaignAspects
from rules.engine.play.scene import SCENE
from tests.rules.engine.aspect_tables import (
    ADVANTAGE,
    heroes,
    key_of,
    points,
    runners,
    shown,
    total,
)

WAR = "The docks are at war"


def at_war(fight):
    fight.table = replace(fight.table, campaign_aspects=CampaignAspects(current_issues=[WAR]))
    return fight


@pytest.mark.parametrize(
    ("start", "who", "skill", "after"),
    [(runners, "troll", "Firearms", (6, 1)), (heroes, "ann", "Guns", (3, 4))],
)
def test_an_issue_is_invoked_for_a_fate_point(start, who, skill, after):
    fight = at_war(start()).roll(who, skill, 0)

    fight.invoke(who, aspect=WAR)

    assert (total(fight, who), *points(fight, who)) == after
    assert WAR not in fight.aspects_under(who)


def test_the_gm_compels_an_issue_and_it_stays():
    fight = at_war(runners()).press(SCENE, "Compel", on=WAR, whom="troll")

    fight.press("troll", "Accept", on="“")

    assert points(fight, "troll") == [3]
    assert fight.labels(SCENE, on=WAR) == ["Pay to invoke", "Compel"]


def test_an_issue_outlasts_the_scene_and_its_free_invokes_do_not():
    fight = at_war(runners())
    fight.roll("elf", "Perception", 0, ADVANTAGE, existing=key_of(fight, SCENE, WAR), against=2)
    assert shown(fight, SCENE) == {WAR: "1 free invoke for elf"}
    fight.roll("troll", "Firearms", 0).invoke("troll", aspect=WAR)
    assert (total(fight, "troll"), points(fight, "troll"), shown(fight, SCENE)) == (6, [2], {})

    fight.undo().make(SCENE, {"move": "clear scene"})

    assert fight.labels(SCENE, on=WAR) == ["Pay to invoke", "Compel"]


def test_a_campaign_without_aspects_has_no_panel_for_them():
    assert "campaign" not in [panel.key for panel in runners().panels(SCENE)]
