"""One search over both games: names first, then other names, then what the texts say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from rules.app.reference.search_index import SearchRecord, all_records
from rules.app.reference.spelling import corrected
from rules.app.reference.words import (
    MAX_TERMS,
    TextPiece,
    excerpt,
    has_all,
    stem,
    terms_of,
    words_of,
)
from rules.engine.names import name_key

_MIN_FRAGMENT = 4
"""The fewest letters to match inside a name. Fewer match too much."""


class MatchQuality(IntEnum):
    """How well a record matches, best first."""

    NAME = auto()
    OTHER_NAME = auto()
    NAME_STEM = auto()
    OTHER_NAME_STEM = auto()
    WORDS_OF_NAME = auto()
    WORDS_OF_OTHER_NAME = auto()
    INSIDE_NAME = auto()
    PHRASE = auto()
    WORDS = auto()


@dataclass(frozen=True)
class SearchHit:
    record: SearchRecord
    match: MatchQuality
    terms: Sequence[str]
    why: str = ""

    @property
    def excerpt(self) -> list[TextPiece]:
        by_text = self.match >= MatchQuality.PHRASE
        return excerpt(self.record.texts if by_text else self.record.texts[:1], self.terms)


@dataclass(frozen=True)
class SearchResults:
    hits: list[SearchHit]
    suggestion: str = ""
    """The corrected query that gave the hits, if nothing matched as typed."""


def search(query: str) -> SearchResults:
    if hits := _hits(query):
        return SearchResults(hits)
    suggestion = " ".join(map(corrected, words_of(query)[:MAX_TERMS]))
    hits = _hits(suggestion)
    return SearchResults(hits, suggestion if hits else "")


def _hits(query: str) -> list[SearchHit]:
    key, terms = name_key(query), terms_of(query)
    if not terms:
        return []
    found = (_hit(record, key, terms) for record in all_records())
    return sorted(filter(None, found), key=_sort_key)


def _sort_key(hit: SearchHit) -> tuple[int, ...]:
    """Rank by quality, then short names first, or for texts, guides and then most mentions."""
    if hit.match < MatchQuality.PHRASE:
        return hit.match, len(hit.record.name_words.split())
    mentions = sum(hit.record.words.count(f" {term}") for term in hit.terms)
    return hit.match, not hit.record.is_guide, -mentions


def _hit(record: SearchRecord, key: str, terms: list[str]) -> SearchHit | None:
    name = name_key(record.link.name)
    matches = []
    if name == key:
        matches.append((MatchQuality.NAME, ""))
    elif stem(name) == stem(key):
        matches.append((MatchQuality.NAME_STEM, ""))
    elif has_all(record.name_words, terms):
        matches.append((MatchQuality.WORDS_OF_NAME, ""))
    elif len(key) >= _MIN_FRAGMENT and key in name:
        matches.append((MatchQuality.INSIDE_NAME, ""))
    elif has_all(record.words, terms):
        is_phrase = has_all(record.words, [" ".join(terms)])
        matches.append((MatchQuality.PHRASE if is_phrase else MatchQuality.WORDS, ""))

    for other in record.other_names:
        if name_key(other.name) == key:
            matches.append((MatchQuality.OTHER_NAME, other.why))
        elif stem(name_key(other.name)) == stem(key):
            matches.append((MatchQuality.OTHER_NAME_STEM, other.why))
        elif has_all(other.words, terms):
            matches.append((MatchQuality.WORDS_OF_OTHER_NAME, other.why))

    if not matches:
        return None
    match, why = min(matches)
    return SearchHit(record, match, terms, why)
