"""Actions, invokes and compels, through the pages."""

import pytest

from campaigns.models import Campaign
from characters.models import Character
from play.models import LogEntry, SceneState
from tests.exchange.test_round_trips import get, upload
from tests.group import Person, fresh
from tests.play.pages import aspects_under_the_roll, do, follow, invoke, part, request_for, tap
from tests.support import HOSTILE

TOO_BIG, EXPELLED = "Too big for this city", "Expelled, with honours"


@pytest.fixture
def troll(group):
    return group.approved()


def add_elf(group):
    elf = group.add("elf-mage", owner=group.fellow)
    Character.objects.filter(pk=elf.pk).update(standing="active")
    return fresh(elf)


def points(character):
    return fresh(character).actor.state.fate_points


def test_an_advantage_is_made_and_then_invoked_with_a_tap(group, troll):
    form = follow(follow(group.owner.open("sheet", troll), "Firearms"), "Create an advantage")
    page = tap(form, "Roll", f_text=HOSTILE, dice_Firearms="1")
    assert "2 free invokes for Brickhouse" in part(page, "panel-scene")

    page = do(page, "Firearms", "Roll", dice_Firearms="-4")
    assert aspects_under_the_roll(page)[0] == f"{HOSTILE} the scene · Free, 2 left"
    page = invoke(page, f_effect="reroll", dice_Firearms="0")
    page = invoke(page, dice_Firearms="4")

    assert ("+6 Fantastic" in part(page, "dock"), points(troll)) == (True, 2)


def test_a_compel_waits_for_the_player_who_cannot_offer_or_withdraw_one(group, troll):
    compel = f"Compel: “{TOO_BIG}”"
    request = request_for(follow(group.gm.open("sheet", troll), compel), "Compel", f_words=HOSTILE)
    assert group.owner.client.post(*request).status_code == 422
    group.gm.client.post(*request)

    page = group.owner.open("sheet", troll)

    assert (HOSTILE in part(page, "alerts"), "Withdraw" in page.text) == (True, False)
    tap(page, "Accept, and gain a fate point")
    assert points(troll) == 3


@pytest.mark.slow
def test_the_gm_agrees_to_a_proposal_and_answers_for_the_absent_from_the_table(group, troll):
    elf = add_elf(group)
    had, form = points(elf), follow(group.owner.open("sheet", troll), "Propose a compel")
    option = next(each for each in form.root.iter("option") if EXPELLED in each.text)
    tap(form, "Propose a compel", f_aspect=option.get("value"))

    tap(tap(group.gm.open("table", group.campaign), "Agree"), "Accept, and gain a fate point")

    assert (points(troll), points(elf)) == (1, had + 1)


@pytest.mark.slow
def test_a_tap_on_the_sheet_or_the_table_invokes_on_the_latest_roll(group, troll):
    own = f"Pay to invoke: “{TOO_BIG}”"
    do(group.gm.open("table", group.campaign), "Add a scene aspect", f_text="Fog")
    assert "Pay to invoke" not in group.owner.open("sheet", troll).text

    page = do(group.owner.open("sheet", troll), "Firearms", "Roll", dice_Firearms="0")
    stale = group.owner.open("sheet", troll)
    assert "+6 Fantastic" in part(tap(page, own), "dock")
    assert "cannot be invoked now" in tap(stale, own).text
    for other in (group.fellow, group.gm):
        assert "Pay to invoke" not in other.open("table", group.campaign).text
    assert group.fellow.client.post(*request_for(stale, own)).status_code in (403, 404)
    page = tap(group.owner.open("table", group.campaign), "Pay to invoke: “Fog”")

    assert ("+8 Legendary" in part(page, "dock"), points(troll)) == (True, 0)


@pytest.mark.slow
def test_a_roll_from_before_the_campaign_is_not_the_latest_roll(group, troll):
    Character.objects.update(campaign=None)
    page = do(group.owner.open("sheet", troll), "Firearms", "Roll", dice_Firearms="0")
    page = tap(page, "Pay to invoke")
    assert "+6 Fantastic" in part(page, "dock")

    Character.objects.update(campaign=group.campaign)

    assert "Pay to invoke" not in group.owner.open("sheet", troll).text
    assert "Roll first" in tap(page, "Pay to invoke").text


