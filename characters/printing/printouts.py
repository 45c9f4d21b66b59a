"""Paper that is not a character's sheet, such as cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from characters.printing.layout import frame_of
from characters.printing.options import PrintOptions
from characters.printing.typesetting import Chapter


@dataclass(frozen=True)
class Printout:
    """One template's pages, in the sheets' frame and styles."""

    title: str
    template: str
    context: Mapping[str, Any]
    options: PrintOptions
    styles: Sequence[str] = ()
    """Stylesheets beside the sheets' own. The typesetter fetches only `pdf_requests._ASSETS`."""
    expected_pages: int = 2
    """A rough count, which sets the time allowed and whether it waits with the packs."""

    is_double_sided = False

    @property
    def stylesheets(self) -> tuple[str, ...]:
        return ("css/print.css", f"css/print-{self.options.paper}.css", *self.styles)

    def frame(self, **context: object) -> tuple[str, str]:
        return frame_of(self, **context)

    def chapters(self, *, in_browser: bool) -> Iterator[Chapter]:
        context = {"printout": self, "in_browser": in_browser, **self.context}
        yield ((render_to_string(self.template, context),),)

    def browser_body(self) -> str:
        return "".join(part[0] for chapter in self.chapters(in_browser=True) for part in chapter)
