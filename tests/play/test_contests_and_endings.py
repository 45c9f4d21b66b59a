"""Teamwork, contests and the end of a scene, through the pages of several people."""

import pytest

from campaigns.models import Campaign
from play.models import SceneState
from tests.group import fresh
from tests.one_sheet.doing import move_campaign
from tests.play.pages import do, follow, invoke, part, tap
from tests.support import HOSTILE

pytestmark = pytest.mark.slow


@pytest.fixture
def troll(group):
    return group.add()


@pytest.fixture
def elf(group):
    return group.add("elf-mage", owner=group.fellow)


def table(group):
    return group.gm.open("table", group.campaign)


def scene_of(group):
    return SceneState.objects.get(campaign=group.campaign).scene


def shoot(group, troll, target):
    form = follow(group.owner.open("sheet", troll), "Fire")
    return tap(form, "Fire", dice_Attack="4", **{"f_targets[]": target})


def test_ending_the_scene_leaves_nothing_waiting_and_one_undo_brings_it_all_back(group, troll, elf):
    do(table(group), "Add a quick foe", f_who="Ganger")
    (ganger,) = scene_of(group).foes
    tap(group.gm.open("table", group.campaign, rows=ganger), "Let me defend for it")
    shoot(group, troll, elf.id.hex)
    tap(group.fellow.open("sheet", elf), "Do not defend")
    shoot(group, troll, elf.id.hex)
    shoot(group, troll, ganger)
    helping = {"f_skill": "Willpower", "f_targets[]": troll.id.hex}
    do(group.fellow.open("sheet", elf), "Help someone", **helping)
    tap(group.owner.open("sheet", troll), "Mark as dead")
    before = scene_of(group), fresh(troll).actor.state, fresh(elf).actor.state
    assert (len(before[0].attacks), len(before[2].hits)) == (3, 1)

    page = do(table(group), "End the scene")

    assert (scene_of(group).attacks, scene_of(group).foes) == ({}, {})
    assert (fresh(elf).actor.alerts(), fresh(troll).actor.way_out) == ([], "Dead")
    assert fresh(elf).actor.state.harms
    assert "calls off 2 unanswered attacks" in group.fellow.open("table", group.campaign).text
    tap(page, "Undo")
    assert (scene_of(group), fresh(troll).actor.state, fresh(elf).actor.state) == before


def test_a_contest_between_closed_sheets(group, troll, elf):
    Campaign.objects.filter(pk=group.campaign.pk).update(open_sheets=False)
    sides = {"m_first": [troll.id.hex], "m_second": [elf.id.hex]}
    do(table(group), "Start a contest", f_skill="Willpower", f_title=HOSTILE, **sides)

    mine = do(group.owner.open("sheet", troll), "Roll another way", dice_Contest="-4")
    do(table(group), "Roll another way", dice_Contest="4")
    page = invoke(mine)

    assert "alice 0; bob 2." in part(page, "dock")
    assert ("bob 2 of 3" in part(page, "panel-contest"), "Zoë" in page.text) == (True, False)
    assert (HOSTILE in page.text, page.root.find(".//img[@onerror]")) == (True, None)
    assert "Start exchange 2" not in page.text
    tap(table(group), "Start exchange 2")
    assert "Exchange 2" in part(group.fellow.open("sheet", elf), "alerts")


def test_a_challenge_from_the_gms_form_to_its_results(group, troll):
    rows = {
        "f_skills[]": ["Body", "", "Firearms"],
        "f_difficulties[]": ["1", "2", "9"],
        "f_goals[]": [HOSTILE, "", ""],
        "f_takers[]": ["anyone"] * 3,
    }
    do(table(group), "Start a challenge", **rows)
    form = follow(group.owner.open("sheet", troll), "Roll another way: Firearms")
    tap(form, "Roll another way", dice_Task="0")

    page = tap(table(group), "End the challenge")

    assert f"{HOSTILE}: not tried. Body against +1, for anyone in the party." in part(page, "dock")
    assert "Firearms: failure. Against +9: +4 by Brickhouse." in part(page, "dock")


def test_a_contest_and_help_are_played_on_from_a_campaign_file(group, troll, elf):
    sides = {"m_first": [troll.id.hex], "f_rating": "2"}
    do(table(group), "Start a contest", f_skill="Willpower", **sides)
    helping = {"f_skill": "Willpower", "f_targets[]": troll.id.hex}
    do(group.fellow.open("sheet", elf), "Help someone", **helping)

    group.campaign = move_campaign(group)
    page = tap(table(group), "Roll Willpower")

    assert "+ 1 with help from Zoë Ashgrove" in part(page, "dock")
    assert list(scene_of(group).contest.exchange.rolls) == ["1"]
