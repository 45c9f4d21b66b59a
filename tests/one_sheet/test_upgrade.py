"""What the release with format 1 stored in the middle of a campaign opens whole."""

import pytest
from django.core.management import call_command

from accounts.models import User, username_key
from campaigns.models import Campaign
from characters.models import Character
from party.review.status import review_status
from tests.characters.wizard.pages import Tab
from tests.group import Group, Person, fresh
from tests.one_sheet import doing
from tests.one_sheet.doing import gear_of
from tests.one_sheet.released import RELEASED, check_pending
from tests.shadowfate_site.commands.running import MANAGE, load_database, run

RIFLE = "AK-97"


@pytest.fixture(scope="module")
def migrated_rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    load_database(folder, RELEASED / "database.sql")
    dump = (
        "dumpdata",
        "accounts.User",
        "campaigns",
        "characters",
        "play",
        "party",
        "-o",
        "rows.json",
    )
    for arguments in (["migrate"], dump):
        result = run(folder, *arguments, command=MANAGE)
        assert result.returncode == 0, result.stderr
    return folder / "rows.json"


@pytest.fixture
def site(db, migrated_rows):
    call_command("loaddata", migrated_rows, verbosity=0)
    group = Group.__new__(Group)
    group.campaign = Campaign.objects.get(name="Neon Rain")
    group.gm, group.owner = logged_in("gm"), logged_in("alice")
    return group


def logged_in(name):
    person = Person()
    person.user = User.objects.get(username=name)
    person.client.force_login(person.user)
    return person


def named(name):
    return Character.objects.get(data__name=name)


def check_fallen(sheet):
    assert (sheet.values["ratings"]["Lifestyle"], sheet.values["cash"]) == (2, 10_000)


@pytest.mark.slow
def test_every_page_opens_and_no_verdict_changes(site):
    statuses = {str(each): review_status(each) for each in Character.objects.all()}

    assert {name: status for name, status in statuses.items() if status != "approved"} == {
        "Pending": "proposing",
        "Submitted": "submitted",
        "Taken back": "changes",
        "Rebuild": "breaks",
        "Late": "draft",
    }
    for character in Character.objects.all():
        for route in ("sheet", "review", "history", "milestones", "print", "download"):
            assert doing.download(site.gm, route, character)


def test_pending_changes_are_written_in_and_the_draft_is_a_proposal(site):
    pending = named("Pending")

    check_pending(pending.actor)
    assert gear_of(pending.sheet) == [RIFLE]
    assert sorted(gear_of(pending.draft_sheet)) == [RIFLE, "Sap"]


def test_the_gm_can_reverse_a_pending_purchase(site):
    site.gm.open("review", named("Pending")).press(f"Reverse: Bought {RIFLE}")

    assert gear_of(named("Pending").sheet) == []
    assert named("Pending").actor.state.harms == {}


def test_an_edit_from_before_can_be_undone(site):
    Tab(site.owner.client, named("Pending"), "gear").press("Undo Add Sap")

    assert named("Pending").proposal is None


def test_an_open_submission_is_approved_with_each_change_once(site):
    submitted = named("Submitted")
    assert "Stealth" not in submitted.sheet.values["ratings"]

    site.decide(submitted)

    sheet = fresh(submitted).sheet
    assert (review_status(fresh(submitted)), sheet.values["ratings"]["Stealth"]) == ("approved", 1)
    assert (gear_of(sheet).count(RIFLE), gear_of(sheet).count("Helmet")) == (1, 0)
    assert [aspect.text for aspect in sheet.aspects].count("One arm") == 1


def test_taking_back_an_earlier_approval_leaves_what_play_brought(site):
    doing.take_back(site, named("Twice"))

    assert {RIFLE, "Helmet"} <= set(gear_of(named("Twice").sheet))


def test_the_state_of_play_finds_its_things(site):
    rigger, ping = (
        doing.saved_file(site.owner, named(n)).data()["play"] for n in ("Rigger", "Ping")
    )

    assert rigger["marks"] == {"Machine: GM-Nissan Doberman 2": {"2": True}}
    assert rigger["link"]["jumped_in"] == "GM-Nissan Doberman 2"
    assert ping["marks"] == {"companion Juno": {"2": True}}
    assert "Owes the ghost" in [aspect.text for aspect in named("Ping").draft_sheet.aspects]
    check_fallen(named("Fallen").draft_sheet)
    assert named("Late").sheet.values["cash"] == 5_000


def test_the_gm_is_told_once_whose_numbers_have_moved(site):
    told = {str(each): each.notice_to_gm for each in Character.objects.exclude(notice_to_gm="")}

    assert set(told) == {"Pinned", "Ping", "Banned later"}
    assert ("7 → 3" in told["Pinned"], "5 → 7" in told["Ping"]) == (True, True)
    assert "Waived: Uzi IV" in told["Banned later"]
    assert "Pinned" in site.gm.open("home").text
    assert "today’s" not in site.owner.open("review", named("Pinned")).text
    site.gm.open("review", named("Pinned")).press("Noted")
    assert "Pinned" not in site.gm.open("home").text


def test_a_campaign_file(db):
    campaign = doing.open_campaign(Person("gm"), (RELEASED / "campaign.json").read_bytes())

    assert {(each.role, str(each.owner)) for each in campaign.characters.all()} == {("pc", "alice")}
    assert campaign.characters.count() == 10
    check_pending(named("Pending").actor)
    assert "Sap" in gear_of(named("Pending").draft_sheet)


def test_a_pdf_and_a_character_file(db):
    alice = Person("alice")

    for name in ("pending.pdf", "fallen.json"):
        doing.upload(alice, (RELEASED / name).read_bytes())

    check_pending(named("Pending").actor)
    check_fallen(named("Fallen").sheet)


def test_names_addresses_and_the_log_carry_over(site):
    assert User.objects.get(username="alice").name_key == username_key("ALICE")
    assert "Pending: Marked Wealth 2" in logged_in("bob").open("table", site.campaign, log=600).text
