"""Which rolls in a page's log can still be invoked on, and how someone's attacks stand."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from play.buttons import MoveButton
from play.entry_copies import EntryCopy, answers_to, copies_of
from play.log import LogGroup, LogLine, VisibleLog
from rules.engine.caching import cached_property
from rules.engine.play.exchanges import AttackStatus, attack_statuses
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.records import MoveRecord
from rules.engine.play.remaking import is_settled
from rules.engine.play.report import Roll
from rules.engine.play.scene import SCENE
from rules.engine.play.table import Table
from rules.engine.play.ways_to_invoke import ways_to_invoke

_SEARCHED_FOR_AN_ATTACK = 100


@dataclass(frozen=True)
class AttackNote:
    """How an attack stands, with the reader's own roll in it if the log has that."""

    status: AttackStatus
    entry_id: int | None = None
    can_be_invoked: bool = False


@dataclass(frozen=True)
class OpenRolls:
    """The latest rolls in a page's log. `play/latest_roll.py` finds the same ones for a tap."""

    log: VisibleLog
    _is_open: dict[int, bool] = field(default_factory=dict, init=False)
    _ways: dict[int, list[str]] = field(default_factory=dict, init=False)

    def ways(self, who: str) -> list[str]:
        """Return the keys of the ways to invoke on someone's latest roll, or their side's."""
        line = next(self._rolls_of(who), None)
        if line is None or not self._can_be_invoked(line):
            return []
        entry, roll = line.entry, line.report.main_roll
        if roll and entry.pk not in self._ways:
            ways = ways_to_invoke(self._table, entry.record, roll.label)
            self._ways[entry.pk] = [way.key for way in ways]
        return self._ways[entry.pk]

    def open_groups(self, own_key: str) -> set[int]:
        """Return the ids of the first entries of the log's groups that can be invoked on."""
        return {
            group.first.pk
            for group in self.log.groups
            if any(map(self._can_be_invoked, group.lines_to_invoke_on(own_key)))
        }

    def invokes_on(self, line: LogLine) -> Iterator[tuple[Roll, list[MoveButton]]]:
        """Yield each of a line's rolls that can be invoked on, with the buttons for that."""
        entry, record = line.entry, line.entry.record
        for roll in line.report.rolls if self._can_be_invoked(line) else ():
            if roll.can_be_invoked:
                offers = invoke_offers(self._table, record, roll)
                yield roll, [MoveButton(offer, record.who, entry.pk) for offer in offers]

    def attack_notes(self, who: str) -> list[AttackNote]:
        """Return someone's attacks that wait for a defense, and their latest attack or defense."""
        statuses, notes = list(attack_statuses(self._table.scene, who)), []
        for status in (each for each in statuses if each.is_waiting or each is statuses[-1]):
            line = _own_line(self.log.groups, status.key, who)
            if line is None and status.is_waiting:
                line = _own_line(self._longer_log, status.key, who)
            if line:
                notes.append(AttackNote(status, line.entry.pk, self._can_be_invoked(line)))
            elif status.is_waiting:
                notes.append(AttackNote(status))
        return notes

    @property
    def _table(self) -> Table:
        return self.log.reader.table

    def _can_be_invoked(self, line: LogLine) -> bool:
        entry = line.entry
        if line.has_own_roll and entry.pk not in self._is_open:
            answers = self._answers_to(entry)
            self._is_open[entry.pk] = not is_settled(self._table, entry.record, answers)
        return self._is_open.get(entry.pk, False)

    def _answers_to(self, entry: EntryCopy) -> list[MoveRecord]:
        """Return the moves that have answered one of the scene's attacks, in order."""
        ident, loaded = entry.record.ident, self.log.reader.loaded
        if ident not in self._table.scene.attacks:
            return []
        latest = loaded.latest_entries
        if not latest or latest[-1].pk > entry.pk:
            latest = copies_of(loaded.entries.filter(pk__gt=entry.pk))
        return [answer.record for answer in answers_to(entry, latest)]

    @cached_property
    def _longer_log(self) -> list[LogGroup]:
        return self.log.latest(_SEARCHED_FOR_AN_ATTACK)

    def _groups(self) -> Iterator[LogGroup]:
        """Yield the log, and then a longer one if something may hold an old roll open."""
        yield from self.log.groups
        scene = self._table.scene
        shown = {line.entry.record.ident for group in self.log.groups for line in group.lines}
        waiting = set(scene.unfinished_attacks)
        if scene.contest or scene.challenge or waiting - shown:
            yield from self._longer_log

    def _rolls_of(self, who: str) -> Iterator[LogLine]:
        for group in self._groups():
            for line in reversed(group.lines):
                roll = line.report.main_roll if line.has_own_roll else None
                if roll and roll.can_be_invoked and _is_by(line, who):
                    yield line


def attack_of(line: LogLine) -> str:
    """Return the key that the scene has for a line's attack, if it made or answered one."""
    return line.entry.record.answers or line.entry.record.ident


def _own_line(groups: list[LogGroup], attack: str, who: str) -> LogLine | None:
    """Return the line in which someone made an attack or answered it."""
    lines = (line for group in groups for line in group.lines if line.entry.record.who == who)
    return next((line for line in lines if line.entry.stands and attack_of(line) == attack), None)


def _is_by(line: LogLine, who: str) -> bool:
    if who != SCENE:
        return line.entry.record.who == who
    return not line.is_gm or line.mover.is_gms
