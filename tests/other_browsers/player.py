"""Uses the site through Selenium, finding things by the names that a person sees."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

_FIND = """
const [selector, name] = arguments;
const nameOf = (element) => element.getAttribute("aria-label")
  ?? (element.labels?.[0] ?? element).textContent.trim();
return [...document.querySelectorAll(selector)]
  .find((element) => element.getClientRects().length && nameOf(element).startsWith(name));
"""
# WebDriver may click through the shield that the site raises against a double tap.
_IS_READY = "return document.readyState === 'complete' && !document.querySelector('.tap-shield')"


class Player:
    def __init__(self, browser, network, downloads):
        self.browser, self.network, self.downloads = browser, network, downloads

    def go(self, path):
        self.browser.get(self.network.address + path)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def wait_for(self, what, get):
        """Return what `get` does, once that is true. A page that changes under it is no error."""
        waiting = WebDriverWait(self.browser, 20, 0.1, [WebDriverException])
        return waiting.until(lambda browser: get(), f"Gave up waiting for {what}")

    def find(self, selector, name=""):
        """Return the first such element that shows, and whose name starts with `name`."""
        return self.wait_for(f"{selector} {name}", lambda: self.run(_FIND, selector, name))

    def press(self, name="", selector="a, button, summary"):
        def click():
            if self.run(_IS_READY) and (control := self.run(_FIND, selector, name)):
                self.run("arguments[0].scrollIntoView({ block: 'center' })", control)
                control.click()
                return True
            return False

        self.wait_for(f"{selector} {name}", click)

    def text(self):
        # WebKit's driver leaves text that could be cut off by an ellipsis out of `.text`.
        return self.run("return document.querySelector('main').innerText.trim()")

    def expect(self, text):
        self.wait_for(text, lambda: text in self.text())
