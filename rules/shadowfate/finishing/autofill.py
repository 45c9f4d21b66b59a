"""A runner under construction, which accepts only what the rules' own checks accept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, TypeVar

from rules.engine.catalogue import Catalogue
from rules.engine.document import ListItem, TextItem
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinishRequest
from rules.engine.names import name_key
from rules.engine.problems import Problem, Severity
from rules.shadowfate.cyberware import check_cyberware, derive_chrome
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.document import Build, RunnerDocument
from rules.shadowfate.entries.abilities import Spell, SpellKeyword
from rules.shadowfate.entries.equipment import Keyword
from rules.shadowfate.finishing.entries import Role, Staples
from rules.shadowfate.gear import check_gear, derive_gear
from rules.shadowfate.keywords import tags
from rules.shadowfate.magic import check_magic, derive_magic
from rules.shadowfate.rig import check_rig, derive_rig
from rules.shadowfate.sheet import derive
from rules.shadowfate.stunts import check_refresh, check_stunts, derive_refresh, derive_stunts

T = TypeVar("T")
EntryT = TypeVar("EntryT", bound=CatalogueEntry)
ItemT = TypeVar("ItemT", bound=ListItem)
Errors = set[object]


def is_barred(catalogue: Catalogue, entry: CatalogueEntry) -> bool:
    if not catalogue.forbidden:
        return False
    glossary = SpellKeyword if isinstance(entry, Spell) else Keyword
    keywords = tags(catalogue, getattr(entry, "keywords", ()), glossary)
    return any(key in catalogue.forbidden for key in (entry.key, *(tag.key for tag in keywords)))


def dealt(cards: Sequence[T], seed: int) -> T:
    """Seeds in a row draw from one shuffled deck, so that a batch of runners has few repeats."""
    deck, place = divmod(seed, len(cards))
    return Random(f"{deck} {len(cards)}").sample(cards, len(cards))[place]


def changed(concept: Concept, **fields: Any) -> Concept:
    return replace(concept, build=concept.build.model_copy(update=fields))


def appended(items: Sequence[ItemT], item: ItemT) -> list[ItemT]:
    taken = {other.id for other in items}
    unused = next(f"f{number}" for number in count() if f"f{number}" not in taken)
    return [*items, item.model_copy(update={"id": unused})]


def replaced(items: Sequence[ItemT], item: ItemT, **fields: Any) -> list[ItemT]:
    return [other.model_copy(update=fields) if other.id == item.id else other for other in items]


def written(items: Sequence[TextItem], texts: Iterable[str], room: float) -> list[TextItem]:
    """Write new texts into the blank lines, then add lines while there is room."""
    lines = list(items)
    for text in texts:
        blank = next((line for line in lines if not line.text.strip()), None)
        if blank is None and len(lines) >= room:
            break
        if name_key(text) not in {name_key(line.text) for line in lines}:
            lines = (
                replaced(lines, blank, text=text) if blank else appended(lines, TextItem(text=text))
            )
    return lines


def _gear_problems(runner: Runner) -> Iterator[Problem]:
    return check_gear(replace(runner, gear=derive_gear(runner.concept, runner.lifestyle)))


def _chrome_problems(runner: Runner) -> Iterator[Problem]:
    return check_cyberware(replace(runner, chrome=derive_chrome(runner.concept, runner.ranks)))


def _magic_problems(runner: Runner) -> Iterator[Problem]:
    return check_magic(replace(runner, magic=derive_magic(runner.concept, runner.ranks)))


def _rig_problems(runner: Runner) -> Iterator[Problem]:
    return check_rig(replace(runner, rig=derive_rig(runner.concept, runner.ranks)))


def _stunt_problems(runner: Runner) -> Iterator[Problem]:
    stunts = derive_stunts(runner.concept)
    runner = replace(runner, stunts=stunts, refresh=derive_refresh(runner.concept, stunts))
    yield from check_stunts(runner)
    yield from check_refresh(runner)


# Deriving and checking one topic costs a small part of a whole evaluation.
_PROBLEMS: dict[str, Callable[[Runner], Iterator[Problem]]] = {
    "gear": _gear_problems,
    "cyberware": _chrome_problems,
    "spells": _magic_problems,
    "powers": _magic_problems,
    "rig": _rig_problems,
    "stunts": _stunt_problems,
}


class Draft:
    def __init__(
        self, document: RunnerDocument, catalogue: Catalogue, request: FinishRequest, role: Role
    ) -> None:
        self.document = document
        self.catalogue = catalogue
        self.request = request
        self.role = role
        (self.staples,) = catalogue.all(Staples)
        self.random = Random(f"{request.seed} {role.slug}")
        self.take_stock()

    @property
    def build(self) -> Build:
        return self.document.build

    @property
    def concept(self) -> Concept:
        return replace(self.runner.concept, build=self.build)

    def take_stock(self) -> None:
        """Bring `runner` up to date. It does not follow each change, which would be slow."""
        self.runner = derive(self.document, self.catalogue)
        self._errors: dict[str, Errors] = {}

    def update(self, **fields: Any) -> None:
        self.document = self.document.model_copy(
            update={"build": self.build.model_copy(update=fields)}
        )

    def attempt(self, key: str, value: object) -> bool:
        """Change one key of the build, unless that brings a new error or worsens an old one."""
        if key not in self._errors:
            self._errors[key] = self._errors_in(key, self.concept)
        errors = self._errors_in(key, changed(self.concept, **{key: value}))
        if not errors <= self._errors[key]:
            return False
        self._errors = {key: errors}
        self.update(**{key: value})
        return True

    def add(self, key: str, item: ListItem) -> bool:
        return self.attempt(key, appended(getattr(self.build, key), item))

    def allowed(self, kind: type[EntryT], names: Iterable[str] | None = None) -> list[EntryT]:
        """The named entries that the campaign allows or, without names, all that it allows."""
        catalogue = self.catalogue
        entries = (
            catalogue.all(kind)
            if names is None
            else [catalogue.get(kind, name) for name in dict.fromkeys(names)]
        )
        return [entry for entry in entries if not is_barred(catalogue, entry)]

    def shuffled(self, *groups: Sequence[T]) -> list[T]:
        """Each group in a random order, one group after another."""
        return [each for group in groups for each in self.random.sample(group, len(group))]

    def roughly(self, preferred: Sequence[T], spread: int = 3) -> list[T]:
        """In order, except that neighbors within `spread` may trade places."""
        places = [place + self.random.uniform(0, spread) for place in range(len(preferred))]
        return [preferred[index] for index in sorted(range(len(places)), key=places.__getitem__)]

    def _errors_in(self, key: str, concept: Concept) -> Errors:
        problems = _PROBLEMS[key](replace(self.runner, concept=concept))
        return {problem.identity for problem in problems if problem.severity is Severity.ERROR}
