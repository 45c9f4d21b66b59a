"""The candidates in a picker, and why each can or cannot be taken."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine.document import KeyPath, TextItem
from rules.engine.entries import CatalogueEntry
from rules.engine.names import same_name
from rules.engine.numbers import Budget
from rules.engine.operations import Add, Operation, Remove, Set
from rules.engine.picks import AnyPicked
from rules.engine.problems import Fault
from rules.engine.sheet import Tag
from rules.engine.wording import capitalized, format_number


@dataclass(frozen=True)
class Option:
    """One choice in a picker, with the edit that takes it and any reasons against it."""

    key: str
    label: str
    operations: tuple[Operation, ...]
    """The edit that takes it. An added item has no id yet: whoever offers it supplies one."""
    reasons: tuple[str, ...] = ()
    """Why taking it would break a rule. Empty when it would not."""
    selected: bool = False
    entry: CatalogueEntry | None = None
    also_takes: tuple[CatalogueEntry, ...] = ()
    """Entries that come with it, any of which a campaign may have banned."""
    group: str = ""
    also_in: tuple[str, ...] = ()
    """Other groups under which a filter finds it."""
    note: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    tags: tuple[Tag, ...] = ()
    remedy: "Option | None" = None
    """For a dimmed option, a legal way to get it along with what it needs."""

    @property
    def adds(self) -> bool:
        return any(isinstance(operation, Add) for operation in self.operations)

    @property
    def why_not(self) -> str:
        return " ".join(f"{reason}." for reason in self.reasons)


def reasons(faults: Iterable[Fault]) -> tuple[str, ...]:
    return tuple(capitalized(fault.reason) for fault in faults)


def dim_settled(option: Option, settled: Container[str]) -> Option:
    paths = (operation.path for operation in option.operations)
    if option.selected or not any(path[0] == "build" and path[1] in settled for path in paths):
        return option
    return replace(option, reasons=("This was settled at creation",), remedy=None)


def unaffordable(budget: Budget, cost: float) -> list[Fault]:
    """Return the fault, if any, in spending `cost` more of a budget."""
    left = budget.left
    if cost <= 0 or cost <= left:
        return []
    why = "none left"
    if left > 0:
        why = f"this takes {format_number(cost)}, and you have {format_number(left)} left"
    return [Fault("overspent", f"{budget.label}: {why}", amount=cost - left)]


def add_option(
    entry: CatalogueEntry,
    path: KeyPath,
    faults: Iterable[Fault] = (),
    *,
    selected: bool = False,
    group: str = "",
    note: str = "",
    tags: tuple[Tag, ...] = (),
) -> Option:
    """Return the option of adding a catalogue entry to the list at `path`."""
    return Option(
        key=f"{entry.kind}-{entry.slug}",
        label=entry.name,
        operations=(Add(path=path, item={"name": entry.name}),),
        reasons=reasons(faults),
        selected=selected,
        entry=entry,
        group=group,
        note=note,
        facts=tuple(entry.facts()),
        tags=tags,
    )


def add_blank_option(
    label: str, path: KeyPath, item: dict[str, object], faults: Iterable[Fault] = ()
) -> Option:
    """Return the option of adding an item for the player to fill in."""
    return Option(label, label, (Add(path=path, item=item),), reasons(faults))


def set_option(
    value: object, path: KeyPath, stored: object, faults: Iterable[Fault] = (), label: str = ""
) -> Option:
    """Return the option of storing a value at `path`. The stored value is never dimmed."""
    if isinstance(value, str) and isinstance(stored, str):
        selected = same_name(value, stored)
    else:
        selected = value == stored
    return Option(
        key=str(value),
        label=label or str(value),
        operations=(Set(path=path, old=stored, new=value),),
        reasons=() if selected else reasons(faults),
        selected=selected,
    )


def toggle_options(
    entries: Sequence[CatalogueEntry], picks: Sequence[AnyPicked], path: KeyPath
) -> Iterator[Option]:
    """Yield an option to add or remove each entry, then one to remove each other pick."""
    for entry in entries:
        removals = tuple(Remove(path=picked.path) for picked in picks if picked.entry is entry)
        edit = removals or (Add(path=path, item={"name": entry.name}),)
        taken = bool(removals)
        yield Option(entry.slug, entry.name, edit, selected=taken, entry=entry, note=entry.text)
    for picked in picks:
        if picked.entry not in entries:
            yield Option(picked.ref, picked.name, (Remove(path=picked.path),), selected=True)


def remove_name_option(path: KeyPath, stored: Mapping[str, int], name: str) -> Option:
    """Return the option of removing an unknown name from a mapping of ranks."""
    field = (*path, name)
    return Option("/".join(field), f"Remove “{name}”", (Set(path=field, old=stored[name]),))


def suggestion_options_for(
    entries: Sequence[CatalogueEntry], chosen: Sequence[TextItem], budget: Budget, other: str
) -> Iterator[Option]:
    """Yield options for a list of free texts: each suggestion not in it yet, then a blank."""
    full = unaffordable(budget, 1)
    for entry in entries:
        if not any(same_name(entry.name, item.text) for item in chosen):
            add = Add(path=budget.path, item={"text": entry.name})
            yield Option(entry.slug, entry.name, (add,), reasons(full), entry=entry)
    yield add_blank_option(other, budget.path, {}, full)
