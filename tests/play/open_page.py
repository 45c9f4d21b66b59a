"""A live page that is open in a browser, and is kept up to date as `play.js` does it."""

import json
import re
from uuid import uuid4
from xml.etree.ElementTree import tostring

from django.urls import reverse

from tests.markup import parse

SCRIPT = {"X-Live": "1"}
TOKENS = ("data-poll-token", "data-watch-token", "data-drawing")


class OpenPage:
    def __init__(self, person, route, subject, only=()):
        self.client, self.url = person.client, reverse(route, args=[subject.pk])
        self.only = only
        self.live = self.reloaded()
        self.sent = []
        """The ids of the outermost parts that the last answer had."""

    def reloaded(self):
        return parse(self.client.get(self.url)).find(".//form[@id='live']")

    def ask(self, client=None):
        query = {"since": self.live.get("data-poll-token"), **self._query()}
        return (client or self.client).get(self.url, query, headers=SCRIPT)

    def poll(self):
        response, self.sent = self.ask(), []
        if response.status_code != 204:
            self._merge(parse(response))
        return response

    def post(self, form):
        response = self.client.post(self.url, form, query_params=self._query(), headers=SCRIPT)
        self._merge(parse(response))
        return response

    def move(self, target, move):
        button = json.dumps({"target": target, "move": move})
        response = self.post({"do": button, "token": uuid4().hex})
        assert response.status_code == 200, response.text
        return response

    def show(self, tab):
        self.only = [tab]
        self.live.set("data-poll-token", "")

    def part(self, element_id):
        return self.live.find(f".//*[@id='{element_id}']")

    def assert_up_to_date(self):
        self.poll()
        shown, true = self._in_view(self.live), self._in_view(self.reloaded())
        assert list(map(drawn, shown)) == list(map(drawn, true))

    def _in_view(self, live):
        if not self.only:
            return [live]
        ids = ("sheet-top", "alerts", "tab-bar", *(f"tab-{name}" for name in self.only))
        return [part for part in live if part.get("id") in ids]

    def _query(self):
        return {"drawing": self.live.get("data-drawing"), "only": self.only}

    def _merge(self, answer):
        root, changes = (answer.find(f".//*[@id='{name}']") for name in ("live", "changes"))
        parts = [root] if root.get("data-unchanged") is None else []
        parts += [] if changes is None else list(changes)
        for part in parts:
            self._put_back_what_is_kept(part)
            _become(self.live if part is root else self.part(part.get("id")), part)
        for name in TOKENS:
            self.live.set(name, root.get(name))
        self.sent = [part.get("id") for part in parts]

    def _put_back_what_is_kept(self, part):
        for mark in part.findall(".//*[@data-unchanged]") + part.findall(".//*[@data-skipped]"):
            kept = self.part(mark.get("data-unchanged") or mark.get("id"))
            if kept is not None or mark.tag == "template":  # A tab can be new, and out of view.
                _become(mark, kept)


def _become(element, other):
    element.tag, element.attrib, element.text = other.tag, dict(other.attrib), other.text
    element[:] = list(other)


def drawn(live):
    markup = tostring(live, encoding="unicode")
    without_tokens = re.sub(r'(token" value|data-drawing)="\w*"', "", markup)
    return re.sub(r"\s*([<>])\s*", r"\1", without_tokens).split("<")
