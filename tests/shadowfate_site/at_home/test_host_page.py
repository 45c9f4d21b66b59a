"""The host's page, on a site whose server does not run."""

import io
import logging
import re
import zipfile
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from shadowfate_site.at_home.endings import Ending
from shadowfate_site.at_home.home_site import REQUEST_KEY, HomeSite
from shadowfate_site.at_home.phones import Finding
from shadowfate_site.backups.kept import backup_to_restore, backups_folder
from shadowfate_site.logs import RedactingFormatter
from tests.safety.hostile import EVIL
from tests.safety.test_permissions import HOST_ROUTES
from tests.shadowfate_site.at_home.starting import WIFI

SECRET = "the-secret"


@pytest.fixture
def site(db, settings, monkeypatch):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "", ["testserver", "localhost"]
    monkeypatch.setattr("shadowfate_site.at_home.home_site.SiteServer", Mock())
    monkeypatch.setattr("shadowfate_site.at_home.home_site.threading.Timer", Mock())
    monkeypatch.setattr("shadowfate_site.at_home.phones.socket", Mock())
    monkeypatch.setattr("shadowfate_site.lan.lan_addresses", lambda: [WIFI])
    return HomeSite(None, Mock(getsockname=lambda: ("127.0.0.1", 8000)), SECRET)


def browser(site):
    return Client(**{REQUEST_KEY: site}, HTTP_HOST="localhost")


@pytest.fixture
def host(site):
    client = browser(site)
    client.get(f"/host/open/{SECRET}/")
    return client


def packed(*names):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "x")
    return content.getvalue()


def test_neither_this_computers_address_nor_an_admins_account_opens_it(site):
    admin = browser(site)
    admin.force_login(User.objects.create_superuser("admin"))
    admin.cookies["shadowfate_host_8000"] = "a-guess"

    for route in HOST_ROUTES:
        url = reverse(route, args=["a-guess"] if route == "host-open" else [])
        answers = {
            send(url, REMOTE_ADDR="127.0.0.1").status_code for send in (admin.get, admin.post)
        }
        assert answers == {404, 405}, route
    assert "/host/" not in admin.get("/").text
    assert (site.ending, site.phones.address) == (None, "")


def test_the_secret_is_on_no_page_and_in_no_log(host):
    page = host.get("/host/")
    line = logging.makeLogRecord({"msg": f"GET /host/open/{SECRET}/ 302"})

    assert page.status_code == 200
    assert SECRET not in page.text + RedactingFormatter().format(line)
    assert host.cookies["shadowfate_host_8000"]["httponly"]


def test_another_sites_form_cannot_stop_it(site, host):
    host.handler.enforce_csrf_checks = True

    assert host.post("/host/stop/").status_code == 403
    assert site.ending is None


def test_the_invitation_lets_phones_in_with_one_tap(site, host, group):
    host.force_login(group.gm.user)
    people = reverse("people", args=[group.campaign.pk])
    before = host.get(people).text
    assert "Let phones join" in before
    assert "--lan" not in before

    after = host.post("/host/phones/", {"next": people}, follow=True).text

    assert f"http://{WIFI}:8000/join/{group.campaign.invitation}/" in after
    assert "only on this computer" not in after
    assert host.post("/host/phones/", {"next": "//example.org/"}).url == "/host/"


def test_only_this_computers_addresses_are_opened(site, host, monkeypatch):
    refused = host.post("/host/phones/", {"address": "0.0.0.0"}, follow=True)
    assert "no longer has that address" in refused.text
    monkeypatch.setattr("shadowfate_site.lan.lan_addresses", list)
    assert "on no network" in host.post("/host/phones/", follow=True).text
    assert site.phones.address == ""


@pytest.mark.parametrize(
    ("system", "advice"),
    [("Windows", "Allow an app through firewall"), ("Darwin", "System Settings"), ("Linux", "ufw")],
)
def test_the_check_explains_this_systems_firewall(site, host, monkeypatch, system, advice):
    monkeypatch.setattr("platform.system", lambda: system)
    refusing = Mock(side_effect=TimeoutError)
    monkeypatch.setattr("shadowfate_site.at_home.phones.socket.create_connection", refusing)
    host.post("/host/phones/")

    assert site.phones.check() == Finding.BLOCKED_HERE
    assert advice in host.get("/host/?check").text


def test_a_password_link_sets_that_accounts_password(host):
    user = User.objects.create_user(EVIL[:150], password="forgotten")
    assert "<script" not in host.get("/host/").text.partition("<main")[2]

    page = host.post("/host/password-link/", {"account": user.username}).text
    path = re.search(r'value="http://localhost(/[^"]+)"', page)[1]
    form = Client().get(path, follow=True)
    form.client.post(
        form.redirect_chain[-1][0], {"password1": "a-new-one", "password2": "a-new-one"}
    )

    user.refresh_from_db()
    assert user.check_password("a-new-one")
    assert "<script" not in page.partition("<main")[2]


def test_a_guest_gets_no_password_link(host, owner):
    page = host.post("/host/password-link/", {"account": owner.username}, follow=True)

    assert "Choose an account" in page.text


@pytest.mark.slow
def test_the_sample_is_added_once_and_its_last_passwords_work(host, monkeypatch):
    monkeypatch.setattr("characters.printing.job_runner.wake", lambda: None)
    host.post("/host/sample/")
    page = host.post("/host/sample/").text

    password = re.search(r"sample-gm</b> <code>([\w-]+)", page)[1]
    assert User.objects.get(username="sample-gm").check_password(password)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{}", "is damaged, or is not a ShadowFate backup"),
        (packed("campaign.json"), "is not a ShadowFate backup"),
        (packed("a/shadowfate.sqlite3", "b/shadowfate.sqlite3"), "holds several backups"),
        (packed("shadowfate.sqlite3", "shadowfate.sqlite3-wal", "secret_key"), "was running"),
    ],
    ids=["no ZIP", "another ZIP", "several", "a live folder"],
)
def test_a_file_that_is_no_backup_does_not_interrupt_the_table(site, host, content, cause):
    upload = SimpleUploadedFile("mine.zip", content)
    page = host.post("/host/restore/", {"file": upload}, follow=True).text

    assert re.search(f"“mine.zip” [^<]*{cause}[^<]*Nothing was changed", page)
    assert site.ending is None


def test_only_a_listed_backup_is_restored_and_only_the_first(site, host, settings):
    backup = packed("shadowfate.sqlite3", "secret_key")
    (settings.DATA_DIR / "outside.zip").write_bytes(backup)
    (backups_folder(settings.DATA_DIR) / "one.zip").write_bytes(backup)
    (backups_folder(settings.DATA_DIR) / "other.zip").write_bytes(backup + b" ")
    host.post("/host/restore/", {"kept": "../outside.zip"})
    assert site.ending is None

    for name in ("one.zip", "other.zip"):
        assert "Restoring" in host.post("/host/restore/", {"kept": name}, follow=True).text
    host.post("/host/stop/")

    assert site.ending == Ending.TO_RESTORE
    assert backup_to_restore(settings.DATA_DIR).read_bytes() == backup
