"""A process for slow work, so that it neither holds up pages nor can take the site down."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from ctypes import c_double
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from rules.engine.refused import Refused

ResultT = TypeVar("ResultT")
ProgressCallback = Callable[[float], None]
"""Takes how much of the work is done, from 0 to 1."""

_SECONDS_BETWEEN_REPORTS = 0.5
_LOWER_PRIORITY = 5
# Spawned, since forking a threaded server is unsafe and Windows cannot fork.
_SPAWN = multiprocessing.get_context("spawn")

_progress = c_double()
"""In the worker process: the number that it shares with the server."""
_workers: list["Worker"] = []


class WorkerFailed(Exception):
    """The work crashed or took too long. The message is for the user."""


class ShuttingDown(Exception):
    """The server is ending, and has stopped the work."""


class Worker:
    """Runs one call at a time in a process, which is replaced after `calls_per_process` calls."""

    def __init__(self, *, calls_per_process: int = 200) -> None:
        self._lock = threading.RLock()
        # Held to start or end the process, which `shut_down` does while a call is under way.
        self._changing = threading.Lock()
        self._calls_per_process, self._calls = calls_per_process, 0
        self._pool: ProcessPool | None = None
        self._is_shutting_down = False
        _workers.append(self)

    def call(
        self,
        function: Callable[..., ResultT],
        *arguments: object,
        seconds: float,
        on_progress: ProgressCallback | None = None,
    ) -> ResultT:
        """Return the function's result. Raises `WorkerFailed`, or the function's own `Refused`.

        With `on_progress`, the function is given a `report`, whose last figure is passed on twice
        a second.
        """
        with self._lock:
            if (earlier := self._pool) and not earlier.active:  # Its process was killed while idle.
                self.recycle()
            keywords = {"report": _report} if on_progress else {}
            with self._changing:
                if self._is_shutting_down:
                    raise ShuttingDown
                pool = self._pool or self._start()
                self._calls += 1
                self._progress.value = 0
                future = pool.schedule(function, list(arguments), keywords, timeout=seconds)
                # The collector is off while the work runs, so it runs once nobody is waiting.
                pool.schedule(gc.collect)
            try:
                while not wait([future], _SECONDS_BETWEEN_REPORTS).done:
                    if on_progress:
                        on_progress(self._progress.value)
                result: ResultT = self._result_of(future, seconds)
            except BaseException:
                self.recycle()
                raise
            if self._calls >= self._calls_per_process:
                self.recycle()
            return result

    def recycle(self) -> None:
        """End the process once it is idle. That is the only way to get its memory back."""
        with self._lock:
            self._end()

    def _end(self) -> None:
        with self._changing:
            if self._pool:
                self._pool.stop()
                self._pool.join()
            self._pool, self._calls = None, 0

    def _start(self) -> ProcessPool:
        self._progress = _SPAWN.RawValue(c_double)
        self._pool = ProcessPool(1, initializer=_set_up, initargs=[self._progress], context=_SPAWN)
        atexit.unregister(shut_down_workers)
        atexit.register(shut_down_workers)  # Last, so that it runs before multiprocessing's own.
        return self._pool

    def shut_down(self) -> None:
        self._is_shutting_down = True
        self._end()

    def _result_of(self, future: Future[Any], seconds: float) -> Any:
        try:
            return future.result()
        except Refused:
            raise
        except TimeoutError as error:
            raise WorkerFailed(
                f"It took more than {seconds:g} seconds, and was stopped."
            ) from error
        except ProcessExpired as error:
            # A service manager stops a site by sending this signal to all of its processes.
            if self._is_shutting_down or abs(error.exitcode) == signal.SIGTERM:
                raise ShuttingDown from error
            raise WorkerFailed("The process that was making it ended unexpectedly.") from error
        except Exception as error:
            if self._is_shutting_down:
                raise ShuttingDown from error
            raise WorkerFailed("Something went wrong while making it.") from error


def shut_down_workers() -> None:
    """End every worker's process. Python would otherwise wait for them as it exits."""
    for worker in _workers:
        worker.shut_down()


def _set_up(progress: c_double) -> None:
    global _progress
    _progress = progress
    if hasattr(os, "nice"):
        os.nice(_LOWER_PRIORITY)
    gc.disable()  # Layout makes so many objects that the collector would take a fifth of the time.


def _report(done: float) -> None:
    _progress.value = done
