import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.browser.offline.network import network_to
from tests.other_browsers.player import Player
from tests.shadowfate_site.commands.running import serving
from tests.support import leave_out


def program(name):
    return shutil.which(name) or leave_out(f"{name} was not found, so its test was left out")


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("FIREFOX") or program("firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("pdfjs.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def virtual_screen():
    """Yield the name of a display, since WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(downloads):
    driver = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(min(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture(scope="module", params=[firefox, webkit])
def player(request, site, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with network_to(site) as network, request.param(downloads) as browser:
        browser.set_window_size(500, 900)
        yield Player(browser, network, downloads)
