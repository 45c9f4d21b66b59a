from types import SimpleNamespace

import pytest

from shadowfate_site import lan
from shadowfate_site.cli import main
from tests.shadowfate_site.commands.running import MANAGE, run, serving
from tests.visitor import Visitor


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=ip)]
        )
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def test_the_wifis_address_comes_before_a_virtual_networks(monkeypatch):
    adapters(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.7", wlan0="192.168.1.20"
    )

    assert lan.lan_addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_lan_without_a_network_says_so_and_never_falls_back_to_this_computer(monkeypatch, capsys):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")

    assert main(["serve", "--lan"]) == 2
    assert "on no network" in capsys.readouterr().err


@pytest.mark.slow
def test_the_host_issues_a_reset_link(tmp_path):
    assert run(tmp_path, "reset-link", "alice").stderr == "No account is called alice.\n"
    create = "from accounts.models import User; User.objects.create_user('Alice', password='x')"
    run(tmp_path, "shell", "-c", create, command=MANAGE)

    with serving(tmp_path) as site:
        link = run(tmp_path, "reset-link", "alice", "--site", site).stdout.strip()

        assert b"New Password" in Visitor().get(link)


@pytest.mark.slow
def test_the_host_closes_sign_up(tmp_path):
    with serving(tmp_path, SHADOWFATE_SIGNUP="invited") as site:
        assert b"By invitation only" in Visitor().get(f"{site}/accounts/signup/")