@pytest.mark.slow
@pytest.mark.parametrize("then", ["absorb the drain", "pass the turn"])
def test_no_invoke_is_offered_on_a_roll_that_is_settled(group, then):
    elf = group.approved("elf-mage")
    tap(group.gm.open("table", group.campaign), "Start a conflict")
    page = do(group.owner.open("sheet", elf), "Cast", dice_Drain="-4", dice_Sorcery="0")
    entry = LogEntry.objects.first()
    assert (bool(aspects_under_the_roll(page)), len(fresh(elf).actor.state.hits)) == (True, 1)

    if then == "pass the turn":
        tap(group.gm.open("table", group.campaign), "Next turn")
    else:
        absorb = fresh(elf).actor.alerts()[0].all_offers[0]
        (do if absorb.has_form else tap)(page, absorb.label)

    page = group.owner.open("sheet", elf, show=entry.pk, tab="log")
    assert (aspects_under_the_roll(page), "This roll is settled" in page.text) == ([], True)
    assert "Invoke" not in part(page, "panel-log")


@pytest.mark.slow
def test_a_closed_sheet_shows_in_no_list_and_no_log(group, troll):
    elf = add_elf(group)
    assert EXPELLED in do(group.owner.open("sheet", troll), "Firearms", "Roll").text
    Campaign.objects.update(open_sheets=False)

    do(group.gm.open("sheet", elf), f"Compel: “{EXPELLED}”", "Compel")
    page = tap(group.fellow.open("sheet", elf), "Accept, and gain a fate point")
    assert EXPELLED in invoke(do(page, "Stealth", "Roll"), EXPELLED).text

    sheet = group.owner.open("sheet", troll)
    pages = [
        do(sheet, "Firearms", "Roll"),
        follow(sheet, "Propose a compel"),
        follow(follow(sheet, "Firearms"), "Create an advantage"),
        group.owner.open("table", group.campaign),
    ]
    assert [EXPELLED.encode() in page.response.content for page in pages] == [False] * 4
    assert "bob accepts a compel" in pages[-1].text


@pytest.mark.slow
def test_the_gms_points_are_the_gms_to_see_and_a_scene_aspect_compels_anyone(group, troll):
    table = do(group.gm.open("table", group.campaign), "Add a scene aspect", f_text="Fog")
    assert "1 fate point" in part(table, "panel-gm-fate")
    assert "2 fate points" in part(tap(table, "Gain one"), "panel-gm-fate")
    assert "GM’s fate points" not in group.owner.open("table", group.campaign).text

    do(table, "Compel: “Fog”", "Compel")

    assert "“Fog”" in part(group.owner.open("sheet", troll), "alerts")


@pytest.mark.slow
def test_owners_and_compels_go_with_the_campaign_file(group, troll):
    elf = add_elf(group)
    do(group.gm.open("sheet", troll), f"Compel: “{TOO_BIG}”", "Compel")
    form = follow(follow(group.fellow.open("sheet", elf), "Perception"), "Create an advantage")
    tap(form, "Roll", f_text="Guided", f_place=troll.id.hex, dice_Perception="0")
    other = Person("other")

    upload(other, get(group.gm, "download-campaign", group.campaign), "upload-campaign")

    moved = Campaign.objects.exclude(pk=group.campaign.pk).get()
    new_troll, new_elf = moved.characters.order_by("created_at")
    (aspect,) = new_troll.actor.state.aspects.values()
    assert aspect.owner == new_elf.id.hex
    table = other.open("table", moved)
    tap(table, "Undo: Perception")
    tap(table, "Accept, and gain a fate point")
    assert (fresh(new_troll).actor.state.aspects, points(new_troll)) == ({}, 3)
    assert SceneState.objects.get(campaign=moved).scene.compels == {}
