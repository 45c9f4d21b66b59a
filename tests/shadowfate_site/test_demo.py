import re

import pytest

from accounts.models import User
from campaigns.models import Campaign
from characters.models import Character, Revision
from party.models import Comment
from party.review.status import review_status
from party.roster import delete_campaign
from shadowfate_site.demo.accounts import set_up_demo
from tests.group import PASSWORD, Person
from tests.shadowfate_site.commands.running import run

pytestmark = pytest.mark.django_db


def logged_in(login):
    person = Person()
    person.open("account_login").press("Log in", login=login.user.username, password=login.password)
    return person


def row_counts():
    return [model.objects.count() for model in (User, Campaign, Character, Revision, Comment)]


def test_the_gm_logs_in_to_a_whole_table_and_approves_a_real_change():
    demo = set_up_demo()
    characters = list(demo.campaign.characters.all())
    players = [character for character in characters if character.role == "pc"]
    [waiting] = [character for character in players if review_status(character) == "submitted"]

    assert sorted(c.role for c in characters) == ["npc"] * 3 + ["pc"] * 3 + ["pregen"]
    assert [foe.stats.stress for foe in demo.campaign.kept_foes.all()] == [1, 3]
    assert [str(run) for run in demo.campaign.runs.all()] == ["Low Water"]
    assert all(character.sheet.legal for character in characters)
    assert all(character.approved for character in players)

    gm = logged_in(demo.logins[0])
    assert "sample-face is waiting for your review" in gm.open("home").text
    assert "Salvage Rights" in gm.open("campaign-rules", demo.campaign).text
    review = gm.open("review", waiting)
    for words in ("added Salvage Rights", "out of the flood", "→ “Half the Mile", "wet server"):
        assert words in review.text
    review.press("Approve")
    assert review_status(Character.objects.get(pk=waiting.pk)) == "approved"
    assert "There is a new comment" in logged_in(demo.logins[3]).open("home").text


def test_a_second_run_adds_nothing_and_its_passwords_work():
    first = set_up_demo()
    before = row_counts()
    second = set_up_demo()

    assert row_counts() == before
    assert (second.campaign, second.is_new) == (first.campaign, False)
    assert len({login.password for login in (*first.logins, *second.logins)}) == 8
    assert "Waiting for you" in logged_in(second.logins[0]).open("home").text


def test_a_deleted_sample_campaign_is_made_again():
    first = set_up_demo()
    delete_campaign(user=first.logins[0].user, campaign_id=first.campaign.id)

    assert set_up_demo().campaign.characters.count() == 7
    assert User.objects.count() == 4


def test_a_real_account_with_a_samples_name_is_left_alone():
    real = Person("Sample-GM").user
    names = [set_up_demo().logins[0].user.username for _ in range(2)]

    real.refresh_from_db()
    assert names == ["sample-gm-2", "sample-gm-2"]
    assert real.check_password(PASSWORD)
    assert not real.memberships.exists()


@pytest.mark.slow
def test_the_command_starts_from_an_empty_folder_and_prints_each_login(tmp_path):
    result = run(tmp_path, "demo")

    assert (result.returncode, result.stderr) == (0, "")
    assert "/accounts/login/" in result.stdout
    assert len(re.findall(r"^  sample-\w+ +\w{5}-\w{5}-\w{5}  ", result.stdout, re.M)) == 4
    assert "review waiting" in result.stdout
    assert "review waiting" not in run(tmp_path, "demo").stdout
