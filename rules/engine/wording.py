"""Helpers for wording messages."""

from collections.abc import Iterable


def format_number(value: float) -> str:
    """Write 2.0 as 2 and 160000 as 160,000, whatever the locale."""
    digits = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}".rstrip("0").rstrip(".")
    return digits.replace("-", "−")


def signed(value: float) -> str:
    return format_number(value) if value < 0 else f"+{format_number(value)}"


def count(amount: float, singular: str, plural: str = "") -> str:
    noun = singular if amount == 1 else plural or f"{singular}s"
    return f"{format_number(amount)} {noun}"


def join_or(words: Iterable[str]) -> str:
    return _join(list(words), "or")


def join_and(words: Iterable[str]) -> str:
    return _join(list(words), "and")


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].upper() in "AEIOU" else f"a {noun}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _join(words: list[str], conjunction: str) -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
