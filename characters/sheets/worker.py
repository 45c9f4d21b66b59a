"""A process for slow work, so that it neither holds up pages nor can take the site down."""

import atexit
import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")
Report = Callable[[float], None]
"""Takes how much of the work is done, from 0 to 1."""

_SECONDS_BETWEEN_REPORTS = 0.5
_YIELD_TO_PAGES = 5


class WorkerFailed(Exception):
    """The message is for the user. A traceback from the worker, if there is one, is its note."""


class ShuttingDown(Exception):
    """The server is ending, and has stopped the work."""


class Worker:
    """Started when first needed, and replaced after a failure or `calls_per_process` calls."""

    def __init__(self, *, calls_per_process: int = 200) -> None:
        self._is_shutting_down = False
        # Registered after multiprocessing's own clean-up, so that it runs first.
        atexit.register(self._shut_down)
        self._turn = threading.Lock()
        self._calls_per_process = calls_per_process
        self._running: tuple[Any, Any] | None = None
        self._calls = 0

    def call(
        self,
        function: Callable[..., ResultT],
        *arguments: object,
        seconds: float,
        on_progress: Report | None = None,
    ) -> ResultT:
        """With `on_progress`, the function is handed a `report`, and the latest figure is passed
        on at a steady beat, whether or not it has changed."""
        with self._turn:
            result: ResultT = self._call(function, arguments, seconds, on_progress)
            return result

    @property
    def process_id(self) -> int | None:
        return self._running[0].pid if self._running else None

    def recycle(self) -> None:
        """End the process once it is idle. That is the only way to get its memory back."""
        with self._turn:
            self.stop()

    def stop(self) -> None:
        if self._running:
            process, pipe = self._running
            process.kill()
            process.join()
            pipe.close()
        self._running, self._calls = None, 0

    def _shut_down(self) -> None:
        self._is_shutting_down = True
        if running := self._running:
            running[0].kill()

    def _call(
        self,
        function: Callable[..., Any],
        arguments: tuple[object, ...],
        seconds: float,
        on_progress: Report | None,
    ) -> Any:
        if self._is_shutting_down:
            raise ShuttingDown
        if self._running and not self._running[0].is_alive():
            self.stop()
        self._running = self._running or _start()
        self._calls += 1
        _, pipe = self._running
        try:
            pipe.send((function, arguments, on_progress is not None))
            succeeded, result = _await_reply(pipe, seconds, on_progress)
        except (EOFError, OSError) as error:
            if self._is_shutting_down:
                raise ShuttingDown from error
            self.stop()
            raise WorkerFailed("The process that was making it ended unexpectedly.") from error
        except BaseException:
            self.stop()  # Or the next caller would get this one's reply.
            raise
        if self._calls >= self._calls_per_process:
            self.stop()
        if not succeeded:
            failure = WorkerFailed("Something went wrong while making it.")
            failure.add_note(result)
            raise failure
        return result


def _await_reply(pipe: Any, seconds: float, on_progress: Report | None) -> tuple[bool, Any]:
    reported_at = time.monotonic()
    deadline, done = reported_at + seconds, 0.0
    while (left := deadline - time.monotonic()) > 0:
        if pipe.poll(min(left, _SECONDS_BETWEEN_REPORTS)):
            message: float | tuple[bool, Any] = pipe.recv()
            if isinstance(message, tuple):
                return message
            done = message
        if on_progress and time.monotonic() - reported_at >= _SECONDS_BETWEEN_REPORTS:
            on_progress(done)
            reported_at = time.monotonic()
    raise WorkerFailed(f"It took more than {seconds:g} seconds, and was stopped.")


def _start() -> tuple[Any, Any]:
    # Spawned, since forking a threaded server is unsafe and Windows cannot fork.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Any) -> None:
    # Ctrl+C and a service manager's stop are for the server, which then ends this.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_YIELD_TO_PAGES)
    gc.disable()  # Layout makes so many objects that the collector would take a fifth of the time.
    with suppress(EOFError, OSError):
        while True:
            function, arguments, reports = pipe.recv()
            keywords = {"report": pipe.send} if reports else {}
            try:
                reply = (True, function(*arguments, **keywords))
            except Exception:
                reply = (False, traceback.format_exc())
            pipe.send(reply)
            # Garbage is collected while nobody waits for it.
            del reply, arguments
            gc.collect()
