"""The backups that are kept in the data folder. Nothing here needs Django."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
_REASONS = {DAILY: "Daily", BEFORE_UPGRADE: "Before an upgrade", BEFORE_RESTORE: "Before a restore"}


@dataclass(frozen=True)
class KeptBackup:
    path: Path
    made_at: datetime
    size: int

    @property
    def label(self) -> str:
        name = self.path.name
        return next((text for start, text in _REASONS.items() if name.startswith(start)), name)


def backups_folder(data: Path) -> Path:
    folder = data / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def kept_backups(data: Path) -> list[KeptBackup]:
    """Return the backups, the newest first."""
    found = []
    for path in backups_folder(data).glob("[!.]*.zip"):
        with suppress(FileNotFoundError):  # An old daily one has just made room.
            details = path.stat()
            made_at = datetime.fromtimestamp(details.st_mtime, UTC)
            found.append(KeptBackup(path, made_at, details.st_size))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def backup_to_restore(data: Path) -> Path:
    """Return where a backup waits while the site at home restarts."""
    return data / "backup-to-restore"
