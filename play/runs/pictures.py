"""The stored pictures of a campaign's handouts."""

from uuid import UUID

from play.models import HandoutPicture


def picture_jpeg(campaign_id: UUID, digest: str) -> bytes | None:
    """Return a picture's bytes, or None if the campaign has no such picture."""
    found = HandoutPicture.objects.filter(campaign=campaign_id, digest=digest).first()
    return bytes(found.jpeg) if found else None
