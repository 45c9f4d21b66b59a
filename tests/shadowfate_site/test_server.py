import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from uuid import uuid4

import pytest
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from play.watching import CHANGED, Watch
from shadowfate_site import waiting_room
from shadowfate_site.fair_dispatcher import FairDispatcher
from shadowfate_site.server import QuietChannel

PIECE = bytes(range(256)) * 4096


@contextmanager
def serving(application):
    sockets, dispatcher = {}, FairDispatcher()
    server = create_server(application, sockets, _dispatcher=dispatcher, host="127.0.0.1", port=0)
    server.channel_class = QuietChannel
    loop = threading.Thread(target=server.run, daemon=True)
    loop.start()
    connection = HTTPConnection("127.0.0.1", server.effective_port, timeout=30)
    try:
        yield server, connection
    finally:
        connection.close()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        loop.join(30)
        dispatcher.shutdown()


@pytest.mark.parametrize("pieces", [1, 12, 40], ids=["small", "buffered", "past the buffer"])
def test_replies_larger_than_a_socket_takes_at_once_arrive_whole(pieces):
    def application(environ, start_response):
        start_response("200 OK", [("Content-Length", str(pieces * len(PIECE)))])
        return [PIECE] * pieces

    with serving(application) as (_, connection):
        for _ in range(2):
            connection.request("GET", "/")
            assert connection.getresponse().read() == PIECE * pieces


def test_a_watch_is_answered_without_the_site_and_its_connection_is_used_again(monkeypatch):
    monkeypatch.setattr(waiting_room, "still_current", lambda watches: set())

    def application(environ, start_response):
        start_response("200 OK", [("Content-Length", "4")])
        return [b"site"]

    answers = []
    with serving(waiting_room.without_django_for_watches(application)) as (_, connection):
        for address in (f"/?watch={Watch(uuid4(), 1).token}", "/"):
            connection.request("GET", address, headers={"Watch-Status": "204 No Content"})
            response = connection.getresponse()
            answers.append((response.status, response.read(), response.will_close))

    assert answers == [(CHANGED, b"", False), (200, b"site", False)]


def test_the_hooks_into_waitress_still_do_their_work():
    """They rest on its inner classes, so this fails if a new version changes those."""
    started, finish = threading.Event(), threading.Event()

    def application(environ, start_response):
        start_response("200 OK", [("Content-Length", "2")])
        started.set()
        finish.wait(30)
        return [b"ok"]

    with serving(application) as (server, connection):
        connection.request("GET", "/")
        assert started.wait(30)
        (channel,) = server.active_channels.values()
        assert (type(channel), type(server.task_dispatcher)) == (QuietChannel, FairDispatcher)

        # With a part of the reply in hand, waitress's own loop would spin until the rest came.
        with channel.outbuf_lock:
            channel.total_outbufs_len = 1
            verdicts = bool(HTTPChannel.writable(channel)), channel.writable()
            channel.total_outbufs_len = 0
        assert verdicts == (True, False)

        finish.set()
        assert connection.getresponse().read() == b"ok"
