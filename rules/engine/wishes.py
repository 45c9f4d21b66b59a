"""What a typed concept asks for and rules out, in terms of the catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue, EntryT
from rules.engine.concept_words import Phrase, read_phrases
from rules.engine.entries import CatalogueEntry
from rules.engine.finishing import FinisherEntry, Meaning, Role, Theme
from rules.engine.names import name_key
from rules.engine.sheet import Sheet

# What a phrase adds to a role's score.
ROLE_NAME, ROLE_WORD, SIGN_OF_A_ROLE = 5, 2, 1


@dataclass(frozen=True)
class Wish:
    """One phrase that was understood."""

    phrase: Phrase
    is_wanted: bool
    entries: tuple[CatalogueEntry, ...]
    """What it asks for or rules out."""
    signs: tuple[CatalogueEntry, ...]
    """What a character who is as it describes would have one of."""

    @property
    def text(self) -> str:
        return f"no {self.phrase.text}" if self.phrase.is_negated else self.phrase.text

    @property
    def themes(self) -> list[Theme]:
        return [entry for entry in self.entries if isinstance(entry, Theme)]

    @property
    def kinds(self) -> set[str]:
        return {kind for theme in self.themes for kind in theme.kinds}


@dataclass(frozen=True)
class Wishes:
    wanted: tuple[Wish, ...] = ()
    unwanted: tuple[Wish, ...] = ()
    unknown: tuple[str, ...] = ()
    """The words that were not understood, as they were typed."""

    def asked(self, kind: type[EntryT]) -> list[EntryT]:
        entries = (entry for wish in self.wanted for entry in wish.entries)
        return [e for e in dict.fromkeys(entries) if isinstance(e, kind) and not self.rejects(e)]

    def asks_for(self, entry: CatalogueEntry) -> bool:
        return entry.key in self._wanted_keys and not self.rejects(entry)

    def asks_for_any(self, kind: type[CatalogueEntry]) -> bool:
        return any(kind.kind in wish.kinds for wish in self.wanted)

    def rejects(self, entry: CatalogueEntry) -> bool:
        return entry.key in self._unwanted_keys or entry.kind in self._unwanted_keys

    def other_roles(self, chosen: Role) -> list[Role]:
        """Return a role for each phrase that names only others: the ninja of "ninja hacker"."""
        named = ([e for e in wish.entries if isinstance(e, Role)] for wish in self.wanted)
        return [roles[0] for roles in named if roles and chosen not in roles]

    def score(self, role: Role) -> int:
        """Return how strongly the words point to a role."""
        score = 0
        for wish in self.wanted:
            if role in wish.entries:
                score += ROLE_NAME if wish.phrase.key == name_key(role.name) else ROLE_WORD
            skills = {entry.name for entry in wish.entries if entry.kind == "skill"}
            suited = any(role.name in (*theme.roles, *theme.suits) for theme in wish.themes)
            score += SIGN_OF_A_ROLE * (suited or not skills.isdisjoint(role.best_skills))
        for wish in self.unwanted:
            score -= SIGN_OF_A_ROLE * any(role.name in theme.suits for theme in wish.themes)
        return score

    def notes(self, sheet: Sheet[Any] | None) -> list[str]:
        """Return a sentence on the unknown words, and one on those that `sheet` does not follow."""
        lists = {"Not understood, so left out": self.unknown}
        if sheet and (self.wanted or self.unwanted):
            lists["Understood, but could not be followed"] = tuple(self._unmet(sheet))
        return [
            f"{title}: {', '.join(f'“{word}”' for word in dict.fromkeys(words))}."
            for title, words in lists.items()
            if words
        ]

    def _unmet(self, sheet: Sheet[Any]) -> Iterator[str]:
        ranked = {skill.name for skill in sheet.skills if skill.rating.value > 0}
        used = (entry for entry, _ in sheet.gm_summary.uses)
        had = [entry for entry in used if entry.kind != "skill" or entry.name in ranked]
        kinds_had = {entry.kind for entry in had}
        for wish in self.wanted:
            is_met = any(sign in had for sign in wish.signs) or wish.phrase.is_one_of_several
            if not is_met and (wish.signs or (wish.kinds and wish.kinds.isdisjoint(kinds_had))):
                yield wish.text
        for wish in self.unwanted:
            if wish.kinds & kinds_had or (not wish.kinds and any(e in had for e in wish.entries)):
                yield wish.text

    @cached_property
    def _wanted_keys(self) -> set[str]:
        return {entry.key for wish in self.wanted for entry in wish.entries}

    @cached_property
    def _unwanted_keys(self) -> set[str]:
        """The keys of the entries that are ruled out, and the kinds that are."""
        keys = {entry.key for wish in self.unwanted for entry in wish.entries}
        return keys.union(*(wish.kinds for wish in self.unwanted))


def read_wishes(text: str, catalogue: Catalogue, kinds: Iterable[type[CatalogueEntry]]) -> Wishes:
    """Read a concept, which may name any entry of these kinds."""
    if not text.strip():
        return Wishes()
    named: dict[str, list[CatalogueEntry]] = defaultdict(list)
    for kind in kinds:
        for entry in catalogue.all(kind):
            words = entry.concept_words if isinstance(entry, FinisherEntry) else entry.aliases
            for key in dict.fromkeys(map(name_key, (entry.name, *words))):
                named[key].append(entry)
    phrases = read_phrases(text, {key: entries[-1].kind for key, entries in named.items()})
    known = [_wish(p, named[p.key], catalogue) for p in phrases if p.sort == "known"]
    return Wishes(
        wanted=tuple(wish for wish in known if wish.is_wanted),
        unwanted=tuple(wish for wish in known if not wish.is_wanted),
        unknown=tuple(phrase.text for phrase in phrases if phrase.sort == "unknown"),
    )


def _wish(phrase: Phrase, named: Sequence[CatalogueEntry], catalogue: Catalogue) -> Wish:
    namesakes = [
        e for e in named if isinstance(e, FinisherEntry) and name_key(e.name) == phrase.key
    ]
    if any(isinstance(e, Role) or (e.is_sole_meaning and not phrase.is_negated) for e in namesakes):
        # A role's name means the role, even where a stunt has that name too.
        named = [entry for entry in named if isinstance(entry, FinisherEntry)]
    themes = [entry for entry in named if isinstance(entry, Theme)]
    is_opposite = any(phrase.key in map(name_key, theme.opposites) for theme in themes)
    is_wanted = phrase.is_negated == is_opposite
    entries, signs = list(named), [e for e in named if not isinstance(e, FinisherEntry)]

    def add(found: list[CatalogueEntry], references: Iterable[tuple[str, str]]) -> None:
        found += filter(None, (catalogue.named(kind, name) for kind, name in references))

    meanings: list[Meaning] = [e.meaning() for e in named if isinstance(e, FinisherEntry)]
    for meaning in meanings:
        add(entries, meaning.wanted if is_wanted else meaning.unwanted)
        add(signs, meaning.signs)
    if is_wanted and not any(isinstance(entry, Role | Theme) for entry in named):
        # To ask for one spell is to ask for someone who casts spells.
        kinds = {entry.kind for entry in entries}
        for theme in catalogue.all(Theme):
            if theme.kinds and kinds.issuperset(theme.kinds):
                entries.append(theme)
                add(entries, theme.meaning().wanted)
    on_a_sheet = tuple(sign for sign in signs if not isinstance(sign, FinisherEntry))
    return Wish(phrase, is_wanted, tuple(entries), on_a_sheet)
