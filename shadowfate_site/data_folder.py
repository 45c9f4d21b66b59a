"""The one folder that holds everything a site stores."""

import os
import secrets
from pathlib import Path
from typing import Any

from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("SHADOWFATE_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else user_data_path("shadowfate", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """Read the site's key, making it on first use. Losing it would log every guest out."""
    path = folder / "secret_key"
    path.touch(mode=0o600)
    if not path.read_text(encoding="ascii").strip():
        path.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii").strip()


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails when another writer is in.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
