"""The fixes that need no knowledge of a game: correct a name, or take something out."""

from collections.abc import Iterator
from typing import Any

from rules.engine.document import Path
from rules.engine.fixes import Proposal
from rules.engine.names import name_key
from rules.engine.narration import item_title, shortened
from rules.engine.operations import Remove, Set, value_at
from rules.engine.picks import UNKNOWN
from rules.engine.problems import Problem, Severity
from rules.engine.sheet import Sheet
from rules.engine.table import BANNED
from rules.engine.wording import count, each

# Where an item may name an entry. A name is last, since a device may be named for its stunt.
_NAMING_KEYS = ("race", "tradition_name", "mentor", "stunt", "sample", "name", "text")
_MOST_NAMED = 3


def common_proposals(sheet: Sheet[Any], problem: Problem) -> Iterator[Proposal]:
    if problem.severity is not Severity.ERROR:
        return
    data = sheet.document.as_it_stands()
    if problem.rule == UNKNOWN.id:
        yield from _correct(data, problem)
    elif problem.rule == BANNED.id:
        yield from _give_up(sheet, data, problem)
    elif problem.code == "too-many" and isinstance(value_at(data, problem.path), list):
        yield from trimming(sheet, problem.path, int(problem.amount))
    elif problem.subject and problem.code != "cap":
        yield from _removing(data, problem.path)


def trimming(sheet: Sheet[Any], path: Path, excess: int) -> Iterator[Proposal]:
    """Shorten a list by its blank items, and then by its newest."""
    listed = value_at(sheet.document.as_it_stands(), path)
    items = [item for item in reversed(listed) if isinstance(item, dict)]
    dropped = sorted(items, key=lambda item: bool(item_title(item)))[:excess]
    titles = [item_title(item) or "the blank one" for item in dropped]
    nameable = len(set(titles)) == len(titles) <= _MOST_NAMED
    what = each(titles) if nameable else count(excess, "entry", "entries")
    if len(dropped) == excess:
        removals = tuple(Remove(path=(*path, item["id"])) for item in dropped)
        yield Proposal(f"Remove {what}", removals)


def _correct(data: dict[str, Any], problem: Problem) -> Iterator[Proposal]:
    path, use = problem.path, f"Use {problem.guess}"
    if path[-2] == "unknown":
        # A stray key of a table has a place of its own on the page.
        path = (*path[:-2], path[-1])
    stored = value_at(data, path)
    if problem.guess and isinstance(stored, int):
        rename = Set(path=path, old=stored), Set(path=(*path[:-1], problem.guess), new=stored)
        yield Proposal(use, rename)
    elif problem.guess and (field := _field_naming(data, path, {name_key(problem.subject)})):
        yield Proposal(use, (Set(path=field, old=value_at(data, field), new=problem.guess),))
    yield from _dropping(data, path, problem.subject, {name_key(problem.subject)})


def _give_up(sheet: Sheet[Any], data: dict[str, Any], problem: Problem) -> Iterator[Proposal]:
    entry = next(entry for entry, _ in sheet.dossier.uses if entry.key == problem.code)
    spellings = set(map(name_key, (entry.name, entry.slug, *entry.aliases)))
    yield from _dropping(data, problem.path, entry.name, spellings)


def _dropping(
    data: dict[str, Any], path: Path, name: str, spellings: set[str]
) -> Iterator[Proposal]:
    label, stored = f"Remove {shortened(name) or 'it'}", value_at(data, path)
    field = _field_naming(data, path, spellings)
    if isinstance(stored, int):
        yield Proposal(label, (Set(path=path, old=stored),))
    elif field == path or (field and field[-1] in ("race", "tradition_name", "mentor")):
        yield Proposal(label, (Set(path=field, old=value_at(data, field), new=""),))
    elif field and field[-1] == "text":
        yield Proposal(label, (Remove(path=path),))
    else:
        yield from _removing(data, path)


def _removing(data: dict[str, Any], path: Path) -> Iterator[Proposal]:
    item = value_at(data, path)
    if isinstance(item, dict) and {"id", "name"} <= item.keys():
        yield Proposal(f"Remove {item_title(item) or 'it'}", (Remove(path=path),))


def _field_naming(data: dict[str, Any], path: Path, spellings: set[str]) -> Path | None:
    """The text at `path`, or in the item there, that holds a name."""
    for field in (path, *((*path, key) for key in _NAMING_KEYS)):
        stored = value_at(data, field)
        if isinstance(stored, str) and stored and name_key(stored) in spellings:
            return field
    return None
