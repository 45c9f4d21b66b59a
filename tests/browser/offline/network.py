"""A reverse proxy between the browser and the site, whose signal a test can take away.

Playwright's own offline switch belongs to the browser, and cannot play a slow link, a site that is
down behind its proxy, or a new release at the same address.
"""

import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HOP_BY_HOP = {"connection", "content-length", "transfer-encoding"}


class Network(ThreadingHTTPServer):
    """`signal` is "good", "none", "stalled", or "site down" for a proxy that answers 502."""

    def __init__(self, site, tls):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        if tls:
            self.socket = tls.wrap_socket(
                self.socket, server_side=True, do_handshake_on_connect=False
            )
        self.site = site
        self.scheme = "https" if tls else "http"
        self.address = f"{self.scheme}://127.0.0.1:{self.server_port}"
        self.signal = "good"
        self.closing = threading.Event()
        self.kept = []
        """The paths that the service worker has fetched to keep."""

    def handle_error(self, request, client_address):
        """Say nothing of a browser that has hung up."""


class _Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        network = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if network.signal == "stalled":
            network.closing.wait()
        elif network.signal == "site down":
            self.send_error(502)
        elif network.signal == "good":
            with suppress(OSError):
                self._relay(body)

    do_GET = do_POST = forward

    def _relay(self, body):
        network = self.server
        # As the nginx block in docs/hosting.md sets them.
        forwarded = {
            "X-Forwarded-For": self.client_address[0],
            "X-Forwarded-Proto": network.scheme,
            "X-Forwarded-Host": self.headers["Host"],
        }
        with closing(HTTPConnection(network.site.removeprefix("http://"))) as site:
            site.request(self.command, self.path, body, dict(self.headers) | forwarded)
            response = site.getresponse()
            content = response.read()
        if "X-Keep" in self.headers:
            network.kept.append(self.path)
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in HOP_BY_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def network_to(site, tls=None):
    with Network(site, tls) as network:
        threading.Thread(target=network.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield network
        finally:
            network.closing.set()
            network.shutdown()
