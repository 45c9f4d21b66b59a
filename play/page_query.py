"""What a request asks of a live page."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from django.http import HttpRequest

from play import log


@dataclass(frozen=True)
class PageQuery:
    """Which live page, and which of its tabs and rows."""

    path: str
    own_key: str
    """The key of a sheet's character. Empty on the table's page."""
    tab: str
    only_tabs: tuple[str, ...] | None
    """The tabs that a script has in view, or None for all."""
    open_rows: tuple[str, ...]
    log_length: int
    to_keep: str
    """The query that links keep without JavaScript: a sheet's tab, or the table's open rows."""

    @classmethod
    def of(cls, request: HttpRequest, own_key: str = "") -> Self:
        query, is_whole = request.GET, not is_from_script(request)
        name = "tab" if own_key else "rows"
        return cls(
            request.path,
            own_key,
            query.get("tab", ""),
            None if is_whole else tuple(query.getlist("only")) or None,
            tuple(filter(None, query.get("rows", "").split(","))),
            min(query_number(request, "log") or log.DEFAULT_LENGTH, log.MAX_LENGTH),
            urlencode({name: query[name]}) if is_whole and query.get(name) else "",
        )

    @property
    def address(self) -> str:
        """Where the page's forms are sent."""
        return f"{self.path}?{self.to_keep}" if self.to_keep else self.path


def is_from_script(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def query_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None
