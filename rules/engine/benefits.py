"""What the open advance can still be spent on. The milestone screen shows only these."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.advancement import PATH, content_of
from rules.engine.document import KeyPath, ListItem, TextItem
from rules.engine.operations import Operation, Remove
from rules.engine.options import Option
from rules.engine.picks import AnyPicked
from rules.engine.problems import UNSPENT, Problem
from rules.engine.sheet import Sheet
from rules.engine.wording import join_and, signed

FREE = "Free"


@dataclass(frozen=True)
class Wording:
    """A text that the player may write or rewrite."""

    label: str
    path: KeyPath
    is_changed: bool = False

    @property
    def item_ref(self) -> str:
        """The path of the item that holds it, for asking for the options that concern that."""
        return "/".join(self.path[:-1])


@dataclass(frozen=True)
class Benefit:
    """One way to spend an advance, such as raising a skill."""

    key: str
    title: str
    cost: str
    form: str = "options"
    """The name of the template that draws it."""
    picker: str = ""
    """The kind of the options that it offers."""
    wordings: tuple[Wording, ...] = ()
    picks: tuple[AnyPicked, ...] = ()
    is_pressing: bool = False
    """Whether it finishes something that is begun, and so comes first and stands open."""
    fills: KeyPath = ()
    """The path of the budget whose room it spends, if that is not the advance's own."""


def left_to_spend(sheet: Sheet[Any]) -> list[Problem]:
    """Return a hint for each thing that the open advance has left."""
    return [hint for hint in sheet.hints if hint.path == PATH]


def opened_up(before: Sheet[Any], now: Sheet[Any]) -> list[Problem]:
    """Return the hints about room that an advance has made, such as for another contact."""
    had = {hint.path: hint.amount for hint in before.hints if hint.code == UNSPENT}
    room = (hint for hint in now.hints if hint.code == UNSPENT and hint.path != PATH)
    return [hint for hint in room if hint.amount > had.get(hint.path, 0)]


def wordings_of(
    items: Iterable[tuple[str, KeyPath, TextItem]], earlier: Iterable[TextItem], *, any_one: bool
) -> tuple[Wording, ...]:
    """Return the texts that are blank or rewritten already or, with `any_one`, all of them."""
    before = {item.text.strip() for item in earlier}
    wordings = []
    for label, path, item in items:
        text = item.text.strip()
        if any_one or not text or text not in before:
            wordings.append(Wording(label, (*path, "text"), bool(text) and text not in before))
    return tuple(wordings)


def is_among(item: ListItem, others: Iterable[ListItem]) -> bool:
    return content_of(item) in map(content_of, others)


def new_picks_benefit(picks: Iterable[AnyPicked], earlier: Sequence[ListItem]) -> Iterator[Benefit]:
    """Yield the benefit of wording new picks of the player's own, and naming others' subjects."""
    wanted = tuple(
        picked
        for picked in picks
        if picked.own or (picked.entry and _asks_for_more(picked))
        if not is_among(picked.pick, earlier)
    )
    if wanted:
        yield Benefit("details", "Fill in the details", "", "picks", picks=wanted, is_pressing=True)


def given_up(before: Sequence[AnyPicked], now: Sequence[AnyPicked]) -> str:
    """Return the names of the picks that have gone, unless as many have been taken since."""
    kept = [picked.pick for picked in now]
    gone = [picked.name for picked in before if not is_among(picked.pick, kept)]
    return join_and(gone) if len(now) < len(before) else ""


def give_up_options(picks: Iterable[AnyPicked], earlier: Sequence[ListItem]) -> Iterator[Option]:
    """Yield the option of removing each pick that was there before the advance."""
    for picked in picks:
        if is_among(picked.pick, earlier):
            removal = (Remove(path=picked.path),)
            yield Option(picked.ref, f"Give up {picked.name}", removal, note=picked.text)


def swap_options(
    ranks: Mapping[str, int],
    about: str,
    may_swap: Callable[[str, str], bool],
    swap: Callable[[str, str], tuple[Operation, ...]],
) -> Iterator[Option]:
    """Yield each skill that `about` can swap with or, without `about`, each that can go down."""
    best_first = sorted(ranks, key=lambda name: -ranks[name])
    for name in best_first:
        if not about and any(ranks[o] < ranks[name] and may_swap(name, o) for o in ranks):
            yield Option(name, name, (), note=signed(ranks[name]))
        elif about in ranks and ranks[name] < ranks[about] and may_swap(about, name):
            note = f"{signed(ranks[name])} → {signed(ranks[about])}"
            yield Option(name, name, swap(about, name), note=note)


def _asks_for_more(picked: AnyPicked) -> bool:
    return any(getattr(picked.entry, part, None) for part in ("subject", "elements"))
