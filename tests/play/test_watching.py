"""During a fight a page is told of each move at once, and asks little meanwhile."""

from queue import Empty, SimpleQueue
from uuid import uuid4

import pytest
from django.test import Client

from campaigns.access import lock_campaign
from campaigns.models import Campaign
from play.watching import CHANGED, UNCHANGED, Watch
from shadowfate_site import waiting_room
from shadowfate_site.line import Line
from tests.one_sheet import doing
from tests.play.pages import tap

AMPLE = 60


def token_of(page):
    return next(e for e in page.root.iter() if e.get("id") == "live").get("data-watch-token")


def start_a_conflict(group, runner):
    doing.send_move(group.gm, runner, {"move": "next turn"}, target="scene")


def test_a_page_watches_only_during_a_fight_and_is_told_of_the_next_move(
    group, django_assert_num_queries
):
    runner = group.approved()
    assert token_of(group.owner.open("sheet", runner)) == ""
    start_a_conflict(group, runner)
    query = {"watch": token_of(group.owner.open("sheet", runner))}
    assert query["watch"] == token_of(group.gm.open("table", group.campaign))

    with django_assert_num_queries(1):
        before = group.owner.client.get(runner.get_absolute_url(), query)
    tap(group.gm.open("sheet", runner), "Stun 1")
    after = group.owner.client.get(runner.get_absolute_url(), query)

    assert (before.status_code, after.status_code, after.content) == (UNCHANGED, CHANGED, b"")


def test_a_version_cannot_be_guessed_at(group):
    runner = group.approved()
    campaign = Campaign.objects.get()
    signature = Watch(campaign.id, campaign.state_version - 1).token.rpartition("-")[2]
    guess = f"{campaign.id.hex}-{campaign.state_version}-{signature}"

    assert Client().get(runner.get_absolute_url(), {"watch": guess}).status_code == 404


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_watch_is_held_until_its_own_campaign_changes(group):
    room, campaign = waiting_room.WaitingRoom(Line()), Campaign.objects.get()
    current, stale = SimpleQueue(), SimpleQueue()

    room.hold(Watch(campaign.id, campaign.state_version), current.put)
    room.hold(Watch(campaign.id, campaign.state_version - 1), stale.put)

    assert stale.get(timeout=AMPLE) == CHANGED
    assert current.empty()
    lock_campaign(campaign.id)
    assert current.get(timeout=AMPLE) == CHANGED


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_watch_is_let_go_in_time_without_news(group, monkeypatch):
    monkeypatch.setattr(waiting_room, "LONGEST_WAIT_IN_SECONDS", 0)
    campaign, released = Campaign.objects.get(), SimpleQueue()

    room = waiting_room.WaitingRoom(Line())
    room.hold(Watch(campaign.id, campaign.state_version), released.put)

    assert released.get(timeout=AMPLE) == UNCHANGED


def test_news_waits_for_a_gap_between_other_requests(monkeypatch):
    monkeypatch.setattr(waiting_room, "still_current", lambda watches: set())
    monkeypatch.setattr(waiting_room, "LONGEST_DELAY_OF_NEWS_IN_SECONDS", AMPLE)
    requests, told = Line(), SimpleQueue()
    room = waiting_room.WaitingRoom(requests)

    with requests.turn(head_start=AMPLE):
        room.hold(Watch(uuid4(), 1), told.put)
        with pytest.raises(Empty):
            told.get(timeout=0.3)

    assert told.get(timeout=AMPLE / 2) == CHANGED


def test_news_that_is_overdue_waits_for_nothing(monkeypatch):
    monkeypatch.setattr(waiting_room, "still_current", lambda watches: set())
    monkeypatch.setattr(waiting_room, "LONGEST_DELAY_OF_NEWS_IN_SECONDS", 0)
    requests, told = Line(), SimpleQueue()
    room = waiting_room.WaitingRoom(requests)

    with requests.turn(head_start=AMPLE):
        for _ in range(6):
            room.hold(Watch(uuid4(), 1), told.put)

        assert [told.get(timeout=AMPLE / 2) for _ in range(6)] == [CHANGED] * 6
