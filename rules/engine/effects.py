"""What a character's picks do to their numbers, for good."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Self

from rules.engine.effect_kinds import (
    ARMOR,
    INITIATIVE,
    SUBJECT,
    Effect,
    RatingEffect,
    Stat,
    StatEffect,
)
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.numbers import Source

TemporaryModifiers = Mapping[str, Sequence[Source]]
"""Modifiers from play, by target: a skill's name on the sheet, `INITIATIVE` or `ARMOR`."""
NOTHING_TEMPORARY: TemporaryModifiers = MappingProxyType({})
MODIFIER_TARGETS = {"initiative": INITIATIVE, "armor": ARMOR}
"""The stats that play can modify, each with its target as a state stores it."""


@dataclass(frozen=True)
class EffectSource:
    """The effects of one thing that a character has, under the name that the sheet credits."""

    label: str
    effects: tuple[Effect, ...]
    ref: str
    """An id that differs between two things of one name, and survives renaming."""
    subject: str = ""
    text: str = ""

    @classmethod
    def of(cls, entry: CatalogueEntry, label: str = "", subject: str = "", ref: str = "") -> Self:
        return cls(label or entry.name, entry.effects, ref or entry.key, subject, entry.text)

    def named(self, target: str) -> str:
        """Return the skill that one of its effects names, or the subject that it stands for."""
        return self.subject if target == SUBJECT else target


class Effects:
    """The permanent effects of all a character's entries, looked up by skill or stat."""

    def __init__(
        self, sources: list[EffectSource], temporary: TemporaryModifiers = NOTHING_TEMPORARY
    ) -> None:
        self.sources = sources
        self._temporary = temporary
        self._ratings: dict[str, list[Source]] = defaultdict(list)
        self._stats: dict[Stat, list[Source]] = defaultdict(list)
        for source in sources:
            for effect in source.effects:
                self._index(source, effect)

    def on_rating(self, skill: str) -> Iterator[Source]:
        return iter(self._ratings.get(name_key(skill), ()))

    def temporary_on(self, name: str) -> Sequence[Source]:
        """Return the modifiers from play on a skill. Caps on permanent bonuses do not apply."""
        return self._temporary.get(name, ())

    def on_stat(self, stat: Stat) -> Iterator[Source]:
        yield from self._stats.get(stat, ())
        if stat in MODIFIER_TARGETS:
            yield from self.temporary_on(MODIFIER_TARGETS[stat])

    def _index(self, source: EffectSource, effect: Effect) -> None:
        if isinstance(effect, RatingEffect):
            skill = name_key(source.named(effect.skill))
            self._ratings[skill].append(Source(effect.amount, source.label))
        elif isinstance(effect, StatEffect):
            self._stats[effect.stat].append(Source(effect.amount, source.label))
