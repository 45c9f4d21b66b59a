"""Offers, gauges and panels: descriptions from which one page draws any live sheet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from rules.engine.options import Option
from rules.engine.play.dice import DiceSpec
from rules.engine.wording import format_number, signed

_SHORT_LABEL = 14


@dataclass(frozen=True)
class Input:
    """One thing that a move asks for. Left empty, the move's own default applies."""

    name: str
    label: str
    kind: Literal[
        "text", "paragraph", "whole number", "choice", "one of", "pick", "ticks", "switch"
    ]
    choices: tuple[tuple[str, str], ...] = ()
    """Values and their labels."""
    value: str = ""
    help: str = ""
    is_rare: bool = False
    """Whether it is folded away until wanted."""
    is_required: bool = False
    options: Callable[[], list[Option]] = field(default=list, compare=False)
    """For a pick, returns its long list. It is called only when the picker is opened."""
    folded: frozenset[str] = frozenset()
    """For ticks, the values that are folded away under `folded_label`."""
    folded_label: str = ""
    is_for_paper: bool = False
    """Whether it describes an opponent who is only on paper. A target's sheet answers it."""
    is_chips: bool = False
    """For one of a list, or ticks: whether each choice is drawn as a big button."""
    zones: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For targets: the name of the zone that each is in, by value."""

    @property
    def choices_by_zone(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """The choices under the name of their zone, or under "" if they are in none."""
        groups: dict[str, list[tuple[str, str]]] = {}
        for value, label in self.choices:
            groups.setdefault(self.zones.get(value, ""), []).append((value, label))
        return list(groups.items())

    @property
    def choices_in_view(self) -> list[tuple[str, str]]:
        return [(value, label) for value, label in self.choices if value not in self.folded]

    @property
    def folded_choices(self) -> list[tuple[str, str]]:
        return [(value, label) for value, label in self.choices if value in self.folded]

    @property
    def is_short(self) -> bool:
        """Whether two fit side by side on a phone."""
        labels = (label for _, label in self.choices)
        return self.kind == "whole number" or max(map(len, labels), default=99) <= _SHORT_LABEL


def text(
    name: str,
    label: str,
    value: str = "",
    *,
    required: bool = False,
    rare: bool = False,
    help: str = "",
) -> Input:
    return Input(name, label, "text", value=value, help=help, is_rare=rare, is_required=required)


def switch(name: str, label: str, *, on: bool = False, rare: bool = False) -> Input:
    """Return a checkbox. The move's field must default to False, since unticked sends nothing."""
    return Input(name, label, "switch", value="1" if on else "", is_rare=rare)


def choice(
    name: str,
    label: str,
    choices: Mapping[str, str] | Iterable[str],
    value: str = "",
    *,
    rare: bool = False,
    help: str = "",
) -> Input:
    pairs = choices.items() if isinstance(choices, Mapping) else ((c, c) for c in choices)
    return Input(name, label, "choice", tuple(pairs), value, help, rare)


def pick(
    name: str, label: str, options: Callable[[], list[Option]], *, required: bool = True
) -> Input:
    """Return a choice from a list that is too long for a form. Its value is an option's key."""
    return Input(name, label, "pick", is_required=required, options=options)


def ticks(name: str, label: str, choices: Mapping[str, str], *, rare: bool = False) -> Input:
    return Input(name, label, "ticks", tuple(choices.items()), is_rare=rare)


def number(
    name: str,
    label: str,
    values: Iterable[int],
    value: int | None = None,
    *,
    signs: bool = False,
    unknown: str = "",
    rare: bool = False,
    help: str = "",
) -> Input:
    """Return a list of numbers, since a phone's keypad has no minus. `unknown` labels no answer."""
    choices = _choices_of(tuple(values), signs, unknown)
    return Input(name, label, "choice", choices, "" if value is None else str(value), help, rare)


@lru_cache(maxsize=256)
def _choices_of(values: Iterable[int], signs: bool, unknown: str) -> tuple[tuple[str, str], ...]:
    choices = {"": unknown} if unknown else {}
    choices |= {str(n): signed(n) if signs else format_number(n) for n in values}
    return tuple(choices.items())


def amount(name: str, label: str, value: int | None = None, *, help: str = "") -> Input:
    """Return a typed number, such as a sum of money."""
    shown = "" if value is None else str(value)
    return Input(name, label, "whole number", value=shown, help=help, is_required=True)


def on_paper(asked: Input) -> Input:
    return replace(asked, is_for_paper=True)


