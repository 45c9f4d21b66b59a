"""A live page hears of every change, and is sent no more than it lacks."""

import random
import re
from copy import deepcopy
from xml.etree.ElementTree import tostring

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Membership
from characters.models import PlayEntry
from characters.play import company, moves
from rules.engine.memo import Memo
from tests.campaigns.cast import Page, Table, fresh
from tests.play.pages import request_for, tap
from tests.site.pages import Tab, parse, text_of

STEPS = 16


class OpenPage:
    """It polls, and fills in the parts that it kept, as `play.js` does."""

    def __init__(self, person, route, subject):
        self.client, self.url = person.client, reverse(route, args=[subject.pk])
        self.live = self.reloaded()

    def reloaded(self):
        return parse(self.client.get(self.url)).find(".//form[@id='live']")

    def ask(self, client=None):
        stamps = " ".join(part.get("data-stamp") for part in self.live.findall(".//*[@data-stamp]"))
        since, headers = self.live.get("data-pulse"), {"X-Live": "1", "X-Stamps": stamps}
        return (client or self.client).get(self.url, {"since": since}, headers=headers)

    def poll(self):
        response = self.ask()
        if response.status_code != 204:
            live = parse(response).find(".//form[@id='live']")
            for parent in live.findall(".//template[@data-kept]/.."):
                parent[:] = map(self._kept_or_new, parent)
            self.live = live
        return response

    def _kept_or_new(self, element):
        if stamp := element.get("data-kept"):
            return deepcopy(self.live.find(f".//*[@data-stamp='{stamp}']"))
        return element

    def assert_up_to_date(self):
        self.poll()
        assert drawn(self.live) == drawn(self.reloaded())


def drawn(live):
    markup = tostring(live, encoding="unicode")
    without_tokens = re.sub(r'token" value="\w+"', "", markup)
    return re.sub(r"\s*([<>])\s*", r"\1", without_tokens).split("<")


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


@pytest.mark.parametrize(
    ("game", "name", "npc"),
    [
        ("shadowfate", "elf-mage", "troll-samurai"),
        ("shadowfate", "dwarf-rigger", "human-decker"),
        ("socc", "socc-sorcerer", "socc-chromed-troll"),
    ],
)
def test_whatever_is_pressed_open_pages_show_what_a_reload_would(db, monkeypatch, game, name, npc):
    chance, table = random.Random(name), Table(game)
    monkeypatch.setattr(moves, "throw_die", lambda sides: chance.randint(1, sides))
    runner = table.approved(name)
    table.add(npc, role="npc")
    pages = [
        OpenPage(table.owner, "play", runner),
        OpenPage(table.gm, "play", runner),
        OpenPage(table.gm, "table", table.campaign),
        OpenPage(table.fellow, "table", table.campaign),
    ]

    for _ in range(STEPS):
        press_anything(chance.choice([pages[0], *pages[:3]]), chance)
        for page in pages:
            page.assert_up_to_date()

    assert PlayEntry.objects.count() > STEPS / 2


def rename(table, runner):
    Tab(table.owner.client, runner, "concept").type("name", "Somebody Else").press()


def approve_a_new_name(table, runner):
    rename(table, runner)
    table.submit(runner)
    table.decide(runner)


def close_sheets(table, runner):
    Campaign.objects.update(open_sheets=False)


def change_a_house_rule(table, runner):
    Campaign.objects.update(rules={"house_rules": {"matrix": "detailed"}})


def promote_the_fellow(table, runner):
    Membership.objects.filter(pk=table.fellow.seat.pk).update(is_gm=True)


def seat_another(table, runner):
    table.add("elf-mage", owner=table.fellow)


@pytest.mark.parametrize("is_approved", [False, True])
@pytest.mark.parametrize(
    "change",
    [approve_a_new_name, close_sheets, change_a_house_rule, promote_the_fellow, seat_another],
)
def test_a_change_made_away_from_the_table_reaches_open_pages(
    table, monkeypatch, change, is_approved
):
    runner = table.approved("human-decker") if is_approved else table.add("human-decker")
    tap(table.owner.open("play", runner), "Stun 1")
    pages = [OpenPage(table.owner, "play", runner), OpenPage(table.fellow, "table", table.campaign)]

    change(table, fresh(runner))
    statuses = [page.poll().status_code for page in pages]

    assert statuses[1] == 200
    monkeypatch.setattr(company, "_fighters", Memo(10))
    for page in pages:
        assert drawn(page.live) == drawn(page.reloaded())


def test_a_quiet_poll_is_two_reads_and_a_change_is_sent_without_the_dock(
    table, django_assert_num_queries
):
    runner = table.approved()
    page = OpenPage(table.gm, "table", table.campaign)

    with django_assert_num_queries(2):
        assert page.ask().status_code == 204
    tap(table.owner.open("play", runner), "Stun 1")

    assert b"Marked Stun 1" in page.ask().content
    assert b'id="dock"' not in page.ask().content


def test_anothers_move_does_not_send_my_sheet_again(table):
    mine, theirs = table.approved(), table.add("elf-mage", owner=table.fellow)
    page = OpenPage(table.owner, "play", mine)

    table.fellow.client.post(*request_for(table.fellow.open("play", theirs), "Stun 1"))
    sent = page.poll().content

    assert b"Marked Stun 1" in sent
    assert b"panel-skills" not in sent
    assert page.live.find(".//*[@id='panel-skills']") is not None


@pytest.mark.parametrize("route", ["play", "table"])
def test_a_pulse_tells_nothing_to_anyone_else_or_to_a_member_who_was_removed(table, client, route):
    runner = table.approved()
    page = OpenPage(table.gm, route, runner if route == "play" else table.campaign)
    assert page.ask().status_code == 204

    assert page.ask(client).status_code == 404
    table.gm.seat.delete()
    assert page.ask().status_code == 404
