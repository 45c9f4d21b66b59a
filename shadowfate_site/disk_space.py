"""Starting on a full disk. SQLite needs a little room even to read."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

MIN_FREE_BYTES = 20 * 1024 * 1024
"""Below this, the disk counts as full."""
_RESERVE = "reserve"
_RESERVE_BYTES = 2 * 1024 * 1024
_BYTES_FOR_A_START = 128 * 1024


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < MIN_FREE_BYTES


def make_room_to_start(folder: Path) -> None:
    """Free the PDF cache and some of the reserve, if the disk is full."""
    if is_full(folder):
        # Only a part of it, since whatever filled the disk may take this room too.
        if held := _reserve_size(folder):
            os.truncate(folder / _RESERVE, max(0, held - _BYTES_FOR_A_START))
        shutil.rmtree(folder / "pdf-cache", ignore_errors=True)


def keep_a_reserve(folder: Path) -> None:
    """Reserve disk space for later starts, in random bytes that no disk can compress."""
    if _reserve_size(folder) < _RESERVE_BYTES and not is_full(folder):
        with suppress(OSError):
            (folder / _RESERVE).write_bytes(os.urandom(_RESERVE_BYTES))


def _reserve_size(folder: Path) -> int:
    reserve = folder / _RESERVE
    return reserve.stat().st_size if reserve.exists() else 0
