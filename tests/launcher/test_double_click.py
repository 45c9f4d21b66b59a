"""This system's launcher, from a clean copy to a PDF. It needs no Django, so any system runs it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.visitor import Visitor

pytestmark = pytest.mark.installs

ROOT = Path(__file__).parents[2]
LAUNCHER = {"win32": "start-windows.bat", "darwin": "start-macos.command"}.get(
    sys.platform, "start-linux.sh"
)


def download(folder):
    """Copy what a ZIP of the repository holds, into a folder named as browsers name them."""
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    for name in filter(None, tracked.split("\0")):
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class Computer:
    def __init__(self, folder):
        self.folder, self.opened = folder, folder / "opened"
        own = ("DJANGO_", "DATABASE_URL", "SHADOWFATE_", "PYTHON", "DISPLAY", "WAYLAND")
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(own)}
        self.variables |= dict.fromkeys(["XDG_DATA_HOME", "LOCALAPPDATA"], str(folder))
        if sys.platform != "linux":  # Those systems keep the data where no variable reaches.
            self.variables["SHADOWFATE_DATA_DIR"] = str(folder / "shadowfate")
        is_windows = sys.platform == "win32"
        browser = folder / ("browser.bat" if is_windows else "browser")
        script = '@echo %1>>"{}"\n' if is_windows else '#!/bin/sh\necho "$1" >>"{}"\n'
        browser.write_text(script.format(self.opened))
        browser.chmod(0o755)
        self.variables["BROWSER"] = str(browser)

    @contextmanager
    def double_click(self, copy):
        launcher = psutil.Popen(
            [copy / LAUNCHER], cwd=self.folder, env=self.variables, stdin=subprocess.DEVNULL
        )
        try:
            yield launcher
        finally:
            with suppress(psutil.NoSuchProcess):
                for process in [*launcher.children(recursive=True), launcher]:
                    process.kill()

    def links(self, count, *launchers):
        """Wait until the browser has been opened so many times, and return where."""
        for _ in range(1800):
            links = self.opened.read_text().split() if self.opened.exists() else []
            if len(links) >= count:
                return links
            assert any(launcher.poll() is None for launcher in launchers), "The launcher ended."
            time.sleep(0.5)
        raise AssertionError("No browser was opened.")

    def go_offline(self):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            nowhere = f"http://127.0.0.1:{unused.getsockname()[1]}"
        self.variables |= dict.fromkeys(["http_proxy", "https_proxy", "HTTPS_PROXY"], nowhere)
        self.variables["PIP_NO_INDEX"] = "1"


def pangos_in_use(*launchers):
    running = (each for each in launchers if each.poll() is None)
    processes = (child for launcher in running for child in launcher.children(recursive=True))
    files = (Path(mapped.path) for process in processes for mapped in process.memory_maps())
    return {file for file in files if "pango" in file.name}


def test_from_a_download_to_a_pdf_and_on_to_a_newer_download(tmp_path):
    computer, host = Computer(tmp_path), Visitor()
    copy = download(tmp_path / "Down loads" / "shadowfate-main")

    # People do double-click twice.
    with computer.double_click(copy) as first, computer.double_click(copy) as second:
        link, again = computer.links(2, first, second)
        site = link.partition("/host/")[0]
        assert link == again
        assert "Let phones join" in host.get(link).decode()
        sheet = host.start_a_runner(site)
        assert b"%%EOF" in host.pdf(f"{site}{sheet}sheet.pdf")
        if sys.platform != "darwin":  # Which does not tell what a process has loaded.
            pangos = pangos_in_use(first, second)
            assert pangos
            assert all("shadowfate-launcher" in file.parts for file in pangos)
        assert "has stopped" in host.press(f"{site}/host/", "stop/")
        assert (first.wait(60), second.wait(60)) == (0, 0)

    shutil.rmtree(copy)
    computer.go_offline()
    with computer.double_click(download(tmp_path / "shadowfate-main (1)")) as later:
        site = computer.links(3, later)[-1].partition("/host/")[0]
        assert b"Unnamed runner" in host.get(site + sheet)
