"""Each limit is turned down to a few, reached, and left behind."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from characters.exchange import opening
from characters.models import Character, PrintJob
from characters.printing.pdf_requests import PdfSpec
from characters.printing.typesetting import TypesetResult
from common.models import RateLimit
from rules.files.character import read_character_file
from tests.exchange.test_round_trips import get, upload
from tests.group import PASSWORD, Page, Person
from tests.support import case

pytestmark = pytest.mark.django_db
START = "Start a runner for ShadowFate"
FILE = json.dumps(case("troll-samurai")).encode()


@pytest.fixture
def allow(settings):
    def allow(action, most):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {action: (most, 10)}

    return allow


def wait_ten_minutes():
    RateLimit.objects.update(ends_at=F("ends_at") - timedelta(minutes=10))


def start_from(address):
    return Client(REMOTE_ADDR=address).post(reverse("create", args=["socc"])).status_code


def sign_up(name, *route):
    page = Person().open(*route or ["account_signup"])
    url, form = page.response.wsgi_request.path, {"password1": PASSWORD, "password2": PASSWORD}
    return Page(page.client, page.client.post(url, form | {"username": name}, follow=True))


def test_a_club_behind_one_address_meets_no_limit():
    for number in range(30):
        assert start_from("127.0.0.1") == 302
        form = {"username": f"member{number}", "password1": PASSWORD, "password2": PASSWORD}
        assert Client().post(reverse("account_signup"), form).status_code == 302
        form = {"login": f"member{number}", "password": "a slip"}
        assert b"Too many" not in Client().post(reverse("account_login"), form).content
        form["password"] = PASSWORD
        assert Client().post(reverse("account_login"), form).status_code == 302


def test_a_refused_log_in_keeps_the_name_but_not_the_password(allow):
    allow("log-ins", 1)
    Person("alice")
    Person().open("account_login").press("Log in", login="alice", password="a slip")

    page = Person().open("account_login").press("Log in", login="alice", password=PASSWORD)

    assert page.status == 429
    assert "too many log-ins from your network. Try again in 10 minutes." in page.text
    assert 590 < int(page.response["Retry-After"]) <= 600
    assert PASSWORD.encode() not in page.response.content
    wait_ten_minutes()
    assert "logged in as alice" in page.press("Send it again", password=PASSWORD).text


def test_sign_ups_are_counted_with_and_without_an_invitation(group, allow):
    allow("sign-ups", 1)

    assert sign_up("first").status == 200
    assert sign_up("second").status == 429
    assert sign_up("third", "join", group.campaign.invitation).status == 429
    assert not User.objects.filter(username__in=["second", "third"]).exists()


def test_new_guests_are_counted_by_network(allow):
    allow("new guests", 1)
    addresses = ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]

    assert [start_from(address) for address in addresses] == [302, 429, 302, 302, 429]
    assert User.objects.count() == 3


def test_spent_tallies_are_cleared_away(allow):
    allow("new guests", 1)
    start_from("192.0.2.1")
    RateLimit.objects.update(ends_at=F("ends_at") - timedelta(days=2))

    Client().post(reverse("account_login"))

    assert RateLimit.objects.count() == 1


def test_uploads_of_every_kind_share_a_limit_for_each_account(group, allow):
    allow("uploads", 1)
    assert upload(group.owner, FILE).status == 200
    portrait = reverse("change-portrait", args=[Character.objects.get().pk])

    refused = upload(group.owner, FILE)

    assert (refused.status, "Choose saved again" in refused.text) == (429, True)
    assert upload(group.owner, b"{}", "upload-campaign").status == 429
    picture = {"picture": SimpleUploadedFile("me.png", b"png")}
    assert group.owner.client.post(portrait, picture).status_code == 429
    assert upload(group.fellow, FILE).status == 200


def test_only_pdfs_that_must_be_made_are_counted(client, allow, pango, monkeypatch):
    monkeypatch.setattr(PdfSpec, "render", lambda *arguments: TypesetResult(b"%PDF", 1, ""))
    allow("new PDFs", 1)
    made, other = (reverse("blank", args=[game]) for game in ("socc", "shadowfate"))

    assert [client.get(made).content for _ in range(3)] == [b"%PDF"] * 3
    page = Page(client, client.get(other))
    assert page.status == 429
    assert "Try again in 10 minutes" in page.text
    assert "Print from the browser" in page.text
    assert not PrintJob.objects.exists()
    wait_ten_minutes()
    assert client.get(other).content == b"%PDF"


def test_no_way_of_making_a_character_passes_the_limit(group, settings):
    gm, kept, deleted = group.gm, group.add(role="npc"), group.add(role="npc")
    gm.client.post(reverse("delete", args=[deleted.pk]))
    campaign_file = get(gm, "download-campaign", group.campaign)
    settings.MOST_CHARACTERS = 1

    def post(route, *arguments):
        return Page(gm.client, gm.client.post(reverse(route, args=arguments)))

    pages = [
        post("create", "socc"),
        post("start-character", group.campaign.pk),
        post("duplicate", kept.pk),
        post("restore", deleted.pk),
        post("ready-made-copy", "shadowfate", "errata"),
        post("surprise-keep", "shadowfate", "c2VlZD0x"),
        upload(gm, FILE),
        upload(gm, campaign_file, "upload-campaign"),
        gm.open("generate-npcs", group.campaign, seed=1, count=1).press("Add to the campaign"),
    ]

    assert {(page.status, "Delete some" in page.text) for page in pages} == {(429, True)}
    assert (list(Character.objects.not_deleted()), Campaign.objects.count()) == ([kept], 1)
    gm.client.post(reverse("delete", args=[kept.pk]))
    assert pages[0].press("Send it again").status == 200


def test_a_pack_that_does_not_fit_is_kept_out_whole_and_can_be_sent_again(
    group, settings, monkeypatch
):
    texts = (json.dumps(case(name)).encode() for name in ("elf-mage", "ork-adept"))
    files = [read_character_file(text) for text in texts]
    monkeypatch.setattr(opening, "read_characters", lambda upload: files)
    settings.MOST_CHARACTERS = 1
    choice = upload(group.owner, b"%PDF")
    token = choice.response.context["token"]

    form = {"token": token, "keep": ["0", "1"]}
    page = Page(choice.client, choice.client.post(reverse("choose-from-pack"), form))

    assert (page.status, Character.objects.count()) == (429, 0)
    resent = [each.get("value") for each in page.root.iter("input") if each.get("name") == "keep"]
    assert resent == ["0", "1"]


def test_deleting_does_not_allow_making_characters_without_end(allow):
    allow("new characters", 1)
    person = Person("alice")
    person.open("home").press(START)
    person.client.post(reverse("delete", args=[Character.objects.get().pk]))

    assert "too many new characters from your account" in person.open("home").press(START).text
