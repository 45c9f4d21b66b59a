"""The wizard and the live sheet, while the real server's database refuses to be written."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args, visit  # noqa: F401
from tests.browser.test_accessibility import faults
from tests.shadowfate_site.commands.running import COMMAND, MAIN, serving

pytestmark = pytest.mark.browser

_IMPATIENT = """
from django.db.backends.signals import connection_created
def hurry(connection, **details): connection.cursor().execute("PRAGMA busy_timeout = 300")
connection_created.connect(hurry)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def site(browser, folder):
    with serving(folder, [*COMMAND[:-1], _IMPATIENT + MAIN], DATABASE_URL="") as address:
        yield address


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "data" / "shadowfate.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.slow
def test_the_wizard_and_the_live_sheet_say_why_and_save_by_themselves(visit, folder):  # noqa: F811
    player = visit(width=360)
    page = player.page
    player.open_case("troll-samurai", "review")

    with locked(folder):
        page.locator('[name="text:notes"]').fill("Owes a dragon")
        expect(page.locator("#not-saved")).to_contain_text("database is busy")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    expect(page.locator('[name="text:notes"]')).to_have_value("Owes a dragon")

    page.goto(player.sheet_url)
    box = page.locator('#live button[aria-pressed="false"]').first
    with locked(folder):
        box.click()
        expect(page.locator("#connection")).to_contain_text("database is busy. Kept on this device")
    expect(page.locator("#connection")).to_be_hidden()
    page.reload()
    expect(page.locator('#live button[aria-pressed="true"]')).to_have_count(1)


@pytest.mark.slow
def test_a_plain_form_is_kept_on_an_accessible_page(visit, folder):  # noqa: F811
    player = visit(width=360)
    player.open_case("troll-samurai")
    player.page.goto(f"{player.sheet_url}rename/")
    player.page.locator('[name="name"]').fill("Rubble")

    with locked(folder):
        player.page.locator('[name="name"]').press("Enter")
        expect(player.field("Name")).to_have_attribute("readonly", "")

    assert not faults(player.page)
    player.button("Send it again").click()
    expect(player.page.get_by_role("heading", name="Rubble")).to_be_visible()
