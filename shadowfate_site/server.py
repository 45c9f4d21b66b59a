"""Waitress, set up for a few hundred open pages."""

import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from shadowfate_site.fair_dispatcher import FairDispatcher
from shadowfate_site.socket_loop import SocketLoop
from shadowfate_site.waiting_room import without_django_for_watches

# A request gives up the interpreter at each query. Beside a busy thread, it then waits this long.
# Taking turns so often slows two busy threads, but the line lets only long requests overlap.
_SECONDS_BETWEEN_SWITCHES = 0.0004
_SECONDS_TO_WAIT_FOR_THE_LOOP = 5


class QuietChannel(HTTPChannel):
    """A connection that tells its server's `SocketLoop` when it needs attention."""

    def __init__(self, server: Any, connection: socket.socket, *details: Any, **named: Any) -> None:
        self.loop: SocketLoop = server.socket_loop
        self.number = connection.fileno()
        super().__init__(server, connection, *details, **named)
        self.loop.ask_again(self.number)

    def service(self) -> None:
        with self.loop.following(self.number):
            super().service()

    def del_channel(self, map: Any = None) -> None:
        super().del_channel(map)
        self.loop.ask_again(self.number)

    def writable(self) -> bool:
        """Not while a thread is sending the reply. The loop would spin, and starve that thread."""
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


class ExtraListener(wasyncore.dispatcher):
    """One more address for a server that is running."""

    def __init__(self, server: Any, listener: socket.socket, on_visit: Callable[[str], None]):
        self._server, self._on_visit = server, on_visit
        self._address, self._number = listener.getsockname(), listener.fileno()
        self.accepting = True
        super().__init__(listener, server._map)
        server.socket_loop.ask_again(self._number)
        server.pull_trigger()

    def readable(self) -> bool:
        return not self._server.in_connection_overflow

    def writable(self) -> bool:
        return False

    def handle_accept(self) -> None:
        with suppress(OSError):  # The visitor has left already.
            if accepted := self.accept():
                connection, peer = accepted
                self._server.set_socket_options(connection)
                QuietChannel(self._server, connection, peer, self._server.adj, self._server._map)
                self._on_visit(peer[0])

    def shut(self) -> None:
        """Stop listening, and hang up on those who came this way. Call from any other thread."""
        is_shut = threading.Event()

        def in_the_loop() -> None:
            self._server.socket_loop.ask_again(self._number)
            self.close()
            for channel in self._server.active_channels.values():
                if channel.socket.getsockname() == self._address:
                    channel.will_close = True
                    channel.loop.ask_again(channel.number)
            is_shut.set()

        self._server.trigger.pull_trigger(in_the_loop)
        is_shut.wait(_SECONDS_TO_WAIT_FOR_THE_LOOP)


class SiteServer:
    def __init__(self, application: Any, listener: socket.socket) -> None:
        server: Any = create_server(
            without_django_for_watches(application),
            sockets=[listener],
            _dispatcher=FairDispatcher(),
            # The default of 100 stalls behind a few browsers' idle connections, and a page in a
            # fight has two. Windows cannot wait on more than 512 sockets, and others often
            # let a process open only 1,024 files.
            connection_limit=500 if sys.platform == "win32" else 900,
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            # `shadowfate_site.proxies` decides whose headers to believe.
            clear_untrusted_proxy_headers=False,
        )
        server.channel_class = QuietChannel
        server.socket_loop = SocketLoop(server, server.task_dispatcher.garbage.collect_while_quiet)
        self._server = server

    def run(self) -> None:
        """Serve until Ctrl+C or SIGTERM, and then let the requests in hand finish."""
        sys.setswitchinterval(_SECONDS_BETWEEN_SWITCHES)
        self._server.task_dispatcher.garbage.take_over()
        signal.signal(signal.SIGTERM, lambda *details: sys.exit())
        try:
            self._server.socket_loop.run()
        except (SystemExit, KeyboardInterrupt):
            self._server.task_dispatcher.shutdown()

    def also_listen(
        self, listener: socket.socket, on_visit: Callable[[str], None]
    ) -> ExtraListener:
        return ExtraListener(self._server, listener, on_visit)
