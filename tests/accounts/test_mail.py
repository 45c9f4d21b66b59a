"""Mail, against a real server on this computer that wants STARTTLS and a log-in."""

import re
import socket
import ssl
import threading
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.mail_sending import queue_mail
from accounts.message_queue import send_due_messages
from accounts.models import QueuedMessage, User
from tests.group import PASSWORD, Page, Person
from tests.shadowfate_site.commands.running import serving
from tests.visitor import Visitor

PUBLIC_URL = "http://fate.example.org"


class Mailbox:
    def __init__(self):
        self.mail, self.refusals = [], {}
        self.has_mail = threading.Event()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        self.has_mail.set()
        return "250 OK"

    def collect(self):
        send_due_messages()
        arrived, self.mail = self.mail, []
        return arrived


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"site", b"pw"), handled=False)


@pytest.fixture
def mailbox(db, settings, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", port, True
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "pw"
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL, settings.EMAIL_TIMEOUT = True, PUBLIC_URL, 10
    demands = {"require_starttls": True, "auth_required": True, "authenticator": check_login}
    server = Controller(Mailbox(), "127.0.0.1", port, tls_context=tls, **demands)
    server.start()
    yield server.handler
    server.stop()


def confirm_everyone():
    for user in User.objects.all():
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


def follow_link(person, mail):
    path = re.search(rf"{PUBLIC_URL}(\S+)", mail.get_content())[1]
    return Page(person.client, person.client.get(path, follow=True))


def ask_for_a_reset(address):
    return Person().open("account_reset_password").press("Reset My Password", email=address)


def later():
    QueuedMessage.objects.update(due_at=timezone.now())


def test_news_is_queued_by_the_request_and_sent_after_it(group, mailbox):
    confirm_everyone()

    character = group.approved("elf-mage")

    assert mailbox.mail == []
    arrived = mailbox.collect()
    assert [(mail["To"], mail["Subject"].strip()) for mail in arrived] == [
        ("gm@example.org", "[ShadowFate] alice submitted Zoë Ashgrove to Neon Rain."),
        ("alice@example.org", "[ShadowFate] Zoë Ashgrove was approved in Neon Rain."),
    ]
    assert f"{PUBLIC_URL}/characters/{character.pk}/review/" in arrived[0].get_content()
    assert not QueuedMessage.objects.exists()


def test_an_address_gets_nothing_until_it_is_confirmed(group, mailbox):
    group.approved()
    ask_for_a_reset("alice@example.org")

    assert mailbox.collect() == []
    assert "confirm your address" in group.owner.open("home").text


def test_a_new_address_needs_the_password_and_its_link_and_then_resets(group, mailbox):
    alice = group.owner
    asked = alice.open("account_email").press("Use this address", email="New@example.org")
    assert mailbox.collect() == []

    asked.press("Confirm", password=PASSWORD)
    (confirmation,) = mailbox.collect()
    follow_link(alice, confirmation).press("Confirm")
    for address in ("alice@example.org", "new@example.org"):
        ask_for_a_reset(address)

    (reset,) = mailbox.collect()
    assert (confirmation["To"], reset["To"]) == ("new@example.org", "new@example.org")
    assert "Choose a password" in follow_link(Person(), reset).text
    alice.open("account_email").press("Remove new@example.org")
    assert not EmailAddress.objects.exists()


def test_a_reset_answers_alike_for_everyone_while_the_server_refuses(group, mailbox, settings):
    confirm_everyone()
    settings.EMAIL_HOST_PASSWORD = "wrong"

    known, unknown = map(ask_for_a_reset, ("alice@example.org", "nobody@example.org"))

    assert (known.status, known.text) == (200, unknown.text)
    assert mailbox.collect() == []
    settings.EMAIL_HOST_PASSWORD = "pw"
    later()
    assert len(mailbox.collect()) == 1


def test_one_bad_address_stops_no_other(mailbox, caplog):
    mailbox.refusals = {"gone@example.org": "550 No such user", "full@example.org": "452 Later"}
    for name in ("gone", "full", "good"):
        queue_mail(f"{name}@example.org", "News", "Text")

    assert [mail["To"] for mail in mailbox.collect()] == ["good@example.org"]
    assert [mail.to for mail in QueuedMessage.objects.all()] == ["full@example.org"]
    assert "@example.org" not in "".join(
        r.getMessage() for r in caplog.records if r.name.startswith("accounts")
    )


def test_a_silent_server_is_tried_again_for_three_days(mailbox, settings):
    queue_mail("good@example.org", "News", "Text")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.1

        send_due_messages()
        assert QueuedMessage.objects.get().due_at > timezone.now()

        QueuedMessage.objects.update(queued_at=timezone.now() - timedelta(days=4))
        later()
        send_due_messages()
    assert not QueuedMessage.objects.exists()


@pytest.mark.slow
def test_a_running_site_sends_its_mail_by_itself(mailbox, settings, tmp_path):
    server = {
        "HOST": "127.0.0.1",
        "PORT": str(settings.EMAIL_PORT),
        "USER": "site",
        "PASSWORD": "pw",
    }
    variables = {f"SHADOWFATE_SMTP_{name}": value for name, value in server.items()}
    form = {
        "username": "dana",
        "email": "dana@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    with serving(tmp_path, SHADOWFATE_MAIL_FROM="site@example.org", **variables) as site:
        visitor, url = Visitor(), f"{site}/accounts/signup/"

        visitor.open(url, visitor.fields(url) | form).close()

        assert mailbox.has_mail.wait(60)
    assert "/accounts/confirm-email/" in mailbox.mail[0].get_content()
