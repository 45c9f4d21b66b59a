"""Matching names however people spell them."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Reduce a name to its letters and digits, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", name).casefold()
    return "".join(character for character in decomposed if character.isalnum())


def same_name(first: str, second: str) -> bool:
    return name_key(first) == name_key(second)
