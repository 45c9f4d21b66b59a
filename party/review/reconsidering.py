"""What a GM can do after a decision, such as take it back. Call each with the character locked."""

from collections.abc import Iterable

from pydantic import ValidationError

from accounts.models import User
from characters.edits import withdraw_open_submission
from characters.models import Character, Revision
from characters.storing import store_choices
from characters.waivers import grant_waivers, keep_waivers_of
from rules.engine.document import Document
from rules.engine.patches import apply_patches, mark_covered, read_patches
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.refused import Refused
from rules.engine.validation import describe_error


def take_back_approval(character: Character, number: str | None, *, user: User) -> None:
    """Turn an approval back into a proposal, and end the waivers that only it needed."""
    revision = character.approved
    if revision is None or str(revision.number) != number:
        return
    if character.open_submission:
        raise Refused("The player has submitted again. Decide on that first.")
    earlier = character.revisions.filter(
        state=Revision.State.APPROVED, number__lt=revision.number, made_at__gte=character.joined_at
    ).first()
    current = _without_revision(revision, character.document) if earlier else character.draft
    store_choices(character, current=current, draft=character.draft)
    keep_waivers_of(character, [character.sheet] if earlier else [])

    revision.state = Revision.State.TAKEN_BACK
    revision.save(update_fields=["state"])
    character.approved, character.submission = earlier, revision
    character.save(update_fields=["approved", "submission"])
    character.add_event(user, f"took back the approval of revision {revision.number}")


def let_it_stand(character: Character, *, user: User) -> None:
    """Waive every error of an approved character's sheet."""
    if character.approved_id:
        waive_errors(character, character.sheet.blocking, user=user)


def waive_errors(character: Character, problems: Iterable[Problem], *, user: User) -> None:
    """Waive errors that came after an approval."""
    errors = [problem for problem in problems if problem.severity is Severity.ERROR]
    if errors:
        grant_waivers(character, [Waiver(error, "The GM let it stand.") for error in errors])
        character.add_event(user, "let the character stand under the table’s rules")


def revoke_waiver(character: Character, waiver_id: int, *, user: User) -> None:
    for row in character.granted_waivers.filter(pk=waiver_id):
        character.add_event(user, f"revoked a waiver: {row}")
        row.delete()
        character.clear_cached_sheets()
        if any(map(row.waiver.covers, character.draft_sheet.blocking)):
            withdraw_open_submission(character, "The GM revoked a waiver that it needed.")


def mark_changes_seen(character: Character, last_change_seen: int, *, user: User) -> None:
    """Clear the list of changes in play, as far as the GM has read it."""
    if character.unreviewed_changes.filter(pk__lte=last_change_seen).delete()[0]:
        character.add_event(user, "accepted what had changed in play")


def dismiss_notice(character: Character) -> None:
    character.notice_to_gm = ""
    character.save(update_fields=["notice_to_gm"])


def _without_revision(revision: Revision, document: Document) -> Document:
    try:
        return apply_patches(document, mark_covered(read_patches(revision.reversal))).document
    except ValidationError as error:
        raise Refused(f"It cannot be taken back. {describe_error(error.errors()[0])}") from error
