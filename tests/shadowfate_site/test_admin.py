import re

import pytest
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from characters.models import Character, PrintJob, Revision
from tests.group import Person, fresh
from tests.shadowfate_site.commands.running import run, serving
from tests.visitor import Visitor


@pytest.fixture
def host(db):
    return Person("host", is_staff=True, is_superuser=True)


def page(host, row, kind):
    view = f"admin:{row._meta.app_label}_{row._meta.model_name}_{kind}"
    return host.open(view) if kind == "changelist" else host.open(view, row)


def act(host, action, *rows):
    url = page(host, rows[0], "changelist").response.wsgi_request.path
    form = {"action": action, "_selected_action": [row.pk for row in rows], "post": "yes"}
    return host.client.post(url, form, follow=True)


def test_every_page_opens_and_none_shows_private_notes(host, group):
    character = group.add()
    Character.objects.update(data=character.data | {"notes": "A secret"})
    Campaign.objects.update(gm_notes="A secret")
    now = timezone.now()
    job = PrintJob.objects.create(
        key="k", request_json="A secret", is_awaited=True, asked_at=now, heartbeat_at=now
    )

    for row in (group.owner.user, group.campaign, character, job):
        for kind in ("changelist", "change", "delete"):
            shown = page(host, row, kind)
            assert (shown.status, "A secret" in shown.text) == (200, False), (row, kind)


def test_search_finds_characters_and_campaigns(host, group):
    group.add(), group.add("elf-mage")

    found = host.open("admin:characters_character_changelist", q="brickh").text
    assert ("Brickhouse" in found, "Ashgrove" in found) == (True, False)
    campaigns = host.open("admin:campaigns_campaign_changelist", q="alice").response.context["cl"]
    assert [(c.name, c.member_count) for c in campaigns.result_list] == [("Neon Rain", 3)]


def test_deleting_the_only_gm_closes_the_campaign_and_players_keep_theirs(host, group):
    character = group.approved()
    assert "Neon Rain closes" in page(host, group.gm.user, "delete").text

    act(host, "delete_selected", group.gm.user)

    assert not User.objects.filter(username="gm").exists()
    assert not Campaign.objects.exists()
    assert (fresh(character).campaign, character.revisions.count()) == (None, 1)


def test_deleting_a_campaign_sends_its_characters_home(host, group):
    character = group.add()
    group.submit(character)

    act(host, "delete_selected", group.campaign)

    assert not Campaign.objects.exists()
    assert fresh(character).owner == group.owner.user
    assert Revision.objects.get().state == "withdrawn"


def test_a_character_can_be_restored_until_it_is_deleted_twice(host, group):
    character = group.add()
    group.submit(character)

    act(host, "delete_selected", character)
    assert fresh(character).deleted_at
    assert Revision.objects.get().state == "withdrawn"
    act(host, "restore", character)
    assert fresh(character).deleted_at is None

    act(host, "delete_selected", character)
    act(host, "delete_selected", character)
    assert not Character.objects.exists()


def test_the_host_cannot_delete_their_own_account_here(host):
    act(host, "delete_selected", host.user)

    assert User.objects.filter(pk=host.user.pk).exists()


def test_the_host_revokes_a_share_link_and_issues_a_reset_link(host, group):
    character = group.add()
    Character.objects.update(share_token="sesame")

    act(host, "stop_sharing", character)
    link = re.search("<code>(.*?)</code>", act(host, "show_reset_links", group.owner.user).text)

    assert fresh(character).share_token is None
    assert "New Password" in Person().client.get(link[1], follow=True).text


@pytest.mark.slow
def test_the_command_makes_an_admin_even_where_sign_up_is_closed(tmp_path):
    assert run(tmp_path, "admin", "no spaces").returncode == 2
    path = re.search(r"/accounts/\S+", run(tmp_path, "admin", "host").stdout).group()

    visitor, password = Visitor(), "correct horse staple"
    with serving(tmp_path, SHADOWFATE_SIGNUP="invited") as site:
        reset, login = visitor.open(site + path).url, f"{site}/accounts/login/"
        visitor.open(reset, visitor.fields(reset) | {"password1": password, "password2": password})
        visitor.open(login, visitor.fields(login) | {"login": "host", "password": password})

        assert b"Print jobs" in visitor.get(f"{site}/admin/")
