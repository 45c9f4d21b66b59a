"""A campaign file carries the whole campaign, and each player claims their part with a link."""

import json

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from characters.edits import edit_character
from characters.models import Character
from party.gm_notes import gm_notes_on, write_gm_notes
from party.review.status import review_status
from rules.engine.operations import Set
from tests.characters.wizard.pages import Tab
from tests.group import Person, fresh
from tests.one_sheet import doing
from tests.one_sheet.doing import gear_of


@pytest.fixture
def samurai(group):
    """Approved with a waiver and an advance, played, and with a submission that waits."""
    alice = group.owner
    samurai = group.add(knowledge=list("abcde"))
    group.submit(samurai, "Well read")
    group.decide(samurai, note="Welcome.")
    doing.award(group, samurai, "significant")
    alice.open("milestones", samurai).press("Spend it")
    Tab(alice.client, samurai, "ranks").press("Stealth 1")
    group.submit(samurai)
    group.decide(samurai)
    doing.award(group, samurai, "minor")
    doing.loot(alice, samurai)
    doing.play(alice, samurai, "Write notes", text="Door code 4471")
    notes = Set(path=("notes",), old="", new="For my eyes only")
    edit_character(user=alice.user, character_id=samurai.id, operations=[notes])
    Tab(alice.client, samurai, "gear").press("Remove Helmet")
    group.submit(samurai)
    group.gm.open("review", samurai).press("Add the comment", text="Mind your head.")
    write_gm_notes(fresh(samurai), "Owes the mob")
    return fresh(samurai)


@pytest.fixture
def moved(group, samurai):
    return doing.move_campaign(group).characters.get()


def test_the_character_arrives_as_it_was(samurai, moved):
    assert moved.sheet.values == samurai.sheet.values
    assert (moved.role, review_status(moved), moved.approved.number) == ("pc", "submitted", 2)
    assert [waiver.reason for waiver in moved.sheet.waivers] == ["Well read"]
    assert ("Helmet" in gear_of(moved.sheet), "Helmet" in gear_of(moved.draft_sheet)) == (
        True,
        False,
    )
    assert (gm_notes_on(moved), moved.actor.state.notes) == ("Owes the mob", "Door code 4471")


@pytest.mark.parametrize("page", ["review", "history", "milestones"])
@pytest.mark.slow
def test_the_gm_reads_the_same_pages(group, samurai, moved, page):
    assert group.gm.open(page, moved).text == group.gm.open(page, samurai).text
    assert "Self-awarded" not in group.gm.open(page, moved).text


def test_private_notes_stay_behind(group, samurai):
    assert b"my eyes" not in doing.download(group.gm, "download-campaign", group.campaign)


def test_an_unclaimed_character_is_in_the_party_under_its_players_name(group, moved):
    assert "Troll Street Samurai · alice" in group.gm.open("campaign", moved.campaign).text
    assert group.owner.open("sheet", moved).status == 404


def test_the_gm_decides_undoes_and_takes_back_on_the_new_server(group, moved):
    group.decide(moved)
    loot = next(entry for entry in moved.log_entries.all() if entry.record.change)
    assert doing.undo(group.gm, moved, loot.pk)
    doing.take_back(group, moved)
    doing.take_back(group, moved)

    sheet = fresh(moved).sheet
    assert ("AK-97" in gear_of(sheet), "Helmet" in gear_of(sheet)) == (False, True)
    assert "Stealth" not in sheet.values["ratings"]


def test_a_link_claims_the_characters_and_works_for_one_account(group, moved):
    token = moved.campaign.stand_ins.get(user__stands_in_for="alice").token
    assert reverse("join", args=[token]) in group.gm.open("people", moved.campaign).response.text
    ally, latecomer = Person("ally"), Person("latecomer")
    late_page = latecomer.open("join", token)

    request = ally.open("join", token).request("Join as ally")
    answers = [ally.client.post(*request).status_code for _ in range(2)]

    assert answers == [302, 302]
    assert fresh(moved).owner == ally.user
    assert "Mind your head." in ally.open("review", moved).text
    assert "Owes the mob" not in ally.open("review", moved).text
    assert late_page.press("Join as latecomer").status == 404


def test_a_player_sees_nobody_elses_link(group, moved):
    doing.claim(group.fellow, moved.campaign, "bob")
    token = moved.campaign.stand_ins.get(user__stands_in_for="alice").token

    page = group.fellow.open("people", moved.campaign)

    assert ("alice" in page.text, token in page.response.text) == (True, False)


def test_a_replaced_link_stops_working(group, moved):
    token = moved.campaign.stand_ins.get(user__stands_in_for="alice").token

    group.gm.open("people", moved.campaign).press("Replace the link for alice")

    assert group.owner.open("join", token).status == 404


def test_the_characters_of_someone_who_is_not_coming_go_to_the_gm(group, moved):
    group.gm.open("people", moved.campaign).press("Stop waiting for alice")

    assert (fresh(moved).owner, fresh(moved).campaign) == (group.gm.user, None)


def test_a_campaign_moves_again_before_anyone_has_claimed(group, samurai, moved):
    group.campaign = moved.campaign

    again = doing.move_campaign(group).characters.get()

    assert (str(again.owner), review_status(again)) == ("alice", "submitted")
    assert group.gm.open("history", again).text == group.gm.open("history", samurai).text


def places_in(data, path=()):
    members = data.items() if isinstance(data, dict) else enumerate(data[:1])
    for key, member in members:
        yield (*path, key)
        if isinstance(member, dict | list) and key not in ("file", "choices", "before", "record"):
            yield from places_in(member, (*path, key))


@pytest.mark.slow
def test_a_damaged_file_opens_or_is_refused_and_leaves_nothing(group, samurai):
    content = doing.download(group.gm, "download-campaign", group.campaign)
    odd_values = [None, "zzz", 7, [], {}]
    refusals = 0

    for number, (*parents, key) in enumerate(places_in(json.loads(content))):
        holder = data = json.loads(content)
        for step in parents:
            holder = holder[step]
        holder[key] = odd_values[number % len(odd_values)]
        before = [model.objects.count() for model in (Campaign, Character, User)]

        page = doing.upload(group.gm, json.dumps(data).encode(), "upload-campaign")

        if page.status == 422:
            refusals += 1
            assert [model.objects.count() for model in (Campaign, Character, User)] == before
        else:
            for character in Campaign.objects.latest("created_at").characters.all():
                for route in ("review", "history", "sheet"):
                    assert (
                        group.gm.client.get(reverse(route, args=[character.id])).status_code == 200
                    )
    assert refusals > 50
