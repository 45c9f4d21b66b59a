"""What ShadowFate adds to the engine's `Autofill`: a role, its dice and quicker checks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rules.engine.autofill import Autofill, Operations, T
from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.engine.problems import Problem, Severity
from rules.shadowfate.cyberware import check_cyberware, derive_chrome
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import Build, RunnerDocument
from rules.shadowfate.finishing.entries import Defaults, RunnerRole
from rules.shadowfate.gear import check_gear, derive_gear
from rules.shadowfate.magic import check_magic, derive_magic
from rules.shadowfate.rig import check_rig, derive_rig
from rules.shadowfate.sheet import derive, evaluate
from rules.shadowfate.stunts import check_refresh, check_stunts, derive_refresh, derive_stunts

BUILD = ("build",)


class RunnerAutofill(Autofill[RunnerDocument, Runner]):
    def __init__(
        self, draft: RunnerDocument, catalogue: Catalogue, request: FinishRequest, role: RunnerRole
    ) -> None:
        super().__init__(draft, catalogue, request, evaluate)
        self.role = role
        (self.defaults,) = catalogue.all(Defaults)
        self.random = Random(f"{request.seed} {role.slug}")
        """One generator for all picks and words, so the order of its draws must not change."""
        self.derive_runner()

    @property
    def build(self) -> Build:
        return self.document.build

    @property
    def concept(self) -> Concept:
        return replace(self.runner.concept, build=self.build)

    def derive_runner(self) -> None:
        """Bring `runner` up to date. It does not follow each edit, which would be slow."""
        self.runner = derive(self.document, self.catalogue)
        self._errors: dict[str, set[object]] = {}

    def mixed(self, *groups: Sequence[T]) -> list[T]:
        """Return each group in a random order, one group after another."""
        return [item for group in groups for item in self.random.sample(group, len(group))]

    def roughly_in_order(self, items: Sequence[T], spread: int = 3) -> list[T]:
        """Return the items in order, except that neighbors within `spread` may trade places."""
        places = [place + self.random.uniform(0, spread) for place in range(len(items))]
        return [items[index] for index in sorted(range(len(items)), key=places.__getitem__)]

    def accepts(self, trial: RunnerDocument, edit: Operations) -> bool:
        """Check only the edited key of the build, at a fraction of the cost of an evaluation."""
        key = edit[0].path[1]
        if key not in self._errors:
            self._errors[key] = self._errors_in(key, self.build)
        errors = self._errors_in(key, trial.build)
        if accepted := errors <= self._errors[key]:
            self._errors = {key: errors}
        return accepted

    def _errors_in(self, key: str, build: Build) -> set[object]:
        concept = replace(self.runner.concept, build=build)
        problems = _check(key, replace(self.runner, concept=concept))
        return {problem.identity for problem in problems if problem.severity is Severity.ERROR}


def deal(cards: Sequence[T], seed: int) -> T:
    """Pick a card. Consecutive seeds share one shuffled deck, so a batch has few repeats."""
    deck, place = divmod(seed, len(cards))
    return Random(f"{deck} {len(cards)}").sample(cards, len(cards))[place]


def with_build(concept: Concept, **fields: Any) -> Concept:
    return replace(concept, build=concept.build.model_copy(update=fields))


def _check(key: str, runner: Runner) -> Iterable[Problem]:
    """Derive again the part of the runner that a key of the build feeds, and check it."""
    concept, ranks = runner.concept, runner.ranks
    match key:
        case "gear":
            return check_gear(replace(runner, gear=derive_gear(concept, runner.lifestyle)))
        case "cyberware":
            return check_cyberware(replace(runner, chrome=derive_chrome(concept, ranks)))
        case "spells" | "powers":
            return check_magic(replace(runner, magic=derive_magic(concept, ranks)))
        case "rig":
            return check_rig(replace(runner, rig=derive_rig(concept, ranks)))
        case "stunts":
            stunts = derive_stunts(concept)
            runner = replace(runner, stunts=stunts, refresh=derive_refresh(concept, stunts))
            return [*check_stunts(runner), *check_refresh(runner)]
    raise KeyError(key)
