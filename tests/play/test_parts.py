"""An open page is sent only the parts that have changed, and still shows what a reload would."""

import gc
import json
import random
import weakref
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import transaction
from django.db.models import Manager, Model, QuerySet
from django.http import QueryDict
from django.urls import reverse

from campaigns.access import lock_campaign
from campaigns.models import Campaign
from characters.models import Character
from play import drawing, services
from play.buttons import read_posted_move
from play.loaded_tables import is_in_play
from play.models import LogEntry
from play.roster import TableRoster
from rules.engine.play import tabs
from rules.engine.play.offers import Offer
from rules.engine.sheet import Sheet
from tests.group import Group, Page, fresh
from tests.markup import text_of
from tests.one_sheet.doing import send_move
from tests.play.open_page import OpenPage, drawn
from tests.play.pages import request_for

FIGHT = ["fight"]
STEPS = 24
TABLES = [
    ("shadowfate", "elf-mage", "dwarf-rigger", "troll-samurai"),
    ("shadowfate", "human-decker", "ork-adept", "elf-mage"),
    ("socc", "socc-sorcerer", "socc-chromed-troll", "socc-sorcerer"),
]


class Fight:
    """Two runners, on their Fight tabs, and a GM at the table, against three guards."""

    def __init__(self, group, first="troll-samurai", second="elf-mage"):
        self.mine, self.theirs = group.approved(first), group.add(second, owner=group.fellow)
        self.campaign = group.campaign
        self.gm = OpenPage(group.gm, "table", group.campaign)
        self.gm.move("scene", {"move": "add foes", "foe": "corp-guard", "count": 3})
        self.gm.move("scene", {"move": "start conflict"})
        self.me = OpenPage(group.owner, "sheet", self.mine, FIGHT)
        self.them = OpenPage(group.fellow, "sheet", self.theirs, FIGHT)
        self.next_turn()
        for page in (self.me, self.them):
            page.poll()

    @property
    def scene(self):
        return TableRoster(self.campaign).scene

    def next_turn(self):
        move = {"move": "next turn", "after": self.scene.acting, "number": self.scene.turn_number}
        self.gm.move("scene", move)


def test_a_turn_that_passes_sends_a_sheet_only_whose_turn_it_is(group):
    fight = Fight(group)
    before = text_of(fight.me.part("now"))

    fight.next_turn()
    fight.me.poll()

    assert fight.me.sent == ["now"]
    assert text_of(fight.me.part("now")) != before


def test_an_attack_on_a_foe_leaves_the_others_sheets_and_rows_alone(group):
    fight = Fight(group)
    (guards,) = fight.scene.foes
    punch = {"move": "roll", "skill": "Close Combat", "action": "attack", "targets": [guards]}

    fight.me.move(fight.mine.id.hex, punch)
    theirs, gms = fight.them.poll().text, fight.gm.poll().text

    assert "now" in fight.them.sent
    assert set(fight.them.sent) <= {"now", "panel-zones"}
    assert "Close Combat" in theirs
    assert gms.count('<li id="log-group-') == 1
    assert f'id="character-{fight.theirs.id.hex}"' not in gms
    assert drawn(fight.gm.live) == drawn(fight.gm.reloaded())


def test_a_roll_sends_its_own_sheet_only_the_group_whose_aspects_it_can_take(group):
    fight = Fight(group)
    assert "Pay to invoke" not in text_of(fight.me.part("panel-aspects"))

    fight.me.move(fight.mine.id.hex, {"move": "roll", "skill": "Athletics"})

    assert fight.me.sent == ["now", "panel-aspects"]
    assert "Pay to invoke" in text_of(fight.me.part("panel-aspects"))


@pytest.mark.parametrize(("game", "first", "second", "npc"), TABLES[::2])
def test_conceding_goes_from_an_open_sheet_while_an_attack_waits(db, game, first, second, npc):
    group = Group(game)
    fight = Fight(group, first, second)
    (guards,) = fight.scene.foes
    roster = TableRoster(group.campaign)
    offers = (each for panel in roster.table.actor(guards).panels() for each in panel.all_offers)
    attack = next(each.move for each in offers if each.move["move"] == "attack")
    assert "Concede" in text_of(fight.me.part("panel-stress"))

    fight.gm.move(guards, {**attack, "targets": [fight.mine.id.hex]})
    fight.me.poll()

    assert "Concede" not in text_of(fight.me.part("panel-stress"))
    assert "live" not in fight.me.sent


