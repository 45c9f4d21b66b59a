"""Who changed what and when, and going back to how things were."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.refusals import Refused
from characters.access import Right, get_character, revisions_for
from characters.edits import InvalidEdit, edit_character
from characters.models import Character, Revision
from characters.revisions import freeze_draft
from rules.engine.changes import Comparison, compare
from rules.engine.operations import Set
from rules.games import evaluate_at_table, load_document


@dataclass(frozen=True)
class Happening:
    when: datetime
    who: User | None
    what: str
    quote: str = ""


@dataclass(frozen=True)
class Sitting:
    """A run of edits. It is compared only if a page shows it."""

    when: datetime
    who: User | None
    character: Character
    before: dict[str, Any]
    after: dict[str, Any]

    @cached_property
    def comparison(self) -> Comparison:
        table = self.character.table
        old, new = (
            evaluate_at_table(load_document(data), table) for data in (self.before, self.after)
        )
        return compare(old, new)


def timeline(
    character: Character, rights: Right, revisions: list[Revision]
) -> list[Happening | Sitting]:
    """Newest first. A GM's view starts when the character joined their campaign."""
    joined = None if Right.EDIT in rights else character.joined_at
    since = max(filter(None, (character.created_at, character.handed_at, joined)))
    starts = list(
        character.edits.filter(made_at__gte=since, before__isnull=False).select_related("author")
    )
    states = [*(edit.before for edit in starts), character.choices]
    items: list[Happening | Sitting] = [
        Sitting(edit.made_at, edit.author, character, edit.before, after)
        for edit, after in zip(starts, states[1:], strict=True)
        # A sitting that touched only private notes is nobody's business.
        if edit.before and after and edit.before != after
    ]
    events = character.events.filter(made_at__gte=since).select_related("author")
    items += [Happening(event.made_at, event.author, event.text) for event in events]
    for revision in revisions:
        items += _story_of(revision)
    return sorted(items, key=lambda item: item.when, reverse=True)


@transaction.atomic
def restore(*, user: User, character_id: UUID, number: int) -> None:
    """Make an old revision the draft, as a new revision. The replaced draft is kept as one."""
    character = get_character(user, character_id, for_update=True)
    old = get_object_or_404(revisions_for(character, Right.EDIT), number=number).choices
    current = character.choices
    keys = ["name", "description", "build", *([] if character.campaign else ["house_rules"])]
    if not (steps := _steps_between(current, old, keys)):
        return
    if not any(revision.choices == current for revision in character.revisions.all()):
        freeze_draft(
            character, user=user, state=Revision.State.KEPT, message="The draft, before a restore."
        )
    try:
        for step in steps:
            label = f"Restore revision {number}"
            edit_character(user=user, character_id=character_id, operations=step, label=label)
    except InvalidEdit as error:
        raise Refused(str(error)) from error
    message = f"Restored from revision {number}."
    freeze_draft(
        get_character(user, character_id), user=user, state=Revision.State.KEPT, message=message
    )


def _steps_between(now: dict[str, Any], then: dict[str, Any], keys: list[str]) -> list[list[Set]]:
    def setting(key: str, old: object, new: object) -> list[Set]:
        return [] if old == new else [Set(path=(key,), old=old, new=new)]

    changes = [change for key in keys for change in setting(key, now[key], then[key])]
    if now["build"] == then["build"]:
        steps = [changes + setting("advances", now["advances"], then["advances"])]
    else:
        # The choices of creation can be edited only while no advance lies over them.
        lifting = setting("advances", now["advances"], [])
        steps = [lifting, changes, setting("advances", [], then["advances"])]
    return [step for step in steps if step]


def _story_of(revision: Revision) -> list[Happening]:
    name = f"revision {revision.number}"
    verb = "saved" if revision.state == Revision.State.KEPT else "submitted"
    story = [Happening(revision.made_at, revision.author, f"{verb} {name}", revision.message)]
    if revision.decided_at:
        who, what = revision.decided_by, f"asked for changes to {name}"
        if revision.state == Revision.State.APPROVED:
            what = f"approved {name}"
        elif revision.state == Revision.State.WITHDRAWN:
            who, what = revision.author, f"had {name} withdrawn"
        story.append(Happening(revision.decided_at, who, what, revision.decision_note))
    return story
