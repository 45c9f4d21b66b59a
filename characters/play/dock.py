"""The sheet at the foot of a live page: a form, or a result. Polling never touches it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.http import QueryDict

from characters.play.commands import DICE, INPUT, TICKS, Control
from characters.play.consoles import Console
from characters.play.log import Moment
from rules.engine.play.offers import Input
from rules.engine.play.report import Roll
from rules.engine.wording import figure, signed


@dataclass(frozen=True)
class Dock:
    control: Control | None = None
    moment: Moment | None = None
    invokes: list[tuple[Roll, list[Control]]] = field(default_factory=list)
    refusal: str = ""
    typed: QueryDict | None = None

    @property
    def fields(self) -> list[dict[str, Any]]:
        """The form's inputs, with what was typed in them if it was refused."""
        inputs = self.control.offer.inputs if self.control else ()
        typed = {key: list(values) for key, values in self.typed.lists()} if self.typed else None
        return [_field(place, each, typed) for place, each in enumerate(inputs)]

    @property
    def dice_fields(self) -> Iterator[dict[str, Any]]:
        throws = self.control.offer.throws if self.control else {}
        for place, (label, throw) in enumerate(throws.items()):
            write = figure if throw.kind == "d6" else signed
            yield {
                "id": f"dice-{place}",
                "name": DICE + label,
                "label": f"{label}, {throw}",
                "choices": [(str(total), write(total)) for total in reversed(throw.totals)],
                "value": self.typed.get(DICE + label, "") if self.typed else "",
            }

    @property
    def orphaned_texts(self) -> list[str]:
        """What was typed in a form that is no longer on offer."""
        if self.control or self.typed is None:
            return []
        values = (v for key, each in self.typed.lists() if key.startswith(INPUT) for v in each)
        return [value for value in values if any(letter.isalpha() for letter in value)]


def _field(place: int, asked: Input, typed: dict[str, list[str]] | None) -> dict[str, Any]:
    name = (TICKS if asked.kind == "ticks" else INPUT) + asked.name
    sent = None if typed is None else typed.get(name, [])
    value = asked.value if sent is None else sent.pop(0) if sent and asked.kind != "ticks" else ""
    return {
        "id": f"ask-{place}",
        "name": name,
        "input": asked,
        "value": value,
        "ticked": sent or [],
    }


def result(console: Console, entry_id: int) -> Dock:
    latest = next(iter(console.moments), None)
    is_latest = latest and any(line.entry.pk == entry_id for line in latest.lines)
    moment = latest if is_latest else console.log.around(entry_id)
    own = console.own.character if console.own else None
    if moment and own and moment.first.character_id == own.id:
        return Dock(moment=moment, invokes=moment.invokes(own))
    return Dock(moment=moment)


def find_control(console: Console, key: str, entry_id: int | None) -> Control | None:
    invokes = result(console, entry_id).invokes if entry_id else []
    on_rolls = (control for _, controls in invokes for control in controls)
    return next((c for c in chain(on_rolls, console.controls()) if c.key == key), None)
