"""Draft, submitted, then changes requested or approved. Each decision belongs to one revision."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.access import Visitor
from campaigns.forms import fingerprint
from campaigns.refusals import Refused
from characters.access import Right, get_character, reach, revisions_for
from characters.advances import forget_what_is_in, take_in_play
from characters.edits import withdraw_open_submission
from characters.lifecycle import record_event
from characters.models import Character, Revision, WaiverRequest
from characters.revisions import freeze_draft
from characters.sheets.printing.choices import PAPERS
from characters.sheets.printing.press import prepare_sheet
from characters.sheets.versions import Version
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.wording import count


def draft_fingerprint(character: Character) -> str:
    return fingerprint([character.choices, character.table.model_dump()])


def problem_key(problem: Problem) -> str:
    return fingerprint(problem.identity)


def errors_to_waive(character: Character) -> dict[str, Problem]:
    return {problem_key(p): p for p in character.sheet.with_severity(Severity.ERROR)}


def has_something_to_submit(character: Character) -> bool:
    """Whether the draft, or the rules over it, differ from what is waiting or approved."""
    if character.campaign is None or character.is_gms_own or character.open_submission:
        return False
    approved = character.approved
    same = approved and (approved.choices, approved.table) == (character.choices, character.table)
    is_sent_back = character.status == Character.Status.CHANGES_REQUESTED
    return not same or is_sent_back or bool(character.play_changes)


@transaction.atomic
def submit(
    *, user: Visitor, character_id: UUID, seen: str, message: str, reasons: Mapping[str, str]
) -> Revision | None:
    """Returns None if this draft has been submitted already. `reasons` is by `problem_key`."""
    character = get_character(user, character_id, for_update=True)
    if character.campaign is None or character.is_gms_own:
        raise Refused("Only a player character in a campaign is reviewed.")
    if not character.is_active:
        raise Refused(f"{character} is {character.standing}. Bring them back first.")
    if seen != draft_fingerprint(character):
        raise Refused(
            "The character or the rules changed since this page loaded. Look again, then submit."
        )
    if not has_something_to_submit(character):
        return None
    if character.approved and character.play_changes:
        take_in_play(character, user)
        character = get_character(user, character_id)
    if todos := character.sheet.with_severity(Severity.TODO):
        raise Refused(f"Finish first: {count(len(todos), 'choice')} still to make.")
    errors = errors_to_waive(character)
    if unexplained := [key for key in errors if not reasons.get(key)]:
        raise Refused(f"Mend {count(len(unexplained), 'error')}, or give a reason to waive each.")

    revision = freeze_draft(character, user=user, state=Revision.State.SUBMITTED, message=message)
    for key, problem in errors.items():
        WaiverRequest.record(revision, Waiver(problem, reasons[key]), WaiverRequest.State.ASKED)
    character.submission = revision
    character.save(update_fields=["submission"])
    return revision


@transaction.atomic
def withdraw(*, user: Visitor, character_id: UUID) -> None:
    character = get_character(user, character_id, for_update=True)
    withdraw_open_submission(character, "The player withdrew it.")


@transaction.atomic
def decide(
    *,
    user: User,
    character_id: UUID,
    number: int,
    approve: bool,
    note: str,
    verdicts: Mapping[int, bool],
) -> bool:
    """Returns False for a repeat of the same decision. `verdicts` is by waiver request."""
    character, rights = reach(user, character_id, Right.JUDGE, for_update=True)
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
        request.state = (
            WaiverRequest.State.GRANTED if verdicts[request.pk] else WaiverRequest.State.REFUSED
        )
        request.save(update_fields=["state"])
    settle(character, revision, state, user=user, note=note)
    return True


@transaction.atomic
def take_back_approval(*, user: User, character_id: UUID, number: str | None) -> None:
    """Send the approved revision back after all. The one approved before it is played again."""
    character = get_character(user, character_id, Right.JUDGE, for_update=True)
    revision = character.approved
    if revision is None or str(revision.number) != number or character.open_submission:
        return
    revision.waivers.update(lapsed=True)
    earlier = character.revisions.filter(
        state=Revision.State.APPROVED, number__lt=revision.number, made_at__gte=character.joined_at
    )
    character.approved, character.rebuild_reason = earlier.first(), ""
    record_event(character, user, f"took back the approval of revision {revision.number}")
    settle(character, revision, Revision.State.CHANGES_REQUESTED, user=user, note="")


@transaction.atomic
def drop_rebuild(*, user: User, character_id: UUID) -> None:
    character = get_character(user, character_id, Right.JUDGE, for_update=True)
    if character.approved and character.rebuild_reason:
        let_stand(character, character.under_todays_rules(character.approved).blocking, user=user)
        character.rebuild_reason = ""
        character.save(update_fields=["rebuild_reason"])


def let_stand(character: Character, problems: Iterable[Problem], *, user: User) -> None:
    """Waive errors that the approved revision has only under rules that came after it."""
    for problem in problems:
        if character.approved and problem.severity is Severity.ERROR:
            waiver = Waiver(problem, "The GM let it stand when the rules changed.")
            WaiverRequest.record(
                character.approved, waiver, WaiverRequest.State.GRANTED, for_a_later_rule=True
            )
    record_event(character, user, "let the character stand under changed rules")


def settle(
    character: Character, revision: Revision, state: Revision.State, *, user: User, note: str
) -> None:
    revision.state, revision.decision_note = state, note
    revision.decided_by, revision.decided_at = user, timezone.now()
    revision.save(update_fields=["state", "decision_note", "decided_by", "decided_at"])
    character.submission = revision
    if state == Revision.State.APPROVED:
        character.approved, character.rebuild_reason = revision, ""
    character.save(update_fields=["submission", "approved", "rebuild_reason"])
    if state == Revision.State.APPROVED:
        forget_what_is_in(character)
        sheet = Character.objects.get(pk=character.pk).played_sheet
        prepare_sheet(Version(character, Right.SEE, sheet, revision).subject, PAPERS)


def _why_closed(revision: Revision) -> str:
    if revision.state == Revision.State.WITHDRAWN:
        why = revision.decision_note
    else:
        who = revision.decided_by or "Another GM"
        why = f"{who} decided first: {revision.get_state_display().lower()}."
    return f"Your decision on revision {revision.number} was not recorded. {why}"
