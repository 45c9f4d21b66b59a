"""A player's phone, and what it has kept."""

import time
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.driver import Driver

NAME = "Brickhouse"
PASSWORD = "correct horse battery"
OUTBOX = "outbox:/characters/1/"

_KEPT = """async () => {
  const texts = {};
  for (const name of await caches.keys()) {
    for (const request of await (await caches.open(name)).keys()) {
      const response = await caches.match(request, { cacheName: name, ignoreVary: true });
      const isPage = response?.headers.get("Content-Type").startsWith("text/html");
      texts[request.url.replace(location.origin, "")] = isPage ? await response.text() : "";
    }
  }
  return texts;
}"""


class Phone(Driver):
    def __init__(self, context, network, address=None):
        context.set_default_timeout(15_000)
        super().__init__(context.new_page(), address or network.address, scripts=True)
        self.network = network

    def go(self, path):
        return self.page.goto(self.site + path)

    def kept(self):
        """Return the paths in the browser's caches, each with its text if it is a page."""
        return self.page.evaluate(_KEPT)

    def wait_until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so():
            assert time.monotonic() < deadline, sorted(self.kept())
            self.page.wait_for_timeout(100)

    def open_sheet(self):
        self.open_case("troll-samurai")
        self.sheet = urlsplit(self.sheet_url).path
        links = self.page.locator("a.to-rules")
        self.rules = set(links.evaluate_all("links => links.map((link) => link.pathname)"))

    def keep_sheet(self):
        self.open_sheet()
        self.wait_until(lambda: self.kept().keys() >= {self.sheet, "/characters/", *self.rules})

    def expect_heading(self, text):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(text)

    def lose_signal(self, how="none"):
        """Also empty the browser's ordinary cache, so that only what was kept can answer."""
        self.network.signal = how
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")

    def post(self, path, **form):
        """Send a form with this phone's cookies, and draw no page."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        form["csrfmiddlewaretoken"] = cookies["shadowfate_csrf"]
        return self.page.request.post(self.site + path, form=form, max_redirects=0)

    def sign_up(self):
        name = f"runner-{uuid4().hex[:8]}"
        self._send("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
        return name

    def log_in(self, name):
        self._send("/accounts/login/", login=name, password=PASSWORD)

    def log_out(self):
        self._send("/accounts/logout/")

    def delete_account(self):
        self._send("/accounts/delete/", password=PASSWORD)

    def _send(self, path, **fields):
        self.go(path)
        for name, value in fields.items():
            self.page.locator(f"main [name={name}]").fill(value)
        self.page.locator("main form button").first.press("Enter")
        self.page.wait_for_url(f"{self.site}/")
        self.page.evaluate("otherVisitorForgotten")

    def leave_a_move_unsent(self):
        self.page.evaluate("key => localStorage.setItem(key, '[]')", OUTBOX)

    def has_unsent_moves(self):
        return self.page.evaluate("key => key in localStorage", OUTBOX)
