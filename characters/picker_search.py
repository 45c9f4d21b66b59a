"""Matching what a player typed with an option, whatever the case, accents and plurals."""

from functools import lru_cache

from rules.app.reference.words import MAX_TERMS, words_of
from rules.engine.names import name_key
from rules.engine.options import Option

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
_SHORTEST_SINGULAR_IN_PROSE = 4
"""A shorter one is too often another word: "Ares" is no plural of "are"."""


class PickerSearch:
    def __init__(self, query: str) -> None:
        self._terms = [(word, _singulars(word)) for word in words_of(query)[:MAX_TERMS]]

    def finds(self, option: Option) -> bool:
        """Return whether each word that was typed is somewhere in the option or its text."""
        if not self._terms:
            return True
        headings = [option.label, option.group, option.note, *(tag.label for tag in option.tags)]
        prose = ""
        if entry := option.entry:
            headings += ["homebrew" if entry.homebrew else "", *entry.aliases]
            headings += ["ours"] if entry.is_ours else []
            prose = entry.text
        return all(
            any(_has(heading, word, singulars) for heading in headings)
            or _has(prose, word, {s for s in singulars if len(s) >= _SHORTEST_SINGULAR_IN_PROSE})
            for word, singulars in self._terms
        )

    def names(self, option: Option) -> bool:
        """Return whether each word that was typed is in the option's name."""
        return all(_has(option.label, word, singulars) for word, singulars in self._terms)


def _singulars(word: str) -> set[str]:
    return {
        word.removesuffix(plural) + singular
        for plural, singular in _PLURAL_ENDINGS
        if word.endswith(plural)
    }


def _has(text: str, word: str, singulars: set[str]) -> bool:
    return word in name_key(text) or not singulars.isdisjoint(_words(text))


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(words_of(text))
