"""The one folder that holds everything a site stores."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_data_path

SECONDS_TO_WAIT_FOR_A_LOCK = 20
KEY_FILE = "secret_key"


def data_dir() -> Path:
    chosen = os.environ.get("SHADOWFATE_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("shadowfate", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def lock(folder: Path, name: str) -> FileLock:
    """Return a lock that every process on this folder shares, and that ends with its holder."""
    (folder / "locks").mkdir(exist_ok=True)
    return FileLock(folder / "locks" / name, thread_local=False)


def secret_key(folder: Path) -> str:
    """Read the site's key, making it on first use. Losing it would log everyone out."""
    path = folder / KEY_FILE
    if not _key_in(path):
        with lock(folder, KEY_FILE):
            if not _key_in(path):
                with replacing(path) as draft:
                    draft.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return _key_in(path)


def _key_in(path: Path) -> str:
    return path.read_text(encoding="ascii").strip() if path.exists() else ""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a private file to write. It takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails when another writer is in.
            "transaction_mode": "IMMEDIATE",
            "timeout": SECONDS_TO_WAIT_FOR_A_LOCK,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
