"""What a request to finish a draft is, and the fixture entries that guide a finisher."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from rules.engine.document import Document, KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Add, Operation, Set

Names = tuple[str, ...]
References = tuple[tuple[str, str], ...]
"""The kinds and names of some entries."""


@dataclass(frozen=True)
class Meaning:
    """What a concept means by naming a finisher's entry, beyond that entry itself."""

    wanted: References = ()
    unwanted: References = ()
    """What it rules out when it is negated."""
    signs: References = ()
    """What a character who is as it describes would have one of."""

    @classmethod
    def same_as(cls, kind: str, *names: str) -> "Meaning":
        references = tuple((kind, name) for name in names)
        return cls(references, references, references)


@dataclass(frozen=True)
class RefersTo:
    """Marks a field, inside `Annotated`, whose name or names must be entries of this kind."""

    kind: str


class FinisherEntry(CatalogueEntry):
    """An entry that only a finisher reads."""

    can_be_banned = False
    in_reference = False

    is_sole_meaning: bool = False
    """Whether to ask for its name is to ask for no other entry of that name."""

    @property
    def concept_words(self) -> Names:
        """What a concept may call it, besides its name."""
        return self.aliases

    def meaning(self) -> Meaning:
        return Meaning()

    def references(self) -> Iterator[tuple[str, str]]:
        for field, info in type(self).model_fields.items():
            for mark in info.metadata:
                if isinstance(mark, RefersTo) and (value := getattr(self, field)):
                    names = [value] if isinstance(value, str) else value
                    yield from ((mark.kind, name) for name in names)


class Role(FinisherEntry):
    """A kind of character, such as a sniper. Each game's subclass adds what it prefers."""

    kind = "role"
    plural = "Roles"

    words: Names
    """What a player might call it. Several roles may share a word."""

    @property
    def concept_words(self) -> Names:
        return self.words

    @property
    def best_skills(self) -> Names:
        """The skills that it is known for."""
        return ()


class Theme(FinisherEntry):
    """Something that a concept may ask for or rule out whatever the role, such as cyberware."""

    kind = "theme"
    plural = "Themes"

    words: Names = ()
    opposites: Names = ()
    """Words that rule it out, such as "mundane" for magic."""
    entries: dict[str, Names] = {}
    """What it asks for or rules out, by kind."""
    only_if_wanted: dict[str, Names] = {}
    only_if_unwanted: dict[str, Names] = {}
    kinds: Names = ()
    """The kinds of entry that it covers whole."""
    roles: Annotated[Names, RefersTo("role")] = ()
    """The roles that cannot do without it."""
    suits: Annotated[Names, RefersTo("role")] = ()
    """The roles that usually have it, and can be asked for without it."""

    @property
    def concept_words(self) -> Names:
        return (*self.words, *self.opposites)

    def meaning(self) -> Meaning:
        always = _listed(self.entries)
        unwanted = _listed({**self.only_if_unwanted, "role": self.roles})
        return Meaning(always + _listed(self.only_if_wanted), always + unwanted, always)

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        for names in (self.entries, self.only_if_wanted, self.only_if_unwanted):
            yield from _listed(names)


def _listed(names_by_kind: Mapping[str, Names]) -> References:
    return tuple((kind, name) for kind, names in names_by_kind.items() for name in names)


@dataclass(frozen=True)
class FinishRequest:
    seed: int = 0
    concept: str = ""
    """A role's name, or free words such as "troll decker"."""
    keys: frozenset[str] | None = None
    """The keys of the build to fill, and "name". None means all."""

    def covers(self, key: str) -> bool:
        return self.keys is None or key in self.keys


def edit_between(draft: Document, finished: Document) -> list[Operation]:
    """Return the edit that turns a draft into its finished form, which keeps every list item."""
    old, new = draft.as_it_stands(), finished.as_it_stands()
    del old["advances"], new["advances"]
    return list(_differences(old, new, ()))


def _differences(old: Any, new: Any, path: KeyPath) -> Iterator[Operation]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            yield from _differences(old.get(key), new[key], (*path, key))
    elif isinstance(new, list) and all(isinstance(item, dict) for item in new):
        kept = {item["id"]: item for item in old}
        for item in new:
            if item["id"] in kept:
                yield from _differences(kept[item["id"]], item, (*path, item["id"]))
            else:
                yield Add(path=path, item=item)
    else:
        yield Set(path=path, old=old, new=new)
