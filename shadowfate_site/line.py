"""Running quick requests one after another.

Python runs one thread at a time, so requests that overlap all finish late, and writes that meet
sleep until SQLite lets them in. In a line each is done as soon as it can be.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class _Place:
    has_begun: threading.Event = field(default_factory=threading.Event)
    has_ended: threading.Event = field(default_factory=threading.Event)
    head_start_ends_at: float = 0

    def wait_behind(self, most_seconds_to_begin: float | None = None) -> None:
        if self.has_begun.wait(most_seconds_to_begin):
            self.has_ended.wait(self.head_start_ends_at - time.monotonic())


class Line:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: _Place | None = None

    @property
    def is_anyone_waiting(self) -> bool:
        return bool(self._last and not self._last.has_begun.is_set())

    @contextmanager
    def turn(self, head_start: float) -> Iterator[None]:
        """Wait until whoever came just before has finished, or has had their head start.

        `head_start` is the seconds for which this request may in turn hold up the next.
        """
        place = _Place()
        with self._lock:
            ahead, self._last = self._last, place
        if ahead:
            ahead.wait_behind()
        place.head_start_ends_at = time.monotonic() + head_start
        place.has_begun.set()
        try:
            yield
        finally:
            place.has_ended.set()

    def wait_for_a_gap(self, until: float) -> None:
        """Return when a new request would not have to wait, or soon after the time `until`."""
        waited_for = None
        while (last := self._last) and last is not waited_for and time.monotonic() < until:
            last.wait_behind(until - time.monotonic())
            waited_for = last
