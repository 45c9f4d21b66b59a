"""Splitting a typed concept into known phrases, unknown words and negations."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.names import name_key

LONGEST_PHRASE = 5
_NEGATIONS = """
    no not non without never neither nor except excluding avoid avoids anti hates lacks lacking zero
    minus sans isnt doesnt dont cant cannot wont anythingbut anyonebut everythingbut otherthan
    ratherthan insteadof freeof badat badwith
"""
_FILLERS = """
    and or but who that which with of in on at to for from by as is are was be has have had can does
    do i im me my he she they his her their them it its any all some one very really quite too also
    just only lot lots much more good great expert skilled pro professional use uses using used
    carries carrying wields wielding wears wearing likes like loves knows want make give play please
    ex former retired runner shadowrunner character npc someone person guy type kind sort street
    user specialist
"""
NEGATIONS = frozenset(_NEGATIONS.split())
"""Name keys, so "anything but" is one word here."""
ARTICLES = frozenset(["a", "an", "the", "another"])
ALTERNATIVES = frozenset(["or", "nor"])
FILLERS = ARTICLES | frozenset(_FILLERS.split())
"""The words that say nothing about a character, and so are not reported as unknown."""
_WORD_OR_STOP = re.compile(r"\w+(?:['’]\w+)?|[,;.:!?()]")
_NEGATED_WORD = re.compile(r"(?:non|un|anti)(\w+)|(\w+)less")


@dataclass(frozen=True)
class Phrase:
    """One or more words of a concept."""

    text: str
    key: str
    sort: Literal["known", "unknown", "negation", "filler"]
    is_negated: bool = False
    is_one_of_several: bool = False
    """Whether "or" joins it to another."""


def read_phrases(text: str, sorts: dict[str, str]) -> list[Phrase]:
    """Return the known and unknown phrases. `sorts` has a kind of entry for each known key."""
    text = re.sub(r"\b(\w+)-free\b", r"non \1", text, flags=re.IGNORECASE)
    words = _WORD_OR_STOP.findall(text.replace("/", " or ").replace("&", " and "))
    phrases = list(_split(words, sorts))
    found, negation, has_article = [], "", False
    for place, phrase in enumerate(phrases):
        if phrase.sort == "negation":
            negation, has_article = phrase.key, False
        elif phrase.sort == "filler":
            has_article |= phrase.key in ARTICLES
        else:
            beside = phrases[max(0, place - 1) : place + 2]
            is_one = any(other.key in ALTERNATIVES for other in beside)
            is_negated = phrase.is_negated != bool(negation)
            found.append(replace(phrase, is_negated=is_negated, is_one_of_several=is_one))
            if not _carries_on(negation, has_article, phrases[place:], sorts):
                negation = ""
    return found


def _split(words: Sequence[str], known: Container[str]) -> Iterator[Phrase]:
    """Yield phrases from left to right, each as long as it can be: "mystic adept" is one."""
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + LONGEST_PHRASE), start, -1):
            if phrase := _phrase(words[start:end], known):
                break
        else:
            phrase = _lone_word(words[start], known)
        yield phrase
        start = end


def _phrase(words: Sequence[str], known: Container[str]) -> Phrase | None:
    keys = [name_key(word) for word in words]
    text, key = " ".join(words), "".join(keys)
    if not all(keys):
        return None
    if key in NEGATIONS:
        return Phrase(text, key, "negation")
    if key in FILLERS:
        return Phrase(text, key, "filler") if len(words) == 1 else None
    singular = _known_form(key, known)
    return Phrase(text, singular, "known") if singular else None


def _lone_word(word: str, known: Container[str]) -> Phrase:
    key = name_key(word)
    if not key:
        return Phrase(word, word, "filler")
    if parts := _NEGATED_WORD.fullmatch(key):
        stem = parts[1] or parts[2]
        if singular := _known_form(stem, known):
            return Phrase(stem, singular, "known", is_negated=True)
    return Phrase(word, key, "unknown")


def _known_form(key: str, known: Container[str]) -> str:
    forms = (key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key))
    return next((form for form in forms if form in known), "")


def _carries_on(
    negation: str, has_article: bool, phrases: Sequence[Phrase], sorts: dict[str, str]
) -> bool:
    """Return whether a negation that covers the first phrase covers the next one too."""
    if not negation or len(phrases) < 2:
        return False
    this, following, *rest = phrases
    if following.sort in ("known", "unknown"):
        # "not a troll mage" and "no visible chrome", but not "non-human decker".
        return has_article or this.sort == "unknown"
    if following.key in ALTERNATIVES:
        return True
    if not rest or rest[0].sort != "known" or sorts[rest[0].key] != sorts.get(this.key):
        return False
    if following.key == "and":
        return negation in ("no", "without")
    # "no magic, chrome or guns" is one list, and "not an elf, troll" is not.
    joint = next((p.key for p in rest if p.sort != "known" and p.key != ","), "")
    return following.key == "," and joint in ALTERNATIVES
