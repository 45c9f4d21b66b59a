"""Sheets that spill a few lines onto one more page, which closer spacing saves.

They are found in the layout that is made anyway, so only their PDFs are laid out again.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

_SHEET_ID = "full-sheet-"
_PAGE_COUNTS = range(3, 6)
"""A second page is only the back of the first, and a long sheet is slow to lay out twice."""
_PIXELS_PER_MM = 96 / 25.4
_MAX_SPILL = 40 * _PIXELS_PER_MM


def lay_out_without_spills(body: str, lay_out: Callable[[str], Any]) -> Any:
    """Return the laid-out document, with any sheet that would spill set tight."""
    document = lay_out(body)
    if not (spilling := _spilling_sheets(document)):
        return document
    del document  # A pack's layout is too large to hold two of.
    for sheet_id in spilling:
        body = body.replace(f'id="{sheet_id}"', f'id="{sheet_id}" data-tight')
    return lay_out(body)


def _spilling_sheets(document: Any) -> list[str]:
    heights = defaultdict(list)
    for page in document.pages:
        for name, (_, top, _, bottom) in page.anchors.items():
            if name.startswith(_SHEET_ID):
                heights[name].append(bottom - top)
    return [
        name
        for name, on_pages in heights.items()
        if len(on_pages) in _PAGE_COUNTS and on_pages[-1] <= _MAX_SPILL
    ]
