"""What the rules can tell a GM about the party, beside each prepared scene."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Membership
from play.models import LogEntry
from play.roster import TableRoster
from rules.engine.play.compel_history import COMPEL_MOVES, overdue_aspects
from rules.engine.play.odds import SceneOdds, party_strength, scene_odds
from rules.engine.play.records import MoveRecord
from rules.engine.runs import PreparedScene

_ASPECTS_SHOWN = 5


class SceneAdvice:
    """The party and the log, read once for all the scenes of a page."""

    def __init__(self, membership: Membership) -> None:
        roster = TableRoster(membership.campaign)
        sheets = {character.id.hex: character.sheet for character in roster.party}
        self._table = roster.table
        self._party = party_strength(self._table, list(sheets.values()))
        self.overdue = overdue_aspects(sheets, _compel_moves(membership.campaign))[:_ASPECTS_SHOWN]

    def odds(self, scene: PreparedScene) -> SceneOdds | None:
        return scene_odds(self._table, [foe.stats for foe in scene.foes], self._party)


def _compel_moves(campaign: Campaign) -> Iterator[tuple[datetime, MoveRecord]]:
    """Yield the moves that stand and may be about a compel. The log is stored as text."""
    names_one = Q()
    for name in COMPEL_MOVES:
        names_one |= Q(text__contains=f'"{name}"')
    standing = campaign.log_entries.filter(state=LogEntry.State.STANDS).order_by("id")
    for entry in standing.alias(text=Cast("data", TextField())).filter(names_one):
        yield entry.made_at, entry.record
