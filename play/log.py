"""The log of moves, as one person may read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from characters.access import Right, rights_of
from characters.models import Character
from play.buttons import UNDO, MoveButton
from play.entry_copies import EntryCopy, copies_of, may_undo
from play.loaded_tables import LATEST_ENTRIES
from play.models import LogEntry
from play.reader import TableReader
from rules.engine.caching import cached_property
from rules.engine.play.offers import Offer
from rules.engine.play.report import MoveReport
from rules.engine.play.scene import SCENE, is_foe

DEFAULT_LENGTH = 15
MAX_LENGTH = 600
_LEFT = "Someone who left"
_CHARACTERS_KEY = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Mover:
    """Whoever made a move or was reached by it, as a reader knows them."""

    name: str
    may_see: bool = False
    may_play: bool = False
    is_gms: bool = True
    """Whether it is a foe, an NPC or the scene."""
    player_id: int | None = None


@dataclass(frozen=True)
class LogLine:
    """One log entry as a reader sees it. Of a closed sheet or a foe, only what is public shows."""

    entry: EntryCopy
    mover: Mover
    is_gm: bool
    others: list[tuple[str, MoveReport]]
    """What it did to others whom the reader may see, each with their name."""

    @property
    def is_open(self) -> bool:
        if self.entry.record.who == SCENE or self.mover.may_play:
            return True
        return self.entry.was_open and self.mover.may_see

    @cached_property
    def report(self) -> MoveReport:
        report = self.entry.record.report
        if self.is_open:
            return report
        title = "A roll" if report.rolls else ""
        return MoveReport(title=title, rolls=report.rolls, announcements=report.announcements)

    @property
    def is_shown(self) -> bool:
        report = self.entry.record.report
        return bool(self.is_open or report.rolls or report.announcements or self.others)

    @property
    def has_own_roll(self) -> bool:
        """Whether it stands, and has a roll that the reader could invoke on."""
        is_theirs = self.entry.stands and self.mover.may_play
        return is_theirs and any(roll.can_be_invoked for roll in self.report.rolls)

    @property
    def gm_lines(self) -> list[str]:
        return self.report.gm_lines if self.is_gm or not self.entry.was_in_campaign else []

    @property
    def other_author(self) -> str:
        """The name of whoever made the move, if it was not the character's player."""
        entry = self.entry
        if self.mover.is_gms or not entry.was_in_campaign or entry.record.is_automatic:
            return ""
        return "" if self.mover.player_id == entry.author_id else entry.author or "a former member"


@dataclass(frozen=True)
class LogGroup:
    """The log lines that one request made. They are shown and undone together."""

    lines: list[LogLine]
    reader_id: int

    @property
    def first(self) -> EntryCopy:
        return self.lines[0].entry

    @property
    def undone(self) -> EntryCopy | None:
        """The entry that says who undid it, if all of it is undone. A GM can reverse one part."""
        is_undone = all(line.entry.state == LogEntry.State.UNDONE for line in self.lines)
        return self.first if is_undone else None

    @property
    def undo(self) -> MoveButton | None:
        def is_theirs(line: LogLine) -> bool:
            may_play = line.entry.record.who == SCENE or line.mover.may_play
            return may_play and may_undo(line.entry, self.reader_id, is_gm=line.is_gm)

        stands = any(line.entry.stands for line in self.lines)
        made = [line for line in self.lines if not line.entry.record.is_automatic]
        if not (stands and made and all(map(is_theirs, made))):
            return None
        offer = Offer("Undo", {"move": UNDO}, title=self.lines[0].report.title)
        return MoveButton(offer, SCENE, self.first.pk)

    def lines_to_invoke_on(self, own_key: str) -> list[LogLine]:
        """Return the lines with a roll: on a sheet its character's, and on the table anyone's."""
        lines = (line for line in self.lines if line.has_own_roll)
        return [line for line in lines if own_key in ("", line.entry.record.who)]


