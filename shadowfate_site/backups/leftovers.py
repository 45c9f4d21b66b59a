"""What a backup or a restore leaves when it is killed, and clearing that away."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from shadowfate_site.data_folder import KEY_FILE, lock, replacing

_SCRATCH = ".scratch-"
_IN_USE, _TARGET = "in-use", "target"
NEXT_KEY = f"{KEY_FILE}.restoring"


@contextmanager
def scratch_folder(target: Path | None = None) -> Iterator[Path]:
    """Yield a folder for copies. `target` is a file that is being written with `replacing`.

    It is in the data folder, since the system's temporary one may be small, or in memory.
    """
    remove_leftovers()
    folder = Path(settings.DATA_DIR) / f"{_SCRATCH}{secrets.token_hex(8)}"
    in_use = FileLock(folder / _IN_USE)
    try:
        with lock(settings.DATA_DIR, "scratch"):
            folder.mkdir(mode=0o700)
            in_use.acquire()
        if target:
            (folder / _TARGET).write_text(str(target.resolve()), encoding="utf-8")
        yield folder
    finally:
        in_use.release()
        shutil.rmtree(folder, ignore_errors=True)


def remove_leftovers() -> None:
    """Remove the scratch folders and half-written files of processes that have ended."""
    with lock(settings.DATA_DIR, "scratch"):
        for folder in Path(settings.DATA_DIR).glob(f"{_SCRATCH}*"):
            with suppress(Timeout, OSError):
                FileLock(folder / _IN_USE).acquire(timeout=0).lock.release()
                with suppress(OSError):
                    _remove_drafts_of(Path((folder / _TARGET).read_text(encoding="utf-8")))
                shutil.rmtree(folder)


def _remove_drafts_of(target: Path) -> None:
    for sibling in target.parent.iterdir():
        if re.fullmatch(rf"\.{re.escape(target.name)}\.[0-9a-f]{{8}}", sibling.name):
            sibling.unlink()


def mark_with_key(key: bytes) -> None:
    """Note in a database that is about to be restored which key belongs to it."""
    Session.objects.update_or_create(pk=_mark_of(key), defaults={"expire_date": timezone.now()})


def put_key_aside(key: bytes) -> None:
    """Save a backup's key for `finish_restore`. Call just before the database is replaced."""
    with replacing(Path(settings.DATA_DIR) / NEXT_KEY) as draft:
        draft.write_bytes(key)


def finish_restore() -> None:
    """Adopt the key that was put aside if its database was restored, or else drop it."""
    aside = Path(settings.DATA_DIR) / NEXT_KEY
    if not aside.exists():
        return
    key = aside.read_bytes()
    has_table = Session._meta.db_table in connection.introspection.table_names()
    if has_table and Session.objects.filter(pk=_mark_of(key)).exists():
        aside.replace(aside.with_name(KEY_FILE))
        settings.SECRET_KEY = key.decode("ascii")
    else:
        aside.unlink()


def _mark_of(key: bytes) -> str:
    """Return the id of the expired session that marks a key. The daily clean-up erases it."""
    return f"restored-{hashlib.sha256(key).hexdigest()[:30]}"
