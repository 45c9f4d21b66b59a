"""Run `python -m benchmarks.site`. It prints each figure beside its baseline and its target."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import django
import psutil

CROWD = 100_000
MINUTE = 60
SECONDS_TO_REACH_A_SHEET = 10
MEGABYTE = 1024 * 1024


def report(label: str, figure: float, target: float, unit: str, detail: str = "") -> None:
    verdict = "met" if figure <= target else "MISSED"
    print(f"{label:44} {figure:7.2f} {unit:3} target {target:<5g} {verdict:7} {detail}", flush=True)


@contextmanager
def serving(folder: Path) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "benchmarks.site.server"]
    environment = os.environ | {"SHADOWFATE_DATA_DIR": str(folder), "SHADOWFATE_DAILY_BACKUPS": "0"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            yield port, psutil.Process(server.pid)
        finally:
            server.terminate()


def first_pdf(port: int) -> None:
    """Call before any other PDF. It pauses first, as a person takes a while to reach a sheet."""
    from benchmarks.site import stock
    from benchmarks.site.visitor import Visitor

    group = stock.group_of(stock.generated("shadowfate", 6))
    visitor = Visitor(port, group.gm)
    time.sleep(SECONDS_TO_REACH_A_SHEET)
    urls = [f"/characters/{each.id}/sheet.pdf" for each in group.characters]
    first, *later = map(visitor.ask, urls)
    times = f"{first:.2f} s, later {median(later):.2f} s"
    report("the first PDF after a start, to later ones", first / median(later), 2, "x", times)


def single_requests(port: int) -> None:
    from benchmarks.site.single import Singles, side_by_side

    singles = Singles(port)
    singles.add_history(times=1)
    for work in (*singles.evaluations(), *singles.works):
        seconds, baseline = side_by_side(work.once, singles.baseline)
        times = f"{1000 * seconds:.1f} ms, baseline {1000 * baseline:.1f} ms"
        report(work.label, seconds / baseline, work.target, "x", times)
    transferred, faulty = singles.first_visit()
    report("a first visit to the wizard", transferred / 1000, 100, "KB")
    report("static files not packed or not kept", len(faulty), 0, "", " ".join(faulty))


def busy_minute(servers: dict[int, psutil.Process], tables: int, builders: int) -> None:
    from benchmarks.site.crowd import Evening

    evening = Evening(cycle(servers), tables, builders)
    evening.prepare()
    before = evening.baselines()
    for server in servers.values():
        server.cpu_percent()  # Each call measures from the one before.
    loads: list[float] = []
    evening.run(MINUTE, lambda: loads.extend(each.cpu_percent() for each in servers.values()))
    busy = sum(loads) / 100
    p99, baseline = quantiles(evening.times, n=100)[-1], median(before + evening.baselines())
    times = f"{1000 * p99:.0f} ms, baseline {1000 * baseline:.1f} ms"
    report(f"a busy minute of {tables} tables: p99", p99 / baseline, 40, "x", times)
    usual = f"a median of {1000 * median(evening.times):.1f} ms"
    print(f"  {len(evening.times):,} requests, {usual}, and {busy:.0%} of one core")
    delays = quantiles(evening.delays, n=100)
    report("a move reaches the other pages: p99", delays[-1], 1, "s", f"median {delays[49]:.2f} s")
    report("a busy minute: errors", len(evening.errors), 0, "", " ".join(evening.errors[:3]))
    report("a busy minute: lost writes", evening.lost_writes(), 0, "")
    for server in servers.values():
        report("a server's memory after it", server.memory_info().rss / MEGABYTE, 200, "MB")


def heavy_neighbours(port: int, server: psutil.Process) -> None:
    from benchmarks.site.neighbours import Neighbours

    neighbours = Neighbours(port, server)
    print("A roll at one table, to its quiet time, during:")
    for stall in neighbours.stalls():
        memory = server.memory_info().rss / MEGABYTE
        detail = (
            f"at worst {stall.longest / stall.quiet:.0f} x; {stall.lasted:.1f} s; {memory:.0f} MB"
        )
        report(stall.label, stall.usual / stall.quiet, 5, "x", detail)
    report("the pack's worker", neighbours.most_in_a_worker / MEGABYTE, 500, "MB")
    report(
        "a fresh PDF beside the pack",
        neighbours.sheet_beside_a_pack / neighbours.sheet_alone,
        5,
        "x",
    )
    locked, quiet = neighbours.reading_while_locked()
    report("a sheet while 18 writes wait", locked / quiet, 5, "x")


def large_store(port: int, folder: Path) -> None:
    """A second server keeps a copy of the small store, so that the two can take turns."""
    from benchmarks.site import stock
    from benchmarks.site.single import Singles, side_by_side

    small, large = Singles(port), Singles(port)
    small.add_history(times=1)
    copy = stock.copy_site(folder)
    large.add_history(times=10)
    stock.add_strangers(CROWD)
    print(f"With {CROWD:,} more characters, and 10 times the history and log, to the small case:")
    with serving(copy) as (other_port, _):
        small.reconnect(other_port)
        large.reconnect(port)
        for in_large, in_small in zip(large.works, small.works, strict=True):
            seconds, usual = side_by_side(in_large.once, in_small.once)
            times = f"{1000 * seconds:.1f} ms, small {1000 * usual:.1f} ms"
            report(in_large.label, seconds / usual, 1.2, "x", times)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=("single", "busy", "neighbours", "large"), help="run one part"
    )
    parser.add_argument("--tables", type=int, default=50, help="the size of the busy minute")
    parser.add_argument("--builders", type=int, default=30, help="how many people build meanwhile")
    parser.add_argument("--processes", type=int, default=1, help="how many servers share it")
    parser.add_argument(
        "--use-database-url",
        action="store_true",
        help="fill the database at DATABASE_URL with made-up rows, in place of a new SQLite one",
    )
    arguments = parser.parse_args()
    if arguments.use_database_url and arguments.only not in ("single", "busy"):
        parser.error("the other parts work on an SQLite file: add --only single or busy")
    return arguments


def main() -> None:
    arguments = read_arguments()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "site"
        os.environ["SHADOWFATE_DATA_DIR"] = str(folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
        if not arguments.use_database_url:
            os.environ.pop("DATABASE_URL", None)
        servers = dict(stack.enter_context(serving(folder)) for _ in range(arguments.processes))
        port = next(iter(servers))
        django.setup()
        if arguments.only in (None, "single"):
            first_pdf(port)
            single_requests(port)
        if arguments.only in (None, "busy"):
            busy_minute(servers, arguments.tables, arguments.builders)
        if arguments.only in (None, "neighbours"):
            heavy_neighbours(port, servers[port])
        if arguments.only in (None, "large"):
            large_store(port, folder)


if __name__ == "__main__":
    main()
