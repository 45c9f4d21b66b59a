"""Which waiting request gets a thread next, so that no visitor and no kind of work takes them all.

A request that has to wait stays in the queue, where it holds no thread.
"""

import threading
from collections import Counter
from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.http.cookie import parse_cookie
from waitress.task import ThreadedTaskDispatcher

from play.watching import Watch
from shadowfate_site.garbage import GarbageCollector
from shadowfate_site.line import Line
from shadowfate_site.waiting_room import WaitingRoom, answer_held

THREADS = 12
MAX_AT_ONCE = {"moves": 4, "writes": 3, "uploads": 2, "one visitor's": 1}
"""Writes may all be waiting for a locked database, and uploads for the process that reads them.
Moves are counted apart, so a fight goes on however many people are saving in the wizard.

A visitor has one request of each kind under way, so they can open pages while a PDF is made.
"""

HEAD_START_IN_SECONDS = {"pages": 0.05, "polls": 0.05, "PDFs": 0.05, "writes": 0.05, "moves": 0.1}
"""How long each kind of request has the process to itself. It is more than an ordinary one takes,
since two that overlap both run late, and so overlap with the next. Uploads do not join the line.
"""

Quota = tuple[str, Hashable]
"""One of `MAX_AT_ONCE`, and whose it is."""


def quotas_of(request: Any) -> list[Quota]:
    """Return the limits that one of waitress's requests counts against."""
    quotas: list[Quota] = []
    if request.error:
        return quotas
    kind = _kind_of(request)
    if kind in MAX_AT_ONCE:
        quotas.append((kind, None))
    session = parse_cookie(request.headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    if session and not request.path.startswith(settings.STATIC_URL):
        quotas.append(("one visitor's", (session, kind)))
    return quotas


def _kind_of(request: Any) -> str:
    if request.command != "POST":
        if request.path.endswith(".pdf"):
            return "PDFs"
        return "polls" if "since" in parse_qs(request.query, keep_blank_values=True) else "pages"
    if request.headers.get("CONTENT_TYPE", "").startswith("multipart/"):
        return "uploads"
    return "moves" if "X_LIVE" in request.headers else "writes"


@dataclass(frozen=True)
class _QueuedRequest:
    """A connection's next request, as one of waitress's tasks."""

    dispatcher: "FairDispatcher"
    channel: Any
    quotas: list[Quota]

    def service(self) -> None:
        request = self.channel.requests[0]
        head_start = None if request.error else HEAD_START_IN_SECONDS.get(_kind_of(request))
        try:
            with self.dispatcher.line.turn(head_start) if head_start else nullcontext():
                self.channel.service()
                if not self.dispatcher.line.is_anyone_waiting:
                    self.dispatcher.garbage.collect_after_a_request()
        finally:
            self.dispatcher.finish(self)

    def cancel(self) -> None:
        self.channel.cancel()


class FairDispatcher(ThreadedTaskDispatcher):
    def __init__(self) -> None:
        super().__init__()
        self._guard = threading.Lock()
        self._running: Counter[Quota] = Counter()
        self._held: list[_QueuedRequest] = []
        self.line, self.garbage = Line(), GarbageCollector()
        self._waiting_room = WaitingRoom(self.line)
        self.set_thread_count(THREADS)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        is_a_read = not request.error and request.command == "GET"
        if is_a_read and (watch := Watch.in_query(request.query)):
            self._waiting_room.hold(watch, partial(answer_held, task))
            return
        with self._guard:
            self._start_or_hold(_QueuedRequest(self, task, quotas_of(request)))

    def finish(self, queued: _QueuedRequest) -> None:
        with self._guard:
            self._running -= Counter(queued.quotas)
            held, self._held = self._held, []
            for waiting in held:
                self._start_or_hold(waiting)

    def _start_or_hold(self, queued: _QueuedRequest) -> None:
        if any(self._running[quota] >= MAX_AT_ONCE[quota[0]] for quota in queued.quotas):
            self._held.append(queued)
        else:
            self._running.update(queued.quotas)
            super().add_task(queued)  # type: ignore[arg-type]
