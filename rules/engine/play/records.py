"""What the log keeps of a move."""

from dataclasses import dataclass
from typing import Any

from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source
from rules.engine.patches import Patch
from rules.engine.play.archive import ARCHIVE
from rules.engine.play.dice import RolledDice
from rules.engine.play.differences import Difference, differences
from rules.engine.play.report import MoveReport, RollAdjustment
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.play.table import Table

Changes = dict[str, list[Difference]]
"""Differences by the key of the state that has them: a character's, `SCENE` or `ARCHIVE`."""


class MoveRecord(FrozenModel):
    """A move that was made, with all that is needed to undo it or to make it again."""

    who: str = SCENE
    """The key of the character or foe that made it, or `SCENE`."""
    move: dict[str, Any]
    ident: str
    report: MoveReport
    differences: list[Difference]
    """What changed in the mover's state. A foe's is part of the scene."""
    elsewhere: Changes = {}
    """What changed in other states."""
    dice: dict[str, RolledDice] = {}
    invokes: tuple[RollAdjustment, ...] = ()
    state_before: dict[str, Any] | None = None
    """For a move that can be made again: the mover's state when it was first made."""
    circumstances: tuple[Source, ...] | None = None
    """For such a move: what the subsystems added to its first roll, such as a leader's minions."""
    turn: str = ""
    """The scene's turn when it was first made."""
    answers: str = ""
    """The key of the open attack that it answers, which is that move's `ident`."""
    is_automatic: bool = False
    """Whether the rules made it, as a result of the move before it."""
    since_the_move: list[Difference] | None = None
    """After an invoke: the differences that the move itself made."""
    elsewhere_since_the_move: Changes = {}
    change: str = ""
    """A label for what it did to the character's choices, if anything."""
    reversal: list[Patch] = []
    """The patches that undo that change."""
    reversal_of_the_move: list[Patch] | None = None
    """After an invoke: what takes the choices back to before the move itself."""
    errors_before: list[str] | None = None
    """For a change to the choices: the kinds of error, waived or not, that it started with."""

    @property
    def changes(self) -> Changes:
        """All that an undo takes back."""
        return {holder_of(self.who): self.differences, **self.elsewhere}

    @property
    def whole_move_changes(self) -> tuple[Changes, list[Patch]]:
        """The changes and the reversal of the move itself, as its invokes have left it."""
        if self.since_the_move is None:
            return self.changes, self.reversal
        changes = {holder_of(self.who): self.since_the_move, **self.elsewhere_since_the_move}
        return changes, self.reversal_of_the_move or []


@dataclass(frozen=True)
class MoveResult:
    """The table after a move, and the records: the move's own, then any automatic ones."""

    table: Table
    records: tuple[MoveRecord, ...]

    @property
    def record(self) -> MoveRecord:
        return self.records[0]


def holder_of(who: str) -> str:
    """Return the key of the state in which someone's own changes are."""
    return SCENE if is_foe(who) else who


def changes_between(before: Table, after: Table, who: str) -> dict[str, Any]:
    """Return a record's `differences` and `elsewhere`."""
    changes = {
        key: differences(before.actor(key).state, actor.state)
        for key, actor in after.changed.items()
        if actor is not before.changed.get(key)
    }
    if after.scene is not before.scene:
        changes[SCENE] = differences(before.scene, after.scene)
    if after.changed_archive is not before.changed_archive:
        changes[ARCHIVE] = differences(before.archive, after.archive)
    own = changes.pop(holder_of(who), [])
    return {"differences": own, "elsewhere": {key: each for key, each in changes.items() if each}}
