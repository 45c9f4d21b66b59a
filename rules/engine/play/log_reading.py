"""What a logged move means for the story: whether it ends a scene, and what it left behind."""

from collections.abc import Iterator

from rules.engine.play.periods import EndPeriod
from rules.engine.play.records import MoveRecord, holder_of
from rules.engine.play.scene_moves import ClearScene
from rules.engine.play.setting_aside import SetSceneAside
from rules.engine.play.turns import NextTurn


def is_turn_keeping(record: MoveRecord) -> bool:
    return record.move.get("move") == NextTurn.name or _period_ended(record) == "turn"


def is_a_scenes_end(record: MoveRecord) -> bool:
    leaves_it = record.move.get("move") in (ClearScene.name, SetSceneAside.name)
    return leaves_it or _period_ended(record) not in ("", "turn")


def consequences_taken(record: MoveRecord) -> Iterator[tuple[str, str, str]]:
    """Yield the slot, severity and words of each consequence that the mover took."""
    for difference in record.whole_move_changes[0][holder_of(record.who)]:
        match difference.path, difference.old, difference.new:
            case ("harms", slot), None, {"severity": str(severity), "text": str(text)}:
                yield slot, severity, text


def consequences_renamed(record: MoveRecord) -> Iterator[tuple[str, str]]:
    """Yield the slot and the new words of each consequence that the mover renamed."""
    for difference in record.whole_move_changes[0][holder_of(record.who)]:
        match difference.path, difference.new:
            case ("harms", slot, "text"), str(text):
                yield slot, text


def _period_ended(record: MoveRecord) -> str:
    return str(record.move.get("period")) if record.move.get("move") == EndPeriod.name else ""
