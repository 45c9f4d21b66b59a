import re
import socket
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from uuid import uuid4

import pytest
from waitress import wasyncore
from waitress.channel import HTTPChannel

from play.watching import CHANGED, Watch
from shadowfate_site import socket_loop, waiting_room
from shadowfate_site.fair_dispatcher import FairDispatcher
from shadowfate_site.garbage import GarbageCollector
from shadowfate_site.server import QuietChannel, SiteServer

PIECE = bytes(range(256)) * 4096


@pytest.fixture(autouse=True)
def no_sweeps(monkeypatch):
    """A sweep would make up for anything that the loop had missed."""
    monkeypatch.setattr(socket_loop, "_SECONDS_BETWEEN_SWEEPS", 600)


def says_its_path(environ, start_response):
    body = environ["PATH_INFO"].encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


def ask(connection, path):
    connection.request("GET", path)
    return connection.getresponse().read().decode()


def another_connection(server):
    return socket.create_connection(("127.0.0.1", server.effective_port), 30)


def everything_from(peer):
    with peer.makefile("rb") as answers:
        return answers.read()


@contextmanager
def serving(application):
    server = SiteServer(application, socket.create_server(("127.0.0.1", 0)))._server
    sockets, dispatcher = server._map, server.task_dispatcher
    loop = threading.Thread(target=server.socket_loop.run, daemon=True)
    loop.start()
    connection = HTTPConnection("127.0.0.1", server.effective_port, timeout=30)
    try:
        yield server, connection
    finally:
        connection.close()
        dispatcher.shutdown()
        # An earlier pull can wake the loop first, which must not close the trigger under this one.
        is_pulled = threading.Event()
        server.trigger.pull_trigger(lambda: is_pulled.wait(30) and wasyncore.close_all(sockets))
        is_pulled.set()
        loop.join(30)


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
    with serving(application) as (_, connection):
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
            # A thread that waits for room is woken only once the buffer is below its limit.
            channel.total_outbufs_len = channel.adj.outbuf_high_watermark
            sends_at_the_limit = channel.writable()
            channel.total_outbufs_len = 0
        assert verdicts == (True, False)
        assert sends_at_the_limit

        finish.set()
        assert connection.getresponse().read() == b"ok"


def test_an_idle_connection_is_not_asked_about_while_others_are_served(monkeypatch):
    with serving(says_its_path) as (server, busy), another_connection(server):
        assert ask(busy, "/first") == "/first"
        assert ask(busy, "/second") == "/second"
        asked, readable = [], QuietChannel.readable
        monkeypatch.setattr(
            QuietChannel, "readable", lambda self: asked.append(self) or readable(self)
        )

        assert [ask(busy, f"/{number}") for number in range(3)] == ["/0", "/1", "/2"]

        assert (len(server.active_channels), len(set(asked))) == (2, 1)


def test_connections_that_come_and_go_are_each_answered_and_closed():
    request = "GET /{} HTTP/1.1\r\nHost: here\r\nConnection: {}\r\n\r\n"
    two_at_once = request.format("one", "keep-alive") + request.format("two", "close")

    with serving(says_its_path) as (server, _):
        for _ in range(20):
            another_connection(server).close()
            with another_connection(server) as peer:
                peer.sendall(two_at_once.encode())
                bodies = re.findall(rb"\r\n\r\n(/[a-z]+)", everything_from(peer))
                assert bodies == [b"/one", b"/two"]


def test_a_connection_that_stays_idle_is_closed(monkeypatch):
    monkeypatch.setattr(socket_loop, "_SECONDS_BETWEEN_SWEEPS", 0.01)

    with serving(says_its_path) as (server, connection):
        assert ask(connection, "/") == "/"
        server.adj.channel_timeout = server.adj.cleanup_interval = server.next_channel_cleanup = 0

        assert everything_from(connection.sock) == b""


def test_old_garbage_is_collected_only_while_no_request_is_in_hand(monkeypatch):
    monkeypatch.setattr(socket_loop, "_SECONDS_BETWEEN_SWEEPS", 0.01)
    started, finish, collected = threading.Event(), threading.Event(), threading.Event()
    monkeypatch.setattr(GarbageCollector, "collect_while_quiet", lambda self: collected.set())

    def application(environ, start_response):
        started.set()
        finish.wait(30)
        return says_its_path(environ, start_response)

    with serving(application) as (_, connection):
        connection.request("GET", "/")
        assert started.wait(30)
        collected.clear()
        assert not collected.wait(0.2)

        finish.set()
        assert collected.wait(30)
