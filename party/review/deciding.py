"""Draft, submitted, then changes requested or approved. Each decision belongs to one revision."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.access import AnyUser
from accounts.models import User
from characters.access import Right, get_character, get_character_with_rights, revisions_for
from characters.edits import replace_draft, withdraw_open_submission
from characters.models import Character, Revision, WaiverRequest
from characters.printing.job_runner import prepare_sheet
from characters.printing.layout import PrintedCharacter
from characters.printing.options import PAPERS
from characters.revisions import draft_fingerprint, freeze_draft
from characters.storing import store_choices
from characters.versions import current_version
from characters.waivers import end_unneeded_waivers, grant_waivers
from common.tokens import fingerprint
from party.review.status import ReviewStatus, review_status
from rules.engine.patches import patch_data, patches_between
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.refused import Refused
from rules.engine.wording import count


def problem_key(problem: Problem) -> str:
    return fingerprint(problem.identity)


def errors_to_waive(character: Character) -> dict[str, Problem]:
    return {problem_key(p): p for p in character.draft_sheet.with_severity(Severity.ERROR)}


def has_something_to_submit(character: Character) -> bool:
    """Return whether there is anything that a GM has not approved, and is not already reading."""
    if not character.needs_approval or character.open_submission:
        return False
    is_approved = review_status(character) == ReviewStatus.APPROVED
    return not is_approved or bool(character.unreviewed_changes.all())


@transaction.atomic
def submit(
    *, user: AnyUser, character_id: UUID, seen: str, message: str, reasons: Mapping[str, str]
) -> Revision | None:
    """Submit the draft, or return None if it has been already. `reasons` is by `problem_key`."""
    character = get_character(user, character_id, for_update=True)
    if not character.needs_approval:
        raise Refused("Only a player character in a campaign is reviewed.")
    if not character.is_active:
        raise Refused(f"{character} is {character.standing}. Bring them back first.")
    if seen != draft_fingerprint(character):
        raise Refused(
            "The character or the rules changed since this page loaded. Look again, then submit."
        )
    if not has_something_to_submit(character):
        return None
    if todos := character.draft_sheet.with_severity(Severity.TODO):
        raise Refused(f"Finish first: {count(len(todos), 'choice')} still to make.")
    errors = errors_to_waive(character)
    if unexplained := [key for key in errors if not reasons.get(key)]:
        raise Refused(f"Fix {count(len(unexplained), 'error')}, or give a reason to waive each.")

    revision = freeze_draft(character, user=user, state=Revision.State.SUBMITTED, message=message)
    for key, problem in errors.items():
        WaiverRequest.record(revision, Waiver(problem, reasons[key]), WaiverRequest.State.ASKED)
    character.submission = revision
    character.save(update_fields=["submission"])
    return revision


@transaction.atomic
def withdraw(*, user: AnyUser, character_id: UUID) -> None:
    character = get_character(user, character_id, for_update=True)
    withdraw_open_submission(character, "The player withdrew it.")


@transaction.atomic
def discard_proposal(*, user: AnyUser, character_id: UUID) -> None:
    """Reset the draft to the current choices. The wizard's Undo brings the changes back."""
    character = get_character(user, character_id, for_update=True)
    character.overtaken = ""
    replace_draft(character, character.document, user=user, label="discard the changes")


@transaction.atomic
def decide(
    *,
    user: User,
    character_id: UUID,
    number: int,
    approve: bool,
    note: str,
    verdicts: Mapping[int, bool],
    last_change_seen: int = 0,
) -> bool:
    """Approve a submission, or send it back. Returns False for a repeat of the same decision.

    `verdicts` is by waiver request, and `last_change_seen` the newest change in play on the page.
    """
    character, rights = get_character_with_rights(user, character_id, Right.REVIEW, for_update=True)
    revision = get_object_or_404(revisions_for(character, rights), number=number)
    state = Revision.State.APPROVED if approve else Revision.State.CHANGES_REQUESTED
    if (revision.state, revision.decided_by, revision.decision_note) == (state, user, note):
        return False
    if revision.state != Revision.State.SUBMITTED:
        raise Refused(_why_closed(revision))

    asked = list(revision.waivers.filter(state=WaiverRequest.State.ASKED))
    if any(request.pk not in verdicts for request in asked):
        raise Refused("Grant or refuse each waiver first.")
    if approve and not all(verdicts[request.pk] for request in asked):
        raise Refused("A refused waiver leaves an error. Request changes instead, or grant it.")
    for request in asked:
        is_granted = verdicts[request.pk]
        request.state = WaiverRequest.State.GRANTED if is_granted else WaiverRequest.State.REFUSED
        request.save(update_fields=["state"])
    grant_waivers(character, [request.waiver for request in asked if verdicts[request.pk]])
    if approve:
        _refuse_if_broken(character)
        character.unreviewed_changes.filter(pk__lte=last_change_seen).delete()
    record_decision(character, revision, state, user=user, note=note)
    return True


def record_decision(
    character: Character, revision: Revision, state: Revision.State, *, user: User, note: str
) -> None:
    """Record a decision. An approval makes the proposal part of the character as it is now."""
    revision.state, revision.decision_note = state, note
    revision.decided_by, revision.decided_at = user, timezone.now()
    character.submission = revision
    if state == Revision.State.APPROVED:
        revision.reversal = patch_data(patches_between(character.draft, character.document))
        character.approved, character.overtaken = revision, ""
        store_choices(character, current=character.draft, draft=character.draft)
        version = current_version(character, Right.INSPECT)
        prepare_sheet(PrintedCharacter.of_version(version), PAPERS)
    revision.save(update_fields=["state", "decision_note", "decided_by", "decided_at", "reversal"])
    character.save(update_fields=["submission", "approved"])
    end_unneeded_waivers(character)


def _refuse_if_broken(character: Character) -> None:
    if problems := character.draft_sheet.blocking:
        raise Refused(
            "Play has changed the character since this was submitted, and the two together break "
            f"a rule. {problems[0].message} Request changes instead."
        )


def _why_closed(revision: Revision) -> str:
    if revision.state == Revision.State.WITHDRAWN:
        why = revision.decision_note
    else:
        who = revision.decided_by or "Another GM"
        why = f"{who} decided first: {revision.get_state_display().lower()}."
    return f"Your decision on revision {revision.number} was not recorded. {why}"
