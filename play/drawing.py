"""Drawing a live page in parts, and sending an open page only the parts that have changed.

The server remembers each page's last drawing: not its HTML, but what each part asked and was told
(`play/questions.py`). If it has forgotten that, it draws everything, so only time is lost.
"""

import secrets
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import TTLCache
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from play.live_page import LivePage
from play.questions import Answers, Questioner

ROOT = "live"
_SECONDS_KEPT = 10 * 60
_MOST_ANSWERS_KEPT = 80_000


@dataclass(frozen=True)
class Part:
    """How one element of a page was drawn."""

    template: str
    arguments: Mapping[str, object]
    answers: Answers = field(default_factory=dict)
    inner: list[str] = field(default_factory=list)
    """The ids of the parts directly inside it."""


Parts = dict[str, Part]

_lock = threading.Lock()
_remembered: TTLCache[str, Parts] = TTLCache(
    _MOST_ANSWERS_KEPT,
    _SECONDS_KEPT,
    getsizeof=lambda parts: sum(1 + len(part.answers) for part in parts.values()),
)


class Drawing:
    """One drawing of a live page, for a script that names an earlier one, if it has one.

    Without `earlier_key` it is for a whole page. That notes nothing, since most are never updated.
    """

    def __init__(self, page: LivePage, earlier_key: str | None = None) -> None:
        self.key = "" if earlier_key is None else secrets.token_hex(12)
        self.changes: list[SafeString] = []
        """The parts that have changed inside ones that have not."""
        with _lock:
            self._earlier: Parts = _remembered.pop(earlier_key or "", {})
        self._parts: Parts = {}
        self._page, self._questioner = page, Questioner(page)

    def root(self, template: str, tokens: Mapping[str, object]) -> SafeString | None:
        """Return the outermost part, or None if it is unchanged, and remember the whole drawing.

        `tokens` differ in every drawing, and the script takes them from each answer.
        """
        is_unchanged = self._keep(ROOT, template, {})
        html = None if is_unchanged else self._draw(ROOT, template, {}, tokens)
        self._questioner.close()
        if self.key:
            with _lock, suppress(ValueError):  # It is too large to keep.
                _remembered[self.key] = self._parts
        return html

    def inner(self, outer: Part, element_id: str, template: str, **arguments: object) -> SafeString:
        """Return a part inside one that is being drawn, or else a mark to keep it as it is."""
        outer.inner.append(element_id)
        if self._keep(element_id, template, arguments):
            return format_html('<template data-unchanged="{}"></template>', element_id)
        return self._draw(element_id, template, arguments, {})

    def _keep(self, element_id: str, template: str, arguments: Mapping[str, object]) -> bool:
        """Keep a part if it is unchanged, and then draw those inside it that are not."""
        part = self._earlier.get(element_id)
        if part is None or (part.template, part.arguments) != (template, arguments):
            return False
        if not self._questioner.answers_as_before(part.answers):
            return False
        self._parts[element_id] = part
        for inner_id in part.inner:
            inner = self._earlier[inner_id]
            if not self._keep(inner_id, inner.template, inner.arguments):
                self.changes.append(self._draw(inner_id, inner.template, inner.arguments, {}))
        return True

    def _draw(
        self,
        element_id: str,
        template: str,
        arguments: Mapping[str, object],
        tokens: Mapping[str, object],
    ) -> SafeString:
        part = self._parts[element_id] = Part(template, arguments)
        page = self._questioner.noting_in(part.answers) if self.key else self._page
        context = {"page": page, "drawing": self, "this_part": part}
        return render_to_string(template, {**arguments, **tokens, **context})
