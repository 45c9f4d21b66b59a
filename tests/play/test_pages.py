"""The live sheet and the table, through their forms."""

import threading

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.models import Campaign
from party.review.status import review_status
from play import services
from play.models import LogEntry
from tests.characters.printing.paper import reader
from tests.group import Group, Page, fresh
from tests.play.pages import do, follow, invoke, part, request_for, tap, things_on
from tests.support import HOSTILE, pdf_pages


@pytest.fixture
def runner(group):
    return group.approved()


def state_of(character):
    return fresh(character).actor.state


def test_a_character_outside_any_campaign_can_be_played(player, make):
    page = Page(player, player.get(reverse("sheet", args=[make().id])))

    page = do(page, "Firearms", "Roll", f_against="5", dice_Firearms="-1")
    assert "+3 Good against +5: Failure, by 2 = 4 Firearms − 1 dice" in part(page, "dock")
    page = invoke(page)
    assert "+5 Superb against +5: Tie" in part(page, "dock")
    page = tap(page, "Undo")
    assert "Undone." in part(page, "panel-log")
    assert "2 Fate points" in page.text


def test_the_sites_dice_show_every_face():
    assert {services.throw_die(3) for _ in range(200)} == {1, 2, 3}


def test_play_never_alters_an_approval(group, runner):
    page = tap(group.owner.open("sheet", runner), "Physical 2")
    do(page, "Fill in a new contact", f_text="Mags")

    assert (review_status(fresh(runner)), fresh(runner).approved.data) == ("approved", runner.data)
    assert "Mags" in group.fellow.open("sheet", runner).text
    assert (
        "Changed in play: A new contact: “Mags”" in group.gm.open("campaign", group.campaign).text
    )


def test_an_approval_accepts_what_changed_in_play(group, runner):
    do(group.owner.open("sheet", runner), "Fill in a new contact", f_text="Mags")

    group.submit(runner)
    assert "Changed in play" in group.gm.open("review", runner).text
    group.decide(runner)

    character = fresh(runner)
    assert (review_status(character), list(character.unreviewed_changes.all())) == ("approved", [])
    assert things_on(group.fellow.open("sheet", runner)).count("Mags") == 1


def test_a_request_that_is_sent_again_counts_once(group, runner):
    request = request_for(group.owner.open("sheet", runner), "Gain a fate point")

    for _ in range(2):
        group.owner.client.post(*request)

    assert (state_of(runner).fate_points, LogEntry.objects.count()) == (3, 1)


def test_a_refusal_keeps_what_was_typed(group, runner):
    page = do(group.owner.open("sheet", runner), "Add an aspect or boost", f_text="x" * 201)

    assert (page.status, "the limit is 200" in page.text) == (422, True)
    assert page.root.find(".//input[@name='f:text']").get("value") == "x" * 201


@pytest.mark.parametrize(
    "damage",
    [{"do": "{"}, {"token": ""}, {"dice:Firearms": "x"}, {"do": '{"target": "x", "move": {}}'}],
)
def test_a_damaged_request_changes_nothing(group, runner, damage):
    url, data = request_for(group.owner.open("sheet", runner), "Gain a fate point")

    assert group.owner.client.post(url, data | damage).status_code in (400, 404)
    assert fresh(runner).play_state is None


def test_the_gm_can_mark_an_absent_players_sheet_and_the_log_says_so(group, runner):
    tap(group.gm.open("table", group.campaign), "Stun 1")

    assert state_of(runner).marked("Stun") == {1}
    assert "Marked Stun 1 by gm" in group.owner.open("sheet", runner).text


def test_a_fellow_player_can_watch_but_not_touch(group, runner):
    marking = request_for(group.gm.open("table", group.campaign), "Stun 1")
    to_everyone = request_for(group.gm.open("table", group.campaign), "Give everyone a fate point")
    undoing = request_for(tap(group.owner.open("sheet", runner), "Stun 2"), "Undo")
    url = reverse("table", args=[group.campaign.pk])

    for _, data in (marking, to_everyone, undoing):
        assert group.fellow.client.post(url, data).status_code == 403
    assert (state_of(runner).marked("Stun"), state_of(runner).fate_points) == ({2}, 2)
    assert "Marked Stun 2" in group.fellow.open("table", group.campaign).text


