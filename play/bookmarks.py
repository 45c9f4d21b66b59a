"""Telling whether a live sheet needs only its log drawn again.

Much of what happens at a table is rolls, and other people's boxes and fate points, which leave a
sheet's tabs as they are. A page holds a bookmark of its version and the last log entry. If each
write since then is such a move, the tabs are not sent. Any other write sends them all.
"""

from dataclasses import dataclass
from typing import Self

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.crypto import salted_hmac

from characters.models import Character
from play.live_page import LivePage
from play.models import LogEntry
from rules.engine.play.scene import SCENE

MOST_MOVES_BEHIND = 20
_NEVER_ON_OTHER_SHEETS = ("marks", "fate_points", "fate_point_moves")


@dataclass(frozen=True)
class Bookmark:
    """What a live sheet was drawn from."""

    scope: str
    """Its reader, its campaign, and the aspects that it offers to invoke."""
    version: int
    last_entry: int

    @classmethod
    def now(cls, page: LivePage) -> Self:
        last_entry = _entries(_character_of(page)).values_list("pk", flat=True).first() or 0
        return cls(_scope(page), page.version.number, last_entry)

    @classmethod
    def in_query(cls, query: QueryDict) -> Self | None:
        match str(query.get("bookmark", ""))[:100].split("."):
            case [scope, version, last_entry] if _is_an_id(version) and _is_an_id(last_entry):
                return cls(scope, int(version), int(last_entry))
        return None

    def __str__(self) -> str:
        return f"{self.scope}.{self.version}.{self.last_entry}"

    def past_the_log(self, page: LivePage) -> Self | None:
        """Return the page's bookmark now, if no write since this one can have changed the tabs."""
        character, version = _character_of(page), page.version.number
        writes = version - self.version
        if self.scope != _scope(page) or not 0 < writes <= MOST_MOVES_BEHIND:
            return None
        entries = list(_entries(character).filter(pk__gt=self.last_entry)[: writes + 1])
        # Every request that logs is a write of its own, so equal counts leave room for no other.
        if not len(entries) == len({entry.token for entry in entries}) == writes:
            return None
        if any(_may_change_tabs(entry, character) for entry in entries):
            return None
        return type(self)(self.scope, version, entries[0].pk)


def _is_an_id(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 18


def _character_of(page: LivePage) -> Character:
    assert page.roster.own
    return page.roster.own


def _scope(page: LivePage) -> str:
    character = _character_of(page)
    ways = [sorted(page.open_rolls.ways(who)) for who in (character.id.hex, SCENE)]
    return salted_hmac(__name__, repr((page.user.pk, character.campaign_id, ways))).hexdigest()[:16]


def _entries(character: Character) -> QuerySet[LogEntry]:
    if character.campaign_id:
        return LogEntry.objects.filter(campaign=character.campaign_id)
    return LogEntry.objects.filter(character=character)


def _may_change_tabs(entry: LogEntry, character: Character) -> bool:
    record = entry.record
    if entry.character_id is None or record.elsewhere:
        return True
    if entry.character_id == character.id:
        return bool(record.differences or record.reversal or entry.follows_id)
    # A sheet shows others' aspects and consequences, and who is out.
    return any(each.path[0] not in _NEVER_ON_OTHER_SHEETS for each in record.differences)
