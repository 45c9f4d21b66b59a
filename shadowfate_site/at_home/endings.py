"""Why the site's process ended."""

from enum import IntEnum

from shadowfate_site import host_errors


class Ending(IntEnum):
    """The exit statuses of the site's process."""

    STOPPED = 0
    FAILED = host_errors.FAILED
    TO_RESTORE = 3
    DAMAGED = 4
