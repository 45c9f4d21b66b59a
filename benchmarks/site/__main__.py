"""Run `python -m benchmarks.site`. It prints each figure beside its baseline and its target."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from statistics import median, quantiles

import django
import psutil

CROWD = 100_000
MEGABYTE = 1024 * 1024


def report(label: str, figure: float, target: float, unit: str, detail: str = "") -> None:
    verdict = "met" if figure <= target else "MISSED"
    print(f"{label:44} {figure:7.2f} {unit:3} target {target:<5g} {verdict:7} {detail}", flush=True)


def measure(port: int, server: psutil.Process, arguments: argparse.Namespace) -> None:
    from benchmarks.site import stock
    from benchmarks.site.crowd import Evening
    from benchmarks.site.single import Singles

    singles = Singles(port)
    singles.add_history(times=1)
    small, baselines = {}, []
    for work in (*singles.evaluations(), *singles.works):
        seconds, baseline = singles.measure(work)
        small[work] = seconds / baseline
        baselines.append(baseline)
        times = f"{1000 * seconds:.1f} ms, baseline {1000 * baseline:.1f} ms"
        report(work.label, small[work], work.target, "x", times)
    transferred, faulty = singles.first_visit()
    report("a first visit to the wizard", transferred / 1000, 100, "KB")
    report("static files not packed or not kept", len(faulty), 0, "", " ".join(faulty))
    if arguments.quick:
        return

    evening = Evening(port)
    evening.prepare()
    evening.run(seconds=60)
    p99, baseline = quantiles(evening.times, n=100)[-1], median(baselines)
    usual = median(evening.times)
    times = f"{1000 * p99:.0f} ms; median {1000 * usual:.1f} ms of {len(evening.times):,}"
    report("a busy minute: p99", p99 / baseline, 40, "x", times)
    report("a busy minute: errors", len(evening.errors), 0, "", " ".join(evening.errors[:3]))
    report("a busy minute: lost writes", evening.lost_writes(), 0, "")
    report("the server's memory after it", server.memory_info().rss / MEGABYTE, 200, "MB")

    singles.add_history(times=9)
    stock.add_strangers(CROWD)
    print(f"With {CROWD:,} more characters, and 10 times the history and log, to the small case:")
    for visitor in (singles.builder, singles.player, singles.gm):
        visitor.connection.close()  # The server has dropped it by now.
    for work in singles.works:
        seconds, baseline = singles.measure(work)
        report(work.label, seconds / baseline / small[work], 1.2, "x", f"{1000 * seconds:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the single requests")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "SHADOWFATE_DATA_DIR": folder,
            "DJANGO_SETTINGS_MODULE": "shadowfate_site.settings",
        }
        os.environ.pop("DATABASE_URL", None)  # It fills its database with made-up rows.
        command = [sys.executable, "-m", "benchmarks.site.server"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
                django.setup()
                measure(port, psutil.Process(server.pid), arguments)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
