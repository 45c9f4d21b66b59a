"""The log of moves, as one person may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet, prefetch_related_objects

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.models import Character
from play.buttons import UNDO, MoveButton
from play.models import LogEntry
from play.roster import TableRoster
from rules.engine.caching import cached_property
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.offers import Offer
from rules.engine.play.remaking import is_settled
from rules.engine.play.report import MoveReport, Roll
from rules.engine.play.scene import SCENE, is_foe

DEFAULT_LENGTH = 15
MAX_LENGTH = 600


@dataclass(frozen=True)
class LogLine:
    """One log entry as a reader sees it. Of a closed sheet or a foe, only what is public shows."""

    entry: LogEntry
    who: str
    rights: Right
    is_gm: bool
    roster: TableRoster
    others: list[tuple[str, MoveReport]]
    """What it did to others whom the reader may see, each with their name."""

    @property
    def is_open(self) -> bool:
        if self.entry.record.who == SCENE or Right.INSPECT in self.rights:
            return True
        return self.entry.was_open and Right.SEE in self.rights

    @property
    def report(self) -> MoveReport:
        report = self.entry.record.report
        if self.is_open:
            return report
        title = "A roll" if report.rolls else ""
        return MoveReport(title=title, rolls=report.rolls, announcements=report.announcements)

    @property
    def is_shown(self) -> bool:
        return bool(self.is_open or self.report.rolls or self.report.announcements or self.others)

    @property
    def has_own_roll(self) -> bool:
        """Whether it stands, and has a roll that the reader could invoke on."""
        stands = self.entry.state == LogEntry.State.STANDS and Right.INSPECT in self.rights
        return stands and any(roll.can_be_invoked for roll in self.report.rolls)

    @cached_property
    def can_be_invoked(self) -> bool:
        if not self.has_own_roll:
            return False
        answers = [answer.record for answer in self.entry.answers_in(self.roster.scene)]
        return not is_settled(self.roster.table, self.entry.record, answers)

    def invokes(self) -> list[tuple[Roll, list[MoveButton]]]:
        record, table = self.entry.record, self.roster.table
        rolls = (roll for roll in self.report.rolls if self.can_be_invoked and roll.can_be_invoked)
        offers = ((roll, invoke_offers(table, record, roll)) for roll in rolls)
        return [
            (roll, [MoveButton(offer, record.who, self.entry.pk) for offer in ways])
            for roll, ways in offers
        ]

    @property
    def gm_lines(self) -> list[str]:
        return self.report.gm_lines if self.is_gm or not self.entry.was_in_campaign else []

    @property
    def other_author(self) -> str:
        """The name of whoever made the move, if it was not the character's player."""
        character = self.entry.character
        if character is None or character.belongs_to_gms or not self.entry.was_in_campaign:
            return ""
        if self.entry.record.is_automatic:
            return ""
        is_owners = character.owner_id == self.entry.author_id
        return "" if is_owners else str(self.entry.author or "a former member")


@dataclass(frozen=True)
class LogGroup:
    """The log lines that one request made. They are shown and undone together."""

    lines: list[LogLine]
    reader: User

    @property
    def first(self) -> LogEntry:
        return self.lines[0].entry

    @property
    def undone(self) -> LogEntry | None:
        """The entry that says who undid it, if all of it is undone. A GM can reverse one part."""
        is_undone = all(line.entry.state == LogEntry.State.UNDONE for line in self.lines)
        return self.first if is_undone else None

    @property
    def undo(self) -> MoveButton | None:
        def may_undo(line: LogLine) -> bool:
            may_play = line.entry.record.who == SCENE or Right.INSPECT in line.rights
            return may_play and line.entry.may_be_undone_by(self.reader, is_gm=line.is_gm)

        stands = any(line.entry.state == LogEntry.State.STANDS for line in self.lines)
        made = [line for line in self.lines if not line.entry.record.is_automatic]
        if not (stands and made and all(map(may_undo, made))):
            return None
        offer = Offer("Undo", {"move": UNDO}, title=self.lines[0].report.title)
        return MoveButton(offer, SCENE, self.first.pk)

    @property
    def own_lines(self) -> list[LogLine]:
        """The lines with a roll to invoke on: on a sheet its character's, on the table anyone's."""
        own = self.lines[0].roster.own
        lines = (line for line in self.lines if line.has_own_roll)
        return [line for line in lines if own is None or line.entry.character_id == own.id]

    @property
    def can_be_invoked(self) -> bool:
        return any(line.can_be_invoked for line in self.own_lines)


