"""Uses the site by what a person sees: labels, names and headings."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support import CASES, pdf_pages

expect.set_options(timeout=15_000)


def assert_printed(text, *phrases):
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "draft" not in text.lower()


class Driver:
    def __init__(self, page, site, scripts):
        self.page, self.site, self.scripts = page, site, scripts
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def start(self, game="ShadowFate"):
        self.page.goto(self.site)
        self.button(f"Start a runner for {game}").click()
        self.page.wait_for_url("**/build/*/")

    def open_case(self, name, step=None):
        self.open_file(CASES / f"{name}.json", step)

    def open_file(self, path, step=None):
        self.page.goto(f"{self.site}/characters/upload/")
        self.page.get_by_label("Character file").set_input_files(path)
        self.button("Open").click()
        self.page.wait_for_url("**/characters/*-*/")
        self.sheet_url = self.page.url
        if step:
            self.page.goto(f"{self.sheet_url}build/{step}/")

    def button(self, name, within=None):
        exact = isinstance(name, str)
        return (within or self.page).get_by_role("button", name=name, exact=exact)

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True)

    @contextmanager
    def saving(self):
        yield
        if self.scripts:
            expect(self.page.locator("#saved")).not_to_have_text("Saving…")
        self.page.wait_for_load_state()

    def press(self, *names, within=None):
        for name in names:
            with self.saving():
                self.button(name, within).first.click()

    def unfold(self, *names):
        """Open each chosen thing or fold whose line begins so, if it is closed."""
        for name in names:
            line = self.page.locator("summary", has_text=re.compile(rf"^\s*{re.escape(name)}"))
            if line.first.locator("..").get_attribute("open") is None:
                line.first.click()

    @contextmanager
    def picking(self, title):
        """Open a picker, and close it again."""
        self.press(title)
        expect(self.page.get_by_role("dialog", name=title)).to_be_visible()
        yield
        self.page.get_by_role("link", name="Done", exact=True).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        self.page.wait_for_load_state()

    def search(self, text):
        with self.saving():
            self.page.get_by_role("searchbox").fill(text)
            self.page.keyboard.press("Enter")
        if not self.scripts:
            self.page.wait_for_url(re.compile(re.escape(urlencode({"q": text}))))

    def pick(self, title, *names, verb="Add"):
        """Find and take some things in the picker with this title."""
        with self.picking(title):
            for name in names:
                self.search(name)
                self.press(f"{verb} {name}")

    def fill(self, label, text, within=None):
        self.field(label, within).last.fill(text)

    def choose(self, label, value, within=None):
        with self.saving():
            self.field(label, within).last.select_option(label=value)

    def next(self, title):
        self.button(f"Next: {title}").click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)
        self.page.wait_for_load_state()

    def download_pdf(self):
        with self.page.expect_download() as download:
            self.page.get_by_text("Download the PDF").first.click()
        pages = pdf_pages(download.value.path().read_bytes())
        assert len(pages) == 2
        return download.value.suggested_filename, " ".join(pages)
