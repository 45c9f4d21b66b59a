"""Run `python -m benchmarks.painting`. It times a tap to its painted result on a slow phone.

Chromium's CPU is slowed 4 times, and each request takes 100 ms longer: one round trip.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.site.__main__ import report, serving
from rules import ready_made

CPU_SLOWDOWN, ROUND_TRIP_MS, TARGET = 4, 100, 2
WARM_UP, TAPS = 4, 20
PAUSE_MS = 700
"""Between two taps, so that the second is not taken for half of a double one."""

# Starts at the click, and stops after the frame that follows the page's "redrawn" event.
STOPWATCH = """() => {
    window.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The tap changed nothing.")), 10000);
        let tappedAt;
        const once = { once: true, capture: true };
        addEventListener("click", (event) => { tappedAt = event.timeStamp; }, once);
        document.addEventListener("redrawn", () => requestAnimationFrame(() => {
            const afterTheFrame = new MessageChannel();
            afterTheFrame.port1.onmessage = () => resolve(performance.now() - tappedAt);
            afterTheFrame.port2.postMessage(null);
        }), once);
    });
}"""


@dataclass(frozen=True)
class Case:
    label: str
    path: str
    """The page, from the character's own address."""
    taps: Callable[[Page], Iterator[Locator]]
    """Yields what to tap next, without end. Each tap must change the page."""


def remove_and_undo(page: Page) -> Iterator[Locator]:
    while True:
        yield page.locator(".remove").first
        yield page.locator("#undo")


def add_and_undo(page: Page) -> Iterator[Locator]:
    page.locator(".remove").first.click()
    page.locator("#open-gear-weapon").click()
    while True:
        yield page.locator(".picker-action button:not([data-dimmed])").first
        yield page.locator("#undo-in-picker")


def open_and_attack(page: Page) -> Iterator[Locator]:
    while True:
        yield page.locator("a.thing-line").first
        yield page.locator("#dock button.primary")
        page.keyboard.press("Escape")  # The result covers the weapons.


def mark_and_clear(page: Page) -> Iterator[Locator]:
    while True:
        yield page.locator("button.tick").first


CASES = (
    Case("an edit on the gear step", "build/gear/", remove_and_undo),
    Case("an edit in the weapon picker", "build/gear/", add_and_undo),
    Case("opening an attack, and rolling it", "", open_and_attack),
    Case("a box, as the site confirms it", "", mark_and_clear),
)


def open_character(page: Page, site: str) -> str:
    """Upload the ready-made runner with the most gear, and return its address."""
    runners = ready_made.ready_made("shadowfate")
    name = max(runners, key=lambda name: len(runners[name].details.gear.items))
    page.goto(f"{site}/characters/upload/")
    page.get_by_label("Character file").set_input_files(
        ready_made.FOLDER / "shadowfate" / f"{name}.json"
    )
    page.get_by_role("button", name="Open", exact=True).click()
    page.wait_for_url("**/characters/*-*/")
    return page.url


def slow_down(page: Page) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": ROUND_TRIP_MS, **unlimited})


def milliseconds_to_paint(page: Page, control: Locator) -> float:
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(PAUSE_MS)
    box = control.bounding_box()
    assert box
    page.evaluate(STOPWATCH)
    # A bare tap, since Playwright's own checks would share the slowed CPU with the page.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(page.evaluate("window.painted"))


def measure(page: Page, site: str, case: Case) -> None:
    page.goto(open_character(page, site) + case.path)
    slow_down(page)
    taps = islice(case.taps(page), WARM_UP + TAPS)
    times = [milliseconds_to_paint(page, control) for control in taps][WARM_UP:]
    detail = f"round trips; a median of {median(times):.0f} ms, at worst {max(times):.0f}"
    report(case.label, median(times) / ROUND_TRIP_MS, TARGET, "x", detail)


def main() -> None:
    os.environ.pop("DATABASE_URL", None)
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "site") as (port, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        for case in CASES:
            page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
            measure(page, f"http://127.0.0.1:{port}", case)
            page.close()


if __name__ == "__main__":
    main()
