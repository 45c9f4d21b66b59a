"""The draft under construction, on which each game writes its finisher."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count
from random import Random
from typing import Any, Generic, Self, TypeVar

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue, EntryT
from rules.engine.clashes import ClashIndex, Held
from rules.engine.document import DocumentT, KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinishRequest
from rules.engine.names import name_key
from rules.engine.operations import Add, Operation, Set, apply, value_at
from rules.engine.problems import Severity
from rules.engine.ruleset import flag_forbidden, is_forbidden
from rules.engine.sheet import DetailsT, Sheet
from rules.engine.wishes import Wishes

T = TypeVar("T")
Operations = list[Operation]
"""The operations of one choice, which are accepted or refused together."""


class Autofill(Generic[DocumentT, DetailsT]):
    """A draft that is being filled in.

    A game's `finish` makes one, calls `run` with a function for each key of its build, and returns
    `document`. Each function chooses among `choosable` entries with `dice` or `shuffled`, and asks
    whether its choice `suits` the rest. It builds an edit with a `new_` method, which changes
    nothing yet, and passes that to `attempt` or `write`.
    Shared links hold only a seed and a concept, so the same request must give the same character.
    """

    def __init__(
        self,
        draft: DocumentT,
        catalogue: Catalogue,
        request: FinishRequest,
        wishes: Wishes,
        evaluate: Callable[[DocumentT, Catalogue], Sheet[DetailsT]],
    ) -> None:
        self.draft = draft
        """The player's own choices. `document` has the additions too."""
        self._held: list[Held] | None = None
        self._data: dict[str, Any] = {}
        self._keep(draft)
        self.catalogue = catalogue
        self.request = request
        self.wishes = wishes
        self.clashes = ClashIndex(catalogue)
        self._evaluate = evaluate
        self._sheet: Sheet[DetailsT] | None = None
        used = set(_ids(self._data))
        self._new_ids = (f"f{number}" for number in count() if f"f{number}" not in used)

    @property
    def sheet(self) -> Sheet[DetailsT]:
        """The evaluation of `document`, with every edit so far."""
        if self._sheet is None or self._sheet.document is not self.document:
            self._sheet = flag_forbidden(self._evaluate(self.document, self.catalogue))
        return self._sheet

    def run(self, *stages: tuple[str, Callable[[Self], None]]) -> None:
        """Call each function in turn, if the request covers the key that it is paired with."""
        for key, fill in stages:
            if self.request.covers(key):
                fill(self)

    def allowed(self, kind: type[EntryT], names: Iterable[str] | None = None) -> list[EntryT]:
        """Return the named entries once each, or all of the kind, less those that are forbidden."""
        found: Iterable[EntryT | None] = self.catalogue.all(kind)
        if names is not None:
            found = (self.catalogue.find(kind, name) for name in dict.fromkeys(names))
        return [entry for entry in found if entry and not is_forbidden(self.catalogue, entry)]

    def choosable(self, kind: type[EntryT], names: Iterable[str] | None = None) -> list[EntryT]:
        """Return the `allowed` entries, less those that the concept rules out."""
        return [entry for entry in self.allowed(kind, names) if not self.wishes.rejects(entry)]

    def asked(self, kind: type[EntryT]) -> list[EntryT]:
        """Return the `allowed` entries that the concept asks for."""
        return self.allowed(kind, (entry.name for entry in self.wishes.asked(kind)))

    def is_worth_a_stunt(self, stunt: CatalogueEntry) -> bool:
        """Return whether the dice know the stunt, or else the concept asks for it."""
        return self.wishes.asks_for(stunt) or not (stunt.narrative or self.wishes.rejects(stunt))

    def suits(self, entry: CatalogueEntry, also: Sequence[Held] = ()) -> bool:
        """Return whether the entry would be of use, beside what is held and `also` planned."""
        new = self.with_keywords(entry)
        rules = [rule for thing in new for rule in self.clashes.about(thing.entry)]
        if not rules or self.wishes.asks_for(entry):
            return True
        if self._held is None:
            self._held = list(self.holdings())
        held = [*self._held, *also]
        return not any(rule.bars(new, held) for rule in rules)

    def with_keywords(self, entry: CatalogueEntry) -> list[Held]:
        keywords = (self.catalogue.named(entry.glossary, tag) for tag in entry.tags())
        return [Held(entry), *(Held(keyword) for keyword in keywords if keyword)]

    def holdings(self) -> Iterator[Held]:
        """Yield what the character has so far. A game overrides it to give subjects and ranks."""
        return (Held(entry) for entry, _ in self.sheet.gm_summary.uses)

    def dice(self, purpose: str) -> Random:
        """Return a seeded generator for one purpose, so that one choice does not alter the rest."""
        return Random(f"{self.request.seed}/{name_key(self.request.concept)}/{purpose}")

    def shuffled(self, items: Iterable[T], purpose: str) -> list[T]:
        mixed = list(items)
        self.dice(purpose).shuffle(mixed)
        return mixed

    def new_item(self, path: KeyPath, **fields: Any) -> Operations:
        """Return an edit that appends an item, with an unused id, to the list at `path`."""
        return [Add(path=path, item=fields | {"id": next(self._new_ids)})]

    def new_picks(self, path: KeyPath, names: Iterable[str]) -> Operations:
        return merge(self.new_item(path, name=name) for name in names)

    def new_blanks(self, path: KeyPath, length: int, **fields: Any) -> Operations:
        """Return an edit that pads the list at `path` with empty items, up to `length`."""
        missing = length - len(value_at(self._data, path))
        return merge(self.new_item(path, **fields) for _ in range(missing))

    def new_values(self, path: KeyPath, **fields: Any) -> Operations:
        """Return an edit that sets fields of the object at `path`, whatever they hold."""
        stored = value_at(self._data, path)
        return [Set(path=(*path, key), old=stored[key], new=new) for key, new in fields.items()]

    def new_texts(self, path: KeyPath, **texts: str) -> Operations:
        """Return an edit that sets only those fields of the object at `path` that are blank."""
        stored = value_at(self._data, path)
        blank = [key for key in texts if not (stored[key] or "").strip()]
        return self.new_values(path, **{key: texts[key] for key in blank if texts[key]})

    def new_lines(self, path: KeyPath, texts: Iterable[str], limit: float) -> Operations:
        """Return an edit that fills a list's blank lines, then lengthens it up to `limit`."""
        lines, edit = value_at(self._data, path), []
        blanks = [line["id"] for line in lines if not line["text"].strip()]
        used, room = {name_key(line["text"]) for line in lines}, limit - len(lines)
        for text in texts:
            if name_key(text) in used:
                continue
            used.add(name_key(text))
            if blanks:
                edit += self.new_values((*path, blanks.pop(0)), text=text)
            elif room > 0:
                edit += self.new_item(path, text=text)
                room -= 1
        return edit

    def preview(self, edit: Operations) -> DocumentT:
        """Return the document as the edit would leave it. Raises `ValidationError` if too large."""
        return self.document.model_validate(apply(self._data, edit).data)

    def write(self, edit: Operations) -> None:
        """Make an edit without checking the rules. Raises `ValidationError` if too large."""
        if edit:
            self._keep(self.preview(edit))

    def attempt(self, edit: Operations) -> bool:
        """Make the edit if the rules accept it, and return whether they did."""
        if not edit:
            return True
        try:
            trial = self.preview(edit)
        except ValidationError:
            return False
        if accepted := self.accepts(trial, edit):
            self._keep(trial)
        return accepted

    def attempt_each(self, edits: Iterable[Operations]) -> None:
        """Make all of the edits at once or, failing that, those that the rules accept."""
        edits = list(edits)
        if not self.attempt(merge(edits)):
            for edit in edits:
                self.attempt(edit)

    def add(self, path: KeyPath, **fields: Any) -> bool:
        """Append an item if the rules accept it, and return whether they did."""
        return self.attempt(self.new_item(path, **fields))

    def accepts(self, trial: DocumentT, edit: Operations) -> bool:
        """Return whether `trial` has no new or worse error. A game may override it for speed."""
        sheet = flag_forbidden(self._evaluate(trial, self.catalogue))
        if accepted := _errors(sheet) <= _errors(self.sheet):
            self._sheet = sheet
        return accepted

    def _keep(self, document: DocumentT) -> None:
        self.document = document
        self._held = None
        self._data = document.model_dump(mode="json")


def merge(edits: Iterable[Operations]) -> Operations:
    return list(chain.from_iterable(edits))


def _errors(sheet: Sheet[Any]) -> Counter[object]:
    # Not by `identity`, which changes when an unnamed thing is given its name.
    amounts: Counter[object] = Counter()
    for problem in sheet.with_severity(Severity.ERROR):
        amounts.update({(problem.rule, problem.code, problem.path): problem.amount})
    return amounts


def _ids(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if "id" in value:
            yield value["id"]
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            yield from _ids(member)
