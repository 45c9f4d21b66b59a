"""What a GM can do after a decision: take it back, grant or revoke a waiver, look over play."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from pydantic import ValidationError

from accounts.models import User
from characters.access import Right, get_character
from characters.edits import withdraw_open_submission
from characters.models import Character, Revision
from characters.storing import store_choices
from characters.waivers import grant_waivers, keep_waivers_of
from rules.engine.document import Document
from rules.engine.patches import apply_patches, covered, read_patches
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.refused import Refused
from rules.engine.validation import describe_error


@transaction.atomic
def take_back_approval(*, user: User, character_id: UUID, number: str | None) -> None:
    """Make what an approval brought a proposal again. What play has changed stays.

    The waivers that only it needed go with it.
    """
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    revision = character.approved
    if revision is None or str(revision.number) != number:
        return
    if character.open_submission:
        raise Refused("The player has submitted again. Decide on that first.")
    earlier = character.revisions.filter(
        state=Revision.State.APPROVED, number__lt=revision.number, made_at__gte=character.joined_at
    ).first()
    current = _before(revision, character.document) if earlier else character.draft
    store_choices(character, current=current, draft=character.draft)
    keep_waivers_of(character, [character.sheet] if earlier else [])

    revision.state = Revision.State.TAKEN_BACK
    revision.save(update_fields=["state"])
    character.approved, character.submission = earlier, revision
    character.save(update_fields=["approved", "submission"])
    character.add_event(user, f"took back the approval of revision {revision.number}")


@transaction.atomic
def let_it_stand(*, user: User, character_id: UUID) -> None:
    """Waive every error of an approved character's sheet."""
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    if character.approved_id:
        waive_errors(character, character.sheet.blocking, user=user)


def waive_errors(character: Character, problems: Iterable[Problem], *, user: User) -> None:
    """Waive errors that came after an approval. Call with the character locked."""
    errors = [problem for problem in problems if problem.severity is Severity.ERROR]
    if errors:
        grant_waivers(character, [Waiver(error, "The GM let it stand.") for error in errors])
        character.add_event(user, "let the character stand under the table’s rules")


@transaction.atomic
def revoke_waiver(*, user: User, character_id: UUID, waiver_id: int) -> None:
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    for row in character.granted_waivers.filter(pk=waiver_id):
        character.add_event(user, f"revoked a waiver: {row}")
        row.delete()
        character.clear_cached_sheets()
        if any(map(row.waiver.covers, character.draft_sheet.blocking)):
            withdraw_open_submission(character, "The GM revoked a waiver that it needed.")


@transaction.atomic
def mark_changes_seen(*, user: User, character_id: UUID, last_change_seen: int) -> None:
    """Clear the list of changes in play, as far as the GM has read it."""
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    if character.unreviewed_changes.filter(pk__lte=last_change_seen).delete()[0]:
        character.add_event(user, "accepted what had changed in play")


@transaction.atomic
def dismiss_notice(*, user: User, character_id: UUID) -> None:
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    character.notice_to_gm = ""
    character.save(update_fields=["notice_to_gm"])


def _before(revision: Revision, document: Document) -> Document:
    try:
        return apply_patches(document, covered(read_patches(revision.reversal))).document
    except ValidationError as error:
        raise Refused(f"It cannot be taken back. {describe_error(error.errors()[0])}") from error
