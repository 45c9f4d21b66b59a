"""The way in to playing a character."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from rules.engine.play.current import actor_with, lasting_state
from rules.engine.play.playbook import AnyActor, Playbook
from rules.engine.sheet import Sheet


@cache
def playbook_of(game: str) -> Playbook:
    book: Playbook = import_module(f"rules.{game}.play.playbook").PLAYBOOK
    return book


def actor_of(base: Sheet[Any], stored: Mapping[str, Any] | None = None) -> AnyActor:
    """Return the character as it is now, from the sheet of its choices and its stored state.

    This is what is played, shown, printed, saved and exported.
    """
    book = playbook_of(base.document.game)
    return actor_with(book, base, book.state_model.model_validate(stored or {}))


def rested(base: Sheet[Any], stored: Mapping[str, Any] | None) -> AnyActor:
    """Return the character with their money, and without wounds or anything else that passes."""
    book = playbook_of(base.document.game)
    return actor_with(book, base, lasting_state(book.state_model.model_validate(stored or {})))
