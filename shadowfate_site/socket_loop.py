"""The loop that reads and writes waitress's sockets.

Waitress's own asks every connection what it waits for, several times in each request. With hundreds
of open pages that takes a tenth of a core. This one asks only those that something has happened to.
"""

import select
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from waitress import wasyncore

_SECONDS_BETWEEN_SWEEPS = 1
"""How often every connection is asked, which finds those that waitress wants closed as idle."""


class SocketLoop:
    """It knows each socket by its file number."""

    def __init__(self, server: Any) -> None:
        self._sockets: dict[int, Any] = server._map
        self._connections: dict[int, Any] = server.active_channels
        self._reading: set[int] = set()
        self._writing: set[int] = set()
        self._to_ask: deque[int] = deque()
        self._in_service: list[int] = []

    def ask_again(self, number: int) -> None:
        """Note that a socket may wait for something else now. Any thread may call this."""
        self._to_ask.append(number)

    @contextmanager
    def following(self, number: int) -> Iterator[None]:
        """Ask a connection every time, while another thread answers its request."""
        self._in_service.append(number)
        try:
            yield
        finally:
            self.ask_again(number)
            self._in_service.remove(number)

    def run(self) -> None:
        while self._sockets:
            self._to_ask.extend(list(self._sockets))
            next_sweep = time.monotonic() + _SECONDS_BETWEEN_SWEEPS
            while self._sockets and (seconds_left := next_sweep - time.monotonic()) > 0:
                self._serve_what_is_ready(seconds_left)

    def _serve_what_is_ready(self, longest_wait: float) -> None:
        listeners = set(self._sockets).difference(self._connections)
        self._to_ask.extend([*listeners, *self._in_service])
        while self._to_ask:
            self._ask(self._to_ask.popleft())
        readable, writable, _ = select.select(self._reading, self._writing, [], longest_wait)
        for ready, handle in ((readable, wasyncore.read), (writable, wasyncore.write)):
            for number in ready:
                if socket := self._sockets.get(number):
                    handle(socket)
                self.ask_again(number)

    def _ask(self, number: int) -> None:
        socket = self._sockets.get(number)
        self._reading.discard(number)
        self._writing.discard(number)
        if socket and socket.readable():
            self._reading.add(number)
        if socket and socket.writable():
            self._writing.add(number)
