"""The log, as one person may read it."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db.models import BigIntegerField, Q, QuerySet

from accounts.models import User, name_of
from campaigns.prepared import Prepared, blank
from characters.access import Right, rights_of
from characters.models import Character, PlayEntry
from characters.play.commands import SCENE, UNDO, Control
from characters.play.company import Company
from rules.engine.play.invoking import invoke_offers
from rules.engine.play.offers import Offer
from rules.engine.play.report import Report, Roll

USUAL_LENGTH = 15
LONGEST = 600

_NAMES = {"author_name": name_of("author"), "undoer_name": name_of("undone_by")}
_named = PlayEntry.objects.annotate(**_NAMES)


def _own_entries(character: Character | None) -> QuerySet[PlayEntry]:
    return _named.filter(character=character, was_in_campaign=False)


def _entries_at(campaign_id: UUID, player: User | None) -> QuerySet[PlayEntry]:
    """Without a player, the hidden ones too."""
    entries = _named.filter(campaign=campaign_id)
    return entries.filter(Q(is_hidden=False) | Q(author=player)) if player else entries


_OWN = Prepared(_own_entries(blank("character")))
_OF_A_GM = Prepared(_entries_at(blank("campaign"), None))
_OF_A_PLAYER = Prepared(_entries_at(blank("campaign"), blank("reader", BigIntegerField)))


@dataclass(frozen=True)
class Line:
    """One entry. Of a sheet that is closed to the reader, only the dice and totals show."""

    entry: PlayEntry
    who: str
    rights: Right
    is_gm: bool

    @property
    def is_open(self) -> bool:
        if self.entry.character is None or Right.INSPECT in self.rights:
            return True
        return self.entry.was_open and Right.SEE in self.rights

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
        character, author = self.entry.character, self.entry.author_name
        is_players = character and (
            character.is_gms_own or character.owner_id == self.entry.author_id
        )
        if is_players or character is None or not self.entry.was_in_campaign:
            return ""
        return author or "a former member"


@dataclass(frozen=True)
class Moment:
    """All that one request did."""

    lines: list[Line]
    reader: User

    @property
    def first(self) -> PlayEntry:
        return self.lines[0].entry

    @property
    def undone(self) -> PlayEntry | None:
        """The entry that says who undid it, if all of it is undone. A GM can reverse one part."""
        is_undone = all(line.entry.state == PlayEntry.State.UNDONE for line in self.lines)
        return self.first if is_undone else None

    @cached_property
    def looks(self) -> tuple[object, ...]:
        """All that its text and buttons depend on. An entry's report never changes."""
        first = self.first
        lines = (
            (
                line.entry.pk,
                line.entry.state,
                line.who,
                line.rights.value,
                line.is_open,
                line.is_gm,
                line.by_someone_else,
            )
            for line in self.lines
        )
        return first.token, first.state, first.undoer_name, self.undo is None, *lines

    @property
    def undo(self) -> Control | None:
        def may_undo(line: Line) -> bool:
            may_play = line.entry.character is None or Right.INSPECT in line.rights
            return may_play and line.entry.may_be_undone_by(self.reader, is_gm=line.is_gm)

        stands = any(line.entry.state == PlayEntry.State.STANDS for line in self.lines)
        if not stands or not all(map(may_undo, self.lines)):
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
    company: Company | None
    character: Character | None = None
    """The one whose sheet it is on. Outside a campaign, it is that one's own log."""

    def latest(self, amount: int) -> list[Moment]:
        if self.company is None:
            assert self.character
            return self._moments(_OWN.all(character=self.character.id, limit=amount))
        campaign, reader = self.company.seat.campaign_id, self.reader.pk
        query = _OF_A_GM if self._is_gm else _OF_A_PLAYER
        return self._moments(query.all(campaign=campaign, reader=reader, limit=amount))

    def around(self, entry_id: int) -> Moment | None:
        if self.company is None:
            entries = _own_entries(self.character)
        else:
            player = None if self._is_gm else self.reader
            entries = _entries_at(self.company.seat.campaign_id, player)
        tokens = PlayEntry.objects.filter(pk=entry_id).values("token")
        return next(iter(self._moments(list(entries.filter(token__in=tokens)))), None)

    @property
    def _is_gm(self) -> bool:
        return bool(self.company and self.company.seat.is_gm)

    def _moments(self, entries: list[PlayEntry]) -> list[Moment]:
        characters = {each.id: each for each in (self.company.characters if self.company else ())}
        if self.character:
            characters[self.character.id] = self.character
        if others := {entry.character_id for entry in entries} - {None, *characters}:
            characters |= Character.objects.for_showing().in_bulk(others)
        known = cache(self._known_as)
        lines = []
        for entry in entries:
            if entry.character_id is None:
                who, rights = entry.author_name or "The table", Right.NONE
            else:
                entry.character = characters[entry.character_id]
                who, rights = known(entry.character, entry.campaign_id)
            line = Line(entry, who, rights, self._is_gm)
            if line.is_open or line.report.rolls:
                lines.append(line)
        grouped = groupby(lines, key=attrgetter("entry.token"))
        return [Moment(list(group)[::-1], self.reader) for _, group in grouped]

    def _known_as(self, character: Character, campaign_id: UUID | None) -> tuple[str, Right]:
        if character.campaign_id != campaign_id or character.deleted_at:
            return "Someone who left", Right.NONE
        rights = rights_of(self.reader, character, self.company.seat if self.company else None)
        if not (Right.SEE in rights or character.is_gms_own):
            return character.owner_name, rights
        return str(character), rights
