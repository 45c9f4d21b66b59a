"""Writing a backup file, and unpacking one."""

import lzma
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from shadowfate_site.backups.copying import copy_site_to
from shadowfate_site.backups.leftovers import NEXT_KEY, mark_with_key, scratch_folder
from shadowfate_site.backups.schema import applied_migrations, refuse_newer, sqlite_file_as
from shadowfate_site.data_folder import KEY_FILE, replacing
from shadowfate_site.host_errors import HostError
from shadowfate_site.site_key import site_key, store_key

DATABASE_FILE = "shadowfate.sqlite3"
_LONGEST_KEY = 1000
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class UnpackedBackup:
    database: Path
    secret_key: bytes


def write_backup(path: Path) -> None:
    with scratch_folder(path) as folder, replacing(path) as draft:
        database = folder / DATABASE_FILE
        copy_site_to(database)
        with sqlite_file_as(DEFAULT_DB_ALIAS, database):
            _check_integrity()
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(database, DATABASE_FILE)
            archive.writestr(KEY_FILE, site_key())


@contextmanager
def unpacked(path: Path) -> Iterator[UnpackedBackup]:
    """Yield a backup, checked and migrated in a scratch folder. Raises `HostError`."""
    with scratch_folder(Path(settings.DATA_DIR) / NEXT_KEY) as folder:
        database = folder / DATABASE_FILE
        key = _extract(path, database)
        try:
            with sqlite_file_as(DEFAULT_DB_ALIAS, database):
                _check_integrity()
                applied = applied_migrations()
                if not any(app == "characters" for app, _ in applied):
                    raise HostError(f"{path} holds no ShadowFate database.")
                refuse_newer(applied, str(path))
                call_command("migrate", interactive=False, verbosity=0)
                mark_with_key(key)
                store_key(key.decode("ascii"))
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise HostError(f"The database in {path} cannot be used: {error}.") from error
        yield UnpackedBackup(database, key)


def check_is_a_backup(file: IO[bytes], name: str) -> None:
    """Raise `HostError` unless a file looks like a backup. Only `unpacked` reads all of it."""
    with _opened(file, name) as archive:
        _members(archive, name)


def _extract(path: Path, database: Path) -> bytes:
    """Extract the database, and return the key. Reading a member to its end checks its CRC."""
    with _opened(path, str(path)) as archive:
        database_member, key_member = _members(archive, str(path))
        with archive.open(database_member) as packed, database.open("wb") as file:
            shutil.copyfileobj(packed, file)
        with archive.open(key_member) as packed:
            key = packed.read(_LONGEST_KEY + 1).strip()
    if not (key.isascii() and 0 < len(key) <= _LONGEST_KEY):
        raise HostError(f"The secret key in {path} is damaged.")
    return key


@contextmanager
def _opened(file: Path | IO[bytes], name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except _ZIP_ERRORS as error:
        raise HostError(f"{name} is damaged, or is not a ShadowFate backup.") from error
    except OSError as error:
        raise HostError(f"{name} cannot be unpacked: {error.strerror or error}.") from error


def _members(archive: zipfile.ZipFile, name: str) -> tuple[str, str]:
    """Return the names of the database and the key.

    They may be in a folder, since Safari unpacks downloads, and people then pack the folder.
    """
    names = archive.namelist()
    databases = [each for each in names if PurePosixPath(each).name == DATABASE_FILE]
    if len(databases) > 1:
        raise HostError(f"{name} holds several backups. Pack one of them by itself.")
    if not databases or (key := databases[0].removesuffix(DATABASE_FILE) + KEY_FILE) not in names:
        raise HostError(
            f"{name} is not a ShadowFate backup, which holds {DATABASE_FILE} and {KEY_FILE}."
        )
    if f"{databases[0]}-wal" in names and archive.getinfo(f"{databases[0]}-wal").file_size:
        raise HostError(f"{name} is a copy of a site that was running, and not a whole backup.")
    return databases[0], key


def _check_integrity() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        (verdict,) = cursor.fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
