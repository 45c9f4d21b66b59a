"""What a character's picks do to their numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from rules.engine.entries import SUBJECT, ConditionalEffect, Entry, RatingEffect, Stat, StatEffect
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.sheet import Bonus

Temporary = Mapping[str, Sequence[Source]]
"""Modifiers from play, by a skill's name on the sheet, "Initiative" or "Armor"."""
NOTHING_TEMPORARY: Temporary = MappingProxyType({})


@dataclass(frozen=True)
class Cause:
    """An entry that a character has, under the name by which the sheet credits it."""

    label: str
    entry: Entry
    subject: str = ""

    def targets(self, target: str, skill: str) -> bool:
        return same_name(self.subject if target == SUBJECT else target, skill)


class Effects:
    def __init__(self, causes: list[Cause], temporary: Temporary = NOTHING_TEMPORARY) -> None:
        self._temporary = temporary
        self._effects = [(cause, effect) for cause in causes for effect in cause.entry.effects]

    def on_rating(self, skill: str) -> Iterator[Source]:
        for cause, effect in self._effects:
            if isinstance(effect, RatingEffect) and cause.targets(effect.skill, skill):
                yield Source(effect.amount, cause.label)

    def passing(self, name: str) -> Sequence[Source]:
        """What play has put on a skill. No limit on permanent bonuses holds it."""
        return self._temporary.get(name, ())

    def on_stat(self, stat: Stat) -> Iterator[Source]:
        for cause, effect in self._effects:
            if isinstance(effect, StatEffect) and effect.stat == stat:
                yield Source(effect.amount, cause.label)
        if stat in ("armor", "initiative"):
            yield from self.passing(stat.title())

    def beside(self, skill: str) -> tuple[Bonus, ...]:
        bonuses = (
            Bonus(effect.amount, effect.when, cause.label)
            for cause, effect in self._effects
            if isinstance(effect, ConditionalEffect)
            and any(cause.targets(target, skill) for target in effect.skills)
        )
        return tuple(dict.fromkeys(bonuses))
