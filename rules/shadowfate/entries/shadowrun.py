"""What has become of Shadowrun's terms, for players who come from it."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.entries import CatalogueEntry


class ShadowrunTerm(CatalogueEntry):
    """An attribute, rule or skill of Shadowrun that no skill lists among its own."""

    kind = "shadowrun_term"
    plural = "Shadowrun terms"
    can_be_banned = False

    topic: Literal["Attribute", "Rule", "Skill"]
    skills: tuple[str, ...] = ()
    """The skills that take its place."""
    is_our_match: bool = False
    """Whether the book is silent, and the answer is ours."""

    @property
    def source(self) -> str:
        return "Ours; the book is silent" if self.is_our_match else "The book"

    def facts(self) -> list[tuple[str, str]]:
        return [("In Shadowrun", self.topic), ("Answer", self.source)]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {label: (value,) for label, value in self.facts()}

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("skill", name) for name in self.skills)
