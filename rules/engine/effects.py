"""What a character's picks do to their numbers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from rules.engine.entries import SUBJECT, CatalogueEntry, Effect, RatingEffect, Stat, StatEffect
from rules.engine.names import name_key
from rules.engine.numbers import Source
from rules.engine.sheet import Bonus

TemporaryModifiers = Mapping[str, Sequence[Source]]
"""Modifiers from play, by target: a skill's name on the sheet, `INITIATIVE` or `ARMOR`."""
NOTHING_TEMPORARY: TemporaryModifiers = MappingProxyType({})
INITIATIVE, ARMOR = "Initiative", "Armor"
MODIFIER_TARGETS = {"initiative": INITIATIVE, "armor": ARMOR}
"""The stats that play can modify, each with its target as a state stores it."""


@dataclass(frozen=True)
class EffectSource:
    """An entry that a character has, under the name by which the sheet credits it."""

    label: str
    entry: CatalogueEntry
    subject: str = ""

    def key_of(self, target: str) -> str:
        return name_key(self.subject if target == SUBJECT else target)


class Effects:
    """The effects of all a character's entries, looked up by skill or stat."""

    def __init__(
        self, sources: list[EffectSource], temporary: TemporaryModifiers = NOTHING_TEMPORARY
    ) -> None:
        self._temporary = temporary
        self._ratings: dict[str, list[Source]] = defaultdict(list)
        self._stats: dict[Stat, list[Source]] = defaultdict(list)
        self._bonuses: dict[str, list[Bonus]] = defaultdict(list)
        for source in sources:
            for effect in source.entry.effects:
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

    def conditional_bonuses(self, skill: str) -> tuple[Bonus, ...]:
        return tuple(dict.fromkeys(self._bonuses.get(name_key(skill), ())))

    def _index(self, source: EffectSource, effect: Effect) -> None:
        if isinstance(effect, RatingEffect):
            self._ratings[source.key_of(effect.skill)].append(Source(effect.amount, source.label))
        elif isinstance(effect, StatEffect):
            self._stats[effect.stat].append(Source(effect.amount, source.label))
        else:
            for target in effect.skills:
                bonus = Bonus(effect.amount, effect.when, source.label)
                self._bonuses[source.key_of(target)].append(bonus)
