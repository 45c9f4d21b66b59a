import math
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from common.worker import ShuttingDown, Worker, WorkerFailed

AMPLE = 60


@pytest.fixture
def worker():
    worker = Worker(calls_per_process=3)
    yield worker
    worker.recycle()


def test_work_runs_in_another_process_that_is_replaced_from_time_to_time(worker):
    processes = [worker.call(os.getpid, seconds=AMPLE) for _ in range(4)]

    assert os.getpid() not in processes
    assert processes[0] == processes[2] != processes[3]


@pytest.mark.parametrize(
    ("function", "argument", "seconds", "message"),
    [
        (time.sleep, 600, 0.1, "more than 0.1 seconds"),
        (os._exit, 1, AMPLE, "ended unexpectedly"),
        (math.sqrt, -1, AMPLE, "Something went wrong"),
    ],
)
def test_a_failure_is_explained_and_the_next_call_works(
    worker, function, argument, seconds, message
):
    with pytest.raises(WorkerFailed, match=message):
        worker.call(function, argument, seconds=seconds)

    assert worker.call(abs, -2, seconds=AMPLE) == 2


def wait_until_removed(path):
    Path(path).touch()
    while Path(path).exists():
        time.sleep(0.01)


def test_a_call_waits_for_the_one_before_it(worker, tmp_path):
    started = tmp_path / "started"
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(worker.call, wait_until_removed, str(started), seconds=AMPLE)
        while not (started.exists() or first.done()):
            time.sleep(0.01)

        second = pool.submit(worker.call, abs, -2, seconds=AMPLE)
        started.unlink()

        assert second.result() == 2
        first.result()


def test_shutting_down_stops_a_call_that_is_under_way_and_says_so(worker, tmp_path):
    started = tmp_path / "started"
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(worker.call, wait_until_removed, str(started), seconds=AMPLE)
        while not (started.exists() or call.done()):
            time.sleep(0.01)

        worker.shut_down()

        with pytest.raises(ShuttingDown):
            call.result()


def test_a_worker_that_is_killed_while_idle_is_replaced():
    worker = Worker()
    first = worker.call(os.getpid, seconds=30)
    time.sleep(0.2)  # For it to finish collecting its garbage.
    psutil.Process(first).kill()
    while psutil.pid_exists(first):
        time.sleep(0.05)
    time.sleep(0.3)

    assert worker.call(os.getpid, seconds=30) != first
    worker.recycle()