@dataclass(frozen=True)
class VisibleLog:
    """The part of a log that one person may read."""

    reader: TableReader
    length: int = DEFAULT_LENGTH

    @cached_property
    def groups(self) -> list[LogGroup]:
        """The latest ones."""
        return self.latest(self.length)

    @property
    def last_roll(self) -> LogLine | None:
        lines = (line for group in self.groups for line in group.lines)
        return next((line for line in lines if line.entry.stands and line.report.rolls), None)

    def latest(self, amount: int) -> list[LogGroup]:
        if amount <= LATEST_ENTRIES:
            loaded = self.reader.loaded.latest_entries
            visible = list(filter(self._is_visible, loaded))
            if len(visible) >= amount or len(loaded) < LATEST_ENTRIES:
                return self._grouped(visible[:amount])
        return self._grouped(copies_of(self._visible_entries(), amount))

    def where(self, amount: int, **conditions: Any) -> tuple[list[LogGroup], int | None]:
        """Return the latest groups among some entries, and the id below which there may be more."""
        entries = copies_of(self._visible_entries().filter(**conditions), amount)
        return self._grouped(entries), entries[-1].pk if len(entries) == amount else None

    def group_of(self, entry_id: int) -> LogGroup | None:
        """Return the group that an entry is in, if the reader may see it."""
        tokens = LogEntry.objects.filter(pk=entry_id).values("token")
        entries = copies_of(self._visible_entries().filter(token__in=tokens))
        return next(iter(self._grouped(entries)), None)

    def _is_visible(self, entry: EntryCopy) -> bool:
        return self._sees_hidden or not entry.is_hidden or entry.author_id == self.reader.user.pk

    def _visible_entries(self) -> QuerySet[LogEntry]:
        entries = self.reader.loaded.entries
        if self._sees_hidden:
            return entries
        return entries.filter(Q(is_hidden=False) | Q(author=self.reader.user))

    @property
    def _sees_hidden(self) -> bool:
        return self.reader.is_gm or self.reader.membership is None

    def _grouped(self, entries: list[EntryCopy]) -> list[LogGroup]:
        movers = {each.id.hex: self._as_mover(each) for each in self._characters_in(entries)}
        is_gm = self.reader.is_gm
        lines = (
            LogLine(entry, self._mover(entry, movers), is_gm, list(self._others(entry, movers)))
            for entry in entries
        )
        shown = (line for line in lines if line.is_shown)
        grouped = groupby(shown, key=attrgetter("entry.token"))
        return [LogGroup(list(group)[::-1], self.reader.user.pk) for _, group in grouped]

    def _characters_in(self, entries: list[EntryCopy]) -> list[Character]:
        """Return the characters that made the moves, and those that the moves reached."""
        roster = self.reader.loaded.roster
        ids = {entry.character_id for entry in entries if entry.character_id}
        reached = {key for entry in entries for key in entry.record.report.others}
        ids |= {UUID(key) for key in reached if _CHARACTERS_KEY.fullmatch(key)}
        found = [each for each in roster.characters if each.id in ids]
        if missing := ids - {character.id for character in found}:
            found += Character.objects.select_related("owner").filter(pk__in=missing)
        return found

    def _mover(self, entry: EntryCopy, movers: dict[str, Mover]) -> Mover:
        if entry.character_id:
            return movers.get(entry.character_id.hex, Mover(_LEFT))
        if is_foe(entry.record.who):
            return Mover(entry.record.report.foe_name, may_play=self.reader.is_gm)
        return Mover(entry.author or "The table")

    def _others(
        self, entry: EntryCopy, movers: dict[str, Mover]
    ) -> Iterator[tuple[str, MoveReport]]:
        for key, report in entry.record.report.others.items():
            if is_foe(key) and self.reader.is_gm:
                yield report.foe_name, report
            elif (other := movers.get(key)) and (
                other.may_play or (entry.was_open and other.may_see)
            ):
                yield other.name, report

    def _as_mover(self, character: Character) -> Mover:
        reader, is_gms = self.reader, character.belongs_to_gms
        if character.campaign_id != reader.campaign_id or character.deleted_at:
            return Mover(_LEFT, is_gms=is_gms, player_id=character.owner_id)
        rights = rights_of(reader.user, character, reader.membership)
        may_see, may_play = Right.SEE in rights, Right.INSPECT in rights
        name = str(character) if may_see or is_gms else character.owner.get_username()
        return Mover(name, may_see, may_play, is_gms, character.owner_id)
