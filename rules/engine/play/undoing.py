"""Taking a move back."""

from rules.engine.patches import Patch
from rules.engine.play.actor import AnyActor
from rules.engine.play.archive import ARCHIVE
from rules.engine.play.choices import errors_by_kind, restore
from rules.engine.play.differences import Difference, revert, revert_where_possible
from rules.engine.play.records import Changes, MoveRecord
from rules.engine.play.scene import SCENE
from rules.engine.play.table import Table
from rules.engine.refused import Refused


def undo(table: Table, record: MoveRecord) -> Table:
    """Take a move back. Raises `Refused` if a later one conflicts, or has used the room it made."""
    undone = take_back(table, record.who, record.changes, record.reversal)
    if record.errors_before is not None:
        known = {*record.errors_before, *errors_by_kind(table.actor(record.who))}
        for kind, error in errors_by_kind(undone.actor(record.who)).items():
            if kind not in known:
                raise Refused(f"{error.what_is_wrong} Undo what took its place first.")
    return undone


def take_back(table: Table, who: str, changes: Changes, reversal: list[Patch]) -> Table:
    """Return the table without some changes. Anyone who has left keeps theirs."""
    for key, made in changes.items():
        patches = reversal if key == who else []
        if not (made or patches):
            continue
        if key == SCENE:
            table = table if table.is_alone else table.with_scene(revert(table.scene, made))
        elif key == ARCHIVE:
            table = table.with_archive(revert(table.archive, made))
        elif actor := table.find(key):
            table = table.with_character(key, restore(actor, revert(actor.state, made), patches))
    return table


def reverse_change(actor: AnyActor, reversal: list[Patch], made: list[Difference]) -> AnyActor:
    """Take back a lasting change, and whatever of its cost still stands. Raises `Refused`."""
    return restore(actor, revert_where_possible(actor.state, made), reversal)
