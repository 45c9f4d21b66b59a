"""What a campaign's table has kept of earlier scenes."""

from uuid import UUID


def shown_pictures(campaign_id: UUID) -> set[str]:
    """Return the digests of the pictures that the players may see."""
    return set()
