"""Following links, and looking at each page for what a browser would run."""

from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from django.urls import resolve

POLICY = {
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


class Markup(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.tags = []
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, {name: value or "" for name, value in attrs}))

    @property
    def links(self):
        return [attrs["href"] for tag, attrs in self.tags if tag == "a" and "href" in attrs]

    @property
    def inline_code(self):
        return [
            (tag, attrs)
            for tag, attrs in self.tags
            if tag == "style"
            or (tag == "script" and "src" not in attrs)
            or any(name == "style" or name.startswith(("on", "hx-on")) for name in attrs)
            or attrs.get("href", "").lstrip().lower().startswith("javascript:")
        ]


def is_html(response):
    return response.get("Content-Type", "").startswith("text/html")


def assert_strict(url, response):
    assert set(response["Content-Security-Policy"].split("; ")) == POLICY, url
    if is_html(response):
        assert Markup(response).inline_code == [], url


def kind_of_page(url):
    """Its route and the names in its query. Each step and format is a kind of its own."""
    parts = urlsplit(url)
    match, query = resolve(parts.path), dict(parse_qsl(parts.query))
    telling = ("game", "step", "format_name", "character_id")
    return match.url_name, *map(match.kwargs.get, telling), *sorted(query)


def crawl(client, *starts, of_each_kind=1, skip=(), kind_of=kind_of_page):
    """Yields addresses with their responses. `skip` has beginnings of routes' names."""
    waiting, seen, visits = deque(starts), set(starts), Counter()
    while waiting:
        url = waiting.popleft()
        kind = kind_of(url)
        if visits[kind] >= of_each_kind or kind[0].startswith(skip):
            continue
        visits[kind] += 1
        response = client.get(url)
        yield url, response
        links = Markup(response).links if is_html(response) else []
        for link in [*links, response.get("Location", url)]:
            target = urldefrag(urljoin(url, link)).url.removeprefix("http://testserver")
            if target.startswith("/") and not target.startswith("/static/") and target not in seen:
                seen.add(target)
                waiting.append(target)
