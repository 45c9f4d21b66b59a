"""`admin` and `reset-link`, called in this process. The slow tests run them as a host does."""

import pytest
from django.core.management import call_command

from accounts.models import User
from shadowfate_site.management.base import SiteCommand

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _migrated_already(monkeypatch):
    monkeypatch.setattr(SiteCommand, "migrates_first", False)


def test_admin_makes_an_account_with_a_link_to_set_its_password(client, capsys):
    call_command("admin", "host")

    link = capsys.readouterr().out.split()[-1]
    assert User.objects.get(username="host").is_superuser
    assert "New Password" in client.get(link, follow=True).text


def test_reset_link_finds_a_name_in_any_case(client, capsys):
    User.objects.create_user("Alice", password="x")

    call_command("reset_link", "alice")

    assert "New Password" in client.get(capsys.readouterr().out.strip(), follow=True).text
