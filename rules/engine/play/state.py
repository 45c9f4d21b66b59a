"""What changes at the table. It is kept apart from the choices, so it never touches an approval.

Collections are keyed, so that two moves on different things never conflict when one is undone.
"""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.document import MAX_LIST, Count, Line, LongText
from rules.engine.document import Modifier as Amount
from rules.engine.operations import Operation

Period = Literal["turn", "scene", "day", "session", "scenario"]
Duration = Literal["roll", "turn", "scene", "day", "session", "scenario", "removed", "good"]

DURATIONS: dict[Duration, str] = {
    "roll": "for the next roll",
    "turn": "until your next turn ends",
    "scene": "for the scene",
    "day": "for the day",
    "session": "for the session",
    "scenario": "for the scenario",
    "removed": "until removed",
    "good": "for good",
}

ALL_ROLLS = "All rolls"

ValueT = TypeVar("ValueT")
Keyed = Annotated[dict[str, ValueT], Field(max_length=MAX_LIST)]


class Part(BaseModel):
    """A move changes its own copy of these, which is validated again before it is kept."""

    model_config = ConfigDict(extra="forbid")


class Harm(Part):
    """A consequence that has been taken."""

    text: Line = ""
    severity: Line
    origin: Line = ""
    """What kind of hit caused it, for rules that ask."""
    is_fresh: bool = True
    """Whether it was taken in this scene."""
    clears_in: Count = 0
    """Once recovery has begun, how many ends of its period it still has to see."""


class Hit(Part):
    """Damage that has got past armor, and waits for the player to say what absorbs it."""

    amount: Annotated[int, Field(ge=1, le=999)]
    gauge: Line
    source: Line = ""
    origin: Line = ""
    halves_consequences: bool = False


class PassingAspect(Part):
    text: Line
    free_invokes: Count = 0
    is_boost: bool = False
    """It goes with its last free invoke."""
    lasts: Duration = "scene"


class Modifier(Part):
    label: Line
    target: Line
    """A skill's name on the sheet, "Initiative", "Armor" or `ALL_ROLLS`."""
    amount: Amount
    lasts: Duration = "scene"
    owner: Line = ""
    """What keeps it up, such as a sustained spell. Empty for one that the player added."""


class Change(Part):
    """Something gained, lost or filled in. It lies over the build until a review takes it in."""

    label: Line
    operations: list[Operation] = Field(max_length=MAX_LIST)
    milestone: Line = ""
    """The kind of milestone that allows it, if it needs one."""


class Undoable(Part):
    """A state that moves are made on."""

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        """Paths whose changes are undone by their amount, whatever has happened to them since."""
        return frozenset()


class PlayState(Undoable):
    fate_points: Count
    marks: Keyed[Keyed[Literal[True]]] = {}
    """By gauge, then by the box's number."""
    harms: Keyed[Harm] = {}
    """By slot."""
    hits: Keyed[Hit] = {}
    out: Keyed[Line] = {}
    """By gauge: how its owner left the conflict."""
    aspects: Keyed[PassingAspect] = {}
    modifiers: Keyed[Modifier] = {}
    used: Keyed[Period] = {}
    """What has been used up, and until when."""
    changes: Keyed[Change] = {}
    notes: LongText = ""
    """For the player and the GM."""
    secrets: Keyed[int] = {}
    """For the GM alone."""

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        return frozenset({("fate_points",)})

    def marked(self, gauge: str) -> set[int]:
        return {int(box) for box in self.marks.get(gauge, {})}

    def mark(self, gauge: str, box: int) -> None:
        self.marks.setdefault(gauge, {})[str(box)] = True

    def clear(self, gauge: str, box: int | None = None) -> None:
        if box is None:
            self.marks.pop(gauge, None)
        else:
            self.marks.get(gauge, {}).pop(str(box), None)

    def drop_modifiers(self, owner: str) -> None:
        self.modifiers = {key: m for key, m in self.modifiers.items() if m.owner != owner}
