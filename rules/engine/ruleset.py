"""Applying a campaign's ruleset and waivers to catalogues, sheets and options."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2s
from typing import Any, Self

from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel
from rules.engine.json_text import MEGABYTE
from rules.engine.options import Option
from rules.engine.problems import Problem, Rule, Waiver
from rules.engine.sheet import DetailsT, Sheet
from rules.engine.wording import capitalized

BANNED = Rule("banned")
MAX_HOMEBREW = 1000
MAX_HOMEBREW_MEGABYTES = 6


class Homebrew(FrozenModel):
    kind: str
    fields: dict[str, Any]
    withdrawn: bool = False
    """Whether the GM removed it. It is kept, so that sheets which use it keep their numbers."""

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.fields['slug']}"


class RuleSet(FrozenModel):
    """A campaign's house rules, bans and homebrew."""

    house_rules: dict[str, bool | int | str] | None = None
    """The campaign's house rules, or None if each character keeps its own."""
    bans: tuple[str, ...] = ()
    """The keys of the banned entries."""
    homebrew: tuple[Homebrew, ...] = ()

    def __copy__(self) -> Self:
        """Return a copy without the cached digest, since the copy is about to be changed."""
        copy = super().__copy__()
        vars(copy).pop("digest", None)
        return copy

    @cached_property
    def digest(self) -> str:
        """A hash of the whole ruleset, for cache keys."""
        return blake2s(self.model_dump_json().encode()).hexdigest()

    def with_ban(self, key: str, *, banned: bool) -> Self:
        bans = {*self.bans, key} if banned else set(self.bans) - {key}
        return self.model_copy(update={"bans": tuple(sorted(bans))})

    def with_homebrew(self, brew: Homebrew) -> Self:
        by_key = {other.key: other for other in (*self.homebrew, brew)}
        return self.model_copy(update={"homebrew": tuple(by_key.values())})

    def excess_over(self, earlier: Self) -> str:
        """Return a message if this ruleset has grown past a limit since the earlier one."""
        if len(self.homebrew) > max(MAX_HOMEBREW, len(earlier.homebrew)):
            return (
                f"A campaign holds {MAX_HOMEBREW:,} homebrew entries, withdrawn ones included. "
                "Rewrite one that nobody uses instead."
            )
        size = len(self.model_dump_json(include={"homebrew"}).encode())
        was = len(earlier.model_dump_json(include={"homebrew"}).encode())
        if size > max(MAX_HOMEBREW_MEGABYTES * MEGABYTE, was):
            return f"A campaign holds {MAX_HOMEBREW_MEGABYTES} MB of homebrew. Shorten some first."
        return ""

    def find_homebrew(self, key: str) -> Homebrew | None:
        return next((brew for brew in self.homebrew if brew.key == key), None)


def overlay(
    catalogue: Catalogue, kinds: Iterable[type[CatalogueEntry]], ruleset: RuleSet
) -> Catalogue:
    models = {model.kind: model for model in kinds}
    entries = [
        models[brew.kind].model_validate(brew.fields | {"homebrew": True, "is_ours": False})
        for brew in ruleset.homebrew
    ]
    forbidden = dict.fromkeys(ruleset.bans, "is banned in this campaign")
    withdrawn = [brew.key for brew in ruleset.homebrew if brew.withdrawn]
    forbidden |= dict.fromkeys(withdrawn, "was withdrawn by the GM")
    return catalogue.extended([_with_narrative_mark(entry) for entry in entries], forbidden)


def _with_narrative_mark(entry: CatalogueEntry) -> CatalogueEntry:
    return entry.model_copy(update={"narrative": entry.is_only_described()})


def flag_forbidden(sheet: Sheet[DetailsT]) -> Sheet[DetailsT]:
    if not sheet.catalogue.forbidden:
        return sheet
    problems = []
    first_at: dict[KeyPath, CatalogueEntry] = {}
    for entry, path in sheet.gm_summary.uses:
        # A keyword is listed after whatever carries it, and at the same place.
        carrier = first_at.setdefault(path, entry)
        if why := sheet.catalogue.forbidden.get(entry.key):
            what = f"{carrier.name}: {entry.name}" if entry.is_keyword else entry.name
            message = f"{what} {why}."
            advice = "Replace it, or ask for a waiver."
            problems.append(BANNED.error(entry.key, path, message, advice=advice))
    return replace(sheet, problems=(*problems, *sheet.problems)) if problems else sheet


def dim_forbidden(catalogue: Catalogue, option: Option) -> Option:
    """Dim an option that would take a banned or withdrawn entry. Removing one is allowed."""
    if not catalogue.forbidden or (option.selected and not option.adds):
        return option
    taken = [(entry.key, entry.name) for entry in (option.entry, *option.also_takes) if entry]
    taken += [(tag.key, tag.headword) for tag in option.tags]
    why_not = [
        capitalized(f"{name} {catalogue.forbidden[key]}")
        for key, name in taken
        if key in catalogue.forbidden
    ]
    remedy = option.remedy
    if why_not or (remedy and dim_forbidden(catalogue, remedy).reasons):
        remedy = None
    return replace(option, reasons=(*why_not, *option.reasons), remedy=remedy)


def waive(sheet: Sheet[DetailsT], waivers: Iterable[Waiver]) -> Sheet[DetailsT]:
    """Set aside each error that a waiver covers. Todos always stand."""
    granted = list(waivers)
    if not granted:
        return sheet
    standing, used = [], []
    for problem in sheet.problems:
        if waiver := next((w for w in granted if w.covers(problem)), None):
            used.append(Waiver(problem, waiver.reason))
        else:
            standing.append(problem)
    return replace(sheet, problems=tuple(standing), waivers=tuple(used))


def newly_blocking(before: Sheet[Any], after: Sheet[Any]) -> list[Problem]:
    """Return the errors and todos that are new, or have grown."""
    known = before.blocking
    return [new for new in after.blocking if not any(old.includes(new) for old in known)]


def is_forbidden(catalogue: Catalogue, entry: CatalogueEntry) -> bool:
    """Return whether the ruleset bans or has withdrawn the entry or one of its keywords."""
    if not catalogue.forbidden:
        return False
    keywords = (catalogue.named(entry.glossary, tag) for tag in entry.tags())
    return any(part and part.key in catalogue.forbidden for part in (entry, *keywords))