def test_any_group_can_be_a_part_and_keep_its_popovers(group, monkeypatch):
    comes_and_goes = Offer("Now and then", {"move": "concede"}, only_if=bool)
    monkeypatch.setattr(tabs.Group, "all_offers", [comes_and_goes])

    weapons = OpenPage(group.owner, "sheet", group.approved()).part("panel-weapons")

    wanted = {each.get("popovertarget") for each in weapons.iter("button")} - {None}
    assert wanted
    assert wanted == {each.get("id") for each in weapons.findall(".//*[@popover]")}


def test_an_undo_sent_to_a_table_that_one_is_not_at_undoes_nothing(group):
    Fight(group)
    entry = LogEntry.objects.first()
    button = json.dumps({"target": "scene", "move": {"move": "undo"}, "entry": entry.pk})

    answer = group.gm.client.post(
        reverse("table", args=[uuid4()]), {"do": button, "token": "x" * 8}
    )

    entry.refresh_from_db()
    assert (answer.status_code, entry.state) == (404, LogEntry.State.STANDS)


def test_a_poll_after_a_move_reads_only_who_is_asking(group, django_assert_num_queries):
    fight = Fight(group)
    fight.next_turn()
    fight.me.poll()

    # The version, and then the session, the user, the character and the membership.
    with django_assert_num_queries(5):
        assert fight.them.poll().status_code == 200


def test_neither_the_shared_table_nor_a_drawing_keeps_a_request_in_memory(group):
    runner = group.approved()
    move = request_for(group.owner.open("sheet", runner), "Gain a fate point")

    request = weakref.ref(group.owner.client.post(*move, headers={"X-Live": "1"}).wsgi_request)
    group.owner.open("characters")  # The test client keeps its latest request.
    gc.collect()

    assert is_in_play(group.campaign.pk)
    assert request() is None


def test_a_page_whose_drawing_is_forgotten_is_sent_everything(group):
    fight = Fight(group)
    fight.next_turn()
    fight.me.live.set("data-drawing", "of-another-process")

    answer = fight.me.poll().text

    assert fight.me.sent == ["live"]
    assert "data-unchanged" not in answer


def test_a_gms_drawing_tells_a_player_nothing(group):
    fight = Fight(group)
    (guards,) = fight.scene.foes
    player = OpenPage(group.owner, "table", group.campaign)
    fight.gm.move("scene", {"move": "hide foe", "key": guards, "is_hidden": True})
    player.live.set("data-drawing", fight.gm.live.get("data-drawing"))

    answer = player.ask().text

    assert "is hidden" in text_of(fight.gm.live)
    assert 'id="order-of-play"' in answer
    assert (guards in answer, "is hidden" in answer) == (False, False)


def test_a_removal_and_its_undo_leave_an_open_page_in_the_order_of_a_reload(group):
    fight = Fight(group)
    for words in ("Rain", "Smoke"):
        fight.me.move(fight.mine.id.hex, {"move": "add aspect", "text": words})
    first, _ = fresh(fight.mine).actor.state.aspects
    fight.gm.poll()

    send_move(group.owner, fight.mine, {"move": "remove aspect", "key": first})
    send_move(group.owner, fight.mine, {"move": "undo"}, entry=LogEntry.objects.first().pk)

    fight.gm.assert_up_to_date()
    fight.me.assert_up_to_date()


def test_a_move_that_is_rolled_back_reaches_no_page(group):
    fight = Fight(group)
    button = json.dumps({"target": fight.mine.id.hex, "move": {"move": "fate points", "by": 1}})
    form = QueryDict(urlencode({"do": button, "token": "rolledback"}))

    with transaction.atomic():
        services.make_or_undo_move(read_posted_move(form, group.owner.user), group.campaign.pk)
        transaction.set_rollback(True)
    lock_campaign(group.campaign.pk)

    fight.me.assert_up_to_date()


