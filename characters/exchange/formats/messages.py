"""A stat block cut into messages that each fit in Discord."""

import re
from collections.abc import Iterator

MESSAGE_LIMIT = 2_000
# The rest is room for a heading, which stays with the line below it.
_LONGEST_PIECE = 1_900
# A cut at a space is never earlier than this, which is past the longest name in bold.
_SHORTEST_PIECE = 1_500
# Marks the rest of a cut line, and keeps it from starting a list.
_CONTINUED = "… "

_LINES = re.compile(r"(\n*(?:### .*\n)?)(.+)")
_LETTERS = re.compile(r"\\.|.")


def length_of(text: str) -> int:
    """Return the length in UTF-16 units, the stricter way to count: most emoji are two."""
    return len(text.strip().encode("utf-16-le")) // 2


def split_into_messages(markdown: str) -> list[str]:
    """Cut between lines, and within one only if it is too long for any message."""
    if length_of(markdown) <= MESSAGE_LIMIT:
        return [markdown.strip()]
    messages = [""]
    for lead, line in _LINES.findall(markdown):
        first, *others = _pieces(line) if length_of(line) > _LONGEST_PIECE else [line]
        for piece in (lead + first, *(f"\n{other}" for other in others)):
            if length_of(messages[-1] + piece) > MESSAGE_LIMIT:
                messages.append("")
            messages[-1] += piece
    return [message.strip() for message in messages if message]


def _pieces(line: str) -> Iterator[str]:
    piece, length = "", 0
    for letter in _LETTERS.findall(line):
        if length >= _LONGEST_PIECE or (letter == " " and length >= _SHORTEST_PIECE):
            yield piece
            piece, length = _CONTINUED, len(_CONTINUED)
            if letter == " ":
                continue
        piece += letter
        length += length_of(letter) or 1
    yield piece
