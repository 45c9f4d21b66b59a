import gzip
import itertools
import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.error import HTTPError

import pytest

from tests.shadowfate_site.commands.running import (
    MANAGE,
    WITHOUT_PANGO,
    address_of,
    launched,
    run,
    serving,
)
from tests.visitor import Visitor


@pytest.mark.slow
def test_a_guests_character_outlives_a_restart(tmp_path):
    visitor = Visitor()
    with serving(tmp_path) as site:
        sheet = visitor.start_a_runner(site)

    with serving(tmp_path) as site:
        assert b"Unnamed runner" in visitor.get(site + sheet)
        assert b"Katana" in visitor.get(f"{site}/rules/shadowfate/?q=katana")
        with pytest.raises(HTTPError) as refusal:
            Visitor().get(site + sheet)
        assert b"not yours to see" in refusal.value.read(), "DEBUG must be off"

    assert {"secret_key", "shadowfate.sqlite3"} <= {p.name for p in (tmp_path / "data").iterdir()}


@pytest.mark.slow
def test_without_pango_the_site_offers_a_page_to_print(tmp_path):
    visitor = Visitor()
    with serving(tmp_path, WITHOUT_PANGO) as site:
        page = visitor.get(f"{site}{visitor.start_a_runner(site)}sheet.pdf").decode()

    assert "PDFs need Pango" in page
    assert "Consequences" in page


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(tmp_path, "serve", "--port", taken.getsockname()[1])

    assert result.returncode == 2
    assert result.stderr.startswith("Cannot listen on 127.0.0.1")


@pytest.mark.slow
def test_a_first_visit_to_the_wizard_is_small_and_is_kept_for_good(tmp_path):
    visitor, compressed = Visitor(), {"Accept-Encoding": "gzip"}
    with serving(tmp_path) as site:
        step = f"{site}{visitor.start_a_runner(site)}build/concept/"
        page = visitor.open(step, **compressed).read()
        assets = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
        replies = [visitor.open(site + asset, **compressed) for asset in assets]

        assert any("htmx" in asset for asset in assets)
        assert all("immutable" in reply.headers["Cache-Control"] for reply in replies)
        assert {r.headers["Content-Encoding"] for r in replies if ".css" in r.url} == {"gzip"}
        assert len(page) + sum(len(reply.read()) for reply in replies) < 100_000


@pytest.mark.slow
def test_servers_that_start_together_share_one_site(pango, tmp_path, database):
    visitor = Visitor()
    with launched(tmp_path, **database) as first, launched(tmp_path, **database) as second:
        one, other = address_of(first), address_of(second)
        sheet = visitor.start_a_runner(one)
        visitor.rename(f"{other}{sheet}build/concept/", "Kestrel")

        assert b"Kestrel" in visitor.get(one + sheet)
        made = visitor.pdf(f"{one}{sheet}sheet.pdf")
        first.kill()
        assert visitor.get(f"{other}{sheet}sheet.pdf") == made
        assert len(list((tmp_path / "data" / "pdf-cache").iterdir())) == 1


@pytest.mark.postgresql
def test_servers_on_two_machines_share_only_postgresql(pango, tmp_path, postgresql):
    here, there, elsewhere = folders = [tmp_path / name for name in ("here", "there", "elsewhere")]
    for folder in folders:
        folder.mkdir()
    visitor = Visitor()
    with launched(here, **postgresql) as first, launched(there, **postgresql) as second:
        one, other = address_of(first), address_of(second)
        sheet = visitor.start_a_runner(one)
        visitor.rename(f"{other}{sheet}build/concept/", "Kestrel")

        assert b"Kestrel" in visitor.get(one + sheet)
        made = visitor.pdf(f"{one}{sheet}sheet.pdf")
        assert visitor.get(f"{other}{sheet}sheet.pdf") == made
        assert len(list(tmp_path.glob("*/data/pdf-cache/*"))) == 1, "It is made once."

    # A machine that has never served the site still backs up the key that its guests depend on.
    assert run(elsewhere, "backup", tmp_path / "site.zip", **postgresql).returncode == 0
    assert run(elsewhere, "restore", tmp_path / "site.zip").returncode == 0
    with serving(elsewhere) as on_sqlite:
        assert b"Kestrel" in visitor.get(on_sqlite + sheet)


