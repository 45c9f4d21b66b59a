"""The effects that a player chooses to apply: bonuses, substitutions and uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rules.engine.costs import FREE, Cost, cost_of
from rules.engine.document import FateAction
from rules.engine.effect_kinds import (
    ANY_SKILL,
    ComplementEffect,
    ConditionalEffect,
    OptionalEffect,
    RollResult,
    SubstitutionEffect,
    UseEffect,
)
from rules.engine.effects import EffectSource
from rules.engine.wording import signed

SkillFinder = Callable[[str], str | None]
"""A function from any spelling of a skill to its name on the sheet."""


@dataclass(frozen=True)
class Bonus:
    """A conditional bonus or penalty, which is shown beside a rating and not added to it."""

    amount: int
    when: str
    source: str = ""
    actions: tuple[FateAction, ...] = ()
    cost: Cost = FREE
    no_stack: str = ""
    is_automatic: bool = False
    ref: str = field(default="", compare=False)
    """The id of the thing that gives it."""
    but_not: tuple[str, ...] = ()
    only_on: RollResult | None = None
    is_for_a_task: bool = False
    """Whether it names several skills, and so counts when another is rolled in their place."""
    is_for_any_skill: bool = field(default=False, compare=False)

    @property
    def is_never_asked(self) -> bool:
        return self.is_automatic and self.only_on is not None

    @property
    def label(self) -> str:
        return f"{self.when} ({self.source})" if self.source else self.when

    def __str__(self) -> str:
        return _with_cost(f"{signed(self.amount)} {self.label}", self.cost)


@dataclass(frozen=True)
class Substitution:
    """Permission to roll `skill` in place of others. All are names on the sheet."""

    skill: str
    instead_of: tuple[str, ...]
    """Empty for any skill."""
    when: str
    source: str
    actions: tuple[FateAction, ...] = ()
    cost: Cost = FREE
    amount: int = 0
    ref: str = field(default="", compare=False)

    def replaces(self, skill: str) -> bool:
        return skill != self.skill and (not self.instead_of or skill in self.instead_of)


@dataclass(frozen=True)
class Use:
    """A `UseEffect` of something that the character has."""

    effect: UseEffect
    source: EffectSource
    cost: Cost


def those_that_stack(bonuses: Sequence[Bonus]) -> list[Bonus]:
    """Return the bonuses, with only the largest bonus and penalty of any that do not stack."""
    largest: dict[tuple[str, bool], Bonus] = {}
    for bonus in sorted(bonuses, key=lambda bonus: -abs(bonus.amount)):
        largest.setdefault((bonus.no_stack, bonus.amount < 0), bonus)
    return [b for b in bonuses if not b.no_stack or largest[b.no_stack, b.amount < 0] is b]


def _with_cost(text: str, cost: Cost) -> str:
    return f"{text}: {cost}" if cost else text


class OptionalEffects:
    """A character's optional effects, with skills by their names on the sheet."""

    def __init__(
        self, sources: Sequence[EffectSource], ratings: Mapping[str, int], find: SkillFinder
    ) -> None:
        self.sources, self._ratings, self.find = sources, ratings, find
        self._bonuses: dict[str, list[Bonus]] = defaultdict(list)
        self._unlisted: dict[str, list[Bonus]] = defaultdict(list)
        self.substitutions: list[Substitution] = []
        self.uses: list[Use] = []
        self.limits: dict[str, Cost] = {}
        """The cost of each thing that has a limited number of uses, by its id."""
        for source in sources:
            for effect in source.effects:
                if isinstance(effect, OptionalEffect):
                    self._index(source, effect)

    def with_sources(self, more: Sequence[EffectSource]) -> Self:
        return type(self)([*self.sources, *more], self._ratings, self.find) if more else self

    def bonuses(self, skill: str) -> tuple[Bonus, ...]:
        """Return the bonuses that are listed beside a skill."""
        return tuple(dict.fromkeys(self._bonuses.get(skill, ())))

    def bonuses_to_any_skill(self, rolled: str = "") -> tuple[Bonus, ...]:
        """Return the bonuses that name no skill, with the complements that help `rolled`."""
        return tuple(dict.fromkeys((*self.bonuses(ANY_SKILL), *self._unlisted.get(rolled, ()))))

    def _index(self, source: EffectSource, effect: OptionalEffect) -> None:
        cost = cost_of(effect, source.ref)
        if cost.keys:
            self.limits.setdefault(source.ref, cost)
        match effect:
            case ConditionalEffect():
                self._add_conditional(source, effect, cost)
            case ComplementEffect():
                self._add_complement(source, effect, cost)
            case SubstitutionEffect():
                self._add_substitution(source, effect, cost)
            case UseEffect():
                self.uses.append(Use(effect, source, cost))

    def _add_conditional(self, source: EffectSource, effect: ConditionalEffect, cost: Cost) -> None:
        is_for_any = ANY_SKILL in effect.skills
        bonus = Bonus(
            effect.amount,
            effect.when,
            source.label,
            effect.actions,
            cost,
            effect.no_stack,
            effect.automatic,
            source.ref,
            tuple(self._on_the_sheet(source, effect.but_not)),
            effect.only_on,
            is_for_a_task=len(effect.skills) > 1,
            is_for_any_skill=is_for_any,
        )
        for skill in [ANY_SKILL] if is_for_any else self._on_the_sheet(source, effect.skills):
            self._bonuses[skill].append(bonus)

    def _add_complement(self, source: EffectSource, effect: ComplementEffect, cost: Cost) -> None:
        is_for_any = ANY_SKILL in effect.skills
        bonuses = self._unlisted if is_for_any else self._bonuses
        for helper in self._on_the_sheet(source, [effect.skill]):
            # However many stunts allow it, one skill complements a roll once.
            group = f"{helper} complements"
            bonus = Bonus(1, effect.when, source.label, effect.actions, cost, group)
            bonus = replace(bonus, ref=source.ref, is_for_any_skill=is_for_any)
            for skill in self._on_the_sheet(source, effect.skills):
                lead = self._ratings[helper] + effect.amount - self._ratings[skill]
                if lead > 0:
                    bonuses[skill].append(bonus)
                elif lead < 0 and effect.can_hinder:
                    bonuses[skill].append(replace(bonus, amount=-1))

    def _add_substitution(
        self, source: EffectSource, effect: SubstitutionEffect, cost: Cost
    ) -> None:
        is_for_any = ANY_SKILL in effect.instead_of
        for skill in self._on_the_sheet(source, [effect.skill]):
            named = () if is_for_any else self._on_the_sheet(source, effect.instead_of)
            replaced = tuple(name for name in named if name != skill)
            if replaced or is_for_any:
                self.substitutions.append(
                    Substitution(
                        skill,
                        replaced,
                        effect.when,
                        source.label,
                        effect.actions,
                        cost,
                        effect.amount,
                        source.ref,
                    )
                )

    def _on_the_sheet(self, source: EffectSource, names: Iterable[str]) -> list[str]:
        """Return the sheet's names for an effect's skills, without any that cannot be rolled."""
        if ANY_SKILL in names:
            return list(self._ratings)
        found = (self.find(source.named(name)) for name in names)
        return [skill for skill in found if skill and skill in self._ratings]
