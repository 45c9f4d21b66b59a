"""The loop that reads and writes waitress's sockets.

Waitress's own asks every connection what it waits for, several times in each request. With hundreds
of open pages that takes a tenth of a core. This one asks only those that something has happened to.
"""

import selectors
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from waitress import wasyncore

_SECONDS_BETWEEN_SWEEPS = 1
"""How often every connection is asked, which finds those that waitress wants closed as idle."""
_HANDLERS = {selectors.EVENT_READ: wasyncore.read, selectors.EVENT_WRITE: wasyncore.write}


class SocketLoop:
    """It knows each socket by its file number. It calls `on_quiet` after each idle second."""

    def __init__(self, server: Any, on_quiet: Callable[[], None]) -> None:
        self._on_quiet = on_quiet
        self._sockets: dict[int, Any] = server._map
        self._connections: dict[int, Any] = server.active_channels
        self._selector = selectors.DefaultSelector()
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
        with self._selector:
            while self._sockets:
                self._to_ask.extend(list(self._sockets))
                if not (self._serve_until_the_next_sweep() or self._in_service):
                    self._on_quiet()

    def _serve_until_the_next_sweep(self) -> bool:
        """Return whether anything happened."""
        listeners = set(self._sockets).difference(self._connections)
        next_sweep, was_busy = time.monotonic() + _SECONDS_BETWEEN_SWEEPS, False
        while self._sockets and (seconds_left := next_sweep - time.monotonic()) > 0:
            self._to_ask.extend([*listeners, *self._in_service])
            while self._to_ask:
                self._ask(self._to_ask.popleft())
            for ready, events in self._selector.select(seconds_left):
                was_busy = True
                self._serve(ready, events)
        return was_busy

    def _serve(self, ready: selectors.SelectorKey, events: int) -> None:
        for event, handle in _HANDLERS.items():
            if events & event and (socket := self._sockets.get(ready.fd)):
                handle(socket)
        self.ask_again(ready.fd)

    def _ask(self, number: int) -> None:
        """Have the selector wait for what a socket wants now. A new one may have an old number."""
        socket, events = self._sockets.get(number), 0
        if socket and socket.readable():
            events |= selectors.EVENT_READ
        if socket and socket.writable():
            events |= selectors.EVENT_WRITE
        if awaited := self._selector.get_map().get(number):
            if awaited.data is socket and awaited.events == events:
                return
            self._selector.unregister(number)
        if events:
            with suppress(OSError):  # Another thread has just closed it.
                self._selector.register(number, events, socket)