def test_hidden_rolls_and_npcs_stay_with_the_gm(group, runner):
    npc = group.add("elf-mage", role="npc")
    do(group.gm.open("table", group.campaign), "Roll for anything", f_what="Ambush", hidden="on")
    tap(group.gm.open("sheet", npc), "Stun 1")
    seen = group.owner.open("table", group.campaign).text
    assert "Ambush" not in seen
    assert "Ashgrove" not in seen
    assert "Ambush Hidden" in group.gm.open("table", group.campaign).text

    do(group.gm.open("table", group.campaign), "Bring on an NPC")

    page = group.owner.open("table", group.campaign)
    rows = [row.get("id") for row in page.root.findall(".//ol[@id='order-of-play']/li")]
    assert rows == [f"character-{each.id.hex}" for each in (runner, npc)]
    assert part(page, rows[1]) == "Zoë Ashgrove NPC"


def test_with_closed_sheets_others_see_only_dice_and_totals(group, runner):
    Campaign.objects.update(open_sheets=False)
    do(tap(group.owner.open("sheet", runner), "Stun 1"), "Firearms", "Roll", dice_Firearms="1")
    tap(group.gm.open("table", group.campaign), "Start a conflict")

    text = group.fellow.open("table", group.campaign).text

    assert "alice: A roll +1 by hand +5 Superb" in text
    assert [word for word in ("Brickhouse", "Firearms", "Stun") if word in text] == []


def test_turns_pass_in_initiative_order_and_end_what_lasted_a_turn(group, runner):
    do(group.owner.open("sheet", runner), "Add a bonus or penalty", f_label="Dazed", f_lasts="turn")
    page = do(
        group.gm.open("table", group.campaign), "Add a quick foe", f_who="Drone", f_initiative="1"
    )

    page = tap(page, "Start a conflict")
    assert ("Brickhouse Acting Initiative 3" in page.text, len(state_of(runner).modifiers)) == (
        True,
        1,
    )
    stale = request_for(page, "Next turn")
    page = tap(page, "Next turn")
    assert ("Drone Acting Foe Initiative 1" in page.text, len(state_of(runner).modifiers)) == (
        True,
        0,
    )
    assert group.gm.client.post(stale[0], stale[1] | {"token": "another1"}).status_code == 422
    assert "Brickhouse’s turn Round 2" in tap(page, "Next turn").text


def test_the_gm_ends_the_scene_for_everyone_and_can_take_it_back(group, runner):
    tap(group.owner.open("sheet", runner), "Stun 1")
    do(group.owner.open("table", group.campaign), "Add a scene aspect", f_text=HOSTILE)

    page = do(group.gm.open("table", group.campaign), "End the scene")
    assert (state_of(runner).marks, HOSTILE in part(page, "setting")) == ({}, False)

    page = tap(page, "Undo")
    assert (state_of(runner).marked("Stun"), HOSTILE in part(page, "setting")) == ({1}, True)
    assert page.root.find(".//img") is None


@pytest.mark.django_db(transaction=True)
def test_two_people_marking_at_once_both_count():
    group = Group()
    runner = group.approved()
    pages = [person.open("sheet", runner) for person in (group.owner, group.gm)]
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


def test_the_pdf_is_as_the_character_is_now_unless_a_clean_copy_is_asked_for(pango, group, runner):
    page = tap(tap(group.owner.open("sheet", runner), "Stun 2"), "Gain a fate point")
    do(page, "Take a moderate consequence", f_text="Cracked ribs")
    url = reverse("pdf", args=[runner.id])

    clean, current, fillable = (
        group.owner.client.get(url, query).content for query in ({"clean": 1}, {}, {"fillable": 1})
    )

    assert "Cracked ribs" not in pdf_pages(clean)[0]
    assert "4 Moderate Cracked ribs" in pdf_pages(current)[0]
    values = {field["/TU"]: field["/V"] for field in reader(fillable).get_fields().values()}
    assert [values[name] for name in ("Stun 1", "Stun 2", "Fate points")] == ["/Off", "/on", "3"]


def test_a_form_that_is_no_longer_on_offer_says_so(group, runner):
    stale = do(group.owner.open("sheet", runner), "Take a severe consequence")
    tap(group.gm.open("sheet", runner), "Clear")

    assert "no longer on offer" in follow(stale, "Roll to treat it").text


def test_what_is_bought_is_on_paper_at_once_and_flagged_for_the_gm(pango, group, runner):
    picker = follow(follow(group.owner.open("sheet", runner), "Buy"), "Guns")
    assert "Katana" not in part(picker, "picker")

    tap(follow(follow(picker, "Sort by Name"), "Choose AK-97"), "Buy", f_is_free="1")

    paper = " ".join(pdf_pages(group.owner.client.get(reverse("pdf", args=[runner.id])).content))
    assert "AK-97 Firearms +4" in paper
    assert "Changed in play: Got AK-97" in group.gm.open("table", group.campaign).text
    assert review_status(fresh(runner)) == "approved"
