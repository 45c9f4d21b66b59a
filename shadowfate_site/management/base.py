"""What the commands that work on the database share."""

import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from shadowfate_site.host_errors import FAILED, HostError, explaining_failures
from shadowfate_site.startup import migrate, startup_lock


class SiteCommand(BaseCommand):
    """A command that first brings the database up to date, and exits with 2 on a `HostError`."""

    migrates_first = True
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *arguments: Any, **options: Any) -> None:
        try:
            if self.migrates_first:
                with explaining_failures(), startup_lock():
                    migrate()
            super().execute(*arguments, **options)
        except HostError as error:
            self.stderr.write(str(error))
            sys.exit(FAILED)


def site_address() -> str:
    """Return where the site is reached, for a link that a command prints."""
    return settings.PUBLIC_URL or "http://127.0.0.1:8000"