@dataclass(frozen=True)
class Aim:
    """Whom a move can be aimed at. Its form then lists those who are at the table."""

    label: str = "Target"
    is_area: bool = False
    """Whether it takes several targets."""
    is_friendly: bool = False
    """Whether it is meant for the mover's own side, and can reach those who are out."""
    nobody: str = "Someone on paper"
    """The label of choosing no target. Empty if one is needed."""
    reaches: Callable[[Any, str], bool] | None = None
    """Given an actor and a gauge's key or "", whether it can be aimed at, in place of the usual."""
    parts: Callable[[Any], Mapping[str, str]] | None = None
    """Given an actor, the labels by key of what the move is aimed at, such as their consequences.

    With this, the targets are those things of the mover's own side, the mover's included.
    """
    needs_an_actor: bool = False
    """Whether the target has to be a person who is still in action."""


@dataclass(frozen=True)
class Offer:
    """A move as a button or a form."""

    label: str
    move: Mapping[str, object]
    """The move's name, and the fields that this offer settles."""
    inputs: tuple[Input, ...] = ()
    throws: Mapping[str, DiceSpec] = field(default_factory=dict)
    """The rolls that it may make, by label, so that they can be rolled by hand."""
    title: str = ""
    """A heading that says what it acts on, where the label alone would not."""
    note: str = ""
    aim: Aim | None = None
    complete: Callable[["Offer", Any, str], "Offer"] | None = field(default=None, compare=False)
    """Adds the inputs that need the `Table`, given that and the mover's key, as the form opens."""
    only_if: Callable[[Any], bool] | None = field(default=None, compare=False)
    """For an offer on a tab that comes and goes with others' moves: given the actor, is it open?

    A live page then draws only its group again when that changes, and not the whole sheet.
    """

    @property
    def has_form(self) -> bool:
        return bool(self.inputs or self.throws or self.aim or self.complete)

    @property
    def has_rare_inputs(self) -> bool:
        return any(asked.is_rare for asked in self.inputs)

    @property
    def pick(self) -> Input | None:
        """The input that is answered in a picker, before the rest of the form is shown."""
        return next((asked for asked in self.inputs if asked.kind == "pick"), None)

    @property
    def heading(self) -> str:
        return self.title or self.label


@dataclass(frozen=True)
class Gauge:
    """A row of boxes: a character's stress, or that of something they own."""

    key: str
    label: str
    boxes: int
    slots: tuple[str, ...] = ()
    """The consequences that can absorb a hit on it."""
    armor: int = 0
    is_body: bool = False
    """Whether running out takes the character out, and not just a thing of theirs."""
    takes_hits: bool = True
    """Whether it can be hit. False for a reserve, whose boxes are only spent."""
    is_a_target: bool = False
    """Whether it belongs to a thing that others can aim at, such as a drone in the scene."""
    clears: str = ""
    """The period whose end clears it, if any does."""
    last_box: str = ""
    kind: str = ""
    """What a `Tab` names it by, where its key differs from one character to the next."""


@dataclass(frozen=True)
class PanelItem:
    """A thing in a panel, such as a gun. Its most used offer and two short facts come first."""

    title: str
    offers: tuple[Offer, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    text: str = ""
    status: str = ""
    """A short state that should catch the eye, such as "Empty"."""
    gauge: str = ""
    """The key of a gauge to draw with it."""
    gm_text: str = ""
    """Text that only a GM sees."""
    ref: str = ""
    """The id of a pick. The item is then drawn on that pick's row, whichever tab has it."""

    def filter_offers(self, is_allowed: Callable[[Offer], bool]) -> "PanelItem":
        return replace(self, offers=tuple(filter(is_allowed, self.offers)))


@dataclass(frozen=True)
class Panel:
    """One section of the live sheet, with its items and offers. The first offer is its main one."""

    key: str
    """A one-word id, by which a `Tab` names it."""
    title: str
    items: tuple[PanelItem, ...] = ()
    offers: tuple[Offer, ...] = ()
    note: str = ""

    def filter_offers(self, is_allowed: Callable[[Offer], bool]) -> "Panel":
        if all(map(is_allowed, self.all_offers)):
            return self
        items = tuple(item.filter_offers(is_allowed) for item in self.items)
        return replace(self, items=items, offers=tuple(filter(is_allowed, self.offers)))

    @property
    def all_offers(self) -> list[Offer]:
        return [*(offer for item in self.items for offer in item.offers), *self.offers]
