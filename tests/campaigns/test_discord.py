"""Posting to Discord, against a stand-in on loopback."""

import json
import re
import threading
from collections import Counter
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.message_queue import send_due_messages
from accounts.models import QueuedMessage
from campaigns.discord import sending
from campaigns.discord.addresses import webhook_path
from campaigns.discord.posts import MAX_WAITING, post
from campaigns.models import Campaign, Webhook
from play.models import LogEntry
from tests.group import Person
from tests.markup import text_of
from tests.one_sheet import doing
from tests.play.pages import tap
from tests.play.test_aspect_pages import TOO_BIG

SECRET = "s3cret-" + "t" * 61
WEBHOOK = f"/api/webhooks/123456789012345678/{SECRET}"
ADDRESS = f"https://discord.com{WEBHOOK}"
ROLL = {"move": "roll", "skill": "Firearms"}


class Channel(HTTPServer):
    """It takes every post, but for those that `answers` has another status and headers for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers = [], []

    def collect(self):
        """Work through the queue, and return the texts that were sent, without their escapes."""
        self.requests.clear()
        send_due_messages()
        return [re.sub(r"\\(.)", r"\1", body["content"]) for _, body in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def channel(group, monkeypatch):
    server = Channel()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(sending, "connect", lambda: HTTPConnection(*server.server_address))
    group.gm.open("discord", group.campaign).press("Connect", webhook_password=ADDRESS)
    assert server.requests == [], "nothing is sent inside a request"
    assert server.collect() == ["**Neon Rain**\nShadowFate will post here."]
    yield server
    server.shutdown()
    server.server_close()


def recap(*texts):
    for text in texts:
        post(Campaign.objects.get(), "recaps", "Recap", text)


def later():
    Webhook.objects.update(paused_until=timezone.now())
    QueuedMessage.objects.update(due_at=timezone.now())


@pytest.mark.parametrize(
    "address",
    [f" {ADDRESS}/\n", f"https://ptb.discord.com{WEBHOOK}", f"https://discordapp.com{WEBHOOK}"],
)
def test_discords_own_addresses_are_taken(address):
    assert webhook_path(address) == f"{WEBHOOK}?wait=true"


@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com{WEBHOOK}",
        f"https://discord.com.example.org{WEBHOOK}",
        f"https://discord.com@example.org{WEBHOOK}",
        f"https://discord.com:8443{WEBHOOK}",
        f"{ADDRESS}/../../users",
        f"{ADDRESS}?x=1",
        "https://discord.com/channels/1/2",
    ],
)
def test_no_other_address_is(address):
    assert webhook_path(address) is None


def test_open_rolls_turns_and_decisions_are_posted(group, channel):
    runner = group.approved()
    doing.send_move(group.owner, runner, ROLL, dice={"Firearms": 1}, against=2)
    doing.send_move(group.gm, runner, {"move": "next turn"}, target="scene")

    assert channel.collect() == [
        f"**{runner} was submitted**",
        f"**{runner} was approved**",
        f"**{runner}: Firearms**\n(+1 by hand) +5 Superb against +2, success with style.",
        f"**Round 1: {runner} acts**",
    ]
    assert {path for path, _ in channel.requests} == {f"{WEBHOOK}?wait=true"}


@pytest.mark.slow
def test_nothing_hidden_or_from_a_closed_sheet_is_posted(group, channel):
    group.gm.open("campaign-settings", group.campaign).press("Save", open_sheets=None)
    runner, npc = group.approved(), group.add(role="npc")
    doing.send_move(group.owner, runner, ROLL)
    address = json.dumps({"target": npc.id.hex, "move": ROLL})
    group.gm.client.post(npc.get_absolute_url(), {"do": address, "token": "a" * 8, "hidden": "on"})
    doing.send_move(group.gm, npc, ROLL, dice={"Firearms": 0})

    assert channel.collect() == [
        "**alice’s character was submitted**",
        "**alice’s character was approved**",
        f"**{npc}**\n(+0 by hand) +4 Great.",
    ]


def attack(person, attacker, target, **more):
    address = json.dumps({"target": attacker.id.hex, "move": ROLL | {"action": "attack"}})
    form = {"do": address, "token": "a" * 8, "f:targets[]": target.id.hex, **more}
    assert person.client.post(attacker.get_absolute_url(), form).status_code == 302


def defend(person, character, **more):
    page = person.open("sheet", character)
    labels = (each.get("aria-label") or text_of(each) for each in page.root.iter("button"))
    tap(page, next(label for label in labels if label.startswith("Defend: ")), **more)


@pytest.mark.slow
@pytest.mark.parametrize("secret", ["a hidden roll", "a closed sheet"])
def test_no_defense_gives_away_the_attack_that_it_answers(group, channel, secret):
    runner, npc = group.add(), group.add("elf-mage", role="npc")
    doing.send_move(group.gm, npc, {"move": "bring on", "npc": npc.id.hex}, target="scene")

    if secret == "a hidden roll":
        attack(group.gm, npc, runner, hidden="on")
        defend(group.owner, runner)
        assert "against +" not in group.fellow.open("table", group.campaign).text
    else:
        Campaign.objects.update(open_sheets=False)
        attack(group.owner, runner, npc)
        defend(group.gm, npc)

    assert LogEntry.objects.first().record.answers
    assert channel.collect() == []


@pytest.mark.slow
def test_an_invoke_shows_a_player_no_defense_that_the_gm_hid(group):
    runner, npc = group.add(), group.add("elf-mage", role="npc")
    doing.send_move(group.gm, npc, {"move": "bring on", "npc": npc.id.hex}, target="scene")
    attack(group.owner, runner, npc)
    defend(group.gm, npc, hidden="on")

    page = tap(group.owner.open("sheet", runner), f"Pay to invoke: “{TOO_BIG}”")

    assert LogEntry.objects.first().follows.is_hidden
    assert "A defense" not in page.text


@pytest.mark.slow
def test_a_roll_that_still_waits_is_not_posted_once_the_sheets_are_closed(group, channel):
    doing.send_move(group.owner, group.add(), ROLL)
    recap("We lived.")

    group.gm.open("campaign-settings", group.campaign).press("Save", open_sheets=None)

    assert channel.collect() == ["**Recap**\nWe lived."]


def test_waiting_rolls_leave_room_for_a_recap(channel):
    for _ in range(MAX_WAITING + 1):
        post(Campaign.objects.get(), "rolls", "A roll")
    recap("We lived.")

    assert Counter(QueuedMessage.objects.values_list("subject", flat=True)) == {
        "rolls": 100,
        "recaps": 1,
    }


def test_the_gm_is_told_while_discord_refuses_the_posts(group, channel):
    channel.answers = [(400, {})]

    for is_told in (True, False):
        recap("We lived.")
        channel.collect()
        assert ("Discord refused" in group.gm.open("discord", group.campaign).text) == is_told


@pytest.mark.slow
def test_only_the_chosen_topics_are_posted(group, channel):
    group.gm.open("discord", group.campaign).press("Save", topics="recaps")
    doing.send_move(group.owner, group.approved(), ROLL)
    recap("We lived.")

    assert channel.collect() == ["**Recap**\nWe lived."]


def test_text_stays_text_mentions_nobody_and_fits(channel):
    text = "@everyone <@&1> [a](https://example.org) ||b|| " + "\U0001f3b2*" * 2400
    recap(text)

    joined = "".join(channel.collect())
    bodies = [body for _, body in channel.requests]
    assert joined.replace("\u200b", "") == f"**Recap**\n{text}"
    assert all(len(body["content"].encode("utf-16-le")) <= 4000 for body in bodies)
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)
    unescaped = re.sub(r"\\.", "", "".join(body["content"] for body in bodies))
    assert re.findall(r"@everyone|[<\[|*]", unescaped.removeprefix("**Recap**")) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "is_taken"),
    [
        ((429, {"Retry-After": "30"}), False),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "30.5"}), True),
        ((502, {}), False),
    ],
)
def test_posts_wait_as_long_as_discord_asks_and_stay_in_order(channel, answer, is_taken):
    channel.answers = [answer]
    recap("one", "two")

    assert len(channel.collect()) == 1
    recap("three")
    assert channel.collect() == []
    assert (QueuedMessage.objects.first().due_at - timezone.now()).total_seconds() > 20
    later()
    assert [text.split()[-1] for text in channel.collect()] == ["one", "two", "three"][is_taken:]


@pytest.mark.slow
def test_a_redirect_is_not_followed(channel):
    channel.answers = [(307, {"Location": "/elsewhere"})]
    recap("one")

    assert len(channel.collect()) == 1
    assert not QueuedMessage.objects.exists()


@pytest.mark.slow
def test_a_deleted_webhook_is_never_asked_again_and_the_gm_is_told(group, channel):
    channel.answers = [(404, {})]
    recap("one", "two")

    assert len(channel.collect()) == 1
    recap("three")
    assert (channel.collect(), Webhook.objects.count()) == ([], 0)
    assert "webhook has been deleted" in group.gm.open("campaign", group.campaign).text
    assert "webhook" not in group.owner.open("campaign", group.campaign).text


@pytest.mark.slow
def test_no_page_file_or_log_shows_the_address(group, channel, caplog):
    channel.answers = [(400, {}), (500, {})]
    recap("one", "two")
    channel.collect()
    url = reverse("discord", args=[group.campaign.pk])
    responses = [
        group.gm.client.get(url),
        group.gm.client.post(url, {"webhook_password": f"{ADDRESS}?x"}),
        group.owner.client.post(url, {"webhook_password": ADDRESS}),
        group.gm.client.get(reverse("download-campaign", args=[group.campaign.pk])),
    ]

    assert [response.status_code for response in responses] == [200, 422, 403, 200]
    assert not any(SECRET.encode() in response.getvalue() for response in responses)
    assert "Discord" in caplog.text
    assert SECRET not in caplog.text


def test_share_links_and_invitations_have_previews(group):
    runner = group.approved()
    group.owner.client.post(reverse("share", args=[runner.pk]))
    runner.refresh_from_db()

    def preview(page):
        tags = page.root.iter("meta")
        return {tag.get("property"): tag.get("content") for tag in tags if tag.get("property")}

    shared = preview(Person().open("shared-sheet", runner.share_token))
    invitation = preview(Person().open("join", group.campaign.invitation))
    assert (shared["og:title"], invitation["og:title"]) == (str(runner), "Join Neon Rain")
    assert shared["og:image"].startswith("http://")
    assert preview(group.owner.open("sheet", runner)) == {}
