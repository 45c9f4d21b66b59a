import io
import json
import zipfile

import pytest
from django.urls import reverse

from accounts.models import User
from accounts.passwords import reset_path
from campaigns.models import Campaign
from characters.models import Character
from party.review.status import review_status
from tests.characters.wizard.pages import Tab
from tests.group import PASSWORD, Page, Person, fresh
from tests.support import read_character

pytestmark = pytest.mark.django_db
NEWCOMER = {"username": "dana", "password1": PASSWORD, "password2": PASSWORD}


def guest_with_a_character():
    guest = Person()
    guest.open("home").press("Start a runner for ShadowFate")
    character = Character.objects.get(owner__is_guest=True)
    Tab(guest.client, character, "concept").press("Elf")
    return guest, character


def log_in(person, name="alice", password=PASSWORD):
    return person.open("account_login").press("Log in", login=name, password=password)


def test_signing_up_needs_no_email_and_brings_a_guests_characters():
    guest, character = guest_with_a_character()

    guest.open("account_signup").press("Sign up", **NEWCOMER)

    assert [(user.username, user.is_guest) for user in User.objects.all()] == [("dana", False)]
    assert (fresh(character).owner.username, character.edits.get().author.username) == (
        "dana",
        "dana",
    )


def test_logging_in_brings_them_too_and_a_wrong_password_loses_nothing(group):
    guest, character = guest_with_a_character()

    log_in(guest, password="wrong")
    assert guest.open("sheet", character).status == 200

    log_in(guest)
    assert fresh(character).owner == group.owner.user


def test_guessing_passwords_is_cut_off(group):
    stranger = Person()
    for _ in range(10):
        log_in(stranger, password="guess")

    assert "Try again in 5 minutes" in log_in(stranger).text


def test_the_admins_log_in_goes_through_the_limited_one(client):
    assert client.get("/admin/login/").url.startswith(reverse("account_login"))


def test_a_reset_link_works_once_and_does_not_cost_a_guest_their_characters(group):
    guest, character = guest_with_a_character()
    link, new = reset_path(group.owner.user), "a whole new secret"

    done = Page(guest.client, guest.client.get(link, follow=True)).press(
        "Set the password", password1=new, password2=new
    )

    assert "Log in with the new one" in done.text
    assert "no longer works" in Page(guest.client, guest.client.get(link, follow=True)).text
    log_in(guest, password=new)
    assert fresh(character).owner == group.owner.user


def test_an_invitation_leads_to_the_wizard_in_one_sign_up_even_where_sign_up_is_closed(
    group, settings
):
    settings.OPEN_SIGNUP = False
    newcomer = Person()
    newcomer.client.post(reverse("account_signup"), NEWCOMER)
    assert not User.objects.filter(username="dana").exists()

    page = newcomer.open("join", group.campaign.invitation).press("Sign up and join", **NEWCOMER)

    assert not Character.objects.exists()
    page = page.press("Build a character")
    assert page.response.wsgi_request.path.endswith("/build/concept/")
    assert Character.objects.get().campaign == group.campaign


def test_an_invited_guest_is_offered_the_character_that_they_have(group):
    guest, character = guest_with_a_character()

    guest.open("join", group.campaign.invitation).press("Sign up and join", **NEWCOMER).press(
        "Bring"
    )

    assert fresh(character).campaign == group.campaign


def test_a_revoked_invitation_never_works_again(group):
    old = group.campaign.invitation
    people = group.gm.open("people", group.campaign)
    assert people.root.find(".//*[@class='qr-code']") is not None
    assert old not in group.owner.open("people", group.campaign).response.content.decode()

    people.press("Revoke the invitation").press("Make a new invitation")

    assert Person().open("join", old).status == 404
    assert Person().open("join", Campaign.objects.get().invitation).status == 200


def test_a_double_click_founds_one_campaign():
    page = Person("gm").open("campaigns")

    for _ in range(2):
        page.press("Start the campaign", name="Neon Rain", game="socc")

    assert Campaign.objects.get().game_slug == "socc"


def test_the_download_has_every_character_as_a_file_that_opens(group):
    character = group.approved()
    group.owner.open("review", character).press("Add the comment", text="Thanks")
    group.add("elf-mage", owner=group.fellow)

    bundle = zipfile.ZipFile(io.BytesIO(group.owner.client.get(reverse("my-data")).content))

    account = json.loads(bundle.read("account.json"))
    (record,) = account["characters"]
    assert read_character(bundle.read(record["file"])) == character.document
    assert (record["revisions"][0]["state"], account["comments"][0]["text"]) == (
        "approved",
        "Thanks",
    )


def delete(person, password=PASSWORD):
    return person.open("delete-account").press("Delete my account for good", password=password)


def test_deleting_an_account_needs_its_password_and_takes_only_what_is_its_own(group):
    group.approved()
    theirs = group.add("elf-mage", owner=group.fellow)
    assert "not your password" in delete(group.owner, "wrong").text

    delete(group.owner)

    assert list(Character.objects.all()) == [theirs]
    assert group.campaign.memberships.count() == 2


@pytest.mark.parametrize("has_co_gm", [True, False])
def test_a_gm_who_deletes_their_account_harms_no_character(group, has_co_gm):
    character = group.approved()
    npc = group.add("elf-mage", role="npc")
    group.gm.open("review", character).press("Add the comment", text="Nice troll")
    if has_co_gm:
        group.gm.open("people", group.campaign).press("Make a co-GM: bob")

    values = character.sheet.values

    delete(group.gm)

    assert fresh(character).sheet.values == values
    assert "A former member approved revision 1" in group.owner.open("history", character).text
    assert Campaign.objects.exists() == Character.objects.filter(pk=npc.pk).exists() == has_co_gm
    assert (review_status(fresh(character)) == "approved") == has_co_gm
