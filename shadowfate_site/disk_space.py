"""Starting on a full disk. SQLite needs a little room even to read."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

LEAST_FREE_BYTES = 20 * 1024 * 1024
"""Below this, the disk counts as full."""
_RESERVE = "reserve"
_RESERVE_BYTES = 2 * 1024 * 1024
_BYTES_FOR_A_START = 128 * 1024


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < LEAST_FREE_BYTES


def make_room_to_start(folder: Path) -> None:
    """On a full disk, give up what can be made again."""
    if is_full(folder):
        # Only a part of it, since whatever filled the disk may take this room too.
        if held := _held_in(folder):
            os.truncate(folder / _RESERVE, max(0, held - _BYTES_FOR_A_START))
        shutil.rmtree(folder / "pdf-cache", ignore_errors=True)


def keep_a_reserve(folder: Path) -> None:
    """Hold some room for later starts. The bytes are random, so that no disk can squeeze them."""
    if _held_in(folder) < _RESERVE_BYTES and not is_full(folder):
        with suppress(OSError):
            (folder / _RESERVE).write_bytes(os.urandom(_RESERVE_BYTES))


def _held_in(folder: Path) -> int:
    reserve = folder / _RESERVE
    return reserve.stat().st_size if reserve.exists() else 0
