"""A live page hears of every change, and of nothing while there is none."""

import pytest
from django.urls import reverse

from tests.characters.wizard.pages import Tab
from tests.group import fresh
from tests.markup import text_of
from tests.play.open_page import OpenPage, drawn
from tests.play.pages import request_for, tap
from tests.reliability.writes import IN_A_CAMPAIGN, LIKE_ONE_OF_THOSE, Scene


def rename(group, runner):
    Tab(group.owner.client, runner, "concept").type("name", "Somebody Else").press()


def approve_a_new_name(group, runner):
    rename(group, runner)
    group.submit(runner)
    group.decide(runner)


def close_sheets(group, runner):
    group.gm.open("campaign-settings", group.campaign).press("Save", open_sheets=None)


def change_a_house_rule(group, runner):
    page = group.gm.open("house-rules", group.campaign).press("Save house rules", max_stunts=9)
    assert "done" in page.text


def promote_the_fellow(group, runner):
    url = reverse("set-role", args=[group.campaign.pk, group.fellow.membership.pk])
    group.gm.client.post(url, {"gm": ""})


def start_another(group, runner):
    group.fellow.client.post(reverse("start-character", args=[group.campaign.pk]))


@pytest.mark.parametrize("is_approved", [False, True])
@pytest.mark.parametrize(
    "change",
    [approve_a_new_name, close_sheets, change_a_house_rule, promote_the_fellow, start_another],
)
@pytest.mark.slow
def test_a_change_made_away_from_the_table_reaches_open_pages(group, change, is_approved):
    runner = group.approved("human-decker") if is_approved else group.add("human-decker")
    tap(group.owner.open("sheet", runner), "Stun 1")
    pages = [
        OpenPage(group.owner, "sheet", runner),
        OpenPage(group.fellow, "table", group.campaign),
    ]

    change(group, fresh(runner))
    statuses = [page.poll().status_code for page in pages]

    assert statuses == [200, 200]
    for page in pages:
        assert drawn(page.live) == drawn(page.reloaded())


def test_a_quiet_poll_is_one_read_and_a_change_is_sent_without_the_dock(
    group, django_assert_num_queries
):
    runner = group.approved()
    page = OpenPage(group.gm, "table", group.campaign)

    with django_assert_num_queries(1):
        assert page.ask().status_code == 204
    tap(group.owner.open("sheet", runner), "Stun 1")

    assert b"Marked Stun 1" in page.ask().content
    assert b'id="dock"' not in page.ask().content


def test_anothers_move_reaches_my_sheet(group):
    mine, theirs = group.approved(), group.add("elf-mage", owner=group.fellow)
    page = OpenPage(group.owner, "sheet", mine)

    group.fellow.client.post(*request_for(group.fellow.open("sheet", theirs), "Stun 1"))

    assert b"Marked Stun 1" in page.poll().content
    assert page.live.find(".//*[@id='panel-skills']") is not None


@pytest.mark.parametrize("is_in_a_campaign", [True, False])
def test_an_awarded_milestone_reaches_an_open_sheet(group, is_in_a_campaign):
    runner = group.approved()
    if not is_in_a_campaign:
        group.owner.client.post(reverse("take-out", args=[runner.pk]))
    page = OpenPage(group.owner, "sheet", runner)
    assert "There are milestones to spend" not in text_of(page.live)

    giver = group.gm if is_in_a_campaign else group.owner
    giver.client.post(reverse("milestones", args=[runner.pk]), {"kind": "minor"})
    page.poll()

    assert "There are milestones to spend" in text_of(page.live)


@pytest.mark.parametrize("name", IN_A_CAMPAIGN | LIKE_ONE_OF_THOSE)
def test_every_write_in_a_campaign_reaches_its_open_pages(db, name):
    scene = Scene()
    write = (IN_A_CAMPAIGN | LIKE_ONE_OF_THOSE)[name](scene)
    pages = [
        OpenPage(scene.gm, "table", scene.campaign),
        OpenPage(scene.gm, "sheet", scene.character),
    ]
    assert [page.ask().status_code for page in pages] == [204, 204]

    write.send()

    assert 204 not in [page.ask().status_code for page in pages]


@pytest.mark.parametrize("route", ["sheet", "table"])
def test_a_poll_token_tells_nothing_to_anyone_else_or_to_a_member_who_was_removed(
    group, client, route
):
    runner = group.approved()
    page = OpenPage(group.gm, route, runner if route == "sheet" else group.campaign)
    assert page.ask().status_code == 204

    assert page.ask(client).status_code == 404
    group.add_member("co", is_gm=True).client.post(
        reverse("remove-member", args=[group.campaign.pk, group.gm.membership.pk])
    )
    assert page.ask().status_code == 404
