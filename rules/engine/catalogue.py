"""Looking up a game's entries in memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar, cast

from rules.engine.caching import cached_property
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key

EntryT = TypeVar("EntryT", bound=CatalogueEntry)

SWITCHED_OFF = "is one of our additions, which the house rules switch off"


class CatalogueError(Exception):
    """A mistake in the catalogue's own data."""


class Catalogue:
    """All of one game's entries, found by kind and by any spelling of a name."""

    def __init__(self, entries: Iterable[CatalogueEntry]) -> None:
        self._by_kind: dict[str, list[CatalogueEntry]] = defaultdict(list)
        self._by_name: dict[tuple[str, str], CatalogueEntry] = {}
        self.forbidden: Mapping[str, str] = {}
        """The reason that each banned or withdrawn entry cannot be taken, by its key."""
        self._with_ours: Catalogue | None = None
        """If this one forbids our additions, the catalogue that it is a copy of."""
        for entry in entries:
            self._index(entry)
        for entry in self:
            self._check_references(entry)

    def __iter__(self) -> Iterator[CatalogueEntry]:
        for entries in self._by_kind.values():
            yield from entries

    def extended(
        self, entries: Sequence[CatalogueEntry], forbidden: Mapping[str, str]
    ) -> "Catalogue":
        """Return a copy with a campaign's homebrew and bans.

        Homebrew wins a clash of names, and takes the place of any addition of ours.
        """
        copy = Catalogue(())
        copy._by_kind.update({kind: list(listed) for kind, listed in self._by_kind.items()})
        copy._by_name.update(self._by_name)
        copy.forbidden = forbidden
        for entry in entries:
            copy._by_kind[entry.kind].append(entry)
            ours = self.named(entry.kind, entry.name)
            if ours and ours.is_ours and ours in copy._by_kind[entry.kind]:
                copy._by_kind[entry.kind].remove(ours)
            for name in (entry.name, *entry.aliases):
                copy._by_name[entry.kind, name_key(name)] = entry
        for entry in entries:
            copy._check_references(entry)
        return copy

    def with_our_additions(self, *, allowed: bool) -> "Catalogue":
        """Return the catalogue with the entries that we added allowed, or else forbidden."""
        whole = self._with_ours or self
        return whole if allowed else whole._without_ours

    def is_switched_off(self, entry: CatalogueEntry | None) -> bool:
        return bool(self._with_ours and entry and entry.can_be_switched_off)

    @cached_property
    def _without_ours(self) -> "Catalogue":
        ours = {entry.key: SWITCHED_OFF for entry in self if entry.can_be_switched_off}
        copy = self.extended((), {**ours, **self.forbidden})
        copy._with_ours = self
        return copy

    def all(self, kind: type[EntryT]) -> list[EntryT]:
        return cast("list[EntryT]", list(self._by_kind.get(kind.kind, ())))

    def names(self, kind: str) -> list[str]:
        return [entry.name for entry in self._by_kind.get(kind, ())]

    def find(self, kind: type[EntryT], name: str | None) -> EntryT | None:
        return cast("EntryT | None", self._by_name.get((kind.kind, name_key(name or ""))))

    def named(self, kind: str, name: str) -> CatalogueEntry | None:
        """Find an entry by its kind's key, as `CatalogueEntry.references` gives it."""
        return self._by_name.get((kind, name_key(name)))

    def get(self, kind: type[EntryT], name: str) -> EntryT:
        """Return an entry that the rules themselves name, and so must exist."""
        entry = self.find(kind, name)
        if entry is None:
            raise CatalogueError(f"The catalogue has no {kind.kind} called {name!r}.")
        return entry

    def closest(self, name: str, *kinds: type[CatalogueEntry]) -> CatalogueEntry | None:
        """Return the entry that a mistyped name most likely means."""
        entries = {name_key(entry.name): entry for kind in kinds for entry in self.all(kind)}
        matches = get_close_matches(name_key(name), entries, n=1, cutoff=0.75)
        return entries[matches[0]] if matches else None

    def _index(self, entry: CatalogueEntry) -> None:
        self._by_kind[entry.kind].append(entry)
        for name in (entry.name, entry.slug, *entry.aliases):
            holder = self._by_name.setdefault((entry.kind, name_key(name)), entry)
            if holder is not entry:
                raise CatalogueError(
                    f"{entry.kind} {entry.slug}: the name {name!r} is taken by {holder.slug}."
                )

    def _check_references(self, entry: CatalogueEntry) -> None:
        for kind, name in entry.references():
            if (kind, name_key(name)) not in self._by_name:
                raise CatalogueError(f"{entry.kind} {entry.slug}: no {kind} is called {name!r}.")
