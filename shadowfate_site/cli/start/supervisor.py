"""Running the site in a process of its own, which is replaced to restore a backup.

The port stays open meanwhile, so browsers wait and see no error.
"""

import multiprocessing
import shutil
import signal
import socket
import sys
from contextlib import suppress

from shadowfate_site.at_home.endings import Ending
from shadowfate_site.backups.kept import KeptBackup, backup_to_restore, kept_backups
from shadowfate_site.cli.start.process import run_site
from shadowfate_site.data_folder import data_dir


def keep_running(listener: socket.socket, secret: str, link: str) -> int:
    """Run the site until it is stopped, and return the command's exit status."""
    signal.signal(signal.SIGTERM, lambda *details: sys.exit())
    with suppress(KeyboardInterrupt):
        ending = _run_once(listener, secret, link, restores=False, opens_browser=True)
        for backup in kept_backups(data_dir()):
            if ending == Ending.DAMAGED and _offer(backup):
                ending = _run_once(listener, secret, link, restores=True, opens_browser=True)
        while ending == Ending.TO_RESTORE:
            ending = _run_once(listener, secret, link, restores=True, opens_browser=False)
        if ending != Ending.STOPPED:
            return Ending.FAILED
    print("ShadowFate has stopped.")
    return 0


def _run_once(listener: socket.socket, secret: str, link: str, **options: bool) -> int | None:
    process = multiprocessing.get_context("spawn").Process(
        target=run_site, args=(listener, secret, link), kwargs=options
    )
    process.start()
    try:
        process.join()
    except SystemExit:
        process.terminate()
        raise
    finally:
        process.join()  # Ctrl+C reaches it too, and it finishes the requests in hand.
    return process.exitcode


def _offer(backup: KeptBackup) -> bool:
    """Ask in the terminal, since a damaged database leaves no host's page to restore from."""
    question = (
        f"Restore the backup of {backup.made_at.astimezone():%d %B %Y, %H:%M}? "
        "The damaged files will be kept. [y/N] "
    )
    with suppress(EOFError):
        if input(question).strip().lower() in ("y", "yes"):
            shutil.copyfile(backup.path, backup_to_restore(data_dir()))
            return True
    return False