@dataclass(frozen=True)
class VisibleLog:
    """The part of a log that one person may read."""

    reader: User
    roster: TableRoster
    """Outside a campaign, the log is its own character's alone."""

    @property
    def membership(self) -> Membership | None:
        return self.roster.membership

    def latest(self, amount: int) -> list[LogGroup]:
        return self._grouped(list(self._entries()[:amount]))

    def where(self, amount: int, **conditions: Any) -> tuple[list[LogGroup], int | None]:
        """Return the latest groups among some entries, and the id below which there may be more."""
        entries = list(self._entries().filter(**conditions)[:amount])
        return self._grouped(entries), entries[-1].pk if len(entries) == amount else None

    def group_of(self, entry_id: int) -> LogGroup | None:
        """Return the group that an entry is in, if the reader may see it."""
        tokens = LogEntry.objects.filter(pk=entry_id).values("token")
        return next(iter(self._grouped(list(self._entries().filter(token__in=tokens)))), None)

    def _entries(self) -> QuerySet[LogEntry]:
        entries = LogEntry.objects.select_related("author")
        if self.membership is None:
            return entries.filter(character=self.roster.own, was_in_campaign=False)
        if not self._is_gm:
            entries = entries.filter(Q(is_hidden=False) | Q(author=self.reader))
        return entries.filter(campaign=self.membership.campaign)

    @property
    def _is_gm(self) -> bool:
        return bool(self.membership and self.membership.is_gm)

    def _grouped(self, entries: list[LogEntry]) -> list[LogGroup]:
        characters = self._characters_in(entries)
        prefetch_related_objects([entry for entry in entries if entry.undone_by_id], "undone_by")
        lines = []
        for entry in entries:
            if entry.character_id:
                entry.character = characters[entry.character_id.hex]
            who, rights = self._mover(entry)
            others = list(self._others(entry, characters))
            lines.append(LogLine(entry, who, rights, self._is_gm, self.roster, others))
        shown = (line for line in lines if line.is_shown)
        grouped = groupby(shown, key=attrgetter("entry.token"))
        return [LogGroup(list(group)[::-1], self.reader) for _, group in grouped]

    def _characters_in(self, entries: list[LogEntry]) -> dict[str, Character]:
        """Return the characters that made the moves, and the party that they may have reached."""
        characters = self.roster.at_hand()
        movers = {entry.character_id.hex for entry in entries if entry.character_id}
        reached = (key for entry in entries for key in entry.record.report.others)
        if movers - set(characters) or not all(map(is_foe, reached)):
            characters |= {character.id.hex: character for character in self.roster.characters}
        if missing := movers - set(characters):
            loaded = Character.objects.select_related("owner").filter(pk__in=missing)
            characters |= {character.id.hex: character for character in loaded}
        return characters

    def _mover(self, entry: LogEntry) -> tuple[str, Right]:
        if entry.character:
            return self._name_and_rights(entry.character, entry.campaign_id)
        if is_foe(entry.record.who):
            return entry.record.report.foe_name, Right.INSPECT if self._is_gm else Right.NONE
        return str(entry.author or "The table"), Right.NONE

    def _others(
        self, entry: LogEntry, characters: dict[str, Character]
    ) -> Iterator[tuple[str, MoveReport]]:
        for key, report in entry.record.report.others.items():
            if is_foe(key) and self._is_gm:
                yield report.foe_name, report
            elif key in characters:
                name, rights = self._name_and_rights(characters[key], entry.campaign_id)
                if Right.INSPECT in rights or (entry.was_open and Right.SEE in rights):
                    yield name, report

    def _name_and_rights(self, character: Character, campaign_id: UUID | None) -> tuple[str, Right]:
        if character.campaign_id != campaign_id or character.deleted_at:
            return "Someone who left", Right.NONE
        rights = rights_of(self.reader, character, self.membership)
        if not (Right.SEE in rights or character.belongs_to_gms):
            return character.owner.get_username(), rights
        return str(character), rights
