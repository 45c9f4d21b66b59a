"""The one page on which a player submits, a GM decides, and both talk."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import Right, rights_by_name
from characters.milestones import spent_in
from characters.models import Character, Revision
from characters.wizard.progress import WizardProgress
from party.gm_notes import gm_notes_on
from party.review.comments import comments_on
from party.review.deciding import has_something_to_submit
from party.review.forms import CommentForm, DecisionForm, GmNotesForm, SubmitForm
from party.review.status import ReviewStatus, review_status
from rules.engine.comparison import Comparison, compare
from rules.engine.problems import UNSPENT, Severity
from rules.engine.sheet import Section, Sheet
from rules.playing import rested_actor

COMMENTS_ON_A_PAGE = 30


def review_page(
    request: HttpRequest, character: Character, rights: Right, status: int = 200, **overrides: Any
) -> HttpResponse:
    """Render the review page. `overrides` can carry a refused form and the reason."""
    revision = character.open_submission
    sheet, sent_back = character.draft_sheet, _last_sent_back(character)
    current = rested_actor(character.actor.base, character.play_state).sheet
    last_read = sent_back or character.approved
    earlier = character.evaluate(last_read.data) if last_read else None
    progress = WizardProgress(character)
    titles = {step.slug: step.title for step in progress.steps[:-1]}
    thread = Paginator(comments_on(character).order_by("-id"), COMMENTS_ON_A_PAGE)
    comments = thread.get_page(request.GET.get("comments"))
    change_ids = [change.pk for change in character.unreviewed_changes.all()]
    context: dict[str, Any] = {
        "character": character,
        "campaign": character.campaign,
        "game": character.game,
        "may": rights_by_name(rights),
        "revision": revision,
        "sent_back": sent_back,
        "since_sent_back": changes_since(sent_back, character) if sent_back else None,
        "proposed": compare(current, sheet) if character.proposal else None,
        "last_change_seen": max(change_ids, default=0),
        "sheet": sheet,
        "possessions": _possessions(sheet),
        "custom_rows": [
            (row, earlier is not None and row not in earlier.gm_summary.custom_rows)
            for row in sheet.gm_summary.custom_rows
        ],
        "aspects": [
            (a, earlier is not None and a not in earlier.aspects) for a in sheet.aspects if a.text
        ],
        "spent": spent_in(character, sheet.document),
        "hints": [hint for hint in sheet.hints if hint.code != UNSPENT],
        "unspent": [hint for hint in sheet.hints if hint.code == UNSPENT],
        "todos": [(p, progress.fix_url(p)) for p in sheet.with_severity(Severity.TODO)],
        "comments": [(comment, titles.get(comment.step, "")) for comment in reversed(comments)],
        "older_comments": comments.has_next() and comments.next_page_number(),
        "newer_comments": comments.has_previous() and comments.previous_page_number(),
        "can_submit": Right.EDIT in rights and has_something_to_submit(character),
        "submit_form": SubmitForm(character=character),
        "decision_form": DecisionForm(revision=revision),
        "comment_form": CommentForm(character=character, about=request.GET.get("about", "")),
    }
    if Right.REVIEW in rights:
        context["former_notes"] = character.former_notes.filter(author_id=request.user.pk)
        context["notes_form"] = GmNotesForm(stored={"gm_notes": gm_notes_on(character)})
    return render(request, "review/review.html", context | overrides, status=status)


def changes_since(revision: Revision, character: Character) -> Comparison:
    """Compare a revision's choices with the draft, both under today's rules."""
    draft = character.proposal or character.data
    return compare(character.evaluate(revision.data), character.evaluate(draft))


def _last_sent_back(character: Character) -> Revision | None:
    """Return the revision that a GM last decided on, if they sent it back and it still matters."""
    here = character.revisions.filter(made_at__gte=character.joined_at)
    decided = here.exclude(decided_at=None).exclude(state=Revision.State.WITHDRAWN).first()
    matters = character.open_submission or review_status(character) != ReviewStatus.APPROVED
    return decided if decided and decided.is_sent_back and matters else None


def _possessions(sheet: Sheet[Any]) -> list[Section]:
    """Return the lists of what a character has, for a first review."""
    companions = (
        s for s in sheet.gm_summary.review_only_sections if any(row.track for row in s.rows)
    )
    sections = (Section("stunts", "Stunts", sheet.stunts), *sheet.sections, *companions)
    return [section for section in sections if section.rows]
