"""The changes that the open advance has made, each with the edit that takes it back."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rules.engine.advancement import PATH, Stage, stages_of
from rules.engine.document import Document, LenientModel
from rules.engine.edit_labels import item_title, shortened
from rules.engine.fixes import FixCandidate
from rules.engine.operations import Operation, Remove, Set, value_at
from rules.engine.options import Option
from rules.engine.patches import Patch, value_patches
from rules.engine.problems import Problem
from rules.engine.wording import capitalized, count, signed

_MAX_TRIED_SINGLY = 3

RankReader = Callable[[str, int], tuple[str, int]]
"""A function from a stored name and number to the name and rank that the sheet shows."""


@dataclass(frozen=True)
class RankChange:
    name: str
    old: int
    new: int
    patch: Patch

    def __str__(self) -> str:
        return f"{self.name} {signed(self.old)} → {signed(self.new)}"


def take_back_options(
    stage: Stage[Any],
    now: LenientModel,
    titles: Mapping[str, str],
    rank_readers: Mapping[str, RankReader],
) -> Iterator[Option]:
    """Yield an option for each change. One that play has since overwritten has no operations.

    `titles` and `rank_readers` are by key of the build. The second marks the tables of ranks.
    """
    before, after = (build.model_dump(mode="json") for build in (stage.before, stage.after))
    data = {"build": now.model_dump(mode="json")}
    for key, patches in groupby(value_patches(before, after, ("build",)), lambda p: p.path[1]):
        title = titles.get(key) or capitalized(key.replace("_", " "))
        if read := rank_readers.get(key):
            groups = _rank_groups([_rank_change(patch, read) for patch in patches])
            changes = [(", ".join(map(str, group)), [c.patch for c in group]) for group in groups]
        else:
            changes = [(_describe(patch), [patch]) for patch in patches]
        for label, parts in changes:
            stands = all(value_at(data, patch.path) == patch.new for patch in parts)
            operations = tuple(_reversal(patch, before, data) for patch in parts) if stands else ()
            yield Option("/".join(parts[0].path), label, operations, group=title)


def take_back_candidates(
    document: Document, problem: Problem, changes: Sequence[Option], keys: Container[str]
) -> Iterator[FixCandidate]:
    """Yield fixes for an error of advancement. `keys` are those of the build that can cause it."""
    if problem.path[:-1] != PATH or not (awarded := document.awarded_advances):
        return
    number = max(1, int(problem.path[-1]))
    suspects = [c for c in changes if c.operations and c.operations[0].path[1] in keys]
    if number == len(awarded):
        for change in suspects[::-1][:_MAX_TRIED_SINGLY]:
            yield FixCandidate(f"Take back: {change.label}", change.operations)
    if number == len(awarded) and len(suspects) > 1:
        label = f"Take back {count(len(suspects), 'change')}"
        yield FixCandidate(label, _restored(document, suspects), is_last_resort=True)
    removals = tuple(Remove(path=("advances", advance.id)) for advance in awarded[number - 1 :])
    which = f"advances {number} to {len(awarded)}" if len(removals) > 1 else f"advance {number}"
    yield FixCandidate(f"Take back {which}, to spend again", removals, is_last_resort=True)


def _restored(document: Document, changes: Sequence[Option]) -> tuple[Operation, ...]:
    """Return the edit that puts back each whole part of the build that these changes are in."""
    stage = next(stage for stage in stages_of(document) if stage.is_open)
    before, now = stage.before.model_dump(mode="json"), document.as_it_stands()["build"]
    keys = dict.fromkeys(change.operations[0].path[1] for change in changes)
    return tuple(Set(path=("build", key), old=now[key], new=before[key]) for key in keys)


def _rank_change(patch: Patch, read: RankReader) -> RankChange:
    (name, old), (_, new) = (read(patch.path[-1], stored or 0) for stored in (patch.old, patch.new))
    return RankChange(name, old, new, patch)


def _rank_groups(changes: list[RankChange]) -> Iterator[list[RankChange]]:
    """Yield the changes that stand or fall together: each swap, and then the rest."""
    rest = list(changes)
    for fall in (change for change in changes if change.new < change.old):
        if rise := next((c for c in rest if (c.old, c.new) == (fall.new, fall.old)), None):
            rest = [change for change in rest if change not in (fall, rise)]
            yield [fall, rise]
    if any(change.new < change.old for change in rest):
        yield rest
    else:
        yield from ([change] for change in rest)


def _describe(patch: Patch) -> str:
    old, new, part = patch.old, patch.new, patch.path[-1].replace("_", " ")
    if isinstance(new, dict) and old is None:
        return f"Added {item_title(new) or 'a blank one'}"
    if isinstance(old, dict) and new is None:
        return f"Gave up {item_title(old) or 'a blank one'}"
    if isinstance(old, str) and isinstance(new, str):
        texts = " → ".join(f"“{shortened(text)}”" if text else "blank" for text in (old, new))
        is_plain = part == "text" or len(patch.path) == 2
        return capitalized(texts if is_plain else f"{part}: {texts}")
    if isinstance(new, bool):
        return f"{'Marked' if new else 'No longer marked'} as {part}"
    return f"Changed {part}"


def _reversal(patch: Patch, before: dict[str, Any], data: dict[str, Any]) -> Operation:
    list_path = patch.path[:-1]
    items = value_at(data, list_path)
    if not isinstance(items, list):
        return Set(path=patch.path, old=patch.new, new=patch.old)
    if patch.old is None:
        return Remove(path=patch.path)
    # An added item would get a new id, and the play state knows this one by its old id.
    place = value_at({"build": before}, list_path).index(patch.old)
    return Set(path=list_path, old=items, new=[*items[:place], patch.old, *items[place:]])
