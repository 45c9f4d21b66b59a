"""Saving a posted step: each changed text on its own, then the button that was pressed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import ValidationError

from accounts.access import AnyUser
from characters.access import get_character
from characters.edits import Edited, edit_character, reverse_edit
from characters.models import Character, Edit
from characters.wizard.buttons import BUTTON_NAME, ButtonAction, UndoRequest, with_id
from characters.wizard.crew import Crew
from characters.wizard.progress import problem_anchor
from common.unsent_forms import LOADED
from rules.engine.document import KeyPath
from rules.engine.operations import Add, Conflict, Set
from rules.engine.refused import Refused

TYPED = "text:"
RETRY = "retry"
"""The parameter that marks a request sent again because its answer was lost."""


def field_name(path: KeyPath) -> str:
    return "/".join(path)


@dataclass(frozen=True)
class UnsavedText:
    """A text that was not stored, kept so that it can be shown again with the reason."""

    typed: str
    loaded: Any
    error: str = ""
    conflict: Conflict | None = None


@dataclass(frozen=True)
class Notice:
    message: str
    quote: str = ""
    anyway: ButtonAction | None = None


@dataclass
class SaveResult:
    unsaved: dict[str, UnsavedText] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    anchor: str = ""
    touched: str = ""
    """The path of the last thing that the request set out to change."""
    reversal: Edit | None = None
    """The undo or redo that was applied."""
    edited: Edited | None = None
    """The last edit and the character as that left it, which saves loading them again."""

    @property
    def clean(self) -> bool:
        return not (self.unsaved or self.notices)


class _OptionDimmed(Refused):
    """The option would break a rule, but the player may take it anyway."""


def save_step(*, user: AnyUser, character_id: UUID, form: QueryDict) -> SaveResult:
    action = _posted_action(form)
    result = SaveResult(anchor=action.anchor)
    edit = partial(edit_character, user=user, character_id=character_id)

    for name, typed, loaded in list(_changed_texts(form, action)):
        result.touched = name
        change = Set(path=tuple(name.split("/")), old=loaded, new=_parse_typed(typed, loaded))
        try:
            # With an undo in the same request, do not merge this into the edit being undone.
            result.edited = edit(operations=[change], typed=action.undo_request is None)
        except Refused as error:
            result.unsaved[name] = UnsavedText(typed, loaded, error=str(error))
        except Conflict as conflict:
            if conflict.removed:
                message = "This belongs to something that was removed in another tab:"
                result.notices.append(Notice(message, quote=typed))
            else:
                result.unsaved[name] = UnsavedText(typed, loaded, conflict=conflict)

    if action.undo_request:
        _reverse(user, character_id, action.undo_request, result, is_retry=RETRY in form)
    if action.example:
        action = _example_action(get_character(user, character_id), action.example, result)
    if action.from_crew:
        action = _crew_action(get_character(user, character_id), action.from_crew, result)
    if action.operations:
        last = action.operations[-1]
        added = (str(last.item["id"]),) if isinstance(last, Add) else ()
        result.touched = field_name((*last.path, *added))
        check = partial(_refuse_if_stale, action)
        try:
            result.edited = edit(
                operations=action.operations, precondition=check, label=action.label or ""
            )
        except _OptionDimmed as refusal:
            result.notices.append(Notice(str(refusal), anyway=action.anyway))
        except Refused as error:
            result.notices.append(Notice(str(error)))
        except Conflict:
            message = "Something changed before that click arrived. This is how it stands now."
            result.notices.append(Notice(message))
    return result


def _reverse(
    user: AnyUser, character_id: UUID, wanted: UndoRequest, result: SaveResult, *, is_retry: bool
) -> None:
    result.edited = None
    try:
        result.reversal = reverse_edit(
            user=user, character_id=character_id, edit_id=wanted.edit, offer=wanted.offer
        )
    except Refused as refusal:
        result.notices.append(Notice(str(refusal)))
    else:
        if result.reversal is None and not is_retry:
            message = f"That is no longer there to {wanted.offer}. This is how it stands now."
            result.notices.append(Notice(message))


def _example_action(
    character: Character, example: tuple[str, str, str], result: SaveResult
) -> ButtonAction:
    """Return the action that puts an example into a field that is blank now."""
    kind, about, key = example
    offered = character.game.options(character.draft_sheet, kind, about)
    option = next((option for option in offered if option.key == key), None)
    if option and option.selected:
        return ButtonAction()
    # A text that could not be saved is still in its field, though the stored one is blank.
    if option is None or not option.operations or result.unsaved:
        message = "An example only goes into a blank field, so what you wrote has been kept."
        result.notices.append(Notice(message))
        return ButtonAction()
    return ButtonAction(operations=list(map(with_id, option.operations)), option=example)


def _crew_action(character: Character, wanted: tuple[str, str], result: SaveResult) -> ButtonAction:
    """Return the action that takes something from a crewmate's sheet, as both stand now."""
    about, key = wanted
    option = next((option for option in Crew(character).options(about) if option.key == key), None)
    if option is None:
        result.notices.append(Notice("That is no longer there to pick."))
    elif result.unsaved:
        result.notices.append(Notice("Something that you wrote is not saved. See to that first."))
    else:
        return ButtonAction(operations=list(map(with_id, option.operations)))
    return ButtonAction()


def _posted_action(form: QueryDict) -> ButtonAction:
    try:
        return ButtonAction.model_validate_json(form.get(BUTTON_NAME) or "{}")
    except ValidationError as error:
        raise BadRequest("The button's value is damaged.") from error


def _changed_texts(form: QueryDict, action: ButtonAction) -> Iterator[tuple[str, str, Any]]:
    for key in form:
        if not key.startswith(TYPED):
            continue
        name, typed = key.removeprefix(TYPED), str(form[key]).replace("\r\n", "\n")
        try:
            loaded = json.loads(str(form[LOADED + name]))
        except (KeyError, ValueError, RecursionError) as error:
            raise BadRequest("A field must say what it held when it was loaded.") from error

        if action.conflict_answer and action.conflict_answer.field == name:
            if action.conflict_answer.keep_mine:
                yield name, typed, action.conflict_answer.theirs
        elif _parse_typed(typed, loaded) != ("" if loaded is None else loaded):
            yield name, typed, loaded


def _parse_typed(typed: str, loaded: Any) -> str | int:
    """Return what was typed: as a number if the field held one and it reads as one."""
    if isinstance(loaded, int):
        with suppress(ValueError):
            return int(typed.replace("−", "-"))
    return typed


def _refuse_if_stale(action: ButtonAction, character: Character) -> None:
    anchors = map(problem_anchor, character.draft_sheet.problems)
    if action.fixes_problem and action.fixes_problem not in anchors:
        raise Conflict
    if action.option is None:
        return
    kind, about, key = action.option
    offered = character.game.options(character.draft_sheet, kind, about)
    remedies = [option.remedy for option in offered if option.remedy]
    current = next((option for option in (*offered, *remedies) if option.key == key), None)
    if current is None:
        raise Conflict
    if current.reasons:
        raise _OptionDimmed(current.why_not)
