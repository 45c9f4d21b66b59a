"""Comparing what someone typed with a text, whatever the case, accents and punctuation."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.engine.names import name_key

MAX_TERMS = 8
_EXCERPT_LENGTH = 240
_LEAD_IN = 60
# Apostrophes and combining accents stay inside a word, so that "Oz'ret" is one.
_WORD = re.compile(r"([^\W_](?:[^\W_]|['’\u0300-\u036f])*)")
_STOP_WORD = re.compile(r"a|an|and|are|can|do|does|for|how|i|in|is|my|of|on|the|to|what|works?")


@dataclass(frozen=True)
class TextPiece:
    text: str
    marked: bool


def words_of(text: str) -> list[str]:
    return [key for word in _WORD.findall(text) if (key := name_key(word))]


def stem(word: str) -> str:
    """Drop a plural's ending. What is left begins the singular too."""
    return re.sub(r"(?<=...)(ies|(?<=x)es|(?<!s)s)$", "", word)


def terms_of(query: str) -> list[str]:
    """Return the word beginnings that a match must have."""
    words = words_of(query)
    keywords = [word for word in words if not _STOP_WORD.fullmatch(word)]
    return [stem(word) for word in keywords or words][:MAX_TERMS]


def searchable(texts: Iterable[str]) -> str:
    """Return texts in the form that `has_all` reads."""
    return "".join(f" {word}" for text in texts for word in words_of(text))


def has_all(words: str, terms: Iterable[str]) -> bool:
    return all(f" {term}" in words for term in terms)


def excerpt(texts: Sequence[str], terms: Sequence[str]) -> list[TextPiece]:
    """Return the part of the texts that best shows the terms, with their words marked."""
    best = max(texts, key=lambda text: sum(has_all(searchable([text]), [term]) for term in terms))

    def is_wanted(word: str) -> bool:
        return name_key(word).startswith(tuple(terms))

    if len(best) > _EXCERPT_LENGTH:
        first = next((word.start() for word in _WORD.finditer(best) if is_wanted(word[0])), 0)
        best = _around(best, first)
    return [TextPiece(part, is_wanted(part)) for part in _WORD.split(best) if part]


def _around(text: str, position: int) -> str:
    start = text.rfind(" ", 0, max(0, position - _LEAD_IN)) + 1
    shown = text[start:]
    if len(shown) > _EXCERPT_LENGTH:
        shown = shown[:_EXCERPT_LENGTH].rsplit(" ", 1)[0] + " …"
    return f"… {shown}" if start else shown
