"""The fixes that need no knowledge of a game: correct a name, or take something out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from rules.engine.document import Document, KeyPath
from rules.engine.edit_labels import item_title, shortened
from rules.engine.fixes import FixCandidate
from rules.engine.names import name_key
from rules.engine.operations import Operation, Remove, Set, value_at
from rules.engine.picks import UNKNOWN
from rules.engine.problems import OVER_CAP, Problem, Severity
from rules.engine.ruleset import BANNED
from rules.engine.sheet import Sheet
from rules.engine.stunt_reading import COMPOSABLE, read_stunt
from rules.engine.wording import count, join_and, signed

_MAX_NAMED = 3
_MAX_ALTERNATIVES = 3
_BLANK_ITEM_CODES = ("unwritten", "unnamed")


def shared_fix_candidates(sheet: Sheet[Any], problem: Problem) -> Iterator[FixCandidate]:
    if problem.code in _BLANK_ITEM_CODES:
        yield from _remove_blank_item(sheet.document, problem.path)
    elif problem.code == COMPOSABLE:
        yield from _compose_stunt(sheet, problem.path)
    if problem.severity is not Severity.ERROR:
        return
    data = sheet.document.as_it_stands()
    if problem.rule == UNKNOWN.id:
        yield from _unknown_name_fixes(sheet.document, problem)
    elif problem.rule == BANNED.id:
        yield from _banned_entry_fixes(sheet, problem)
    elif problem.code == "too-many" and isinstance(value_at(data, problem.path), list):
        yield from trim_candidates(sheet, problem.path, int(problem.amount))
    elif problem.subject and problem.code != OVER_CAP:
        yield from _remove_item(data, problem.path)


def trim_candidates(sheet: Sheet[Any], path: KeyPath, excess: int) -> Iterator[FixCandidate]:
    """Yield a fix that shortens a list: its blank items go first, then its newest."""
    listed = value_at(sheet.document.as_it_stands(), path)
    items = [item for item in reversed(listed) if isinstance(item, dict)]
    dropped = sorted(items, key=lambda item: bool(item_title(item)))[:excess]
    titles = [item_title(item) or "the blank one" for item in dropped]
    nameable = len(set(titles)) == len(titles) <= _MAX_NAMED
    what = join_and(titles) if nameable else count(excess, "entry", "entries")
    if len(dropped) == excess:
        removals = tuple(Remove(path=(*path, item["id"])) for item in dropped)
        yield FixCandidate(f"Remove {what}", removals)


def removal_candidates(
    costs: Sequence[tuple[str, KeyPath, float]], excess: float
) -> Iterator[FixCandidate]:
    """Yield fixes that remove enough of some items, the newest first. Each is name, path, cost."""
    newest_first = [item for item in reversed(costs) if item[2] > 0]
    alone = [[item] for item in newest_first if item[2] >= excess][:_MAX_ALTERNATIVES]
    together = []
    for item in newest_first:
        if excess > 0:
            together.append(item)
            excess -= item[2]
    for items in alone or ([together] if together else []):
        names = [shortened(name) for name, _, _ in items]
        what = join_and(names) if len(names) <= _MAX_NAMED else f"the last {len(names)}"
        yield FixCandidate(f"Remove {what}", tuple(Remove(path=path) for _, path, _ in items))


def lowering_candidates(
    ranks: Mapping[str, tuple[int, int]],
    excess: int,
    store: Callable[[str, int], tuple[Operation, ...]],
    show: Callable[[int], str] = signed,
) -> Iterator[FixCandidate]:
    """Yield fixes that give back enough points, from the lowest ranks first.

    `ranks` has each name's rank and the least that it can be. `store` returns the edit for one.
    """
    lowest_first = sorted(ranks, key=lambda name: ranks[name][0])
    spare = {name: ranks[name][0] - ranks[name][1] for name in lowest_first}
    alone = [{name: excess} for name in spare if spare[name] >= excess][:_MAX_ALTERNATIVES]
    together = {}
    for name in spare:
        if (by := min(spare[name], excess)) > 0:
            together[name] = by
            excess -= by
    for cuts in alone or ([together] if together else []):
        targets = {name: ranks[name][0] - by for name, by in cuts.items()}
        lowered = [f"{shortened(name)} to {show(target)}" for name, target in targets.items()]
        what = join_and(lowered) if len(cuts) <= _MAX_NAMED else f"the {len(cuts)} lowest"
        edits = (step for name, target in targets.items() for step in store(name, target))
        yield FixCandidate(f"Lower {what}", tuple(edits))


def _remove_blank_item(document: Document, path: KeyPath) -> Iterator[FixCandidate]:
    # A page asks this of every such problem, so only the one list is dumped.
    holder = document.builds()[-1].model_dump(include={path[1]})
    item = value_at(holder, path[1:])
    if isinstance(item, dict) and not (item_title(item) or item.get("composed")):
        yield FixCandidate("Remove the blank one", (Remove(path=path),))


def _compose_stunt(sheet: Sheet[Any], path: KeyPath) -> Iterator[FixCandidate]:
    holder = sheet.document.builds()[-1].model_dump(include={path[1]})
    written = value_at(holder, (*path[1:], "text"))
    if reading := read_stunt(written or "", sheet.lazy_parts.find_skill):
        yield FixCandidate("Let the sheet apply it", reading.edit(path, written))


def _unknown_name_fixes(document: Document, problem: Problem) -> Iterator[FixCandidate]:
    data = document.as_it_stands()
    path, use = problem.path, f"Use {problem.guess}"
    if path[-2] == "unknown":
        # A stray key of a table has a place of its own on the page.
        path = (*path[:-2], path[-1])
    stored = value_at(data, path)
    if problem.guess and isinstance(stored, int):
        rename = Set(path=path, old=stored), Set(path=(*path[:-1], problem.guess), new=stored)
        yield FixCandidate(use, rename)
    elif problem.guess and (field := _field_naming(document, path, {name_key(problem.subject)})):
        yield FixCandidate(use, (Set(path=field, old=value_at(data, field), new=problem.guess),))
    yield from _drop_name(document, path, problem.subject, {name_key(problem.subject)})


def _banned_entry_fixes(sheet: Sheet[Any], problem: Problem) -> Iterator[FixCandidate]:
    entry = next(entry for entry, _ in sheet.gm_summary.uses if entry.key == problem.code)
    spellings = set(map(name_key, (entry.name, entry.slug, *entry.aliases)))
    yield from _drop_name(sheet.document, problem.path, entry.name, spellings)


def _drop_name(
    document: Document, path: KeyPath, name: str, spellings: set[str]
) -> Iterator[FixCandidate]:
    data = document.as_it_stands()
    label, stored = f"Remove {shortened(name) or 'it'}", value_at(data, path)
    field = _field_naming(document, path, spellings)
    if isinstance(stored, int):
        yield FixCandidate(label, (Set(path=path, old=stored),))
    elif field == path or (field and field[-1] in document.optional_reference_keys):
        yield FixCandidate(label, (Set(path=field, old=value_at(data, field), new=""),))
    elif field and field[-1] == "text":
        yield FixCandidate(label, (Remove(path=path),))
    else:
        yield from _remove_item(data, path)


def _remove_item(data: dict[str, Any], path: KeyPath) -> Iterator[FixCandidate]:
    item = value_at(data, path)
    if isinstance(item, dict) and {"id", "name"} <= item.keys():
        yield FixCandidate(f"Remove {item_title(item) or 'it'}", (Remove(path=path),))


def _field_naming(document: Document, path: KeyPath, spellings: set[str]) -> KeyPath | None:
    """Return the path of the text that holds a name: `path` itself, or a key of the item there."""
    data = document.as_it_stands()
    # A name comes late, since a device may be named for its stunt.
    keys = (*document.optional_reference_keys, *document.reference_keys, "name", "text")
    for field in (path, *((*path, key) for key in keys)):
        stored = value_at(data, field)
        if isinstance(stored, str) and stored and name_key(stored) in spellings:
            return field
    return None
