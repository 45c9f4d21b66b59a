"""Where a character stands in review."""

from django.db import models

from characters.models import Character


class ReviewStatus(models.TextChoices):
    DRAFT = "draft"
    SUBMITTED = "submitted"
    CHANGES_REQUESTED = "changes", "Changes requested"
    APPROVED = "approved"
    PROPOSING = "proposing", "Approved, with changes to submit"
    BREAKS_RULES = "breaks", "Needs a rebuild"


def review_status(character: Character) -> ReviewStatus:
    if character.open_submission:
        return ReviewStatus.SUBMITTED
    if _was_sent_back(character):
        return ReviewStatus.CHANGES_REQUESTED
    if character.approved_id is None:
        return ReviewStatus.DRAFT
    if not character.sheet.legal:
        return ReviewStatus.BREAKS_RULES
    return ReviewStatus.PROPOSING if character.proposal else ReviewStatus.APPROVED


def _was_sent_back(character: Character) -> bool:
    """Return whether the GM sent the last submission back, and some of it is still there."""
    last = character.submission
    if last is None or not last.is_sent_back:
        return False
    if character.approved_id is None or character.proposal:
        return True
    return any(change.made_at <= last.made_at for change in character.unreviewed_changes.all())
