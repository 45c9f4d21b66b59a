"""Correcting a slip of the fingers, without offering a word that merely looks alike."""

from collections import Counter
from functools import cache

from rapidfuzz.distance import OSA

from rules.app.reference.search_index import all_records

_SHORTEST_CORRECTED = 4
_SHORTEST_FOR_TEXTS = 6
"""A shorter word is one slip away from too many others, so it is corrected only to a name."""
_SHORTEST_FOR_TWO_SLIPS = 8


def corrected(word: str) -> str:
    """Return the known word that was most likely meant, or the word itself."""
    in_names, in_texts = _vocabulary()
    if len(word) < _SHORTEST_CORRECTED or word in in_texts or word.isdigit():
        return word
    candidates = []
    for known, uses in in_texts.items():
        is_name = known in in_names
        if _starts_alike(word, known) and (is_name or len(word) >= _SHORTEST_FOR_TEXTS):
            allowed = 2 if is_name and len(word) >= _SHORTEST_FOR_TWO_SLIPS else 1
            # A slip is one letter added, dropped or changed, or two swapped.
            if (slips := OSA.distance(word, known, score_cutoff=allowed)) <= allowed:
                candidates.append((slips, not is_name, -uses, known))
    return min(candidates)[-1] if candidates else word


@cache
def _vocabulary() -> tuple[frozenset[str], Counter[str]]:
    """Return the words in names, and how often each word occurs anywhere."""
    records = all_records()
    names = [record.name_words for record in records]
    names += [other.words for record in records for other in record.other_names]
    words = Counter(word for record in records for word in record.words.split())
    return frozenset(word for name in names for word in name.split()), words


def _starts_alike(word: str, known: str) -> bool:
    """Return whether two words begin with the same sound, or with the same two letters swapped."""
    return word[0] == known[0] or word[1::-1] == known[:2] or {word[0], known[0]} == {"c", "k"}
