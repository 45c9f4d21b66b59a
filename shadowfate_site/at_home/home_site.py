"""The running site, as the host's page controls it."""

import shutil
import signal
import socket
import sqlite3
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import Error

from shadowfate_site.at_home.endings import Ending
from shadowfate_site.at_home.phones import Phones
from shadowfate_site.backups.archive import check_is_a_backup
from shadowfate_site.backups.kept import backup_to_restore
from shadowfate_site.data_folder import replacing
from shadowfate_site.host_errors import HostError, first_line_of
from shadowfate_site.restoring import restore, restored_counts
from shadowfate_site.server import SiteServer

REQUEST_KEY = "shadowfate.home_site"
"""Where a request's `META` has the `HomeSite`, if the site was started at home."""
_SECONDS_FOR_THE_LAST_PAGE = 1.0


@dataclass(frozen=True)
class RestoreReport:
    text: str
    is_error: bool = False


class HomeSite:
    def __init__(
        self,
        application: Any,
        listener: socket.socket,
        secret: str,
        notice: RestoreReport | None = None,
    ) -> None:
        self.secret, self.notice = secret, notice
        self.ending: Ending | None = None
        self._application, self._lock = application, threading.Lock()
        self.server = SiteServer(self._answer, listener)
        self.phones = Phones(self.server, port=listener.getsockname()[1])

    def stop(self) -> None:
        with self._lock:
            if self.ending is None:
                self._end(Ending.STOPPED)

    def restore(self, backup: IO[bytes], name: str) -> None:
        """End this process, for the next to restore a backup. Raises `HostError` or `OSError`."""
        with self._lock:
            if self.ending is None:
                check_is_a_backup(backup, name)
                backup.seek(0)
                with (
                    replacing(backup_to_restore(settings.DATA_DIR)) as draft,
                    draft.open("wb") as copy,
                ):
                    shutil.copyfileobj(backup, copy)
                self._end(Ending.TO_RESTORE)

    def _end(self, ending: Ending) -> None:
        self.ending = ending
        threading.Timer(_SECONDS_FOR_THE_LAST_PAGE, signal.raise_signal, [signal.SIGTERM]).start()

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Any:
        environ[REQUEST_KEY] = self
        return self._application(environ, start_response)


def restore_and_report(path: Path) -> RestoreReport:
    """Restore a backup before the site starts, and return what to tell the host."""
    try:
        kept = restore(path, replace=True)
    except HostError as error:
        reason = str(error).replace(str(path), "that file")
        return RestoreReport(f"{reason[0].upper()}{reason[1:]} Nothing was changed.", is_error=True)
    except (OSError, Error, sqlite3.Error) as error:
        return RestoreReport(f"The backup was not restored: {first_line_of(error)}.", is_error=True)
    return RestoreReport(
        restored_counts() + (" What was here before has been saved." if kept else "")
    )
