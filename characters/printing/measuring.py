"""How much room text takes in the sheets' font, known before anything is typeset."""

from functools import cache

from django.contrib.staticfiles import finders
from fontTools.ttLib import TTFont

MM_PER_POINT = 25.4 / 72
_UNKNOWN_LETTER = 1.1  # In ems. Another font draws it, and those of East Asia are square.


def text_width(text: str, points: float, *, bold: bool = False) -> float:
    """Return the width in millimeters, without kerning, which only narrows it."""
    widths = _letter_widths("Bold" if bold else "Regular")
    return sum(widths.get(letter, _UNKNOWN_LETTER) for letter in text) * points * MM_PER_POINT


def wrap_text(
    text: str, width: float, points: float, *, bold: bool = False, indent: float = 0
) -> list[str]:
    """Break one paragraph into lines of `width` millimeters. Joined, they are the text again."""
    lines, used = [""], indent
    for word in text.replace(" ", " \0").split("\0"):
        is_too_long = text_width(word, points, bold=bold) > width
        for piece in word if is_too_long else [word]:
            if used and used + text_width(piece.rstrip(), points, bold=bold) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += text_width(piece, points, bold=bold)
    return lines


@cache
def _letter_widths(style: str) -> dict[str, float]:
    with TTFont(finders.find(f"roboto/Roboto-{style}.ttf"), lazy=True) as font:
        em, advances = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): advances[name][0] / em for code, name in font.getBestCmap().items()}
