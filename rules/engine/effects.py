"""What a character's picks do to their numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.entries import SUBJECT, ConditionalEffect, Entry, RatingEffect, Stat, StatEffect
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.sheet import Bonus


@dataclass(frozen=True)
class Cause:
    """An entry that a character has, under the name by which the sheet credits it."""

    label: str
    entry: Entry
    subject: str = ""

    def targets(self, target: str, skill: str) -> bool:
        return same_name(self.subject if target == SUBJECT else target, skill)


class Effects:
    def __init__(self, causes: list[Cause]) -> None:
        self._effects = [(cause, effect) for cause in causes for effect in cause.entry.effects]

    def on_rating(self, skill: str) -> Iterator[Source]:
        for cause, effect in self._effects:
            if isinstance(effect, RatingEffect) and cause.targets(effect.skill, skill):
                yield Source(effect.amount, cause.label)

    def on_stat(self, stat: Stat) -> Iterator[Source]:
        for cause, effect in self._effects:
            if isinstance(effect, StatEffect) and effect.stat == stat:
                yield Source(effect.amount, cause.label)

    def beside(self, skill: str) -> tuple[Bonus, ...]:
        bonuses = (
            Bonus(effect.amount, effect.when, cause.label)
            for cause, effect in self._effects
            if isinstance(effect, ConditionalEffect)
            and any(cause.targets(target, skill) for target in effect.skills)
        )
        return tuple(dict.fromkeys(bonuses))
