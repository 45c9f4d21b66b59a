"""Waitress, set up for a few hundred open pages."""

import socket
import sys
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.server import create_server

from shadowfate_site.fair_dispatcher import FairDispatcher

# A request gives up the interpreter at each query. Beside a busy thread, it then waits this long.
_SECONDS_BETWEEN_SWITCHES = 0.0002


class QuietChannel(HTTPChannel):
    def writable(self) -> bool:
        """Not while a thread is sending the reply. The loop would spin, and starve that thread."""
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


def serve(application: Any, listener: socket.socket) -> None:
    sys.setswitchinterval(_SECONDS_BETWEEN_SWITCHES)
    server: Any = create_server(
        application,
        sockets=[listener],
        _dispatcher=FairDispatcher(),
        # The default of 100 stalls behind a few browsers' idle connections, and a page in a fight
        # has two. Windows cannot wait on more than 512 sockets, nor others on more than 1,024.
        connection_limit=500 if sys.platform == "win32" else 900,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        # `shadowfate_site.proxies` decides whose headers to believe.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = QuietChannel
    server.run()
