"""Picks that are legal but wasted: they cancel or repeat another, or lack what they work with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import Field, model_validator

from rules.engine.catalogue import Catalogue
from rules.engine.effect_kinds import ANY_SKILL, SUBJECT, Effect, SubstitutionEffect, UseEffect
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinisherEntry
from rules.engine.frozen import FrozenModel
from rules.engine.names import same_name


class Held(NamedTuple):
    """Something that a character has, or is about to get."""

    entry: CatalogueEntry
    subject: str = ""
    rank: float = 1


class EntryMatch(FrozenModel):
    """An entry's name, perhaps with the subject or the least rank at which it counts."""

    name: str
    subject: str = ""
    rank: int = 1

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    def matches(self, held: Held) -> bool:
        is_about_it = not self.subject or same_name(self.subject, held.subject)
        return self.name == held.entry.name and is_about_it and held.rank >= self.rank


Side = dict[str, tuple[EntryMatch, ...]]
"""Some entries, by their kind."""


def _references(*sides: Side) -> Iterator[tuple[str, str]]:
    for side in sides:
        yield from ((kind, match.name) for kind, matches in side.items() for match in matches)


def _is_on(side: Side, things: Iterable[Held]) -> bool:
    return any(m.matches(held) for held in things for m in side.get(held.entry.kind, ()))


class Clash(FinisherEntry):
    """Picks that cancel or repeat each other. A finisher takes from one side at most."""

    kind = "clash"
    plural = "Clashes"

    sides: tuple[Side, ...] = Field(min_length=2)

    def references(self) -> Iterator[tuple[str, str]]:
        return _references(*self.sides)

    def bars(self, new: Sequence[Held], held: Sequence[Held]) -> bool:
        joined = [side for side in self.sides if _is_on(side, new)]
        return bool(joined) and any(_is_on(s, held) for s in self.sides if s not in joined)


class Reliance(FinisherEntry):
    """Picks that do nothing without one of some others. A finisher takes them only after it."""

    kind = "reliance"
    plural = "Reliances"

    picks: Side
    needs: Side

    def references(self) -> Iterator[tuple[str, str]]:
        return _references(self.picks, self.needs)

    def bars(self, new: Sequence[Held], held: Sequence[Held]) -> bool:
        return _is_on(self.picks, new) and not _is_on(self.needs, held)

    def is_met_by(self, things: Sequence[Held]) -> bool:
        return _is_on(self.needs, things)


class ClashIndex:
    """A catalogue's clashes and reliances, by the entries that they may bar."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._rules: dict[tuple[str, str], list[Clash | Reliance]] = defaultdict(list)
        for clash in catalogue.all(Clash):
            for reference in clash.references():
                self._rules[reference].append(clash)
        for reliance in catalogue.all(Reliance):
            for reference in _references(reliance.picks):
                self._rules[reference].append(reliance)

    def about(self, entry: CatalogueEntry) -> Sequence[Clash | Reliance]:
        return self._rules.get((entry.kind, entry.name), ())


def is_idle(entry: CatalogueEntry, rating: Callable[[str], float], initiative: float) -> bool:
    """Return whether all that the entry does is to swap a skill for one that is no better."""

    def gains_nothing(effect: Effect) -> bool:
        if isinstance(effect, UseEffect):
            return bool(effect.initiative_skill) and rating(effect.initiative_skill) <= initiative
        if not isinstance(effect, SubstitutionEffect):
            return False
        if {SUBJECT, ANY_SKILL} & {effect.skill, *effect.instead_of}:
            return False
        # A defender would have used the best of the skills, and anyone else whichever was asked.
        usual = max if effect.actions == ("defend",) else min
        return rating(effect.skill) + effect.amount <= usual(map(rating, effect.instead_of))

    return bool(entry.effects) and all(map(gains_nothing, entry.effects))
