"""The process that serves the site at home. Django is imported only once it has started."""

import multiprocessing
import signal
import socket
import sqlite3
import sys
import threading
import webbrowser
from contextlib import suppress

from common.worker import shut_down_workers
from shadowfate_site.at_home.endings import Ending
from shadowfate_site.backups.kept import backup_to_restore
from shadowfate_site.cli.site import fail, load_application, load_site, prepare_printing
from shadowfate_site.data_folder import data_dir
from shadowfate_site.host_errors import HostError


def run_site(
    listener: socket.socket, secret: str, link: str, *, restores: bool, opens_browser: bool
) -> None:
    """Serve the site, and exit with an `Ending`."""
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            sys.exit(_serve(listener, secret, link if opens_browser else "", restores=restores))
    except HostError as error:
        fail(error)
        sys.exit(Ending.DAMAGED if _is_from_a_damaged_database(error) else Ending.FAILED)


def _serve(listener: socket.socket, secret: str, link_to_open: str, *, restores: bool) -> Ending:
    load_site()
    from shadowfate_site.at_home.home_site import HomeSite, restore_and_report
    from shadowfate_site.daily_tasks import run_task

    notice = restore_and_report(backup_to_restore(data_dir())) if restores else None
    if notice and link_to_open:
        print(notice.text, flush=True)  # If the database is still damaged, no page will say it.
    backup_to_restore(data_dir()).unlink(missing_ok=True)
    site = HomeSite(load_application(), listener, secret, notice)
    site.phones.resume()
    if link_to_open:
        print(f"ShadowFate is running. If no browser opens, go to {link_to_open}")
        print(f"Keep this window open while you play. The data is in {data_dir()}.", flush=True)
        # With some browsers, the call lasts until they are closed.
        threading.Thread(target=webbrowser.open, args=[link_to_open], daemon=True).start()
    prepare_printing()
    try:
        site.server.run()
    finally:
        shut_down_workers()  # A child process waits for its own children before `atexit` runs.
    if site.ending != Ending.TO_RESTORE:
        run_task("backup")
    return site.ending or Ending.STOPPED


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _is_from_a_damaged_database(error: BaseException | None) -> bool:
    """A full disk or a lock raises a subclass, and a backup is no cure for those."""
    while error and type(error) is not sqlite3.DatabaseError:
        error = error.__cause__
    return error is not None
