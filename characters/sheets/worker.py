"""A process for slow work, so that it neither holds up pages nor can take the site down."""

import multiprocessing
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")


class WorkerFailed(Exception):
    """The message is for the user. A traceback from the worker, if there is one, is its note."""


class WorkerBusy(Exception):
    """Too many are waiting already, and each one holds a thread that pages need."""


class Worker:
    """Started when first needed, and replaced after a failure or `calls_per_process` calls."""

    def __init__(self, *, most_waiting: int = 2, calls_per_process: int = 200) -> None:
        self._places = threading.Semaphore(1 + most_waiting)
        self._turn = threading.Lock()
        self._calls_per_process = calls_per_process
        self._running: tuple[Any, Any] | None = None
        self._calls = 0

    def call(self, function: Callable[..., ResultT], *arguments: object, seconds: float) -> ResultT:
        if not self._places.acquire(blocking=False):
            raise WorkerBusy
        try:
            with self._turn:
                result: ResultT = self._call(function, arguments, seconds)
                return result
        finally:
            self._places.release()

    def stop(self) -> None:
        if self._running:
            process, pipe = self._running
            process.kill()
            process.join()
            pipe.close()
        self._running, self._calls = None, 0

    def _call(
        self, function: Callable[..., Any], arguments: tuple[object, ...], seconds: float
    ) -> Any:
        if self._running and (
            self._calls >= self._calls_per_process or not self._running[0].is_alive()
        ):
            self.stop()
        self._running = self._running or _start()
        self._calls += 1
        _, pipe = self._running
        try:
            pipe.send((function, arguments))
            if not pipe.poll(seconds):
                self.stop()
                raise WorkerFailed(f"It took more than {seconds:g} seconds, and was stopped.")
            succeeded, result = pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerFailed("The process that was making it ended unexpectedly.") from error
        if not succeeded:
            failure = WorkerFailed("Something went wrong while making it.")
            failure.add_note(result)
            raise failure
        return result


def _start() -> tuple[Any, Any]:
    # Spawned, since forking a threaded server is unsafe and Windows cannot fork.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this.
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                reply = (True, function(*arguments))
            except Exception:
                reply = (False, traceback.format_exc())
            pipe.send(reply)
