import threading
from http.client import HTTPConnection

import pytest
from waitress import wasyncore
from waitress.server import create_server

from shadowfate_site.server import QuietChannel

PIECE = bytes(range(256)) * 4096


@pytest.mark.parametrize("pieces", [1, 12, 40], ids=["small", "buffered", "past the buffer"])
def test_replies_larger_than_a_socket_takes_at_once_arrive_whole(pieces):
    def application(environ, start_response):
        start_response("200 OK", [("Content-Length", str(pieces * len(PIECE)))])
        return [PIECE] * pieces

    sockets = {}
    server = create_server(application, map=sockets, host="127.0.0.1", port=0)
    server.channel_class = QuietChannel
    loop = threading.Thread(target=server.run, daemon=True)
    loop.start()
    connection = HTTPConnection("127.0.0.1", server.effective_port, timeout=30)
    try:
        for _ in range(2):
            connection.request("GET", "/")
            assert connection.getresponse().read() == PIECE * pieces
    finally:
        connection.close()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        loop.join(30)
        server.task_dispatcher.shutdown()
