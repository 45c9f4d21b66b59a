"""Who changed what and when, and going back to how things were."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from pydantic import ValidationError

from accounts.models import User
from characters.access import Right, get_character, revisions_for
from characters.edits import replace_draft
from characters.models import Character, Revision
from characters.revisions import freeze_draft
from rules.engine.caching import cached_property
from rules.engine.comparison import Comparison, compare
from rules.engine.editing import with_play_of
from rules.engine.proposals import differs
from rules.engine.refused import Refused
from rules.engine.validation import describe_error
from rules.games import evaluate_under, load_document


@dataclass(frozen=True)
class HistoryEvent:
    when: datetime
    who: User | None
    what: str
    quote: str = ""


@dataclass(frozen=True)
class EditSession:
    """A run of edits. It is compared only if a page shows it."""

    when: datetime
    who: User | None
    character: Character
    before: dict[str, Any]
    after: dict[str, Any]
    in_play: str = ""
    """The label of the change, if play made it."""

    @cached_property
    def comparison(self) -> Comparison:
        old = evaluate_under(load_document(self.before), self.character.ruleset)
        new = evaluate_under(load_document(self.after), self.character.ruleset)
        return compare(old, new)


def timeline(
    character: Character, rights: Right, revisions: list[Revision]
) -> list[HistoryEvent | EditSession]:
    """Return the history, newest first. A GM's starts when the character joined their campaign."""
    joined = None if Right.EDIT in rights else character.joined_at
    since = max(filter(None, (character.handed_at, joined)), default=None)
    recent = Q(made_at__gte=since) if since else Q()
    starts = list(character.edits.filter(recent, before__isnull=False).select_related("author"))
    states = [*(edit.before for edit in starts), character.draft_choices]
    items: list[HistoryEvent | EditSession] = []
    for edit, after in zip(starts, states[1:], strict=True):
        # Edits to private notes alone are not shown.
        if edit.before and after and edit.before != after:
            label = edit.label if edit.in_play else ""
            items += [EditSession(edit.made_at, edit.author, character, edit.before, after, label)]
    events = character.events.filter(recent).select_related("author")
    items += [HistoryEvent(event.made_at, event.author, event.text) for event in events]
    for revision in revisions:
        items += _events_of(revision)
    return sorted(items, key=lambda item: item.when, reverse=True)


@transaction.atomic
def restore(*, user: User, character_id: UUID, number: int) -> None:
    """Make an old revision the draft, as a new revision. The replaced draft is kept as one.

    What play has gained and lost since stays as it is.
    """
    character = get_character(user, character_id, for_update=True)
    old = get_object_or_404(revisions_for(character, Right.EDIT), number=number).document
    try:
        restored = with_play_of(character.draft, old)
    except ValidationError as error:
        raise Refused(describe_error(error.errors()[0])) from error
    if character.campaign_id:
        restored = restored.model_copy(update={"house_rules": character.draft.house_rules})
    if not differs(character.draft, restored):
        return

    draft = character.draft_choices
    if not any(revision.choices == draft for revision in character.revisions.all()):
        message = "The draft, before a restore."
        freeze_draft(character, user=user, state=Revision.State.KEPT, message=message)
    replace_draft(character, restored, user=user, label=f"Restore revision {number}")
    message = f"Restored from revision {number}."
    freeze_draft(character, user=user, state=Revision.State.KEPT, message=message)


def _events_of(revision: Revision) -> list[HistoryEvent]:
    name = f"revision {revision.number}"
    verb = "saved" if revision.state == Revision.State.KEPT else "submitted"
    events = [HistoryEvent(revision.made_at, revision.author, f"{verb} {name}", revision.message)]
    if revision.decided_at:
        who, what = revision.decided_by, f"asked for changes to {name}"
        if revision.state in (Revision.State.APPROVED, Revision.State.TAKEN_BACK):
            what = f"approved {name}"
        elif revision.state == Revision.State.WITHDRAWN:
            who, what = revision.author, f"had {name} withdrawn"
        events.append(HistoryEvent(revision.decided_at, who, what, revision.decision_note))
    return events
