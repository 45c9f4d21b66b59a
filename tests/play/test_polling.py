"""A live page hears of every change, and of nothing while there is none."""

import json
import random
import re
from uuid import uuid4
from xml.etree.ElementTree import tostring

import pytest
from django.urls import reverse

from characters.access import lock_character
from play import services
from play.models import LogEntry
from tests.characters.wizard.pages import Tab
from tests.group import Group, Page, fresh
from tests.markup import parse, text_of
from tests.play.pages import request_for, tap
from tests.reliability.writes import IN_A_CAMPAIGN, LIKE_ONE_OF_THOSE, Scene

STEPS = 16


class OpenPage:
    """It polls as `play.js` does."""

    def __init__(self, person, route, subject):
        self.client, self.url = person.client, reverse(route, args=[subject.pk])
        self.live = self.reloaded()

    def reloaded(self):
        return parse(self.client.get(self.url)).find(".//form[@id='live']")

    def ask(self, client=None):
        known = {
            "since": self.live.get("data-poll-token"),
            "bookmark": self.live.get("data-bookmark", ""),
            "only": [tab.get("id")[4:] for tab in self.live if "tab-page" in tab.get("class", "")],
        }
        return (client or self.client).get(self.url, known, headers={"X-Live": "1"})

    def poll(self):
        response = self.ask()
        if response.status_code != 204:
            self.merge(parse(response).find(".//*[@id='live']"))
        return response

    def merge(self, live):
        if live.get("data-log-update") is None:
            self.live = live
            return
        for name in ("data-poll-token", "data-watch-token", "data-bookmark"):
            self.live.set(name, live.get(name))
        for part in live:
            self.live.find(f".//*[@id='{part.get('id')}']")[:] = list(part)

    def assert_up_to_date(self):
        self.poll()
        assert drawn(self.live) == drawn(self.reloaded())


def drawn(live):
    markup = tostring(live, encoding="unicode")
    without_tokens = re.sub(r'token" value="\w+"', "", markup)
    return re.sub(r"\s*([<>])\s*", r"\1", without_tokens).split("<")


def is_only_the_log(response):
    return b"data-log-update" in response.content and b'id="tab-fight"' not in response.content


def roll(person, character):
    move = {"target": character.id.hex, "move": {"move": "roll", "skill": "Body"}}
    form = {"do": json.dumps(move), "token": uuid4().hex}
    assert person.client.post(character.get_absolute_url(), form).status_code == 302


def test_rolls_and_the_moves_of_others_send_a_sheet_only_its_log(group):
    mine, other = group.approved(), group.approved("elf-mage")
    page = OpenPage(group.owner, "sheet", mine)
    roll(group.owner, mine)
    assert not is_only_the_log(page.poll()), "its aspects can now be invoked"

    roll(group.owner, mine)
    tap(group.gm.open("sheet", other), "Stun 1")

    assert is_only_the_log(page.poll())
    assert drawn(page.live) == drawn(page.reloaded())


def test_any_other_write_among_the_rolls_sends_the_tabs(group):
    mine = group.approved()
    page = OpenPage(group.owner, "sheet", mine)
    writes = [
        lambda: tap(group.gm.open("sheet", mine), "Stun 1"),
        lambda: lock_character(mine.pk),
    ]

    for write in writes:
        roll(group.owner, mine)
        write()
        roll(group.owner, mine)

        assert not is_only_the_log(page.poll())
        assert drawn(page.live) == drawn(page.reloaded())


def press_anything(page, chance):
    """A button or a form's link, with words typed into every empty field."""
    links = [a.get("href") for a in page.live.iter("a") if a.get("data-dock") is not None]
    query = chance.choice(links) if links and chance.random() < 0.6 else ""
    shown = Page(page.client, page.client.get(page.url + query))
    place = shown.root.find(f".//*[@id='{'dock' if query else 'live'}']")
    if buttons := [button for button in place.iter("button") if button.get("name") == "do"]:
        button = chance.choice(buttons)
        url, data = shown.request(button.get("aria-label") or text_of(button))
        texts = {field.get("name") for field in place.iter("input") if not field.get("type")}
        typed = {name: f"Words {chance.random()}" for name in texts if not data.get(name)}
        page.client.post(url, data | typed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name", "npc"),
    [
        ("shadowfate", "elf-mage", "troll-samurai"),
        ("shadowfate", "dwarf-rigger", "human-decker"),
        ("socc", "socc-sorcerer", "socc-chromed-troll"),
    ],
)
def test_whatever_is_pressed_open_pages_show_what_a_reload_would(db, monkeypatch, game, name, npc):
    chance, group = random.Random(name), Group(game)
    monkeypatch.setattr(services, "throw_die", lambda sides: chance.randint(1, sides))
    runner = group.approved(name)
    group.add(npc, role="npc")
    pages = [
        OpenPage(group.owner, "sheet", runner),
        OpenPage(group.gm, "sheet", runner),
        OpenPage(group.gm, "table", group.campaign),
        OpenPage(group.fellow, "table", group.campaign),
    ]

    for _ in range(STEPS):
        press_anything(chance.choice([pages[0], *pages[:3]]), chance)
        for page in pages:
            page.assert_up_to_date()

    assert LogEntry.objects.count() > STEPS / 2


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
