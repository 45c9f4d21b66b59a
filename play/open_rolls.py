"""Which aspects a page offers to invoke: only those that a latest roll can still take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from play.log import LogGroup, LogLine
from rules.engine.caching import cached_property
from rules.engine.play.invoking import InvokeOnLatestRoll
from rules.engine.play.offers import Offer
from rules.engine.play.scene import SCENE
from rules.engine.play.ways_to_invoke import ways_to_invoke

OfferTest = Callable[[Offer, str], bool]
"""Takes an offer and the key of whoever would make its move."""


@dataclass(frozen=True)
class OpenRolls:
    """The latest rolls in a page's log. `play/latest_roll.py` finds the same ones for a tap."""

    latest_groups: Callable[[], list[LogGroup]]
    _ways: dict[int, list[str]] = field(default_factory=dict, init=False)

    def allows(self, offer: Offer, who: str) -> bool:
        """Return False for an invoke that would be refused, and True for any other offer."""
        is_an_invoke = offer.move["move"] == InvokeOnLatestRoll.name
        return not is_an_invoke or offer.move["aspect"] in self.ways(who)

    def ways(self, who: str) -> list[str]:
        """Return the keys of the ways to invoke on someone's latest roll, or their side's."""
        line = next(self._rolls_of(who), None)
        if line is None or not line.can_be_invoked:
            return []
        if line.entry.pk not in self._ways:
            self._ways[line.entry.pk] = _ways_on(line)
        return self._ways[line.entry.pk]

    @cached_property
    def _groups(self) -> list[LogGroup]:
        return self.latest_groups()

    def _rolls_of(self, who: str) -> Iterator[LogLine]:
        for group in self._groups:
            for line in reversed(group.lines):
                roll = line.report.main_roll
                if roll and roll.can_be_invoked and line.has_own_roll and _is_by(line, who):
                    yield line


def _is_by(line: LogLine, who: str) -> bool:
    if who != SCENE:
        return line.entry.record.who == who
    character = line.entry.character
    return not line.is_gm or character is None or character.belongs_to_gms


def _ways_on(line: LogLine) -> list[str]:
    roll = line.report.main_roll
    assert roll
    return [way.key for way in ways_to_invoke(line.roster.table, line.entry.record, roll.label)]