def test_a_retired_runners_log_still_says_what_was_done_to_them(group):
    fight = Fight(group)
    entry = LogEntry.objects.first()
    entry.data["report"]["others"] = {fight.mine.id.hex: {"title": "Soaked to the skin"}}
    entry.save()
    Character.objects.filter(pk=fight.mine.pk).update(standing=Character.Standing.RETIRED)

    assert "Soaked to the skin" in group.owner.open("sheet", fight.mine).text


def test_an_unplayed_sheet_in_a_campaign_offers_a_clean_copy_since_play_may_change_it(group):
    assert "A clean copy" in group.owner.open("sheet", group.approved()).text


def press_anything(page, chance):
    """A button or a form's link, with words typed into every empty field and any target."""
    links = [a.get("href") for a in page.live.iter("a") if a.get("data-dock") is not None]
    query = chance.choice(links) if links and chance.random() < 0.6 else ""
    shown = Page(page.client, page.client.get(page.url + query))
    place = shown.root.find(f".//*[@id='{'dock' if query else 'live'}']")
    urgent = place.findall(".//*[@class='urgent']//button")
    buttons = [each for each in urgent or place.iter("button") if each.get("name") == "do"]
    if buttons := [button for button in buttons if "disabled" not in button.attrib]:
        button = chance.choice(buttons)
        _, data = shown.request(button.get("aria-label") or text_of(button))
        inputs = list(place.iter("input"))
        texts = {field.get("name") for field in inputs if not field.get("type")}
        typed = {name: f"Words {chance.random()}" for name in sorted(texts) if not data.get(name)}
        if targets := [field for field in inputs if "targets" in field.get("name", "")]:
            target = chance.choice(targets)
            typed[target.get("name")] = target.get("value")
        page.post(data | typed | {"do": button.get("value")})


def rows_among(value):
    """Return the database's rows that are anywhere in an answer."""
    if isinstance(value, Model | QuerySet | Manager):
        return [value]
    if isinstance(value, Mapping):
        value = list(value.values())
    elif is_dataclass(value) and not isinstance(value, Sheet | type):
        value = [getattr(value, field.name) for field in fields(value)]
    is_a_collection = isinstance(value, list | tuple | set)
    return [row for member in value for row in rows_among(member)] if is_a_collection else []


@pytest.mark.slow
@pytest.mark.parametrize("is_a_fight", [False, True])
@pytest.mark.parametrize(("game", "first", "second", "npc"), TABLES)
def test_whatever_is_pressed_open_pages_show_what_a_reload_would(
    db, monkeypatch, game, first, second, npc, is_a_fight
):
    chance, group = random.Random(f"{first} {is_a_fight}"), Group(game)
    monkeypatch.setattr(services, "throw_die", lambda sides: chance.randint(1, sides))
    Campaign.objects.update(open_sheets=first != "human-decker")
    group.add(npc, role="npc")
    fight = Fight(group, first, second) if is_a_fight else None
    runner = fight.mine if fight else group.approved(first)
    pages = [
        OpenPage(group.owner, "sheet", runner),
        OpenPage(group.gm, "table", group.campaign),
        OpenPage(group.gm, "sheet", runner),
        OpenPage(group.fellow, "table", group.campaign),
    ]
    on_a_phone = OpenPage(group.owner, "sheet", runner, FIGHT)
    pressing = [pages[0], pages[1], *(pages if fight else pages[:3])]

    for step in range(STEPS):
        press_anything(chance.choice(pressing), chance)
        if fight and step % 4 == 0 and fight.scene.is_in_conflict:
            fight.next_turn()
        # A page may miss several moves, as a sleeping phone does.
        for page in (each for each in pages if chance.random() < 0.8):
            page.assert_up_to_date()
        if chance.random() < 0.3:
            on_a_phone.show(chance.choice(["fight", "fight", "log", "story"]))
        on_a_phone.assert_up_to_date()

    assert LogEntry.objects.count() > STEPS / 2
    for page in pages:
        lock_campaign(group.campaign.pk)
        page.poll()
        parts = drawing._remembered[page.live.get("data-drawing")].values()
        assert rows_among([(part.arguments, part.answers) for part in parts]) == []
