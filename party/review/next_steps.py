"""What waits for a GM, or for its player, on one character."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.models import Character
from party.review.status import ReviewStatus, review_status

_STILL_TO_SUBMIT = (ReviewStatus.DRAFT, ReviewStatus.PROPOSING, ReviewStatus.BREAKS_RULES)


@dataclass(frozen=True)
class NextStep:
    what: str
    view: str = "review"
    """The name of the character's page that deals with it."""
    is_about_play: bool = False


def next_steps(
    character: Character, *, is_gm: bool, is_mine: bool, has_unread: bool
) -> Iterator[NextStep]:
    """Yield what a reader should look at, the most pressing first."""
    status = review_status(character)
    if is_gm and status == ReviewStatus.SUBMITTED:
        yield NextStep(f"{character.owner} is waiting for your review")
    if is_gm and character.notice_to_gm:
        yield NextStep("Today’s rules now apply, and have changed this sheet")
    if is_mine and status == ReviewStatus.CHANGES_REQUESTED:
        yield NextStep("The GM asked for changes")
    if has_unread:
        yield NextStep("There is a new comment")
    if is_mine and status == ReviewStatus.BREAKS_RULES and not character.proposal:
        yield NextStep("It breaks the table’s rules, and needs a rebuild")
    elif is_mine and status in _STILL_TO_SUBMIT:
        is_ready = character.draft_sheet.legal
        yield NextStep("Ready to submit") if is_ready else NextStep("Finish building", "build")
    if is_gm and character.unreviewed_changes.all():
        yield NextStep("Something has changed in play", is_about_play=True)
