"""A character in play: their sheet, with all that has happened to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.engine.names import name_key
from rules.engine.numbers import Source
from rules.engine.play.offers import Gauge
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import ALL_ROLLS, PlayState
from rules.engine.sheet import Consequence, Sheet, SkillRating

if TYPE_CHECKING:
    from rules.engine.play.playbook import Playbook

DetailsT = TypeVar("DetailsT")
StateT = TypeVar("StateT", bound=PlayState)
ValueT = TypeVar("ValueT")


@dataclass(frozen=True)
class Actor(Generic[DetailsT, StateT]):
    book: "Playbook"
    base: Sheet[DetailsT]
    """The sheet of the choices alone."""
    sheet: Sheet[DetailsT]
    """With the state in every number."""
    state: StateT

    @property
    def rules(self) -> Any:
        """The house rules, in their game's own model."""
        return self.sheet.document.house_rules

    @property
    def details(self) -> DetailsT:
        return self.sheet.details

    @cached_property
    def skills(self) -> dict[str, SkillRating]:
        return {skill.name: skill for skill in self.sheet.skills}

    def skill(self, name: str) -> SkillRating:
        return found(self.skills, name, f"{name} is not on the sheet.")

    def rating(self, name: str) -> int:
        return self.skills[name].rating.whole if name in self.skills else 0

    @cached_property
    def slots(self) -> dict[str, Consequence]:
        """Keyed so that a slot keeps its key when others come and go."""
        extra = self.book.extra_slots
        return keyed(
            (name_key(f"{s.label} {s.only}"), s) for s in (*self.sheet.consequences, *extra)
        )

    @cached_property
    def gauges(self) -> dict[str, Gauge]:
        return {gauge.key: gauge for gauge in self.book.all_gauges(self)}

    def gauge(self, key: str) -> Gauge:
        return found(self.gauges, key, "That track is not on the sheet any more.")

    def free_boxes(self, gauge: Gauge) -> list[int]:
        marked = self.state.marked(gauge.key)
        return [box for box in range(1, gauge.boxes + 1) if box not in marked]

    def free_slots(self, gauge: Gauge) -> list[str]:
        return [slot for slot in gauge.slots if slot not in self.state.harms]

    @property
    def on_all_rolls(self) -> list[Source]:
        modifiers = self.state.modifiers.values()
        return [Source(m.amount, m.label) for m in modifiers if m.target == ALL_ROLLS]

    @property
    def way_out(self) -> str:
        """How the character left the conflict, if they have."""
        ways = (way for key, way in self.state.out.items() if self.gauge(key).is_body)
        return next(ways, "")


def found(table: Mapping[str, ValueT], key: str, message: str) -> ValueT:
    if key not in table:
        raise Refusal(message)
    return table[key]


def keyed(named: Iterable[tuple[str, ValueT]]) -> dict[str, ValueT]:
    """Return things by name, with the second and later of one name numbered."""
    table: dict[str, ValueT] = {}
    for name, thing in named:
        key, copy = name, 1
        while key in table:
            copy += 1
            key = f"{name} {copy}"
        table[key] = thing
    return table


def numbered(names: Mapping[str, str]) -> dict[str, str]:
    """Return names by the same keys, with the second and later of one name numbered."""
    return {key: name for name, key in keyed((name, key) for key, name in names.items()).items()}