@pytest.mark.postgresql
def test_a_restore_on_one_machine_gives_every_other_the_backups_key(tmp_path, postgresql):
    here, there = folders = [tmp_path / name for name in ("here", "there")]
    for folder in folders:
        folder.mkdir()
    visitor = Visitor()
    with serving(here) as site:
        sheet = visitor.start_a_runner(site)
    run(here, "backup", tmp_path / "site.zip")
    run(there, "clean-up", **postgresql)  # The database now has another key.

    assert run(here, "restore", tmp_path / "site.zip", **postgresql).returncode == 0
    with serving(there, **postgresql) as site:
        assert b"Unnamed runner" in visitor.get(site + sheet)


def test_help_and_the_version_load_neither_django_nor_the_rules(tmp_path):
    timed = [sys.executable, "-X", "importtime", "-m", "shadowfate_site"]
    helped = run(tmp_path, "--help", command=timed)

    assert "reset-link" in helped.stdout
    assert "shadowfate_site.cli" in helped.stderr
    assert not re.search(r"\| +(django|rules)\b", helped.stderr)
    assert run(tmp_path, "--version").stdout == "1.0.0\n"


@pytest.mark.slow
def test_every_edit_that_a_killed_server_acknowledged_is_there(tmp_path, database):
    visitors = [Visitor() for _ in range(4)]
    acknowledged = [0] * len(visitors)

    def keep_editing(number):
        fields = visitors[number].fields(site + steps[number])
        for count in itertools.count(1):
            try:
                visitors[number].rename(site + steps[number], f"Edit {count}", fields)
            except HTTPError:
                raise
            except (OSError, HTTPException):
                return
            acknowledged[number], fields["was:name"] = count, json.dumps(f"Edit {count}")
            if min(acknowledged) >= 5:
                server.kill()

    with ThreadPoolExecutor() as pool, launched(tmp_path, **database) as server:
        site = address_of(server)
        steps = [f"{visitor.start_a_runner(site)}build/concept/" for visitor in visitors]
        list(pool.map(keep_editing, range(len(visitors)), timeout=120))

    assert min(acknowledged) >= 5
    with serving(tmp_path, **database) as site:
        for visitor, step, count in zip(visitors, steps, acknowledged, strict=True):
            # The next one may have landed just before its reply was lost.
            assert visitor.fields(site + step)["text:name"] in (
                f"Edit {count}",
                f"Edit {count + 1}",
            )


@pytest.mark.slow
def test_behind_a_tls_proxy_the_checks_are_clean_and_the_log_holds_no_token(tmp_path, capfd):
    proxied = {
        "SHADOWFATE_PUBLIC_URL": "https://fate.example.org",
        "SHADOWFATE_TRUSTED_PROXIES": "127.0.0.1",
        "SHADOWFATE_LOG": "requests",
    }
    checked = run(tmp_path, "check", "--deploy", command=MANAGE, **proxied)
    assert checked.stdout == "System check identified no issues (2 silenced).\n"

    def ask(path, **headers):
        with closing(HTTPConnection(site.removeprefix("http://"), timeout=60)) as connection:
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

    forwarded = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "fate.example.org",
        "X-Forwarded-For": "198.51.100.1, 203.0.113.9",
    }
    with serving(tmp_path, **proxied) as site:
        assert ask("/health/", Host="10.0.0.5").status == 200
        assert ask("/about/").headers["Location"] == "https://fate.example.org/about/"
        login = ask("/accounts/login/", **forwarded)
        assert "Secure" in login.headers["Set-Cookie"]
        assert login.headers["Strict-Transport-Security"] == "max-age=2592000"
        assert ask("/join/sesame/?q=private", **forwarded).status == 404

    log = capfd.readouterr().err
    assert "203.0.113.9 GET /join/[hidden]/ 404" in log
    assert not re.search("sesame|private", log)


@pytest.mark.slow
def test_manage_py_works(tmp_path):
    assert run(tmp_path, "migrate", command=MANAGE).returncode == 0
    assert (
        "Installed 13 object"
        in run(tmp_path, "loaddata", "shadowfate/armor", command=MANAGE).stdout
    )
