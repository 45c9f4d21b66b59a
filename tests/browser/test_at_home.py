"""A GM who has only double-clicked: from the host's page to an approved sheet on a phone."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Driver
from tests.browser.test_campaign import click, follow, sees, sign_up
from tests.shadowfate_site.at_home.starting import WIFI, started

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("pango"), pytest.mark.slow]


def as_safari_and_finder_leave_it(backup, folder):
    """Safari unpacks a download, and Finder's Compress packs the folder, with files of its own."""
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(folder / "packed" / "shadowfate-backup")
    (folder / "packed/__MACOSX/shadowfate-backup").mkdir(parents=True)
    (folder / "packed/__MACOSX/shadowfate-backup/._shadowfate.sqlite3").write_bytes(b"\0")
    return shutil.make_archive(folder / "Archive", "zip", folder / "packed")


def test_from_the_hosts_page_to_a_phone_and_through_a_restore(new_context, tmp_path):
    def person(width):
        context = new_context(viewport={"width": width, "height": 800})
        context.set_default_timeout(30_000)
        return Driver(context.new_page(), site.site, True)

    with started(tmp_path) as site:
        gm, player = person(1280), person(360)
        gm.page.goto(site.link)
        sees(gm, "The host’s page", "Only this computer")
        follow(gm, "Start a campaign")
        sign_up(gm, "morgan", "Sign up")
        gm.fill("Campaign name", "Neon Rain")
        click(gm, "Start the campaign")
        click(gm, "Next: Invite your players")
        sees(gm, "works only on this computer")
        click(gm, "Let phones join")
        sees(gm, "It does not open on a phone?")
        invitation = gm.field("Anyone with this link can join").input_value()
        assert invitation.startswith(f"http://{WIFI}:{site.port}/join/")

        player.page.goto(invitation)
        sign_up(player, "alice", "Sign up and join")
        click(player, "Build a character")
        player.fill("Name", "Wick")
        click(player, "Finish for me")
        click(player, "Add all this")
        follow(player, "Submit to the GM")
        click(player, "Submit for review")
        follow(gm, "Party")
        follow(gm, "Review Wick")
        click(gm, "Approve")
        player.page.reload()
        sees(player, "Revision 1: approved")
        assert player.page.get_by_role("link", name="The host’s page").count() == 0

        follow(gm, "The host’s page")
        click(gm, "Check the connection")
        sees(gm, "It works")
        with gm.page.expect_download() as download:
            gm.page.get_by_role("link", name="Download a backup").click()
        backup = as_safari_and_finder_leave_it(download.value.path(), tmp_path)
        gm.field("Whose").select_option("alice")
        click(gm, "Make a password link")
        sees(gm, "A password link for alice")
        follow(gm, "Back to the host’s page")
        click(gm, "Add the sample campaign")
        sees(gm, "sample-gm")
        follow(gm, "Back to the host’s page")

        gm.page.get_by_text("Restore a backup…").click()
        gm.field("A backup that you downloaded").set_input_files(backup)
        gm.button("Restore this file").click()
        expect(gm.page.locator("main")).to_contain_text("Restored users", timeout=90_000)
        sees(gm, "campaigns: 1, characters: 1", "What was here before has been saved")
        player.page.reload()
        sees(player, "Revision 1: approved")  # Still logged in, and still let in.

        gm.page.get_by_text("Restore a backup…").click()
        gm.page.get_by_role("button", name="Restore before-restore").click()
        expect(gm.page.locator("main")).to_contain_text("campaigns: 2", timeout=90_000)

        gm.page.get_by_text("Stop the site…").click()
        click(gm, "Stop ShadowFate")
        sees(gm, "ShadowFate has stopped")
        assert site.process.wait(30) == 0
