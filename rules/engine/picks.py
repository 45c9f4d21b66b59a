"""A player's picks, joined to the catalogue entries that they name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.engine.catalogue import Catalogue
from rules.engine.composition import sentence_of
from rules.engine.document import Composition, KeyPath, Pick, StuntPick, SubjectPick
from rules.engine.effects import EffectSource
from rules.engine.entries import CatalogueEntry, PickSubject
from rules.engine.names import same_name
from rules.engine.problems import Fault, Problem, Rule
from rules.engine.sheet import Row
from rules.engine.wording import join_and, join_or

UNKNOWN = Rule("unknown")

EntryT = TypeVar("EntryT", bound=CatalogueEntry, covariant=True)
PickT = TypeVar("PickT", bound=Pick, covariant=True)


@dataclass(frozen=True)
class Picked(Generic[EntryT, PickT]):
    """A pick, with the catalogue entry that it names and its path in the document."""

    pick: PickT
    entry: EntryT | None
    path: KeyPath
    own: bool = False
    """Whether the player wrote it, so that it has no entry and needs none."""

    @property
    def subject(self) -> str:
        return self.pick.subject.strip() if isinstance(self.pick, SubjectPick) else ""

    @property
    def name(self) -> str:
        name = self.entry.name if self.entry else self.pick.name.strip() or "Unnamed"
        if not self.subject:
            return name
        # "Increase [Attribute]" reads as "Increase Body".
        filled, blanks = re.subn(r"\[.*\]", lambda _: self.subject, name)
        return filled if blanks and self.entry else f"{name} ({self.subject})"

    @property
    def text(self) -> str:
        if self.entry:
            return self.entry.text
        written = (self.pick.text or "").strip() if isinstance(self.pick, StuntPick) else ""
        parts = _composition(self.pick)
        return f"{sentence_of(parts)} {written}".strip() if parts else written

    @property
    def unknown(self) -> bool:
        return self.entry is None and not self.own

    @property
    def ref(self) -> str:
        """Its path as text, for asking for the options that concern it."""
        return "/".join(self.path)


AnyPicked = Picked[CatalogueEntry, Pick]


def _composition(pick: Pick) -> Composition | None:
    return pick.composed if isinstance(pick, StuntPick) else None


def resolve(
    catalogue: Catalogue, kind: type[EntryT], picks: Iterable[PickT], path: KeyPath
) -> list[Picked[EntryT, PickT]]:
    resolved = []
    for pick in picks:
        own = isinstance(pick, StuntPick) and (pick.text, _composition(pick)) != (None, None)
        entry = None if own else catalogue.find(kind, pick.name)
        resolved.append(Picked(pick, entry, (*path, pick.id), own))
    return resolved


def entries_of(picks: Iterable[Picked[EntryT, Pick]]) -> list[EntryT]:
    return [picked.entry for picked in picks if picked.entry]


def effect_sources_of(picks: Iterable[AnyPicked]) -> list[EffectSource]:
    return [
        EffectSource.of(picked.entry, picked.name, picked.subject, picked.ref)
        for picked in picks
        if picked.entry and picked.entry.effects
    ]


def uses_of(picks: Iterable[AnyPicked]) -> list[tuple[CatalogueEntry, KeyPath]]:
    return [(picked.entry, picked.path) for picked in picks if picked.entry]


def own_rows(picks: Iterable[AnyPicked], note: str) -> list[Row]:
    own = (picked for picked in picks if picked.own)
    return [Row(picked.name, text=picked.text, note=note, refs=(picked.ref,)) for picked in own]


def unknown_name(
    catalogue: Catalogue, name: str, path: KeyPath, *kinds: type[CatalogueEntry]
) -> Problem:
    guess = catalogue.closest(name, *kinds)
    advice = f"Did you mean {guess.name}?" if guess else "Replace it or remove it."
    problem = UNKNOWN.error("unknown", path, f"“{name}” is not in the catalogue.", advice=advice)
    return replace(problem, subject=name, guess=guess.name if guess else "")


def unknown_picks(
    catalogue: Catalogue, picks: Iterable[AnyPicked], *kinds: type[CatalogueEntry]
) -> Iterator[Problem]:
    for picked in picks:
        if picked.unknown:
            yield unknown_name(catalogue, picked.pick.name, picked.path, *kinds)


def unfinished_own_stunts(rule: Rule, stunts: Iterable[AnyPicked]) -> Iterator[Problem]:
    for stunt in stunts:
        if parts := _composition(stunt.pick):
            if missing := ([] if stunt.pick.name.strip() else ["a name"]) + parts.missing:
                message = f"Your own stunt needs {join_and(missing)}."
                yield rule.todo("unwritten", stunt.path, message)
        elif stunt.own and not (stunt.pick.name.strip() and stunt.text):
            message = "Your own stunt needs a name and a line that says what it does."
            yield rule.todo("unwritten", stunt.path, message)


def missing_subject(rule: Rule, picked: AnyPicked, subject: PickSubject) -> Iterator[Problem]:
    if subject.required and not picked.subject:
        message = f"{picked.name}: name the {subject.label.lower()} that it is for."
        yield rule.todo("subject", picked.path, message)


def subject_faults(
    subject: PickSubject, value: str, picked: AnyPicked, others: Sequence[AnyPicked]
) -> Iterator[Fault]:
    """Yield why `value` cannot be the subject of `picked`, given the `others` in its list."""
    advice = "Choose another."
    allowed = () if subject.is_lenient else subject.options
    if allowed and not any(same_name(value, option) for option in allowed):
        yield Fault("subject", f"it is for {join_or(subject.options)} only", advice)
    for other in others:
        if other is not picked and other.entry is picked.entry and same_name(other.subject, value):
            yield Fault("repeated", f"you already have it for {value}", advice)
            return
