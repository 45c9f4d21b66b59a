"""The dock: the panel at the foot of a live page. Polling never touches it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from characters.pickers import PickerList
from play.buttons import DICE, INPUT, TICKS, MoveButton
from play.character_panel import CharacterPanel
from play.live_page import LivePage
from play.log import LogGroup
from play.open_rolls import attack_of
from rules.engine.caching import cached_property
from rules.engine.options import Option
from rules.engine.play.dice import DiceSpec
from rules.engine.play.invoking import MOST_ASPECTS_IN_VIEW, InvokeOffer
from rules.engine.play.offers import Input
from rules.engine.play.report import Roll
from rules.engine.play.scene import SCENE, split_target
from rules.engine.play.targets import with_targets
from rules.engine.wording import format_number, signed

_ASPECTS_ABOVE_AN_ALERT = 2


@dataclass(frozen=True)
class DockPickerRow:
    """One row of a picker in play."""

    option: Option


@dataclass(frozen=True)
class InvokeList:
    """The aspects under one roll, and the button that changes its total by hand."""

    roll: Roll
    in_view: list[MoveButton]
    folded: list[MoveButton]
    by_hand: MoveButton
    new_dice: Iterable[DiceSpec]
    """What a reroll would throw."""


@dataclass(frozen=True)
class DockContent:
    """What the dock shows: a move's form, its result, or why it was refused."""

    button: MoveButton | None = None
    group: LogGroup | None = None
    refusal: str = ""
    typed: QueryDict | None = None
    alternatives: list[MoveButton] = field(default_factory=list)
    picker: PickerList[DockPickerRow] | None = None
    """The list to pick from, while the form's pick is unanswered."""
    picked_key: str = ""
    earlier: list[LogGroup] = field(default_factory=list)
    """What came before the result in its exchange, such as the attack that it answers."""
    later: list[LogGroup] = field(default_factory=list)
    waiting: list[CharacterPanel] = field(default_factory=list)
    """Those whom the result concerns, for the alerts that they have."""
    invokes: list[tuple[Roll, list[MoveButton]]] = field(default_factory=list)
    is_settled: bool = False
    """Whether it shows a roll of the reader's on which it is too late to invoke."""

    @property
    def has_alerts(self) -> bool:
        return any(panel.alerts for panel in self.waiting)

    @property
    def invoke_lists(self) -> Iterator[InvokeList]:
        """The aspects under each roll. Fewer are unfolded if an alert has to fit under them."""
        most = _ASPECTS_ABOVE_AN_ALERT if self.has_alerts else MOST_ASPECTS_IN_VIEW
        for roll, buttons in self.invokes:
            *aspects, by_hand = buttons
            in_view = list(takewhile(_is_likely, aspects[:most]))
            dice = buttons[0].offer.throws.values()
            yield InvokeList(roll, in_view, aspects[len(in_view) :], by_hand, dice)

    @cached_property
    def picked(self) -> Option | None:
        pick = self.button.offer.pick if self.button else None
        if pick is None:
            return None
        key = self.typed.get(INPUT + pick.name) if self.typed else self.picked_key
        return next((option for option in pick.options() if option.key == key), None)

    @property
    def shows_rare_inputs(self) -> bool:
        """Whether they are unfolded: after a refusal, or to describe what the list did not have."""
        return bool(self.refusal or (self.button and self.button.offer.pick and not self.picked))

    @property
    def fields(self) -> list[dict[str, Any]]:
        """The form's inputs, with what was typed in them if it was refused."""
        inputs = self.button.offer.inputs if self.button else ()
        typed = {key: list(values) for key, values in self.typed.lists()} if self.typed else None
        return [_field(index, asked, typed) for index, asked in enumerate(inputs)]

    @property
    def dice_fields(self) -> Iterator[dict[str, Any]]:
        throws = self.button.offer.throws if self.button else {}
        for index, (label, throw) in enumerate(throws.items()):
            yield {
                "id": f"dice-{index}",
                "name": DICE + label,
                "label": f"{label}, {throw}",
                "choices": total_choices(throw),
                "value": self.typed.get(DICE + label, "") if self.typed else "",
            }

    @property
    def orphaned_texts(self) -> list[str]:
        """The texts typed in a form that is no longer on offer."""
        if self.button or self.typed is None:
            return []
        inputs = (texts for key, texts in self.typed.lists() if key.startswith(INPUT))
        return [text for text in chain(*inputs) if any(letter.isalpha() for letter in text)]


