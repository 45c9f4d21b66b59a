"""Building, playing and printing in Firefox and in WebKit, which is Safari's engine."""

import base64
import re
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support import ROOT, pdf_pages

pytestmark = pytest.mark.other_browsers

NAME = "Kestrel Nine"
FETCH = """
return fetch(arguments[0].href).then((response) => response.arrayBuffer())
  .then((bytes) => btoa(Array.from(new Uint8Array(bytes), (b) => String.fromCharCode(b)).join("")));
"""


def build(player):
    """Return the path of the finished runner's sheet."""
    player.go("/")
    player.press("Start a runner for ShadowFate")
    player.find("input", "Name").send_keys(NAME)
    sheet = urlsplit(player.browser.current_url).path.split("build/")[0]
    player.press("Finish for me")
    player.press("Add all this")
    player.wait_for("the sheet", lambda: "finish" not in player.browser.current_url)
    return sheet


def play(player):
    player.press(selector="button.tick")
    player.find("button.tick[aria-pressed=true]")
    player.press("Skills", "#tab-bar a")
    player.press(selector=".skill-keys a")
    player.press("Roll", "#dock button")
    assert re.search(r"[+−]?\d", player.find(".verdict-of-roll").text)
    player.browser.refresh()
    player.find("button.tick[aria-pressed=true]")


def finished_download(folder):
    files = list(folder.iterdir())
    return [file.suffix for file in files] == [".pdf"] and files[0].read_bytes()


def download_pdf(player):
    player.press(selector='a[href="#menu"]')
    if player.browser.name == "firefox":
        player.press("Download the PDF")
        return player.wait_for("the PDF", lambda: finished_download(player.downloads))
    # WebKit's test browser asks where to save a file, in a window that WebDriver cannot reach.
    link = player.find("a", "Download the PDF")

    def fetch():
        content = base64.b64decode(player.run(FETCH, link))
        return content.startswith(b"%PDF") and content

    return player.wait_for("the PDF", fetch)


def test_a_runner_is_built_played_printed_and_opened_offline(player, pango):
    sheet = build(player)
    player.go(sheet)
    player.expect(NAME)
    play(player)
    player.go(sheet)
    assert NAME.lower() in pdf_pages(download_pdf(player))[0].lower()

    player.wait_for(
        "a copy", lambda: player.run("return caches.match(arguments[0]).then(Boolean)", sheet)
    )
    player.network.signal = "none"
    try:
        player.go(sheet)
        player.expect(NAME)
        player.go("/about/")
        player.expect("No connection")
    finally:
        player.network.signal = "good"


def test_pages_have_their_colours(player):
    player.go("/")

    ground = player.run("return getComputedStyle(document.body).backgroundColor")

    assert ground in ("rgb(241, 243, 246)", "rgb(9, 12, 17)")
    assert player.find(".panel").value_of_css_property("border-top-style") == "solid"


def test_a_popover_that_comes_with_a_redraw_opens_and_outlasts_the_next(player):
    page = """<button type="button" popovertarget="help">Help</button>
              <p class="explanation" id="help" popover>Three bought</p>"""
    idiomorph = (ROOT / "static" / "vendor" / "idiomorph.min.js").read_text(encoding="utf-8")
    redraw = f"""{idiomorph};
      const main = document.querySelector("main");
      Idiomorph.morph(main, arguments[0], {{ morphStyle: "innerHTML" }});"""
    player.go("/about/")
    player.run(redraw, page)
    assert player.text() == "Help"

    player.press("Help")
    player.expect("Three bought")
    player.run(redraw, page.replace("Three", "Four"))
    player.expect("Four bought")
    ActionChains(player.browser).send_keys(Keys.ESCAPE).perform()
    player.wait_for("it to close", lambda: player.text() == "Help")

    # Without JavaScript, the polyfill's styles would not be there to hide it.
    player.run("document.adoptedStyleSheets = []")
    assert player.text() == "Help"
