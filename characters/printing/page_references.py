"""A patch to pydyf, without which a long document takes quadratic time.

WeasyPrint asks for one page's reference for each element that it tags, and pydyf answers by listing
every page.
"""

from dataclasses import dataclass
from typing import Any

import pydyf

_WORDS_IN_A_REFERENCE = 3


@dataclass(frozen=True)
class PageReferences:
    pdf: Any

    def __getitem__(self, page: int) -> bytes:
        return f"{self.pdf.pages['Kids'][_WORDS_IN_A_REFERENCE * page]} 0 R".encode("ascii")


def install() -> None:
    pydyf.PDF.page_references = property(PageReferences)
