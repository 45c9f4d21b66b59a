"""What a campaign lays over a game: house rules, bans, homebrew, and the waivers that it grants."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from hashlib import blake2s
from typing import Any, Self, TypeVar

from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry, FrozenModel
from rules.engine.json_text import MEGABYTE
from rules.engine.options import Option
from rules.engine.problems import Problem, Rule, Waiver
from rules.engine.sheet import Sheet
from rules.engine.wording import capitalized

BANNED = Rule("banned")
MOST_HOMEBREW = 1000
MAX_HOMEBREW_MEGABYTES = 6
DetailsT = TypeVar("DetailsT")


class Homebrew(FrozenModel):
    kind: str
    fields: dict[str, Any]
    withdrawn: bool = False
    """Never deleted, so that a sheet which has it keeps its numbers and is only flagged."""

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.fields['slug']}"


class RuleSet(FrozenModel):
    house_rules: dict[str, bool | int | str] | None = None
    """None leaves each character its own."""
    bans: tuple[str, ...] = ()
    """Entries' keys."""
    homebrew: tuple[Homebrew, ...] = ()

    def __copy__(self) -> Self:
        """A copy is about to be changed, so it must work out its own digest."""
        copy = super().__copy__()
        vars(copy).pop("digest", None)
        return copy

    @cached_property
    def digest(self) -> str:
        """A short text that differs for any other rules."""
        return blake2s(self.model_dump_json().encode()).hexdigest()

    def with_ban(self, key: str, *, banned: bool) -> Self:
        bans = {*self.bans, key} if banned else set(self.bans) - {key}
        return self.model_copy(update={"bans": tuple(sorted(bans))})

    def with_homebrew(self, brew: Homebrew) -> Self:
        by_key = {other.key: other for other in (*self.homebrew, brew)}
        return self.model_copy(update={"homebrew": tuple(by_key.values())})

    def excess_over(self, earlier: Self) -> str:
        """Return which limit these rules pass by growing from the earlier ones, if any."""
        if len(self.homebrew) > max(MOST_HOMEBREW, len(earlier.homebrew)):
            return (
                f"A campaign holds {MOST_HOMEBREW:,} homebrew entries, withdrawn ones included. "
                "Rewrite one that nobody uses instead."
            )
        size, was = (
            len(each.model_dump_json(include={"homebrew"}).encode()) for each in (self, earlier)
        )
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
        models[brew.kind].model_validate(brew.fields | {"homebrew": True})
        for brew in ruleset.homebrew
    ]
    forbidden = dict.fromkeys(ruleset.bans, "is banned in this campaign")
    forbidden |= {
        brew.key: "was withdrawn by the GM" for brew in ruleset.homebrew if brew.withdrawn
    }
    return catalogue.extended(entries, forbidden)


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
            message = f"{what} {why}. Replace it, or ask for a waiver."
            problems.append(BANNED.error(entry.key, path, message))
    return replace(sheet, problems=(*problems, *sheet.problems)) if problems else sheet


def dim_forbidden(catalogue: Catalogue, option: Option) -> Option:
    """Dim an option that would take something barred. Letting go of a thing is always allowed."""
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
        if waiver := next((each for each in granted if each.covers(problem)), None):
            used.append(Waiver(problem, waiver.reason))
        else:
            standing.append(problem)
    return replace(sheet, problems=tuple(standing), waivers=tuple(used))


def newly_blocking(before: Sheet[Any], after: Sheet[Any]) -> list[Problem]:
    """Return the errors and todos that are new, or have grown."""
    known = before.blocking
    return [new for new in after.blocking if not any(old.includes(new) for old in known)]
