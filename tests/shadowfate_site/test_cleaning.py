import os
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from characters.models import Character, FinishedPdf, Portrait
from characters.printing import cache
from shadowfate_site.cleaning import CleanUpCounts, clean_up, clean_up_if_due
from tests.shadowfate_site.commands.running import serving


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_an_expired_guest_goes_with_their_characters_and_nobody_else_does(owner, make):
    character = make()
    Character.objects.update(portrait=Portrait.objects.keep(b"jpeg"))
    User.objects.filter(pk=owner.pk).update(last_seen=days_ago(400))
    User.objects.create_user("on the last day", is_guest=True, last_seen=days_ago(365))
    User.objects.create_user("with an account", last_seen=days_ago(4000))

    assert clean_up() == CleanUpCounts(guests=1, characters=0, sessions=0)

    assert {user.username for user in User.objects.all()} == {"on the last day", "with an account"}
    assert not Character.objects.filter(pk=character.pk).exists()
    assert not Portrait.objects.exists()


def test_a_deleted_character_is_kept_as_long_as_the_host_says(group, settings):
    settings.KEEP_DELETED_DAYS = 30
    old, recent, alive = group.approved(), group.add(), group.add()
    Character.objects.update(updated_at=days_ago(999))
    Character.objects.filter(pk=old.pk).update(deleted_at=days_ago(31))
    Character.objects.filter(pk=recent.pk).update(deleted_at=days_ago(29))

    assert clean_up().characters == 1

    assert set(Character.objects.all()) == {recent, alive}
    assert group.gm.open("campaign", group.campaign).status == 200


def test_expired_sessions_and_unused_pdfs_go(player, settings):
    Session.objects.bulk_create(Session(f"old{n}", "", days_ago(1)) for n in range(60))
    cache.store("old", b"pdf")
    cache.store("new", b"pdf")
    os.utime(settings.DATA_DIR / "pdf-cache" / "old", (0, days_ago(31).timestamp()))
    FinishedPdf.objects.filter(key="old").update(made_at=days_ago(31))

    assert clean_up().sessions == 60

    assert Session.objects.get().session_key == player.session.session_key
    assert (cache.has("old"), cache.has("new")) == (False, True)


def test_it_is_due_once_a_day(db, settings):
    clean_up_if_due()
    Session.objects.create(session_key="old", expire_date=days_ago(1))

    clean_up_if_due()
    assert Session.objects.exists()

    os.utime(settings.DATA_DIR / "last-clean-up", (0, days_ago(1).timestamp()))
    clean_up_if_due()
    assert not Session.objects.exists()


@pytest.mark.slow
def test_a_server_cleans_up_by_itself(tmp_path):
    stale = tmp_path / "data" / "pdf-cache" / "old"
    stale.parent.mkdir(parents=True)
    stale.touch()
    os.utime(stale, (0, 0))

    with serving(tmp_path):
        deadline = time.monotonic() + 30
        while stale.exists() and time.monotonic() < deadline:
            time.sleep(0.1)

    assert not stale.exists()
