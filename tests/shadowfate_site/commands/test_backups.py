import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.shadowfate_site.commands.running import (
    MANAGE,
    WITHOUT_PANGO,
    load_database,
    run,
    serving,
)
from tests.support import TESTS
from tests.visitor import Visitor

KEY, DATABASE = "secret_key", "shadowfate.sqlite3"
ADD_PORTRAITS = """
from characters.models import Character, Portrait
Character.objects.update(portrait=Portrait.objects.keep(bytes(range(256))))
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The folder of a site with the sample campaign, and `site.zip`, its backup."""
    folder = tmp_path_factory.mktemp("original")
    assert run(folder, "demo", command=WITHOUT_PANGO).returncode == 0
    assert run(folder, "shell", "-c", ADD_PORTRAITS, command=MANAGE).returncode == 0
    assert run(folder, "backup", "site.zip").returncode == 0
    return folder


@pytest.fixture
def twin(original, tmp_path):
    return shutil.copytree(original, tmp_path / "twin")


def query(folder, sql):
    with closing(sqlite3.connect(folder / "data" / DATABASE)) as connection, connection:
        return connection.execute(sql).fetchall()


def contents(folder):
    """The key, and every row that people made."""

    def parsed(cell):  # PostgreSQL sorts the keys of JSON.
        return json.loads(cell) if isinstance(cell, str) and cell[:1] in ("{", "[") else cell

    names = [name for (name,) in query(folder, "SELECT name FROM sqlite_master WHERE type='table'")]
    return {KEY: (folder / "data" / KEY).read_text()} | {
        name: [[*map(parsed, row)] for row in query(folder, f"SELECT * FROM {name} ORDER BY 1")]
        for name in names
        if name.startswith(("accounts_", "campaigns_", "characters_"))
    }


def repacked(backup, **changes):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            if (changed := changes.get(name.partition(".")[0], bytes)(content)) is not None:
                archive.writestr(name, changed)
    return buffer.getvalue()


def test_a_backup_of_a_running_site_brings_a_guest_back_to_their_character(tmp_path, database):
    visitor = Visitor()
    with serving(tmp_path, **database) as site:
        sheet = visitor.start_a_runner(site)
        visitor.rename(f"{site}{sheet}build/concept/", "Kestrel")
        assert run(tmp_path, "backup", "site.zip", **database).returncode == 0
        visitor.rename(f"{site}{sheet}build/concept/", "A mistake")
        refusal = run(tmp_path, "restore", "site.zip", "--replace", **database)
        assert "Stop it first" in refusal.stderr

    shutil.rmtree(tmp_path / "data")
    assert run(tmp_path, "restore", "site.zip", "--replace", **database).returncode == 0
    with serving(tmp_path, **database) as site:
        assert b"Kestrel" in visitor.get(site + sheet)
        assert Visitor().start_a_runner(site) != sheet, "new rows must get ids that are free"


@pytest.mark.postgresql
def test_every_row_survives_a_move_to_postgresql_and_back(original, tmp_path, postgresql):
    (back := tmp_path / "back").mkdir()

    assert run(tmp_path, "restore", original / "site.zip", **postgresql).stderr == ""
    assert not (tmp_path / "data" / DATABASE).exists()
    assert "add --replace" in run(tmp_path, "restore", original / "site.zip", **postgresql).stderr
    assert run(tmp_path, "backup", "again.zip", **postgresql).stderr == ""
    assert run(back, "restore", tmp_path / "again.zip").stderr == ""

    assert contents(back) == contents(original)
    assert contents(back)["characters_portrait"][0][1] == bytes(range(256))


@pytest.mark.slow
def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(original, twin):
    query(twin, "UPDATE campaigns_campaign SET name = 'Newer'")
    newer = contents(twin)

    assert "add --replace" in run(twin, "backup", "site.zip").stderr
    assert "add --replace" in run(twin, "restore", "site.zip").stderr
    assert contents(twin) == newer

    assert run(twin, "restore", "site.zip", "--replace").returncode == 0
    assert contents(twin) == contents(original)

    (kept,) = (twin / "data" / "backups").iterdir()
    assert run(twin, "restore", kept, "--replace").returncode == 0
    assert contents(twin) == newer


@pytest.mark.slow
def test_a_ruined_database_is_set_aside_for_the_backup(original, twin):
    (twin / "data" / DATABASE).write_bytes(b"ruined" * 1000)

    assert run(twin, "restore", "site.zip", "--replace").returncode == 0
    assert contents(twin) == contents(original)
    assert next(twin.glob(f"data/backups/*/{DATABASE}")).read_bytes() == b"ruined" * 1000


DAMAGE = {
    "cut short": lambda backup: backup.read_bytes()[:-500],
    "a changed byte": lambda backup: repacked(backup).replace(b"SQLite", b"sQLite", 1),
    "no key": lambda backup: repacked(backup, secret_key=lambda key: None),
    "an empty database": lambda backup: repacked(backup, shadowfate=lambda file: b""),
    "half a database": lambda backup: repacked(backup, shadowfate=lambda f: f[: len(f) // 2]),
}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_changes_nothing(original, twin, damage):
    (twin / "bad.zip").write_bytes(DAMAGE[damage](twin / "site.zip"))

    result = run(twin, "restore", "bad.zip", "--replace")

    assert (result.returncode, result.stderr.endswith("Nothing was changed.\n")) == (2, True)
    assert contents(twin) == contents(original)
    assert not list(twin.glob("data/.*"))


@pytest.mark.slow
def test_an_older_release_is_backed_up_before_migrating_and_restores(tmp_path, database):
    twin = tmp_path / "twin"
    load_database(twin, TESTS / "one_sheet" / "released" / "database.sql")
    (twin / "data" / KEY).write_text("k" * 64)
    older = contents(twin)
    assert "characters_grantedwaiver" not in older

    assert run(twin, "clean-up").returncode == 0
    assert "characters_grantedwaiver" in contents(twin)
    (backup,) = (twin / "data" / "backups").iterdir()
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(tmp_path / "saved" / "data")
    assert contents(tmp_path / "saved") == older

    restored = run(tmp_path, "restore", backup, **database)
    assert f"characters: {len(older['characters_character'])}." in restored.stdout
    assert run(tmp_path, "migrate", "--check", command=MANAGE, **database).returncode == 0


@pytest.mark.slow
def test_a_newer_releases_data_is_refused(twin, tmp_path):
    query(twin, "INSERT INTO django_migrations VALUES (NULL, 'characters', '9999_x', '2030-01-01')")
    run(twin, "backup", "newer.zip")

    assert "newer release" in run(twin, "serve", "--port", "0").stderr
    assert "newer release" in run(tmp_path, "restore", twin / "newer.zip").stderr


def test_backing_up_the_wrong_folder_fails_aloud(tmp_path):
    assert "no site to back up" in run(tmp_path, "backup", "site.zip").stderr
    assert not (tmp_path / "site.zip").exists()
