"""A logged-in browser, reduced to one connection that is kept open."""

import gzip
import json
import re
import secrets
import threading
from http.client import HTTPConnection
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.models import User
from characters.models import Character

HTMX = {"HX-Request": "true"}


class Visitor:
    def __init__(self, port: int, user: User) -> None:
        client = Client()
        client.force_login(user)
        session, csrf = client.cookies[settings.SESSION_COOKIE_NAME].value, secrets.token_hex(16)
        cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={csrf}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": csrf, "Accept-Encoding": "gzip"}
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.turn = threading.Lock()
        """For threads that share the connection."""
        self.drawing = self.watch_token = ""
        self.status, self.seconds, self.received = 0, 0.0, b""
        self.reply_headers: dict[str, str] = {}

    def reconnect(self, port: int) -> None:
        self.connection.close()
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def ask(self, url: str, form: dict[str, str] | None = None, **headers: str) -> float:
        """Returns the seconds until the whole reply was in."""
        headers |= self.headers
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        method, body = ("GET", None) if form is None else ("POST", urlencode(form))
        start = perf_counter()
        self.connection.request(method, url, body, headers)
        response = self.connection.getresponse()
        self.status, self.received = response.status, response.read()
        self.seconds = perf_counter() - start
        self.reply_headers = {name.lower(): value for name, value in response.getheaders()}
        if self.status >= 400:
            refusal = "".join(re.findall(r'class="[^"]*refusal[^>]*>([^<]*)', self.text))
            raise RuntimeError(f"{self.status}, {refusal or url}")
        return self.seconds

    def upload(self, url: str, field: str, content: bytes) -> None:
        body = encode_multipart(BOUNDARY, {field: SimpleUploadedFile("upload", content)})
        self.connection.request(
            "POST", url, body, self.headers | {"Content-Type": MULTIPART_CONTENT}
        )
        self.connection.getresponse().read()

    @property
    def text(self) -> str:
        is_packed = self.reply_headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.received) if is_packed else self.received).decode()

    def baseline(self, character: Character) -> float:
        return self.ask(f"/baseline/{character.id}/", {"x": "1"})

    def edit(self, character: Character, step: str, path: list[str], old: Any, new: Any) -> float:
        action = {"operations": [{"op": "set", "path": path, "old": old, "new": new}]}
        url = f"/characters/{character.id}/build/{step}/"
        return self.ask(url, {"do": json.dumps(action)}, **HTMX)

    def type_name(self, character: Character, step: str, old: str, new: str) -> float:
        form = {"text:name": new, "was:name": json.dumps(old)}
        return self.ask(f"/characters/{character.id}/build/{step}/", form, **HTMX)

    def play(self, character: Character, move: dict[str, Any]) -> float:
        address = json.dumps({"target": character.id.hex, "move": move})
        form = {"do": address, "token": secrets.token_hex(8)}
        return self.ask_live(f"/characters/{character.id}/?only=fight", form)

    def poll(self, url: str) -> float:
        """Ask as a page does that has been told of news."""
        return self.ask_live(f"{url}?since=&only=fight")

    def ask_live(self, url: str, form: dict[str, str] | None = None) -> float:
        """Ask as `play.js` does on a phone that shows the Fight tab."""
        seconds = self.ask(f"{url}&drawing={self.drawing}", form, **{"X-Live": "1"})
        if self.status == 200:
            self.drawing = re.findall(r'data-drawing="([^"]+)"', self.text)[0]
            self.watch_token = "".join(re.findall(r'data-watch-token="([^"]+)"', self.text))
        return seconds
