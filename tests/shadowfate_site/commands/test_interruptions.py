"""A process that is killed or starved leaves nothing behind, and the next one starts."""

import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError

import psutil
import pytest

from tests.shadowfate_site.commands.running import (
    COMMAND,
    MAIN,
    address_of,
    environment,
    run,
    serving,
)
from tests.support import leave_out
from tests.visitor import Visitor

pytestmark = pytest.mark.slow


def after(code):
    return [sys.executable, "-c", f"{code}\n{MAIN}"]


def killed_after(module, function):
    """The command, in a process that dies as soon as that function has returned."""
    return after(f"""
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
django.setup()
import shadowfate_site.{module} as module
whole = module.{function}
module.{function} = lambda *arguments: (whole(*arguments), os._exit(9))
""")


ON_A_FULL_DISK = """
import shutil, sqlite3
from django.db.backends.signals import connection_created
shutil.disk_usage = lambda folder: shutil._ntuple_diskusage(1, 1, 0)
def refuse_writes(connection, **details):
    connection.connection.execute("PRAGMA query_only = 1")
connection_created.connect(refuse_writes)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A site that has been served once, and `site.zip`, its backup."""
    folder = tmp_path_factory.mktemp("original")
    with serving(folder) as site:
        Visitor().start_a_runner(site)
    assert run(folder, "backup", "site.zip").returncode == 0
    return folder


@pytest.fixture
def site(original, tmp_path):
    return shutil.copytree(original, tmp_path / "site")


def key_of(folder):
    return (folder / "data" / "secret_key").read_text()


def test_what_a_killed_backup_leaves_is_removed_by_the_next(site):
    run(site, "backup", "monday.zip", command=killed_after("backups.archive", "copy_site_to"))
    assert len([*site.glob(".*"), *site.glob("data/.*")]) == 2

    assert run(site, "backup", "tuesday.zip").returncode == 0

    assert [*site.glob(".*"), *site.glob("data/.*")] == []


@pytest.mark.parametrize(
    ("step", "arrived"), [("put_key_aside", False), ("replace_site_with", True)]
)
def test_a_killed_restore_leaves_a_database_with_its_own_key(
    original, tmp_path, database, step, arrived
):
    run(tmp_path, "clean-up", **database)
    old_key, command = key_of(tmp_path), killed_after("restoring", step)
    assert (
        run(tmp_path, "restore", original / "site.zip", command=command, **database).returncode == 9
    )

    assert run(tmp_path, "clean-up", **database).returncode == 0

    assert key_of(tmp_path) == (key_of(original) if arrived else old_key)
    assert [*tmp_path.glob("data/.*"), *tmp_path.glob("data/secret_key.*")] == []


def test_on_a_full_disk_the_site_makes_room_and_starts(site):
    reserve = site / "data" / "reserve"
    held = reserve.stat().st_size

    with serving(site, after(ON_A_FULL_DISK)) as address:
        assert b"Build a runner" in Visitor().get(address)

    assert 0 < reserve.stat().st_size < held


def test_a_start_that_needs_room_says_so(tmp_path):
    refusal = run(tmp_path, "serve", "--port", "0", command=after(ON_A_FULL_DISK)).stderr

    assert ("disk is full" in refusal, "backup" in refusal) == (True, False)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_during_a_pdf_is_quiet(site, pango, stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [*COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment(site), cwd=site, **pipes) as server:
        address, visitor = address_of(server), Visitor()
        with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as asking:
            asking.sendall(b"GET /blank/socc.pdf HTTP/1.1\r\nHost: localhost\r\n\r\n")
            while len(workers := psutil.Process(server.pid).children()) < 2:
                assert visitor.get(f"{address}/health/")
                time.sleep(0.02)
            server.send_signal(stop)
            _, errors = server.communicate(timeout=60)

    assert "Traceback" not in errors
    assert psutil.wait_procs(workers, timeout=30)[1] == []


@contextmanager
def pgbouncer(folder, url):
    """Yield the process of a pooler in front of a test database, and the address through it."""
    from psycopg.conninfo import conninfo_to_dict

    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        leave_out("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    target = " ".join(f"{key}={value}" for key, value in conninfo_to_dict(url).items())
    user = "user = postgres" if psutil.Process().uids().real == 0 else ""
    (folder / "pool.ini").write_text(
        f"[databases]\nsite = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = transaction\n{user}\n"
    )
    with subprocess.Popen([program, "--quiet", folder / "pool.ini"]) as pooler:
        try:
            while pooler.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield pooler, f"postgresql://site@127.0.0.1:{port}/site"
        finally:
            pooler.kill()


@pytest.mark.postgresql
def test_the_site_runs_through_pgbouncer_and_says_404_while_it_is_down(tmp_path, postgresql):
    visitor = Visitor()
    with pgbouncer(tmp_path, postgresql["DATABASE_URL"]) as (pooler, url):
        assert run(tmp_path, "clean-up", DATABASE_URL=url).returncode == 0
        with serving(tmp_path, DATABASE_URL=url) as address:
            sheet = visitor.start_a_runner(address)
            assert run(tmp_path, "backup", "site.zip", DATABASE_URL=url).returncode == 0
            pooler.kill()
            pooler.wait()

            for path, status in (("/nothing/", 404), (sheet, 503)):
                with pytest.raises(HTTPError) as answer:
                    visitor.get(address + path)
                with answer.value:
                    assert answer.value.code == status
