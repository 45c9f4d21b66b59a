"""What live pages read from the database, loaded once for all the pages at a table.

After a move, every page at its table asks what has changed. Each checks its own reader's rights,
and then reads the table that the move left. That is found by the campaign's `state_version`, which
every write raises, so it is what the page would have loaded itself. No move starts from it.
"""

import threading
from contextlib import suppress
from typing import Any
from uuid import UUID

from cachetools import TTLCache
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from characters.models import Award, Revision
from play.archive import ArchiveIndex, archive_index, shown_handouts
from play.entry_copies import EntryCopy, copies_of
from play.models import LogEntry, UnreviewedChange
from play.roster import TableRoster, by_character
from rules.engine.caching import cached_property
from rules.engine.play.archive import ShownHandout

LATEST_ENTRIES = 20
_SECONDS_KEPT = 60
_MOST_CHARACTERS_KEPT = 600


class LoadedTable:
    """A roster, with the other rows that live pages show. Each kind is loaded on demand."""

    def __init__(self, roster: TableRoster) -> None:
        self.roster = roster

    @property
    def entries(self) -> QuerySet[LogEntry]:
        """The whole log. Outside a campaign, it is the one character's."""
        if self.roster.campaign:
            return LogEntry.objects.filter(campaign=self.roster.campaign)
        return LogEntry.objects.filter(character=self.roster.own, was_in_campaign=False)

    @cached_property
    def latest_entries(self) -> list[EntryCopy]:
        """Hidden ones too."""
        return copies_of(self.entries, LATEST_ENTRIES)

    @cached_property
    def awards(self) -> dict[UUID, list[Award]]:
        return by_character(Award.objects.filter(self._of_anyone_here))

    @cached_property
    def unreviewed_changes(self) -> dict[UUID, list[UnreviewedChange]]:
        return by_character(UnreviewedChange.objects.filter(self._of_anyone_here))

    @cached_property
    def approvals(self) -> dict[Any, Revision]:
        """The approved revisions of those in the scene, by their own ids, and without choices."""
        ids = [each.approved_id for each in self.roster.characters if each.approved_id]
        return Revision.objects.only("number", "state").in_bulk(ids)

    @cached_property
    def archive_index(self) -> ArchiveIndex:
        assert self.roster.campaign
        return archive_index(self.roster.campaign.pk)

    @cached_property
    def handouts(self) -> dict[str, ShownHandout]:
        """The handouts that have been shown in this scene."""
        campaign, keys = self.roster.campaign, self.roster.scene.handouts
        return shown_handouts(campaign.pk, keys) if campaign and keys else {}

    @property
    def _of_anyone_here(self) -> Q:
        campaign = self.roster.campaign
        return Q(character__campaign=campaign) if campaign else Q(character=self.roster.own)


_lock = threading.Lock()
_shared: TTLCache[UUID, tuple[int, LoadedTable]] = TTLCache(
    _MOST_CHARACTERS_KEPT, _SECONDS_KEPT, getsizeof=lambda kept: 1 + len(kept[1].roster.characters)
)


def shared_table(campaign: Campaign) -> LoadedTable:
    """Return a campaign's table, as of the version that has been read with it. Never change it."""
    with _lock:
        version, table = _shared.get(campaign.pk, (None, None))
    return table if table and version == campaign.state_version else share(TableRoster(campaign))


def share(roster: TableRoster) -> LoadedTable:
    """Offer other requests a roster that is done with, and holds only what has been committed."""
    table = LoadedTable(roster)
    if (campaign := roster.campaign) and roster.characters:
        with _lock, suppress(ValueError):  # It is too large to keep.
            _shared[campaign.pk] = campaign.state_version, table
    return table


def is_in_play(campaign_id: UUID) -> bool:
    """Return whether a campaign's table has been loaded lately, and so its sheets too."""
    with _lock:
        return campaign_id in _shared
