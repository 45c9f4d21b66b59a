"""Holding the requests that watch a campaign until it changes. None of them takes a thread."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from http import HTTPStatus
from queue import SimpleQueue
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import close_old_connections

from play.watching import CHANGED, UNCHANGED, Watch, still_current
from shadowfate_site.line import Line

SECONDS_BETWEEN_LOOKS = 0.1
LONGEST_WAIT_IN_SECONDS = 25
"""Well within the time after which a proxy or a page gives a request up."""
LONGEST_DELAY_OF_NEWS_IN_SECONDS = 0.5
_SECONDS_FOR_A_PAGE_TO_POLL = 0.003
_STATUS = "watch status"  # No header that a visitor sends has a space in its name.


@dataclass(frozen=True)
class _HeldRequest:
    until: float
    answer: Callable[[int], None]


class WaitingRoom:
    """One thread asks the database about every watched campaign at once, while any is watched.

    So it also learns of the moves that other processes have taken.

    Each page that is told of a move polls. So pages are told one by one, in the gaps of the line,
    and someone who waits for their own tap does not queue behind a whole table.
    """

    def __init__(self, line: Line) -> None:
        self._line = line
        self._news: SimpleQueue[_HeldRequest] = SimpleQueue()
        self._held: defaultdict[Watch, list[_HeldRequest]] = defaultdict(list)
        self._arrival = threading.Condition()
        threading.Thread(target=self._keep_looking, name="waiting room", daemon=True).start()
        threading.Thread(target=self._keep_telling, name="news", daemon=True).start()

    def hold(self, watch: Watch, answer: Callable[[int], None]) -> None:
        """Call `answer` with a status, once the campaign has changed or the wait is over."""
        with self._arrival:
            until = time.monotonic() + LONGEST_WAIT_IN_SECONDS
            self._held[watch].append(_HeldRequest(until, answer))
            self._arrival.notify()

    def _keep_looking(self) -> None:
        while True:
            with self._arrival:
                self._arrival.wait_for(lambda: self._held)
            latest = time.monotonic() + LONGEST_DELAY_OF_NEWS_IN_SECONDS
            self._line.wait_for_a_gap(latest)
            with self._arrival:
                watches = list(self._held)
            close_old_connections()
            current = still_current(watches)
            for watch in watches:
                for request in self._take_due(watch, has_changed=watch not in current):
                    if watch in current:
                        request.answer(UNCHANGED)
                    else:
                        self._news.put(_HeldRequest(latest, request.answer))
            time.sleep(SECONDS_BETWEEN_LOOKS)

    def _keep_telling(self) -> None:
        while True:
            request = self._news.get()
            self._line.wait_for_a_gap(request.until)
            request.answer(CHANGED)
            if time.monotonic() < request.until:
                time.sleep(_SECONDS_FOR_A_PAGE_TO_POLL)

    def _take_due(self, watch: Watch, *, has_changed: bool) -> list[_HeldRequest]:
        """Those that watch the same go together, when the first has waited long enough."""
        with self._arrival:
            is_due = has_changed or self._held[watch][0].until <= time.monotonic()
            return self._held.pop(watch) if is_due else []


def answer_held(channel: Any, status: int) -> None:
    """Have waitress answer a connection's watch, through `without_django_for_watches`."""
    channel.requests[0].headers[_STATUS] = f"{status} {HTTPStatus(status).phrase}"
    channel.service()


def without_django_for_watches(application: WSGIApplication) -> WSGIApplication:
    """Send what the waiting room has found out, which Django would ask the database again."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if status := environ.get(f"HTTP_{_STATUS}"):
            start_response(status, [("Cache-Control", "no-store"), ("Content-Length", "0")])
            return []
        return application(environ, start_response)

    return answer
