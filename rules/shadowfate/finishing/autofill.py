"""What ShadowFate adds to the engine's `Autofill`: a role, its dice and quicker checks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rules.engine.autofill import Autofill, Operations, T
from rules.engine.catalogue import Catalogue
from rules.engine.clashes import Held
from rules.engine.document import Pick
from rules.engine.effect_kinds import SUBJECT, RatingEffect
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinishRequest
from rules.engine.problems import Problem, Severity
from rules.engine.wishes import Wishes
from rules.shadowfate.cyberware import check_cyberware, derive_chrome
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import Build, RunnerDocument
from rules.shadowfate.entries.abilities import Power, Spell, Stunt
from rules.shadowfate.entries.equipment import Armor, Implant, Item, Weapon
from rules.shadowfate.finishing.entries import CustomStunt, Defaults, RunnerRole
from rules.shadowfate.gear import check_gear, derive_gear
from rules.shadowfate.magic import check_magic, derive_magic
from rules.shadowfate.ranks import HIGHEST_BOOSTED_RATING
from rules.shadowfate.rig import check_rig, derive_rig
from rules.shadowfate.sheet import derive, evaluate
from rules.shadowfate.stats import armor
from rules.shadowfate.stunts import check_refresh, check_stunts, derive_refresh, derive_stunts

BUILD = ("build",)
MOST_ARMOR = 6
"""The armor at which no more is added. Few weapons would hurt, and a GM would object."""


class RunnerAutofill(Autofill[RunnerDocument, Runner]):
    def __init__(
        self,
        draft: RunnerDocument,
        catalogue: Catalogue,
        request: FinishRequest,
        wishes: Wishes,
        role: RunnerRole,
    ) -> None:
        super().__init__(draft, catalogue, request, wishes, evaluate)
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

    def rating(self, skill: str) -> float:
        rating = self.runner.ratings.get(skill)
        return rating.value if rating else 0

    def armor(self) -> float:
        """Return the runner's armor, with every edit so far."""
        return armor(derive(self.document, self.catalogue)).value

    def holdings(self) -> Iterator[Held]:
        """Yield what the runner has so far, read from the build so that nothing is evaluated."""
        build, runner = self.build, self.runner
        yield from (Held(template) for template in runner.concept.templates)
        yield from (
            Held(rank.skill, rank=rank.rank.value) for rank in runner.ranks.by_name.values()
        )
        granted = [implant.picked.pick for implant in runner.chrome.installed if implant.granted]
        options = [option for implant in build.cyberware for option in implant.options]
        lists: list[tuple[Sequence[Pick], tuple[type[CatalogueEntry], ...]]] = [
            ([*granted, *build.cyberware, *options], (Implant,)),
            (build.gear, (Weapon, Armor, Item)),
            (build.spells, (Spell,)),
            (build.powers, (Power,)),
            (build.stunts, (Stunt, CustomStunt)),
        ]
        for picks, kinds in lists:
            for entry in (self.catalogue.find(kind, p.name) for p in picks for kind in kinds):
                yield from self.with_keywords(entry) if entry else ()

    def raises_in_vain(self, entry: CatalogueEntry, subject: str = "") -> bool:
        """Return whether some of what it adds to a rating would be lost to the limit."""
        return not self.wishes.asks_for(entry) and any(
            self.rating(subject if effect.skill == SUBJECT else effect.skill) + effect.amount
            > HIGHEST_BOOSTED_RATING
            for effect in entry.effects
            if isinstance(effect, RatingEffect)
        )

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