def _is_likely(button: MoveButton) -> bool:
    return isinstance(button.offer, InvokeOffer) and not button.offer.is_folded


def total_choices(throw: DiceSpec) -> list[tuple[str, str]]:
    """Return what dice that are rolled by hand can come to, as values and labels."""
    write = format_number if throw.kind == "d6" else signed
    return [(str(total), write(total)) for total in reversed(throw.totals)]


def _field(index: int, asked: Input, typed: dict[str, list[str]] | None) -> dict[str, Any]:
    name = (TICKS if asked.kind == "ticks" else INPUT) + asked.name
    value, sent = asked.value, []
    if typed is not None:
        sent = typed.get(name, [])
        value = sent.pop(0) if sent and asked.kind != "ticks" else ""
    return {"id": f"ask-{index}", "name": name, "input": asked, "value": value, "ticked": sent}


def dock_with_form(page: LivePage, button: MoveButton, query: QueryDict) -> DockContent:
    """Return a move's form, or first its picker if the query has not answered that yet."""
    if (pick := button.offer.pick) and "picked" not in query:
        kept = {name: query[name] for name in ("tab", "of", "rows") if name in query}
        address = f"?{urlencode({'open': button.key} | kept)}"
        rows = [DockPickerRow(option) for option in pick.options()]
        parameters = {name: str(query[name]) for name in query}
        picker = PickerList(rows, parameters, address, page.game.slug)
        return DockContent(button, picker=picker)
    panel = page.panel_of(button.target)
    alternatives = panel.alternatives_to(button) if panel else []
    return DockContent(button, alternatives=alternatives, picked_key=query.get("picked", ""))


def dock_with_result(page: LivePage, entry_id: int) -> DockContent:
    latest = next(iter(page.log.groups), None)
    is_latest = latest and any(line.entry.pk == entry_id for line in latest.lines)
    group = latest if is_latest else page.log.group_of(entry_id)
    if group is None or _shows_itself(page, group):
        return DockContent()
    others = _rest_of_the_exchange(page, group)
    with_rolls = group.lines_to_invoke_on(page.query.own_key)
    invokes = [pair for line in with_rolls for pair in page.rolls.invokes_on(line)]
    return DockContent(
        group=group,
        earlier=[each for each in others if each.first.pk < group.first.pk],
        later=[each for each in others if each.first.pk > group.first.pk],
        waiting=[page.own] if page.own else _concerned(page, group),
        invokes=invokes,
        is_settled=bool(with_rolls and not invokes),
    )


def _shows_itself(page: LivePage, group: LogGroup) -> bool:
    record, playbook = group.first.record, page.table.playbook
    moves = playbook.scene_moves if record.who == SCENE else playbook.moves
    move = moves.get(str(record.move.get("move")))
    # What the end of a turn did to someone is worth reading.
    has_news = record.report.others or (record.who != SCENE and record.report.lines)
    return bool(move and move.shows_itself and not has_news and not group.undone)


def _rest_of_the_exchange(page: LivePage, group: LogGroup) -> list[LogGroup]:
    """Return the other groups that made or answered the same attack, the oldest first."""
    attack = attack_of(group.lines[0])
    return [
        other
        for other in reversed(page.log.groups)
        if other.first.token != group.first.token
        and any(attack_of(line) == attack and line.entry.stands for line in other.lines)
    ]


def _concerned(page: LivePage, group: LogGroup) -> list[CharacterPanel]:
    """Return the movers, and the foes and NPCs whom they attacked, if the reader plays them."""
    keys = [line.entry.record.who for line in group.lines]
    if attack := page.scene.attacks.get(group.first.record.ident):
        targets = (split_target(target)[0] for target in attack.targets)
        keys += filter(page.table.is_gms, targets)
    panels = (page.panel_of(key) for key in dict.fromkeys(keys) if key != SCENE)
    return [panel for panel in panels if panel and panel.may_play]


def find_button(page: LivePage, key: str, entry_id: int | None, who: str) -> MoveButton | None:
    """Return a button by its key. On the table's page, `who` is the one whose move it is."""
    panel = page.own or page.panel_of(who)
    if panel and not entry_id and (button := panel.find_button(key)):
        return button
    invokes = dock_with_result(page, entry_id).invokes if entry_id else []
    on_rolls = (button for _, buttons in invokes for button in buttons)
    found = next((button for button in chain(on_rolls, page.buttons()) if button.key == key), None)
    if found and found.offer.complete:
        return replace(found, offer=with_targets(found.offer, page.table, found.target))
    return found
