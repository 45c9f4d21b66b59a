import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from shadowfate_site.backups.daily import back_up_if_due
from shadowfate_site.backups.kept import backups_folder

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite sites make them.")


@pytest.fixture
def folder(settings):
    return backups_folder(settings.DATA_DIR)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@on_sqlite
def test_todays_is_kept_up_to_date_and_the_last_seven_are_kept(folder, tmp_path):
    earlier = [f"daily-2020-{month:02}-01.zip" for month in range(1, 9)]
    for name in [*earlier, "before-upgrade-2019-01-01-3.zip"]:
        (folder / name).touch()
    User.objects.create_user("first")
    back_up_if_due()
    User.objects.create_user("second")
    back_up_if_due()

    todays = f"daily-{timezone.localdate()}.zip"
    assert names_in(folder) == ["before-upgrade-2019-01-01-3.zip", *earlier[2:], todays]
    with zipfile.ZipFile(folder / todays) as archive:
        database = archive.extract("shadowfate.sqlite3", tmp_path)
    with closing(sqlite3.connect(database)) as copy:
        assert copy.execute("SELECT username FROM accounts_user ORDER BY id").fetchall() == [
            ("first",),
            ("second",),
        ]
    made = (folder / todays).stat().st_mtime_ns
    back_up_if_due()
    assert (folder / todays).stat().st_mtime_ns == made


def test_an_empty_site_pushes_no_backup_out(folder):
    back_up_if_due()

    assert names_in(folder) == []


def test_they_can_be_turned_off(folder, settings):
    User.objects.create_user("first")
    settings.DAILY_BACKUPS = 0
    back_up_if_due()

    assert names_in(folder) == []


@on_sqlite
def test_a_backup_never_fills_the_disk(folder, monkeypatch, caplog):
    User.objects.create_user("first")
    monkeypatch.setattr("shadowfate_site.backups.daily.MIN_FREE_BYTES", 2**60)
    back_up_if_due()

    assert names_in(folder) == []
    assert "too full" in caplog.text
