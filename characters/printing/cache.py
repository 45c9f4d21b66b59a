"""Finished files in the data folder. The least recently used make room for new ones.

It is our own because no library cache both limits by bytes and works on a network drive.
"""

import os
import secrets
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from characters.printing import handover

MAX_TIME_UNUSED = timedelta(days=30)


def fetch(key: str) -> bytes | None:
    path = _folder() / key
    try:
        content = path.read_bytes()
        os.utime(path)
    except FileNotFoundError:
        return handover.fetch(key)
    return content


def has(key: str) -> bool:
    return (_folder() / key).exists() or handover.has(key)


def store(key: str, content: bytes) -> None:
    """Store a file atomically, so that a reader never sees half of it."""
    folder = _folder()
    folder.mkdir(exist_ok=True)
    _make_room(folder, len(content))
    unfinished = folder / f"{key}.{secrets.token_hex(4)}"
    try:
        unfinished.write_bytes(content)
        unfinished.replace(folder / key)
    finally:
        unfinished.unlink(missing_ok=True)
    handover.offer(key, content)


def tidy() -> None:
    handover.tidy()
    if _folder().exists():
        _make_room(_folder(), 0)


def _make_room(folder: Path, needed: int) -> None:
    files = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # Another process is tidying too.
            details = path.stat()
            files.append((details.st_mtime, details.st_size, path))
    oldest_kept = time.time() - MAX_TIME_UNUSED.total_seconds()
    total = needed
    for used_at, size, path in sorted(files, reverse=True):
        total += size
        if total > settings.PDF_CACHE_BYTES or used_at < oldest_kept:
            with suppress(OSError):  # Windows keeps a file that is being read.
                path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "pdf-cache"
