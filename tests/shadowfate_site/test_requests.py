"""Proxies, the health check, logs and error pages."""

import logging
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.urls import get_resolver, reverse
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from shadowfate_site.health import answer_health_checks
from shadowfate_site.logs import RedactingFormatter
from shadowfate_site.proxies import believe_trusted_proxies

PROXIES = ["127.0.0.1", "10.0.0.0/8"]


@pytest.mark.parametrize(
    ("trusted", "peer", "hops", "visitor", "address"),
    [
        ([], "127.0.0.1", "203.0.113.9", "127.0.0.1", "http://testserver/"),
        (PROXIES, "192.0.2.4", "203.0.113.9", "192.0.2.4", "http://testserver/"),
        (PROXIES, "127.0.0.1", "203.0.113.9", "203.0.113.9", "https://fate.test/"),
        (PROXIES, "127.0.0.1", "10.0.0.1, 192.0.2.4, 10.1.1.1", "192.0.2.4", "https://fate.test/"),
        (PROXIES, "::ffff:127.0.0.1", "[2001:db8::1]:443", "2001:db8::1", "https://fate.test/"),
        (PROXIES, "127.0.0.1", "192.0.2.4, unknown", "127.0.0.1", "https://fate.test/"),
    ],
)
def test_only_a_named_proxy_is_believed(rf, settings, trusted, peer, hops, visitor, address):
    settings.TRUSTED_PROXIES = [ip_network(each) for each in trusted]
    settings.ALLOWED_HOSTS = ["*"]
    forwarded = {"For": hops, "Proto": "https", "Host": "fate.test"}
    headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}

    seen = believe_trusted_proxies(lambda r: r)(rf.get("/", REMOTE_ADDR=peer, headers=headers))

    assert (seen.META["REMOTE_ADDR"], seen.build_absolute_uri()) == (visitor, address)


def broken(*arguments):
    raise OperationalError("gone")


def test_the_health_check_notices_the_database_and_the_disk(db, rf, monkeypatch):
    def health():
        response = answer_health_checks(None)(rf.get("/health/"))
        return response.status_code, response.text.strip()

    assert health() == (200, "ok")
    with connection.execute_wrapper(broken):
        assert health() == (503, "the database does not answer")
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert health() == (503, "the disk is full")


def logged(message):
    return RedactingFormatter().format(logging.makeLogRecord({"msg": message}))


@pytest.mark.parametrize(
    ("route", "arguments"),
    [
        ("join", ["sesame"]),
        ("shared-pdf", ["sesame"]),
        ("pdf-progress", ["a:sesame:b"]),
        ("account_reset_password_from_key", ["1", "x-sesame"]),
    ],
)
def test_a_link_that_opens_a_door_is_hidden_in_the_log(route, arguments):
    line = logged(f"Internal Server Error: {reverse(route, args=arguments)}")

    assert "sesame" not in line
    assert "/[hidden]/" in line


def test_the_log_hides_secrets_but_not_a_tracebacks_files(settings):
    settings.EMAIL_HOST_PASSWORD = "hunter2"
    frame = 'File "characters/printing/job_runner.py", line 3'

    assert logged(f"{frame} {settings.SECRET_KEY} hunter2") == f"{frame} [hidden] [hidden]"
    assert "sesame" not in logged("DETAIL:  Key (share_token)=(sesame) already exists.")


@pytest.mark.parametrize("status", [400, 500])
def test_error_pages_are_styled_and_need_no_database(db, rf, status):
    request = rf.get("/")
    request.user = SimpleLazyObject(User.objects.first)
    handler = get_resolver().resolve_error_handler(status)

    with connection.execute_wrapper(broken):
        response = handler(request, ValueError()) if status == 400 else handler(request)

    assert response.status_code == status
    assert "css/theme.css" in response.text


def test_a_wrong_host_name_says_what_to_set(client, caplog):
    response = client.get("/", headers={"Host": "other.example.org"})

    assert response.status_code == 400
    assert "SHADOWFATE_PUBLIC_URL" in response.text
    assert "Refused a request for 'other.example.org'" in caplog.text
