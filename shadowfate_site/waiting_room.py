"""Holding the requests that watch a campaign until it changes. None of them takes a thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import close_old_connections

from play.watching import Watch, still_current

SECONDS_BETWEEN_LOOKS = 0.1
LONGEST_WAIT_IN_SECONDS = 10
"""Well within the time after which a proxy or a page gives a request up."""


@dataclass(frozen=True)
class _HeldRequest:
    watch: Watch
    until: float
    release: Callable[[], None]


class WaitingRoom:
    """One thread asks the database about every watched campaign at once, while any is watched.

    So it also learns of the moves that other processes have taken.
    """

    def __init__(self) -> None:
        self._held: list[_HeldRequest] = []
        self._arrival = threading.Condition()
        threading.Thread(target=self._keep_looking, name="waiting room", daemon=True).start()

    def hold(self, watch: Watch, release: Callable[[], None]) -> None:
        with self._arrival:
            until = time.monotonic() + LONGEST_WAIT_IN_SECONDS
            self._held.append(_HeldRequest(watch, until, release))
            self._arrival.notify()

    def _keep_looking(self) -> None:
        while True:
            with self._arrival:
                self._arrival.wait_for(lambda: self._held)
                held, self._held = self._held, []
            close_old_connections()
            current, now = still_current(each.watch for each in held), time.monotonic()
            staying = []
            for each in held:
                if each.watch in current and now < each.until:
                    staying.append(each)
                else:
                    each.release()
            with self._arrival:
                self._held += staying
            time.sleep(SECONDS_BETWEEN_LOOKS)
