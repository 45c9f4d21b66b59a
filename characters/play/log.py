"""The log, as one person may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.models import Character, PlayEntry
from characters.play.commands import SCENE, UNDO, Control
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.offers import Offer
from rules.engine.play.report import Report, Roll

USUAL_LENGTH = 15
LONGEST = 600


@dataclass(frozen=True)
class Line:
    """One entry. Of a sheet that is closed to the reader, only the dice and totals show."""

    entry: PlayEntry
    who: str
    rights: Right
    is_gm: bool

    @property
    def is_open(self) -> bool:
        character = self.entry.character
        return character is None or character.is_gms_own or Right.SEE in self.rights

    @property
    def report(self) -> Report:
        report = self.entry.record.report
        return report if self.is_open else Report(title="A roll", rolls=report.rolls)

    @property
    def gm_lines(self) -> list[str]:
        return self.report.gm_lines if self.is_gm or not self.entry.was_in_campaign else []

    @property
    def by_someone_else(self) -> str:
        """Whose hand it was, if not the player's."""
        character, author = self.entry.character, self.entry.author
        is_players = character and (
            character.is_gms_own or character.owner_id == self.entry.author_id
        )
        return "" if is_players or character is None else str(author or "a former member")


@dataclass(frozen=True)
class Moment:
    """All that one request did."""

    lines: list[Line]
    reader: User

    @property
    def first(self) -> PlayEntry:
        return self.lines[0].entry

    @property
    def looks(self) -> tuple[object, ...]:
        """All that its text depends on. An entry's report never changes."""
        first = self.first
        lines = (
            (line.entry.pk, line.who, line.is_open, line.is_gm, line.by_someone_else)
            for line in self.lines
        )
        return first.token, first.state, str(first.undone_by), first.campaign_id, *lines

    @property
    def undo(self) -> Control | None:
        def may_undo(line: Line) -> bool:
            if line.entry.character is None:
                return line.is_gm or line.entry.author_id == self.reader.pk
            return Right.INSPECT in line.rights

        if self.first.state != PlayEntry.State.STANDS or not all(map(may_undo, self.lines)):
            return None
        offer = Offer("Undo", {"move": UNDO}, title=self.lines[0].report.title)
        return Control(offer, SCENE, self.first.pk)

    @property
    def can_be_invoked(self) -> bool:
        line = self.lines[0]
        stands = self.first.state == PlayEntry.State.STANDS and Right.INSPECT in line.rights
        return stands and any(roll.can_be_invoked for roll in line.report.rolls)

    def invokes(self, character: Character) -> list[tuple[Roll, list[Control]]]:
        rolls = self.lines[0].report.rolls if self.can_be_invoked else []
        target, entry = character.id.hex, self.first.pk
        return [
            (roll, [Control(each, target, entry) for each in invoke_offers(character.actor, roll)])
            for roll in rolls
            if roll.can_be_invoked
        ]


@dataclass(frozen=True)
class Log:
    reader: User
    seat: Membership | None
    character: Character | None = None
    """The one whose own log it is, outside a campaign."""

    @property
    def entries(self) -> QuerySet[PlayEntry]:
        if self.seat is None:
            entries = PlayEntry.objects.filter(character=self.character, was_in_campaign=False)
        else:
            entries = PlayEntry.objects.filter(campaign=self.seat.campaign_id)
            if not self.seat.is_gm:
                entries = entries.filter(Q(is_hidden=False) | Q(author=self.reader))
        return entries.select_related("author", "undone_by")

    def latest(self, amount: int, known: Iterable[Character]) -> list[Moment]:
        return self._moments(list(self.entries[:amount]), known)

    def around(self, entry_id: int, known: Iterable[Character]) -> Moment | None:
        tokens = PlayEntry.objects.filter(pk=entry_id).values("token")
        moments = self._moments(list(self.entries.filter(token__in=tokens)), known)
        return moments[0] if moments else None

    def _moments(self, entries: list[PlayEntry], known: Iterable[Character]) -> list[Moment]:
        characters = {character.id: character for character in known}
        if others := {entry.character_id for entry in entries} - {None, *characters}:
            characters |= Character.objects.for_showing().in_bulk(others)
        lines = []
        for entry in entries:
            entry.character = characters[entry.character_id] if entry.character_id else None
            line = self._line(entry)
            if line.is_open or line.report.rolls:
                lines.append(line)
        grouped = groupby(lines, key=attrgetter("entry.token"))
        return [Moment(list(group)[::-1], self.reader) for _, group in grouped]

    def _line(self, entry: PlayEntry) -> Line:
        character, is_gm = entry.character, bool(self.seat and self.seat.is_gm)
        if character is None:
            return Line(entry, str(entry.author or "The table"), Right.NONE, is_gm)
        still_here = character.campaign_id == entry.campaign_id and not character.deleted_at
        rights = rights_of(self.reader, character, self.seat) if still_here else Right.NONE
        if not still_here:
            who = "Someone who left"
        elif Right.SEE in rights or character.is_gms_own:
            who = character.played_name
        else:
            who = character.owner.get_username()
        return Line(entry, who, rights, is_gm)
