import re
import socket
from urllib.error import HTTPError

import psutil
import pytest

from shadowfate_site.cli.start import listen_from
from tests.shadowfate_site.at_home.starting import (
    VPN,
    WIFI,
    set_addresses,
    started,
    variables_for,
)
from tests.shadowfate_site.commands.running import run
from tests.visitor import Visitor


def status_for(phone):
    phone.request("GET", "/about/")
    response = phone.getresponse()
    response.read()
    return response.status


def test_a_busy_port_moves_to_the_next():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listen_from(port) as listener:
            assert port < listener.getsockname()[1] < port + 50


@pytest.mark.slow
def test_a_second_start_opens_the_running_site_and_a_later_one_has_a_new_secret(tmp_path):
    host = Visitor()
    with started(tmp_path) as first:
        second = run(tmp_path, "start", **variables_for(tmp_path))
        assert (second.returncode, first.link in second.stdout) == (0, True)
        host.get(first.link)
        assert "has stopped" in host.press(first.page, "stop/")
        assert first.process.wait(30) == 0

    with started(tmp_path, first.port) as later:
        assert later.port == first.port
        for old in (first.link, first.page):
            with pytest.raises(HTTPError) as refusal:
                host.get(old)
            assert b"open the launcher again" in refusal.value.read()


@pytest.mark.slow
def test_nothing_outlives_a_window_that_is_killed(tmp_path):
    with started(tmp_path) as site:
        children = site.process.children(recursive=True)
        site.process.kill()

        _, alive = psutil.wait_procs(children, timeout=30)
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.slow
def test_phones_join_and_are_shut_out_while_the_site_runs(tmp_path):
    host = Visitor()
    with started(tmp_path) as site:
        host.get(site.link)
        with pytest.raises(ConnectionRefusedError):
            status_for(site.phone())

        for _ in range(2):
            assert f"http://{WIFI}:{site.port}/" in host.press(site.page, "phones/")
        unvisited = host.get(f"{site.page}?check").decode()
        assert "no phone has arrived" in unvisited
        assert f"ufw allow {site.port}/tcp" in unvisited
        assert f"Use {VPN}" in unvisited
        phone = site.phone()
        assert status_for(phone) == 200
        assert "It works" in host.get(f"{site.page}?check").decode()

        assert "Let phones join" in host.press(site.page, "phones/", off="")
        for connection in (phone, site.phone()):
            with pytest.raises(ConnectionError):
                status_for(connection)

        host.press(site.page, "phones/")
        set_addresses(tmp_path, VPN)
        assert f"{WIFI} is no longer this computer’s" in host.get(site.page).decode()
        host.press(site.page, "phones/", address=VPN)
        assert status_for(site.phone(VPN)) == 200

    with started(tmp_path) as on_the_same_network:
        assert status_for(on_the_same_network.phone(VPN)) == 200
    set_addresses(tmp_path, WIFI)
    with started(tmp_path) as at_a_cafe, pytest.raises(ConnectionRefusedError):
        status_for(at_a_cafe.phone(WIFI))


@pytest.mark.slow
def test_stopping_saves_the_evening_and_a_damaged_database_is_offered_each_backup(tmp_path):
    visitor = Visitor()
    with started(tmp_path) as site:
        sheet = visitor.start_a_runner(site.site)
        visitor.get(site.link)
        visitor.press(site.page, "stop/")
        assert site.process.wait(30) == 0
    (tmp_path / "data" / "backups" / "newer.zip").write_bytes(b"not a backup")
    for file in tmp_path.glob("data/shadowfate.sqlite3*"):
        file.write_bytes(b"not a database" * 1000)

    with pytest.raises(AssertionError, match="Restore the backup of"), started(tmp_path, typed="n"):
        pass
    with started(tmp_path, typed="y\ny\n") as site:
        assert re.search("Restored users: 1", visitor.get(site.link).decode())
        assert b"Unnamed runner" in visitor.get(site.site + sheet)
