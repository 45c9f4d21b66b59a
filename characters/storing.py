"""Storing a character's choices, and its proposal. Call each with the character locked."""

from pydantic import ValidationError

from accounts.models import User
from characters.models import Character
from characters.waivers import end_unneeded_waivers
from rules.engine import proposals
from rules.engine.document import Document
from rules.engine.file import TOO_LARGE, is_too_large
from rules.engine.play.actor import AnyActor
from rules.engine.refused import Refused
from rules.engine.validation import describe_error


def store_choices(character: Character, *, current: Document, draft: Document) -> None:
    """Store the current choices, and as the proposal a draft that differs. Raises `Refused`."""
    has_proposal = draft is not current and proposals.differs(current, draft)
    if is_too_large(draft) or (has_proposal and is_too_large(current)):
        raise Refused(TOO_LARGE)
    character.data = current.model_dump(mode="json")
    character.proposal = draft.with_notes("").model_dump(mode="json") if has_proposal else None
    character.save(update_fields=["data", "proposal", "overtaken", "updated_at"])
    character.clear_cached_sheets()
    end_unneeded_waivers(character)


def store_draft(character: Character, draft: Document) -> None:
    """Store the draft: as the proposal once approved, and else as the current choices."""
    current = character.document.with_notes(draft.notes) if character.approved_id else draft
    store_choices(character, current=current, draft=draft)


def store_actor(character: Character, actor: AnyActor, *, user: User, label: str) -> None:
    """Store the character after a move, which History shows as `label`. Raises `Refused`."""
    has_changed = actor.base is not character.actor.base
    character.store_play_state(actor.state)
    if not has_changed:
        return
    played, was = actor.base.document, character.document
    # The sheet's document has the campaign's house rules, and the stored one keeps its own.
    current = was.model_copy(update={"build": played.build, "advances": played.advances})
    character.edits.create(author=user, in_play=True, label=label, before=character.draft_choices)
    draft = _rebase_proposal(character, current, user) if character.proposal else current
    store_choices(character, current=current, draft=draft)


def _rebase_proposal(character: Character, current: Document, user: User) -> Document:
    """Return the proposal on top of new choices, and record any part that they replaced."""
    try:
        result = proposals.rebased(character.draft, character.document, current)
    except ValidationError as error:
        why = describe_error(error.errors()[0])
        raise Refused(f"That does not fit beside the changes in the wizard. {why}") from error
    if result.overtaken:
        dropped = proposals.in_words(result.overtaken, character.draft)
        character.overtaken = "; ".join(filter(None, (character.overtaken, dropped)))
        character.add_event(user, f"changed the character in play, which overtook: {dropped}")
    return result.document
