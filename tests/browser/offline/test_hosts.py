"""Offline sheets on HTTPS behind a proxy, on plain HTTP, and across a new release."""

import ssl
import sys

import pytest
import trustme
from playwright.sync_api import expect

from tests.browser.offline.network import network_to
from tests.browser.offline.phone import NAME, Phone
from tests.shadowfate_site.commands.running import MAIN, serving
from tests.support import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.slow]

HOST = "fate.test"


@pytest.fixture
def context(browser_type, browser_type_launch_args):
    """A browser that finds HOST on this machine, and takes the test's certificate."""
    arguments = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        "--no-proxy-server",
        "--ignore-certificate-errors",
    ]
    with browser_type.launch(**browser_type_launch_args, args=arguments) as browser:
        yield browser.new_context()


def test_a_sheet_is_kept_on_https_behind_a_proxy(context, tmp_path):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(HOST).configure_cert(tls)
    with network_to(None, tls) as network:
        address = f"https://{HOST}:{network.server_port}"
        hosted = {"SHADOWFATE_PUBLIC_URL": address, "SHADOWFATE_TRUSTED_PROXIES": "127.0.0.1"}
        with serving(tmp_path, **hosted) as network.site:
            phone = Phone(context, network, address)
            phone.keep_sheet()
        phone.lose_signal("site down")

        phone.go(phone.sheet)

        phone.expect_heading(NAME)
        assert phone.errors == []


def test_on_plain_http_a_link_is_copied_and_logging_out_clears_the_moves(context, tmp_path):
    with serving(tmp_path, SHADOWFATE_ALLOWED_HOSTS=HOST) as site:
        phone = Phone(context, None, site.replace("127.0.0.1", HOST))
        page = phone.page
        phone.go("/surprise/socc/?seed=1")
        assert not page.evaluate("isSecureContext")
        page.get_by_text("Role, seed and sharing").click()
        phone.button("Copy the link").click()
        expect(page.get_by_text("Copied.")).to_be_visible()

        phone.open_sheet()
        phone.leave_a_move_unsent()
        phone.sign_up()
        assert phone.has_unsent_moves()
        phone.log_out()
        assert not phone.has_unsent_moves()
        assert phone.errors == []


def command_of_a_release_with_a_new_theme(folder):
    (folder / "css").mkdir(parents=True)
    theme = (ROOT / "static" / "css" / "theme.css").read_text(encoding="utf-8")
    (folder / "css" / "theme.css").write_text(theme + "h1 { order: 7; }", encoding="utf-8")
    ahead = "from shadowfate_site.base_settings import STATICFILES_DIRS as folders"
    return [sys.executable, "-c", f"{ahead}; folders.insert(0, {str(folder)!r}); {MAIN}"]


def test_a_new_release_replaces_what_was_kept(context, tmp_path):
    def themes():
        return {path for path in phone.kept() if "/css/theme." in path}

    with network_to(None) as network:
        phone = Phone(context, network)
        with serving(tmp_path) as network.site:
            phone.keep_sheet()
        (old_theme,) = themes()

        release = command_of_a_release_with_a_new_theme(tmp_path / "new")
        with serving(tmp_path, release) as network.site:
            phone.go("/about/")
            phone.page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update())")
            phone.wait_until(lambda: old_theme not in themes())
        phone.lose_signal()

        assert [path for path, text in phone.kept().items() if old_theme in text] == []
        assert phone.kept().keys() >= phone.rules
        phone.go(phone.sheet)
        phone.expect_heading(NAME)
        expect(phone.page.get_by_role("heading", level=1)).to_have_css("order", "7")
