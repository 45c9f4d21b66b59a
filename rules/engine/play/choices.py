"""Changing a character's choices in play, and changing them back."""

from collections.abc import Iterable

from pydantic import ValidationError

from rules.engine.document import Document
from rules.engine.editing import BuildChange, changed_in_play
from rules.engine.operations import Conflict
from rules.engine.patches import Patch, apply_patches, patches_between
from rules.engine.play.actor import AnyActor
from rules.engine.play.current import actor_with
from rules.engine.play.differences import OVERTAKEN
from rules.engine.play.state import PlayState
from rules.engine.problems import Problem, Severity
from rules.engine.refused import Refused
from rules.engine.ruleset import BANNED, flag_forbidden, waive
from rules.engine.validation import describe_error


def with_changes(actor: AnyActor, state: PlayState, changes: Iterable[BuildChange]) -> AnyActor:
    """Return the actor in a new state, with a move's changes to its choices."""
    document = actor.base.document
    try:
        for change in changes:
            document = changed_in_play(document, change)
    except Conflict as error:
        raise Refused("That has changed on the sheet meanwhile.") from error
    except ValidationError as error:
        raise _no_room(error) from error
    return _rebuild(actor, document, state)


def restore(actor: AnyActor, state: PlayState, reversal: list[Patch]) -> AnyActor:
    """Return the actor in an earlier state, with the reversal applied to its choices."""
    if not reversal:
        return actor_with(actor.playbook, actor.base, state)
    try:
        patched = apply_patches(actor.base.document, reversal)
    except ValidationError as error:
        raise _no_room(error) from error
    if patched.overtaken:
        raise Refused(OVERTAKEN)
    return _rebuild(actor, patched.document, state)


def reversal_between(before: AnyActor, after: AnyActor) -> list[Patch]:
    if after.base is before.base:
        return []
    return patches_between(after.base.document, before.base.document)


def errors_by_kind(actor: AnyActor) -> dict[str, Problem]:
    """Return the errors, waived or not, but for bans, which no move brings about."""
    sheet = actor.base
    errors = (*sheet.with_severity(Severity.ERROR), *(each.problem for each in sheet.waivers))
    return {f"{error.rule}/{error.code}": error for error in errors if error.rule != BANNED.id}


def _no_room(error: ValidationError) -> Refused:
    return Refused(f"The sheet has no room for that. {describe_error(error.errors()[0])}")


def _rebuild(actor: AnyActor, document: Document, state: PlayState) -> AnyActor:
    """Return the actor with other choices and state, under the same rules and waivers."""
    base = actor.base
    if document is not base.document:
        sheet = actor.playbook.evaluate(document, base.catalogue)
        base = waive(flag_forbidden(sheet), base.waivers)
    return actor_with(actor.playbook, base, state)
