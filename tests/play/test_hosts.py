"""The GM's systems, through the pages: what reaches a player, in whole responses."""

import re

import pytest

from play.models import SceneState
from tests.group import Group, fresh
from tests.one_sheet import doing
from tests.play.pages import do, follow, part, tap

SECRETS = re.compile(r"Black IC|Eject|Trace and Trap|Legendary \+8|8 quality|of 10|Vault")


@pytest.mark.slow
def test_no_response_to_a_player_has_what_a_system_hides_until_it_fires(db):
    group = Group("socc")
    hacker = group.add("socc-sorcerer", skills={"Computers": 4})

    def table(person):
        return person.open("table", group.campaign)

    def matrix():
        return group.owner.open("sheet", hacker, tab="matrix")

    guards = {"f_rating": "8", "f_kind": "Open", "m_countermeasures": ["Black IC", "Eject"]}
    do(table(group.gm), "Add a system", f_called="Vault", f_is_hidden="1", **guards)
    do(table(group.gm), "Add a system", f_called="<b>Tower</b>", **guards)
    pages = [matrix(), tap(matrix(), "Hack it"), follow(matrix(), "Sneak toward the core")]
    pages.append(do(matrix(), "Sneak toward the core", dice_Computers="4", dice_System="-1"))
    pages += [group.owner.open("sheet", hacker, tab=tab) for tab in ("fight", "log")]
    pages += [table(group.owner), table(group.fellow)]

    bodies = [page.response.content.decode() for page in pages]
    assert [(page.status, "<b>Tower</b>" in page.text) for page in pages] == [(200, True)] * 8
    assert [SECRETS.findall(body) for body in bodies] == [[]] * 8
    assert not any("<b>Tower" in body for body in bodies)
    assert fresh(hacker).actor.state.run.quality == 0
    assert {"Black IC", "Legendary +8", "8 quality", "of 10", "Vault"} <= set(
        SECRETS.findall(table(group.gm).text)
    )

    do(matrix(), "Break the ICE", dice_Computers="0", dice_System="0")
    assert set(SECRETS.findall(table(group.fellow).text)) == {"Black IC", "Eject"}
    assert len(SceneState.objects.get().scene.hosts) == 2


@pytest.mark.slow
def test_a_host_is_played_on_in_a_campaign_that_was_saved_and_opened(group):
    decker = group.add("human-decker")
    details = {"f_called": "Ares", "f_rating": "9", "m_countermeasures": ["Black IC"]}
    do(group.gm.open("table", group.campaign), "Add a host", **details)
    doing.play(group.owner, decker, "Jack in")
    sheet = group.owner.open("sheet", decker, tab="matrix")
    do(sheet, "Hack by stealth", dice_Cracking="3", f_purpose="Advantage")

    campaign = doing.move_campaign(group)
    moved, table = campaign.characters.get(), group.gm.open("table", campaign)
    assert f"{moved}: 1 mark." in part(table, "panel-hosts")
    tap(do(table, "Fire Black IC", dice_IC="0"), "Do not defend")

    hits = fresh(moved).actor.state.hits.values()
    assert [(hit.gauge, hit.amount) for hit in hits] == [("Matrix", 9), ("Stun", 9)]
