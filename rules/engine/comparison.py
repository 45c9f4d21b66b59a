"""The differences between two sheets, in a player's words. It works for either game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from rules.engine.effect_kinds import ANY_SKILL, ConditionalEffect, Effect, OptionalEffect
from rules.engine.effect_wording import describe_effect
from rules.engine.sheet import Row, Section, Sheet
from rules.engine.wording import signed

HOUSE_RULES = "House rules"
MILESTONES = "Milestones"
_NONE = "none"


@dataclass(frozen=True)
class SheetChange:
    """One difference between two sheets."""

    topic: str
    text: str
    is_effect: bool = False
    """Whether it follows from other changes, and was not itself chosen."""
    detail: str = ""
    """What an added entry does."""
    is_new_row: bool = False
    new_value: str = ""
    """The value where there was none before, as "Name: Sledge" or "Body +3"."""


@dataclass(frozen=True)
class Comparison:
    choices: list[SheetChange]
    effects: list[SheetChange]

    def __bool__(self) -> bool:
        return bool(self.choices or self.effects)


def compare(old: Sheet[Any], new: Sheet[Any]) -> Comparison:
    changes = [
        *_text_changes("Character", _identity(old), _identity(new)),
        *_figure_changes(HOUSE_RULES, _house_rules(old), _house_rules(new)),
        *_milestones(old, new),
        *_aspects(old, new),
        *_skills(old, new),
        *_bonuses(old, new),
        *_sections(old, new),
        *_figure_changes("Numbers", _numbers(old), _numbers(new), is_effect=True),
    ]
    choices = [change for change in changes if not change.is_effect]
    if not choices and old.document.builds()[-1] != new.document.builds()[-1]:
        choices.append(SheetChange("Character", "a detail that does not show on the sheet"))
    return Comparison(choices, [change for change in changes if change.is_effect])


def _identity(sheet: Sheet[Any]) -> dict[str, str]:
    document = sheet.document
    return {"Name": document.name, "Concept": sheet.concept, "Description": document.description}


def _house_rules(sheet: Sheet[Any]) -> dict[str, str]:
    return {rule.label: rule.shown for rule in sheet.house_rules}


def _numbers(sheet: Sheet[Any]) -> dict[str, str]:
    numbers = [sheet.refresh, *sheet.stats, *(track.boxes for track in sheet.tracks)]
    figures = {number.label: str(number) for number in numbers}
    return figures | {"Consequence slots": str(len(sheet.consequences))}


def _text_change(topic: str, label: str, before: str, after: str) -> SheetChange:
    if not before:
        return SheetChange(topic, f"{label}: added “{after}”", new_value=f"{label}: {after}")
    if not after:
        return SheetChange(topic, f"{label}: removed “{before}”")
    return SheetChange(topic, f"{label}: “{before}” → “{after}”")


def _figure_change(topic: str, label: str, before: str, after: str) -> SheetChange:
    new_value = f"{label} {after}" if before in (_NONE, signed(0)) else ""
    return SheetChange(topic, f"{label} {before} → {after}", new_value=new_value)


def _text_changes(
    topic: str, old: Mapping[str, str], new: Mapping[str, str]
) -> Iterator[SheetChange]:
    for label in {**old, **new}:
        before, after = old.get(label, "").strip(), new.get(label, "").strip()
        if before != after:
            yield _text_change(topic, label, before, after)


def _figure_changes(
    topic: str, old: Mapping[str, str], new: Mapping[str, str], *, is_effect: bool = False
) -> Iterator[SheetChange]:
    for label in {**old, **new}:
        before, after = old.get(label) or _NONE, new.get(label) or _NONE
        if before != after:
            yield replace(_figure_change(topic, label, before, after), is_effect=is_effect)


def _milestones(old: Sheet[Any], new: Sheet[Any]) -> Iterator[SheetChange]:
    before = Counter(milestone.kind for milestone in old.document.milestones)
    after = Counter(milestone.kind for milestone in new.document.milestones)
    for verb, kinds in (("spent", after - before), ("took back", before - after)):
        for kind, amount in kinds.items():
            yield SheetChange(MILESTONES, f"{verb} {amount} × {kind}")


def _aspects(old: Sheet[Any], new: Sheet[Any]) -> Iterator[SheetChange]:
    old_labels, new_labels = ({a.text: a.label for a in s.aspects if a.text} for s in (old, new))
    for text, label in new_labels.items():
        if old_labels.get(text, label) != label:
            yield SheetChange("Aspects", f"“{text}”: {old_labels[text]} → {label}")
    removed = [aspect for aspect in old.aspects if aspect.text and aspect.text not in new_labels]
    added = [aspect for aspect in new.aspects if aspect.text and aspect.text not in old_labels]
    for label in dict.fromkeys(aspect.label for aspect in (*added, *removed)):
        sides = ([a.text for a in side if a.label == label] for side in (removed, added))
        for before, after in zip_longest(*sides, fillvalue=""):
            yield _text_change("Aspects", label, before, after)


def _skills(old: Sheet[Any], new: Sheet[Any]) -> Iterator[SheetChange]:
    before, after = (
        {s.name: (s.rank, s.rating.whole) for s in sheet.skills} for sheet in (old, new)
    )
    for name in {**before, **after}:
        (old_rank, old_rating), (rank, rating) = before.get(name, (0, 0)), after.get(name, (0, 0))
        if old_rank != rank:
            yield _figure_change("Skills", name, signed(old_rank), signed(rank))
        if old_rating != rating and (old_rating, rating) != (old_rank, rank):
            text = f"{name} rolls at {signed(old_rating)} → {signed(rating)}"
            yield SheetChange("Skills", text, is_effect=True)


def _bonuses(old: Sheet[Any], new: Sheet[Any]) -> Iterator[SheetChange]:
    """Yield the changes that another ruleset makes to conditional bonuses."""
    if old.catalogue is new.catalogue:
        return
    before, after = (
        {f"{s.name} {b.when}:": signed(b.amount) for s in sheet.skills for b in s.bonuses}
        for sheet in (old, new)
    )
    yield from _figure_changes("Skills", before, after, is_effect=True)
    before, after = _other_effects(old), _other_effects(new)
    for name in before:
        if after.get(name, before[name]) != before[name]:
            text = f"{name}: {before[name] or _NONE} → {after[name] or _NONE}"
            yield SheetChange("Homebrew", text, is_effect=True)


def _other_effects(sheet: Sheet[Any]) -> dict[str, str]:
    """Return, by name, what each homebrew entry does that no number beside a skill shows."""

    def is_hidden(effect: Effect) -> bool:
        if isinstance(effect, ConditionalEffect):
            return bool(effect.fate_points or effect.per or ANY_SKILL in effect.skills)
        return isinstance(effect, OptionalEffect)

    return {
        entry.name: "; ".join(map(describe_effect, filter(is_hidden, entry.effects)))
        for entry, _ in sheet.gm_summary.uses
        if entry.homebrew
    }


def _all_sections(sheet: Sheet[Any]) -> dict[str, Section]:
    stunts = Section("stunts", "Stunts", sheet.stunts)
    sections = (stunts, *sheet.sections, *sheet.gm_summary.review_only_sections)
    return {section.key: section for section in sections}


def _sections(old: Sheet[Any], new: Sheet[Any]) -> Iterator[SheetChange]:
    before, after = _all_sections(old), _all_sections(new)
    renames = _renamed_entries(old, new)
    for old_name, new_name in renames.items():
        yield SheetChange("Homebrew", f"{old_name} is now called {new_name}", is_effect=True)
    for key, section in {**before, **after}.items():
        old_rows = _by_name(_apply_renames(before[key].rows, renames) if key in before else ())
        new_rows = _by_name(after[key].rows if key in after else ())
        for name in {**old_rows, **new_rows}:
            for was, now in _pair_rows(old_rows.get(name, []), new_rows.get(name, [])):
                derived = any(row.derived for row in (was, now) if row)
                for change in _row_changes(section, name, was, now):
                    yield replace(change, is_effect=True) if derived else change


def _renamed_entries(old: Sheet[Any], new: Sheet[Any]) -> dict[str, str]:
    """Return the new name of each entry that both sheets have, and that its GM has renamed."""
    if old.catalogue is new.catalogue:
        return {}
    names = {entry.key: entry.name for entry, _ in new.gm_summary.uses}
    earlier = (entry for entry, _ in old.gm_summary.uses)
    return {e.name: names[e.key] for e in earlier if names.get(e.key, e.name) != e.name}


def _apply_renames(rows: Iterable[Row], renames: Mapping[str, str]) -> Iterator[Row]:
    for row in rows:
        # A subject follows the entry's name in brackets.
        name = row.name if row.name in renames else row.name.rpartition(" (")[0]
        if name in renames:
            row = replace(row, name=row.name.replace(name, renames[name], 1))
        yield row


def _by_name(rows: Iterable[Row]) -> dict[str, list[Row]]:
    named: dict[str, list[Row]] = {}
    parent = ""
    for row in rows:
        parent = parent if row.nested else row.name
        named.setdefault(f"{row.name} in {parent}" if row.nested else row.name, []).append(row)
    return named


def _pair_rows(old: list[Row], new: list[Row]) -> Iterable[tuple[Row | None, Row | None]]:
    """Match up rows of one name, once those that are the same on both sides are set aside."""
    removed, added = [], list(new)
    for row in old:
        if row in added:
            added.remove(row)
        else:
            removed.append(row)
    return zip_longest(removed, added)


def _row_changes(
    section: Section, name: str, was: Row | None, now: Row | None
) -> Iterator[SheetChange]:
    if now is None:
        yield SheetChange(section.title, f"removed {name}")
        return
    if was is None:
        yield SheetChange(
            section.title, f"added {name}", detail=now.text, is_new_row=True, new_value=name
        )
        return

    def words(row: Row) -> dict[str, str]:
        labels = ", ".join(tag.label for tag in row.tags)
        return {name: row.text, f"{name}, note": row.note, f"{name}, keywords": labels}

    def cells(row: Row) -> dict[str, str]:
        columns = (f"{name}: {column}" for column in section.columns)
        return dict(zip(columns, map(str, row.cells), strict=False))

    yield from _text_changes(section.title, words(was), words(now))
    yield from _figure_changes(
        section.title, cells(was), cells(now), is_effect=not section.cells_are_chosen
    )
