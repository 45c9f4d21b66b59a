"""Paper that is not a character's sheet, such as cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.template.loader import render_to_string

from characters.printing.layout import browser_body_of, frame_of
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
    parts: Sequence[Sequence[Mapping[str, Any]]] = (({},),)
    """What is added to the context each time that the template is rendered.

    Of a part's wordings, the first that fits on one page is used. Its element needs the class
    `fitted` for a browser to do the same.
    """
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """JPEGs by their digest. In a PDF, each is found at its `portrait_address`."""

    is_double_sided = False

    @property
    def stylesheets(self) -> tuple[str, ...]:
        return ("css/print.css", f"css/print-{self.options.paper}.css", *self.styles)

    def frame(self, **context: object) -> tuple[str, str]:
        return frame_of(self, **context)

    def chapters(self, *, in_browser: bool) -> Iterator[Chapter]:
        context = {"printout": self, "in_browser": in_browser, **self.context}
        for wordings in self.parts:
            yield (
                tuple(render_to_string(self.template, {**context, **each}) for each in wordings),
            )

    def browser_body(self) -> str:
        return browser_body_of(self.chapters(in_browser=True))
