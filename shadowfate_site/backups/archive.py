"""Writing a backup file, and unpacking one."""

import lzma
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from shadowfate_site.backups.copying import copy_site_to
from shadowfate_site.backups.leftovers import NEXT_KEY, mark_with_key, scratch_folder
from shadowfate_site.backups.schema import applied_migrations, refuse_newer, sqlite_file_as
from shadowfate_site.data_folder import KEY_FILE, replacing
from shadowfate_site.host_errors import HostError

DATABASE_FILE = "shadowfate.sqlite3"
_LONGEST_KEY = 1000
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class UnpackedBackup:
    database: Path
    secret_key: bytes


def backups_folder() -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def write_backup(path: Path) -> None:
    with scratch_folder(path) as folder, replacing(path) as draft:
        database = folder / DATABASE_FILE
        copy_site_to(database)
        with sqlite_file_as(DEFAULT_DB_ALIAS, database):
            _check_integrity()
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(database, DATABASE_FILE)
            archive.writestr(KEY_FILE, settings.SECRET_KEY)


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
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise HostError(f"The database in {path} cannot be used: {error}.") from error
        yield UnpackedBackup(database, key)


def _extract(path: Path, database: Path) -> bytes:
    """Extract the database, and return the key. Reading a member to its end checks its CRC."""
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(DATABASE_FILE) as packed, database.open("wb") as file:
                shutil.copyfileobj(packed, file)
            with archive.open(KEY_FILE) as packed:
                key = packed.read(_LONGEST_KEY + 1).strip()
    except KeyError as error:
        raise HostError(
            f"{path} is not a ShadowFate backup, which holds {DATABASE_FILE} and {KEY_FILE}."
        ) from error
    except _ZIP_ERRORS as error:
        raise HostError(f"{path} is damaged, or is not a ShadowFate backup.") from error
    except OSError as error:
        raise HostError(f"{path} cannot be unpacked: {error.strerror or error}.") from error
    if not (key.isascii() and 0 < len(key) <= _LONGEST_KEY):
        raise HostError(f"The secret key in {path} is damaged.")
    return key


def _check_integrity() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        (verdict,) = cursor.fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
