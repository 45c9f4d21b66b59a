"""A draft while it is being finished. It takes only additions that break no rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue, EntryT
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinishRequest
from rules.engine.names import name_key
from rules.engine.operations import Add, Operation, Set, apply
from rules.engine.problems import Severity
from rules.engine.ruleset import flag_forbidden
from rules.engine.sheet import Sheet
from rules.socc.derived import Hero
from rules.socc.document import HeroDocument
from rules.socc.finishing.entries import BLANK, WordList
from rules.socc.sheet import derive, evaluate

Edit = list[Operation]
T = TypeVar("T")


class Work:
    def __init__(
        self, document: HeroDocument, catalogue: Catalogue, request: FinishRequest
    ) -> None:
        self.draft = self.document = document
        self.catalogue = catalogue
        self.request = request
        self.words: dict[str, str] = {}
        """The word drawn from each list."""
        self._data = document.model_dump(mode="json")
        sheet = flag_forbidden(evaluate(document, catalogue))
        self.hero: Hero = sheet.details
        self._errors = _errors(sheet)
        used = set(_ids(self._data))
        self._new_ids = (f"f{number}" for number in count() if f"f{number}" not in used)

    def offer(self, edit: Edit) -> bool:
        """Make the edit, unless it would add an error or make one worse."""
        if not edit:
            return True
        data = apply(self._data, edit).data
        try:
            document = HeroDocument.model_validate(data)
        except ValidationError:
            return False
        sheet = flag_forbidden(evaluate(document, self.catalogue))
        errors = _errors(sheet)
        if any(amount > self._errors.get(place, 0) for place, amount in errors.items()):
            return False
        self.document, self.hero, self._errors = document, sheet.details, errors
        self._data = document.model_dump(mode="json")
        return True

    def offer_each(self, edits: Sequence[Edit]) -> None:
        """Make all of the edits at once or, failing that, those that can be made."""
        if not self.offer([operation for edit in edits for operation in edit]):
            for edit in edits:
                self.offer(edit)

    def imagine(self, edit: Edit) -> Hero:
        """The character as it would be after the edit."""
        if not edit:
            return self.hero
        try:
            document = HeroDocument.model_validate(apply(self._data, edit).data)
        except ValidationError:
            return self.hero
        return derive(document, self.catalogue)

    def add(self, path: KeyPath, **item: Any) -> Add:
        return Add(path=path, item={"id": next(self._new_ids), **item})

    def dice(self, purpose: str) -> Random:
        """Each purpose has its own, so that one choice does not reshuffle all the others."""
        return Random(f"{self.request.seed}/{name_key(self.request.concept)}/{purpose}")

    def shuffled(self, items: Iterable[T], purpose: str) -> list[T]:
        mixed = list(items)
        self.dice(purpose).shuffle(mixed)
        return mixed

    def allows(self, entry: CatalogueEntry) -> bool:
        return entry.key not in self.catalogue.forbidden

    def allowed(self, kind: type[EntryT], names: Iterable[str] | None = None) -> list[EntryT]:
        """The named entries, or all of the kind, less those that the campaign bars."""
        if names is None:
            return [entry for entry in self.catalogue.all(kind) if self.allows(entry)]
        found = (self.catalogue.find(kind, name) for name in names)
        return [entry for entry in found if entry and self.allows(entry)]

    def word_list(self, name: str) -> list[str]:
        return self.shuffled(self.catalogue.get(WordList, name).words, name)

    def told(self, text: str) -> str:
        """The text with a word in each of its blanks."""
        return BLANK.sub(lambda blank: self._word(blank[1]), text)

    def _word(self, name: str) -> str:
        if name not in self.words:
            self.words[name] = self.word_list(name)[0]
        return self.words[name]


def filling(path: KeyPath, stored: str, text: str) -> Edit:
    """Writes a text only where the player has written none."""
    return [Set(path=path, old=stored, new=text)] if text and not stored.strip() else []


def _errors(sheet: Sheet[Hero]) -> dict[tuple[str, str, KeyPath], float]:
    # Not by `identity`, which changes when an unnamed thing is given its name.
    amounts: dict[tuple[str, str, KeyPath], float] = defaultdict(float)
    for problem in sheet.with_severity(Severity.ERROR):
        amounts[problem.rule, problem.code, problem.path] += problem.amount
    return amounts


def _ids(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for member in value.values():
            yield from _ids(member)
    elif isinstance(value, list):
        for item in value:
            yield item["id"]
            yield from _ids(item)
