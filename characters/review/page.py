"""The one page on which a player submits, a GM decides, and both talk."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import Right, comments_on, named_rights
from characters.advances import spent_in
from characters.models import Character, Revision
from characters.review.deciding import has_something_to_submit
from characters.review.forms import CommentForm, DecisionForm, GmNotesForm, SubmitForm
from characters.wizard.steps import Route
from rules.engine.changes import compare
from rules.engine.problems import UNSPENT, Severity


def review_page(
    request: HttpRequest,
    character: Character,
    rights: Right,
    *,
    status: int = 200,
    **overrides: Any,
) -> HttpResponse:
    """`overrides` carries a form that was refused, with what was typed in it, and the reason."""
    revision = character.open_submission
    sheet = character.sheet_of(revision) if revision else character.sheet
    baseline = character.approved or _last_sent_back(character)
    earlier = character.sheet_of(baseline) if baseline else None
    route = Route(character)
    titles = {step.slug: step.title for step in route.steps[:-1]}
    context: dict[str, Any] = {
        "character": character,
        "campaign": character.campaign,
        "game": character.game,
        "may": named_rights(rights),
        "revision": revision,
        "baseline": baseline,
        "drift": character.drift_of(current)
        if (current := revision or character.approved)
        else None,
        "sheet": sheet,
        "own_work": [
            (row, earlier is not None and row not in earlier.dossier.own_work)
            for row in sheet.dossier.own_work
        ],
        "aspects": [
            (a, earlier is not None and a not in earlier.aspects) for a in sheet.aspects if a.text
        ],
        "spent": spent_in(character, sheet.document),
        "hints": [hint for hint in sheet.hints if hint.code != UNSPENT],
        "unspent": [hint for hint in sheet.hints if hint.code == UNSPENT],
        "todos": [(p, route.fix_url(p)) for p in character.sheet.with_severity(Severity.TODO)],
        "comparison": compare(earlier, sheet) if earlier else None,
        "comments": [(c, titles.get(c.step, "")) for c in comments_on(character)],
        "can_submit": Right.EDIT in rights and has_something_to_submit(character),
        "submit_form": SubmitForm(character=character),
        "decision_form": DecisionForm(revision=revision),
        "comment_form": CommentForm(character=character, about=request.GET.get("about", "")),
    }
    if Right.JUDGE in rights:
        context["notes_form"] = GmNotesForm(stored={"gm_notes": character.gm_notes})
    return render(request, "review/review.html", context | overrides, status=status)


def _last_sent_back(character: Character) -> Revision | None:
    """Before a first approval, this is the revision that the GM last read."""
    here = character.revisions.filter(campaign=character.campaign)
    return here.filter(state=Revision.State.CHANGES_REQUESTED).first()
