"""The log of moves, as one person may read it."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db.models import Q, QuerySet, prefetch_related_objects

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.models import Character
from play.buttons import SCENE, UNDO, MoveButton
from play.models import LogEntry
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.offers import Offer
from rules.engine.play.report import MoveReport, Roll

DEFAULT_LENGTH = 15
MAX_LENGTH = 600


@dataclass(frozen=True)
class LogLine:
    """One log entry as a reader sees it. Of a closed sheet, only the dice and totals show."""

    entry: LogEntry
    who: str
    rights: Right
    is_gm: bool

    @property
    def is_open(self) -> bool:
        if self.entry.character is None or Right.INSPECT in self.rights:
            return True
        return self.entry.was_open and Right.SEE in self.rights

    @property
    def report(self) -> MoveReport:
        report = self.entry.record.report
        return report if self.is_open else MoveReport(title="A roll", rolls=report.rolls)

    @property
    def gm_lines(self) -> list[str]:
        return self.report.gm_lines if self.is_gm or not self.entry.was_in_campaign else []

    @property
    def other_author(self) -> str:
        """The name of whoever made the move, if it was not the character's player."""
        character = self.entry.character
        if character is None or character.belongs_to_gms or not self.entry.was_in_campaign:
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
            may_play = line.entry.character is None or Right.INSPECT in line.rights
            return may_play and line.entry.may_be_undone_by(self.reader, is_gm=line.is_gm)

        stands = any(line.entry.state == LogEntry.State.STANDS for line in self.lines)
        if not stands or not all(map(may_undo, self.lines)):
            return None
        offer = Offer("Undo", {"move": UNDO}, title=self.lines[0].report.title)
        return MoveButton(offer, SCENE, self.first.pk)

    @property
    def can_be_invoked(self) -> bool:
        line = self.lines[0]
        stands = self.first.state == LogEntry.State.STANDS and Right.INSPECT in line.rights
        return stands and any(roll.can_be_invoked for roll in line.report.rolls)

    def invokes(self, character: Character) -> list[tuple[Roll, list[MoveButton]]]:
        rolls = self.lines[0].report.rolls if self.can_be_invoked else []
        actor, target, entry = character.actor, character.id.hex, self.first.pk
        return [
            (roll, [MoveButton(offer, target, entry) for offer in invoke_offers(actor, roll)])
            for roll in rolls
            if roll.can_be_invoked
        ]


@dataclass(frozen=True)
class VisibleLog:
    """The part of a log that one person may read."""

    reader: User
    membership: Membership | None
    character: Character | None = None
    """The character whose sheet shows it. Outside a campaign, the log is theirs alone."""

    def latest(self, amount: int) -> list[LogGroup]:
        return self._grouped(list(self._entries()[:amount]))

    def group_of(self, entry_id: int) -> LogGroup | None:
        """Return the group that an entry is in, if the reader may see it."""
        tokens = LogEntry.objects.filter(pk=entry_id).values("token")
        return next(iter(self._grouped(list(self._entries().filter(token__in=tokens)))), None)

    def _entries(self) -> QuerySet[LogEntry]:
        entries = LogEntry.objects.select_related("author")
        if self.membership is None:
            return entries.filter(character=self.character, was_in_campaign=False)
        if not self._is_gm:
            entries = entries.filter(Q(is_hidden=False) | Q(author=self.reader))
        return entries.filter(campaign=self.membership.campaign)

    @property
    def _is_gm(self) -> bool:
        return bool(self.membership and self.membership.is_gm)

    def _grouped(self, entries: list[LogEntry]) -> list[LogGroup]:
        characters = {self.character.id: self.character} if self.character else {}
        if others := {entry.character_id for entry in entries} - {None, *characters}:
            characters |= Character.objects.select_related("owner").in_bulk(others)
        prefetch_related_objects([entry for entry in entries if entry.undone_by_id], "undone_by")
        lines = []
        for entry in entries:
            if entry.character_id is None:
                who, rights = str(entry.author or "The table"), Right.NONE
            else:
                entry.character = characters[entry.character_id]
                who, rights = self._name_and_rights(entry.character, entry.campaign_id)
            line = LogLine(entry, who, rights, self._is_gm)
            if line.is_open or line.report.rolls:
                lines.append(line)
        grouped = groupby(lines, key=attrgetter("entry.token"))
        return [LogGroup(list(group)[::-1], self.reader) for _, group in grouped]

    def _name_and_rights(self, character: Character, campaign_id: UUID | None) -> tuple[str, Right]:
        if character.campaign_id != campaign_id or character.deleted_at:
            return "Someone who left", Right.NONE
        rights = rights_of(self.reader, character, self.membership)
        if not (Right.SEE in rights or character.belongs_to_gms):
            return character.owner.get_username(), rights
        return str(character), rights
