"""The candidates in a picker, and why each can or cannot be taken."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.document import Path
from rules.engine.entries import Entry
from rules.engine.names import same_name
from rules.engine.numbers import Budget
from rules.engine.operations import Add, Operation, Set
from rules.engine.problems import Fault
from rules.engine.sheet import Tag
from rules.engine.wording import figure, sentence


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    operations: tuple[Operation, ...]
    """The edit that takes it. An added item has no id yet: whoever offers it supplies one."""
    reasons: tuple[str, ...] = ()
    """Why taking it would break a rule. Empty when it would not."""
    selected: bool = False
    entry: Entry | None = None
    group: str = ""
    note: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    tags: tuple[Tag, ...] = ()

    @property
    def why_not(self) -> str:
        return " ".join(f"{reason}." for reason in self.reasons)


def reasons(faults: Iterable[Fault]) -> tuple[str, ...]:
    return tuple(sentence(fault.reason) for fault in faults)


def unaffordable(budget: Budget, cost: float) -> list[Fault]:
    """The fault, if any, in spending `cost` more of a budget."""
    if cost <= 0 or cost <= budget.left:
        return []
    left = figure(max(0, budget.left))
    reason = f"{budget.label}: this takes {figure(cost)}, and you have {left} left"
    return [Fault("overspent", reason, amount=cost - budget.left)]


def adding(
    entry: Entry,
    path: Path,
    faults: Iterable[Fault] = (),
    *,
    selected: bool = False,
    group: str = "",
    note: str = "",
    tags: tuple[Tag, ...] = (),
) -> Option:
    """The option of adding a catalogue entry to the list at `path`."""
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


def adding_blank(
    label: str, path: Path, item: dict[str, object], faults: Iterable[Fault] = ()
) -> Option:
    """The option of adding an item for the player to fill in."""
    return Option(label, label, (Add(path=path, item=item),), reasons(faults))


def setting(
    value: object, path: Path, stored: object, faults: Iterable[Fault] = (), label: str = ""
) -> Option:
    """The option of storing one value at `path`. What is stored already is never dimmed."""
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
