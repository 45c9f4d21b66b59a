"""Advancement, as both games share it. Each advance restates the parts of the build it changes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Generic

from rules.engine.document import BuildT, Document, ListItem
from rules.engine.names import name_key
from rules.engine.numbers import Budget, Source, total
from rules.engine.picks import UNKNOWN
from rules.engine.problems import UNSPENT, Problem, Rule, Severity
from rules.engine.wording import count, format_number, join_and

ADVANCEMENT = Rule("advancement")
PATH = ("build", "advances")
"""The path of advancement's problems. The advances themselves are stored beside the build."""


@dataclass(frozen=True)
class MilestoneKind:
    key: str
    title: str
    when: str
    gives: str
    can_be_awarded: bool = True


@dataclass(frozen=True)
class Stage(Generic[BuildT]):
    """One advance, with the build on either side of it."""

    number: int
    """Its place among awarded advances. One made in play shares the previous number."""
    before: BuildT
    after: BuildT
    kinds: tuple[str, ...]
    is_of_play: bool
    is_open: bool
    """Whether it is the last awarded advance or, if none was awarded, the last advance."""

    @property
    def label(self) -> str:
        return "in play" if self.is_of_play else f"at advance {self.number}"

    def has(self, *kinds: str) -> int:
        return sum(kind in kinds for kind in self.kinds)

    def error(self, code: str, message: str, amount: float = 1, *, advice: str = "") -> Problem:
        title = "In play" if self.is_of_play else f"Advance {self.number}"
        where = "" if self.is_open else f"{title}: "
        path = (*PATH, str(self.number))
        return ADVANCEMENT.error(code, path, where + message, amount, advice=advice)


def stages_of(document: Document) -> tuple[Stage[Any], ...]:
    if not document.advances:
        return ()
    open_advance = document.open_advance or document.advances[-1]
    stages, number = [], 0
    for builds, advance in zip(pairwise(document.builds()), document.advances, strict=True):
        is_of_play = document.is_of_play(advance)
        number += not is_of_play
        kinds = tuple(name_key(milestone.kind) for milestone in advance.milestones)
        stages.append(Stage(number, *builds, kinds, is_of_play, advance is open_advance))
    return tuple(stages)


def open_stage(stages: Sequence[Stage[BuildT]]) -> Stage[BuildT]:
    return next(stage for stage in stages if stage.is_open)


def earned(stages: Iterable[Stage[Any]], *kinds: str) -> int:
    return sum(stage.has(*kinds) for stage in stages)


def rank_sources(
    stages: Sequence[Stage[BuildT]], ranks_in: Callable[[BuildT], Mapping[str, int]]
) -> dict[str, list[Source]]:
    """Return how much each advance changed each skill's rank."""
    sources: dict[str, list[Source]] = {}
    for stage in stages:
        before, after = ranks_in(stage.before), ranks_in(stage.after)
        for name in {**before, **after}:
            if change := after.get(name, 0) - before.get(name, 0):
                sources.setdefault(name, []).append(Source(change, stage.label))
    return sources


def content_of(item: ListItem) -> str:
    """Return what makes an item the same one. A file has no ids, so those cannot."""
    return name_key(repr(item.model_dump(exclude={"id", *item.free_to_change})))


def count_exchanged(before: Iterable[ListItem], after: Iterable[ListItem]) -> tuple[int, int]:
    """Return how many items were removed and added."""
    old, new = Counter(map(content_of, before)), Counter(map(content_of, after))
    return (old - new).total(), (new - old).total()


def count_rewritten(before: Iterable[str], after: Iterable[str]) -> int:
    """Return how many texts were rewritten or removed. Filling in a blank is free."""
    written = Counter(text.strip() for text in before if text.strip())
    return (written - Counter(text.strip() for text in after)).total()


def allowance(key: str, label: str, amount: int, spent: int, source: str) -> Budget:
    return Budget(key, total(label, Source(amount, source)), spent, PATH)


def check_allowance(
    stage: Stage[Any], budget: Budget, noun: str, spent_on: Sequence[str] = ()
) -> Iterator[Problem]:
    if budget.over:
        detail = f" ({join_and(spent_on)})" if spent_on else ""
        message = (
            f"That takes {count(budget.spent, noun)}{detail}, and you have "
            f"{format_number(budget.total.value)}."
        )
        advice = "Undo something, or wait for a milestone."
        yield stage.error(budget.key, message, budget.over, advice=advice)
    elif budget.left and stage.is_open:
        yield ADVANCEMENT.hint(UNSPENT, PATH, f"{count(budget.left, noun)} to spend.", budget.left)


def is_of_a_closed_advance(document: Document, problem: Problem) -> bool:
    """Return whether a problem belongs to an advance that a later one has made final."""
    is_of_an_advance = problem.rule == ADVANCEMENT.id and problem.path[:-1] == PATH
    return is_of_an_advance and int(problem.path[-1]) < len(document.awarded_advances)


def check_kinds(stage: Stage[Any], kinds: Iterable[MilestoneKind]) -> Iterator[Problem]:
    known = [kind.key for kind in kinds]
    for kind in dict.fromkeys(stage.kinds):
        if kind not in known:
            yield stage.error("milestone", f"“{kind}” is not a milestone of this game.")


def with_creation_problems(
    document: Document, now: Iterable[Problem], at_creation: Iterable[Problem]
) -> list[Problem]:
    """Return the current problems plus those of the first build, under the limits of creation.

    Its hints count until an awarded advance ends creation. An unknown name can be fixed later.
    """
    problems = list(now)
    known = {problem.identity for problem in problems}
    hinted_at = {problem.path for problem in problems if problem.severity is Severity.HINT}
    has_ended = document.open_advance is not None
    for problem in at_creation:
        if problem.rule == UNKNOWN.id or problem.identity in known:
            continue
        if problem.severity is not Severity.HINT:
            where = "At creation: " if has_ended else ""
            problems.append(replace(problem, message=where + problem.message))
        elif problem.code == UNSPENT and not has_ended and problem.path not in hinted_at:
            problems.append(problem)
    return problems
