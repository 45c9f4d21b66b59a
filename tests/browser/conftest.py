import os
import shutil

import pytest

from tests.browser.driver import Driver
from tests.shadowfate_site.commands.running import serving
from tests.support import leave_out

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Playwright keeps an event loop running, which Django mistakes for async code in later tests.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        leave_out("Chromium was not found, so the browser tests were left out")
    return browser_type_launch_args | {"executable_path": found}


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The real server, as `make run` starts it."""
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture
def visit(site, new_context):
    drivers = []

    def visit(width=1280, scripts=True, **options):
        viewport = {"width": width, "height": 800}
        # Playwright cannot hold back the requests of a page that a service worker controls.
        options.setdefault("service_workers", "block")
        context = new_context(viewport=viewport, java_script_enabled=scripts, **options)
        context.set_default_timeout(15_000)
        drivers.append(Driver(context.new_page(), site, scripts))
        return drivers[-1]

    yield visit
    assert [error for driver in drivers for error in driver.errors] == []
