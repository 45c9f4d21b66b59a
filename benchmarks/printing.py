"""What PDFs cost, beside a warm Chromium that loads and prints the same HTML.

Run `python -m benchmarks.printing`. It fails if a target is missed. Our fonts are cut down by
uharfbuzz, so the system's libharfbuzz-subset is never used, whether or not it is installed.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from typing import Any

import django
import psutil
from playwright.sync_api import sync_playwright

os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.base_settings"
django.setup()

from django.contrib.staticfiles import finders  # noqa: E402

from characters.printing.layout import Booklet, PrintedCharacter, booklet_of  # noqa: E402
from characters.printing.options import PrintOptions  # noqa: E402
from characters.printing.packs import CampaignNotes, pack_of  # noqa: E402
from characters.printing.pdf_requests import PdfSpec, sheet_worker  # noqa: E402
from rules.games import GAMES, evaluate, load_document  # noqa: E402
from rules.ready_made import ready_made  # noqa: E402

ROUNDS = 5
LARGE_PACKS, SMALL_PACKS = 3, 2
SINGLE_SHEETS = 200
MEGABYTE = 1024 * 1024
_ASSET_FOLDERS = {"css": "css/print.css", "fonts": "fonts", "roboto": "roboto/Roboto-Bold.ttf"}


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def worker_id() -> int:
    return sheet_worker.call(os.getpid, seconds=60)


def ours(booklet: Booklet) -> float:
    """From the evaluated sheet to the bytes: templates, the trip to the worker, and typesetting."""
    taken = seconds(lambda: PdfSpec.of(booklet).render())
    worker_id()  # Lets it finish tidying up, as between downloads.
    return taken


def single(sheet: Any) -> Booklet:
    return booklet_of([PrintedCharacter.unplayed(sheet)], PrintOptions())


def report(label: str, figure: float, target: float, unit: str = "x") -> bool:
    print(f"{label}: {figure:.2f}{unit} (target: at most {target:g}{unit})", flush=True)
    return figure <= target


def as_file(booklet: Booklet, folder: Path) -> str:
    body = booklet.browser_body()
    html = body.join(booklet.frame(in_browser=True)).replace('"/static/', '"')
    (folder / "sheet.html").write_text(html, encoding="utf-8")
    return (folder / "sheet.html").as_uri()


def beside_chromium(game: str, folder: Path) -> bool:
    with sync_playwright() as playwright:
        executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=executable).new_page()

        def theirs(address: str) -> float:
            def load_and_print() -> None:
                page.goto(address)
                page.pdf(tagged=True, prefer_css_page_size=True)

            return seconds(load_and_print)

        our_times, their_times = [], []
        for sheet in ready_made(game).values():
            booklet = single(sheet)
            address = as_file(booklet, folder)
            _warm_up, *pairs = [(ours(booklet), theirs(address)) for _ in range(1 + ROUNDS)]
            our_times.append(median(pair[0] for pair in pairs))
            their_times.append(median(pair[1] for pair in pairs))
    times = f"{1000 * median(our_times):.0f} ms against {1000 * median(their_times):.0f} ms"
    ratio = sum(our_times) / sum(their_times)
    return report(f"A two-page sheet of {game}, to Chromium ({times})", ratio, 2.5)


def long_word(sheet: Any) -> bool:
    data = sheet.document.model_dump()
    data["build"]["stunts"][0] = {"name": "Long", "text": "m" * 5000}
    long, usual = single(evaluate(load_document(data))), single(sheet)
    ratio = median(ours(long) / ours(usual) for _ in range(ROUNDS))
    return report("With a word of 5,000 letters, to the same sheet without", ratio, 3)


def packs(sheets: list[Any]) -> bool:
    """Small packs are made before and after each large one, so that both meet the same machine."""

    def for_each_character(size: int) -> float:
        ours(single(sheets[0]))  # A large pack leaves a new worker, which has yet to load.
        party = [PrintedCharacter.unplayed(sheet) for sheet in islice(cycle(sheets[:2]), size)]
        return ours(pack_of("Pack", party, [], CampaignNotes(), PrintOptions())) / size

    small, large, recycled = [for_each_character(6) for _ in range(SMALL_PACKS)], [], True
    for _ in range(LARGE_PACKS):
        before = worker_id()
        large.append(for_each_character(60))
        recycled &= worker_id() != before
        small += [for_each_character(6) for _ in range(SMALL_PACKS)]
    print(f"The worker is recycled after a large pack: {recycled}")
    times = f"{1000 * mean(large):.0f} ms against {1000 * mean(small):.0f} ms"
    label = f"Each character in a pack of 60, to one of 6 ({times})"
    return report(label, mean(large) / mean(small), 1.2) and recycled


def memory(sheets: list[Any]) -> bool:
    sheet_worker.recycle()
    most, worker = 0, psutil.Process(worker_id())
    # Asking for its id was one call, and after its last the worker is gone.
    for sheet in islice(cycle(sheets), SINGLE_SHEETS - 2):
        PdfSpec.of(single(sheet)).render()
        most = max(most, worker.memory_info().rss)
    return report("The worker's memory over its life", most / MEGABYTE, 200, " MB")


def main() -> int:
    sheets = [sheet for game in GAMES for sheet in ready_made(game).values()]
    with tempfile.TemporaryDirectory() as name:
        for folder, sample in _ASSET_FOLDERS.items():
            found = Path(str(finders.find(sample)))
            shutil.copytree(found if found.is_dir() else found.parent, Path(name) / folder)
        passed = [beside_chromium(game, Path(name)) for game in GAMES]
    passed += [long_word(sheets[0]), packs(sheets), memory(sheets)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
