"""Who may change a journal entry, and how many a campaign has room for."""

from typing import Any

from campaigns.models import Membership
from common.rate_limits import LimitReached
from party.models import JournalEntry
from rules.files.campaign_parts import MAX_JOURNAL_ENTRIES


def add_entry(membership: Membership, **fields: Any) -> JournalEntry:
    """Add an entry by this member. Call with the campaign locked."""
    journal = membership.campaign.journal
    if journal.count() >= MAX_JOURNAL_ENTRIES:
        raise LimitReached(f"A journal has room for {MAX_JOURNAL_ENTRIES:,} entries.")
    return journal.create(author=membership.user, **fields)


def may_edit(membership: Membership, entry: JournalEntry) -> bool:
    """A session's recap is the GMs', and a note is its author's."""
    return membership.is_gm if entry.session else entry.author_id == membership.user_id


def may_delete(membership: Membership, entry: JournalEntry) -> bool:
    return membership.is_gm or may_edit(membership, entry)
