"""The live sheet and the table, through their forms."""

import threading

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import PlayEntry
from characters.play import moves
from rules.shadowfate.play.wares import stock
from tests.campaigns.cast import Page, Table, fresh
from tests.play.pages import do, follow, part, request_for, tap
from tests.printing.paper import reader
from tests.support import HOSTILE, pdf_pages


@pytest.fixture
def runner(table):
    return table.approved()


def state_of(character):
    return fresh(character).actor.state


def test_a_character_outside_any_campaign_can_be_played(player, make):
    page = Page(player, player.get(reverse("play", args=[make().id])))

    page = do(page, "Firearms", "Roll", f_against="5", dice_Firearms="-1")
    assert "+3 Good against +5: Failure, by 2 = 4 Firearms − 1 dice" in part(page, "dock")
    page = do(page, "Invoke: +2")
    assert "+5 Superb against +5: Tie" in part(page, "dock")
    page = tap(page, "Undo")
    assert "Undone." in part(page, "panel-log")
    assert "2 Fate points" in page.text


def test_the_sites_dice_show_every_face():
    assert {moves.throw_die(3) for _ in range(200)} == {1, 2, 3}


def test_play_never_alters_an_approval(table, runner):
    page = tap(table.owner.open("play", runner), "Physical 2")
    do(page, "A new contact", f_text="Mags")

    assert (fresh(runner).status, fresh(runner).approved.data) == ("approved", runner.data)
    assert "Mags" in table.fellow.open("sheet", runner).text
    assert (
        "Changed in play: A new contact: “Mags”" in table.gm.open("campaign", table.campaign).text
    )


def test_an_approval_accepts_what_changed_in_play(table, runner):
    do(table.owner.open("play", runner), "A new contact", f_text="Mags")

    table.submit(runner)
    assert "Changed in play" in table.gm.open("review", runner).text
    table.decide(runner)

    character = fresh(runner)
    assert (character.status, character.change_rows) == ("approved", [])
    assert table.fellow.open("sheet", runner).text.count("Mags") == 1


def test_a_request_that_is_sent_again_counts_once(table, runner):
    request = request_for(table.owner.open("play", runner), "Gain a fate point")

    for _ in range(2):
        table.owner.client.post(*request)

    assert (state_of(runner).fate_points, PlayEntry.objects.count()) == (3, 1)


def test_a_refusal_keeps_what_was_typed(table, runner):
    page = do(table.owner.open("play", runner), "Add an aspect or boost", f_text="x" * 201)

    assert (page.status, "the limit is 200" in page.text) == (422, True)
    assert page.root.find(".//input[@name='f:text']").get("value") == "x" * 201


@pytest.mark.parametrize(
    "damage",
    [{"do": "{"}, {"token": ""}, {"dice:Firearms": "x"}, {"do": '{"target": "x", "move": {}}'}],
)
def test_a_damaged_request_changes_nothing(table, runner, damage):
    url, data = request_for(table.owner.open("play", runner), "Gain a fate point")

    assert table.owner.client.post(url, data | damage).status_code in (400, 404)
    assert fresh(runner).play_state is None


def test_the_gm_can_mark_an_absent_players_sheet_and_the_log_says_so(table, runner):
    tap(table.gm.open("table", table.campaign), "Stun 1")

    assert state_of(runner).marked("Stun") == {1}
    assert "Marked Stun 1 by gm" in table.owner.open("play", runner).text


def test_a_fellow_player_can_watch_but_not_touch(table, runner):
    marking = request_for(table.gm.open("table", table.campaign), "Stun 1")
    to_everyone = request_for(table.gm.open("table", table.campaign), "A fate point each")
    undoing = request_for(tap(table.owner.open("play", runner), "Stun 2"), "Undo")
    url = reverse("table", args=[table.campaign.pk])

    for _, data in (marking, to_everyone, undoing):
        assert table.fellow.client.post(url, data).status_code == 403
    assert (state_of(runner).marked("Stun"), state_of(runner).fate_points) == ({2}, 2)
    assert "Marked Stun 2" in table.fellow.open("table", table.campaign).text


def test_hidden_rolls_and_npcs_stay_with_the_gm(table, runner):
    npc = table.add("elf-mage", role="npc")
    do(table.gm.open("table", table.campaign), "Roll for anything", f_what="Ambush", hidden="on")
    tap(table.gm.open("play", npc), "Stun 1")
    seen = table.owner.open("table", table.campaign).text
    assert "Ambush" not in seen
    assert "Ashgrove" not in seen
    assert "Ambush Hidden" in table.gm.open("table", table.campaign).text

    do(table.gm.open("table", table.campaign), "Bring on an NPC")

    page = table.owner.open("table", table.campaign)
    assert part(page, "panel-order") == "Initiative 3 Brickhouse 2 Zoë Ashgrove"
    assert page.root.find(f".//section[@id='mat-{npc.id.hex}']") is None


