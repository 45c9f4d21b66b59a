import io
import json
import zipfile

import pytest
from django.urls import reverse

from accounts.models import User
from accounts.passwords import reset_path
from campaigns.models import Campaign
from characters.models import Character
from rules.files.character import read_character
from tests.campaigns.cast import PASSWORD, Page, Person, fresh
from tests.site.pages import Tab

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


def test_logging_in_brings_them_too_and_a_wrong_password_loses_nothing(table):
    guest, character = guest_with_a_character()

    log_in(guest, password="wrong")
    assert guest.open("sheet", character).status == 200

    log_in(guest)
    assert fresh(character).owner == table.owner.user


def test_guessing_passwords_is_cut_off(table):
    stranger = Person()
    for _ in range(10):
        log_in(stranger, password="guess")

    assert "Try again in 5 minutes" in log_in(stranger).text


def test_the_admins_log_in_goes_through_the_limited_one(client):
    assert client.get("/admin/login/").url.startswith(reverse("account_login"))


def test_a_reset_link_works_once_and_does_not_cost_a_guest_their_characters(table):
    guest, character = guest_with_a_character()
    link, new = reset_path(table.owner.user), "a whole new secret"

    done = Page(guest.client, guest.client.get(link, follow=True)).press(
        "Set the password", password1=new, password2=new
    )

    assert "Log in with the new one" in done.text
    assert "no longer works" in Page(guest.client, guest.client.get(link, follow=True)).text
    log_in(guest, password=new)
    assert fresh(character).owner == table.owner.user


def test_an_invitation_leads_to_the_wizard_in_one_sign_up_even_where_sign_up_is_closed(
    table, settings
):
    settings.OPEN_SIGNUP = False
    newcomer = Person()
    newcomer.client.post(reverse("account_signup"), NEWCOMER)
    assert not User.objects.filter(username="dana").exists()

    page = newcomer.open("join", table.campaign.invitation).press("Sign up and join", **NEWCOMER)

    assert not Character.objects.exists()
    page = page.press("Build a character")
    assert page.response.wsgi_request.path.endswith("/build/concept/")
    assert Character.objects.get().campaign == table.campaign


def test_an_invited_guest_is_offered_the_character_that_they_have(table):
    guest, character = guest_with_a_character()

    guest.open("join", table.campaign.invitation).press("Sign up and join", **NEWCOMER).press(
        "Bring"
    )

    assert fresh(character).campaign == table.campaign


def test_a_revoked_invitation_never_works_again(table):
    old = table.campaign.invitation
    people = table.gm.open("people", table.campaign)
    assert people.root.find(".//*[@class='qr-code']") is not None
    assert old not in table.owner.open("people", table.campaign).response.content.decode()

    people.press("Revoke the invitation").press("Make a new invitation")

    assert Person().open("join", old).status == 404
    assert Person().open("join", Campaign.objects.get().invitation).status == 200


def test_a_double_click_founds_one_campaign():
    page = Person("gm").open("campaigns")

    for _ in range(2):
        page.press("Start the campaign", name="Neon Rain", game="socc")

    assert Campaign.objects.get().game_slug == "socc"


def test_the_download_has_every_character_as_a_file_that_opens(table):
    character = table.approved()
    table.owner.open("review", character).press("Add the comment", text="Thanks")
    table.add("elf-mage", owner=table.fellow)

    bundle = zipfile.ZipFile(io.BytesIO(table.owner.client.get(reverse("my-data")).content))

    account = json.loads(bundle.read("account.json"))
    (record,) = account["characters"]
    assert read_character(bundle.read(record["file"])) == character.document
    assert (record["revisions"][0]["state"], account["comments"][0]["text"]) == (
        "approved",
        "Thanks",
    )


def delete(person, password=PASSWORD):
    return person.open("delete-account").press("Delete my account for good", password=password)


def test_deleting_an_account_needs_its_password_and_takes_only_what_is_its_own(table):
    table.approved()
    theirs = table.add("elf-mage", owner=table.fellow)
    assert "not your password" in delete(table.owner, "wrong").text

    delete(table.owner)

    assert list(Character.objects.all()) == [theirs]
    assert table.campaign.memberships.count() == 2


@pytest.mark.parametrize("has_co_gm", [True, False])
def test_a_gm_who_deletes_their_account_harms_no_character(table, has_co_gm):
    character = table.approved()
    npc = table.add("elf-mage", role="npc")
    table.gm.open("review", character).press("Add the comment", text="Nice troll")
    if has_co_gm:
        table.gm.open("people", table.campaign).press("Make a co-GM: bob")

    values = character.sheet.values

    delete(table.gm)

    assert fresh(character).sheet.values == values
    assert "A former member approved revision 1" in table.owner.open("history", character).text
    assert Campaign.objects.exists() == Character.objects.filter(pk=npc.pk).exists() == has_co_gm
    assert (fresh(character).status == "approved") == has_co_gm
