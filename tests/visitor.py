"""Someone who uses a running site over HTTP. It needs no Django, so any system can run it."""

import re
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import tinyhtml5


class Visitor:
    def __init__(self, *handlers):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()), *handlers)

    def get(self, url):
        with self.opener.open(url, timeout=60) as response:
            return response.read()

    def start_a_runner(self, site):
        """Return the path of the new character's sheet."""
        token = re.search(rb'csrfmiddlewaretoken" value="(\w+)', self.get(site)).group(1)
        form = {"csrfmiddlewaretoken": token}
        with self.open(f"{site}/characters/new/shadowfate/", form, Referer=site) as response:
            return response.url.removeprefix(site).split("build/")[0]

    def open(self, url, form=None, **headers):
        data = urlencode(form).encode() if form else None
        return self.opener.open(Request(url, data, headers), timeout=60)

    def fields(self, url):
        page = tinyhtml5.parse(self.get(url).decode(), namespace_html_elements=False)
        return {field.get("name"): field.get("value", "") for field in page.iter("input")}

    def press(self, page, action, **form):
        """Send one of a page's forms, and return the text of where it ends."""
        form["csrfmiddlewaretoken"] = self.fields(page)["csrfmiddlewaretoken"]
        with self.open(urljoin(page, action), form, Referer=page) as response:
            return response.read().decode()

    def rename(self, url, name, fields=None):
        """Type a name into the wizard's first step, as its script would send it."""
        form = (fields or self.fields(url)) | {"text:name": name}
        self.open(url, form, **{"HX-Request": "true"}).close()

    def pdf(self, url):
        """Ask until it is made, as the progress page does."""
        for _ in range(240):
            if (content := self.get(url)).startswith(b"%PDF"):
                return content
            time.sleep(0.5)
        raise AssertionError(content)