def test_with_closed_sheets_others_see_only_dice_and_totals(table, runner):
    Campaign.objects.update(open_sheets=False)
    do(tap(table.owner.open("play", runner), "Stun 1"), "Firearms", "Roll", dice_Firearms="1")
    tap(table.gm.open("table", table.campaign), "Start")

    text = table.fellow.open("table", table.campaign).text

    assert "alice: A roll +1 by hand +5 Superb" in text
    assert [word for word in ("Brickhouse", "Firearms", "Stun") if word in text] == []


def test_turns_pass_in_initiative_order_and_end_what_lasted_a_turn(table, runner):
    do(table.owner.open("play", runner), "Add a modifier", f_label="Dazed", f_lasts="turn")
    page = do(
        table.gm.open("table", table.campaign), "Add someone", f_who="Drone", f_initiative="1"
    )

    page = tap(page, "Start")
    assert ("3 Brickhouse Acting" in page.text, len(state_of(runner).modifiers)) == (True, 1)
    stale = request_for(page, "Next turn")
    page = tap(page, "Next turn")
    assert ("1 Drone Acting" in page.text, len(state_of(runner).modifiers)) == (True, 0)
    assert table.gm.client.post(stale[0], stale[1] | {"token": "another1"}).status_code == 422
    assert "round 2 3 Brickhouse Acting" in tap(page, "Next turn").text


def test_the_gm_ends_the_scene_for_everyone_and_can_take_it_back(table, runner):
    tap(table.owner.open("play", runner), "Stun 1")
    do(table.owner.open("table", table.campaign), "Add a scene aspect", f_text=HOSTILE)

    page = do(table.gm.open("table", table.campaign), "Scene")
    assert (state_of(runner).marks, HOSTILE in part(page, "panel-scene")) == ({}, False)

    page = tap(page, "Undo")
    assert (state_of(runner).marked("Stun"), HOSTILE in part(page, "panel-scene")) == ({1}, True)
    assert page.root.find(".//img") is None


@pytest.mark.django_db(transaction=True)
def test_two_people_marking_at_once_both_count():
    table = Table()
    runner = table.approved()
    pages = [person.open("play", runner) for person in (table.owner, table.gm)]
    together = threading.Barrier(2)

    def mark(page, box):
        together.wait()
        page.client.post(*request_for(page, box))
        page.client.post(*request_for(page, "Gain a fate point"))
        connection.close()

    threads = [
        threading.Thread(target=mark, args=(page, f"Stun {n}")) for n, page in enumerate(pages, 1)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert (state_of(runner).marked("Stun"), state_of(runner).fate_points) == ({1, 2}, 4)


def test_the_pdf_is_as_the_character_is_now_unless_a_clean_copy_is_asked_for(pango, table, runner):
    page = tap(tap(table.owner.open("play", runner), "Stun 2"), "Gain a fate point")
    do(page, "Take moderate", f_text="Cracked ribs")
    url = reverse("pdf", args=[runner.id])

    clean, current, fillable = (
        table.owner.client.get(url, query).content for query in ({"clean": 1}, {}, {"fillable": 1})
    )

    assert "Cracked ribs" not in pdf_pages(clean)[0]
    assert "4 Moderate Cracked ribs" in pdf_pages(current)[0]
    values = {field["/TU"]: field["/V"] for field in reader(fillable).get_fields().values()}
    assert [values[name] for name in ("Stun 1", "Stun 2", "Fate points")] == ["/Off", "/on", "3"]


def test_a_form_that_is_no_longer_on_offer_says_so(table, runner):
    stale = do(table.owner.open("play", runner), "Take severe")
    tap(table.gm.open("play", runner), "Clear")

    assert "no longer on offer" in follow(stale, "Treat").text


def test_what_is_bought_is_on_paper_at_once_and_flagged_for_the_gm(pango, table, runner):
    wares = {ware.name: key for key, ware in stock(runner.actor).items()}

    do(table.owner.open("play", runner), "Guns", f_item=wares["AK-97"], f_is_free="1")

    paper = " ".join(pdf_pages(table.owner.client.get(reverse("pdf", args=[runner.id])).content))
    assert "AK-97 Firearms +4" in paper
    assert "Changed in play: Got AK-97" in table.gm.open("table", table.campaign).text
    assert fresh(runner).status == "approved"
