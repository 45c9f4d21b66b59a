"""Which of the party's aspects have gone longest without a compel."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from rules.engine.play.aspects_in_play import own_aspect_key
from rules.engine.play.compels import (
    AgreeToCompel,
    AnswerCompel,
    DropCompel,
    OfferCompel,
    WithdrawCompel,
)
from rules.engine.play.records import MoveRecord
from rules.engine.play.scene import SCENE
from rules.engine.sheet import Sheet

_TAKING_BACK = (DropCompel.name, WithdrawCompel.name)
COMPEL_MOVES = (OfferCompel.name, AgreeToCompel.name, AnswerCompel.name, *_TAKING_BACK)


@dataclass(frozen=True)
class OverdueAspect:
    who: str
    text: str
    last_compelled: datetime | None


def overdue_aspects(
    party: Mapping[str, Sheet[Any]], log: Iterable[tuple[datetime, MoveRecord]]
) -> list[OverdueAspect]:
    """Return the party's aspects: those never compelled, and then the longest ago first.

    `log` has the moves that stand, oldest first. Among aspects that were never compelled, the
    characters take turns, starting with whoever has waited longest for any compel.
    """
    latest = _latest_compels(log)
    ranked = []
    for key, sheet in party.items():
        texts = dict.fromkeys(aspect.text for aspect in sheet.aspects if aspect.text.strip())
        own = [OverdueAspect(sheet.name, t, latest.get(own_aspect_key(key, t))) for t in texts]
        own.sort(key=_seconds)
        last_of_any = max(map(_seconds, own), default=0)
        ranked += [((_seconds(each), turn, last_of_any), each) for turn, each in enumerate(own)]
    return [aspect for _, aspect in sorted(ranked, key=lambda pair: pair[0])]


def _seconds(aspect: OverdueAspect) -> float:
    return aspect.last_compelled.timestamp() if aspect.last_compelled else float("-inf")


def _latest_compels(log: Iterable[tuple[datetime, MoveRecord]]) -> dict[str, datetime]:
    """Return when each aspect was last compelled. A refused compel counts, a withdrawn one not."""
    compels: dict[str, tuple[str, datetime]] = {}
    for made_at, record in log:
        for key, aspect in _compels_in(record):
            compels.pop(key, None)
            if record.move.get("move") not in _TAKING_BACK:
                compels[key] = aspect, made_at
    return dict(compels.values())


def _compels_in(record: MoveRecord) -> Iterator[tuple[str, str]]:
    """Yield the key and the aspect of the compel that a move offered, or that it ended."""
    name = record.move.get("move")
    if name not in COMPEL_MOVES:
        return
    for difference in record.changes.get(SCENE, ()):
        match difference.path, difference.new if name == OfferCompel.name else difference.old:
            case ("compels", key), {"aspect": str(aspect)}:
                yield key, aspect
