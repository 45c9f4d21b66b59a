"""The entry points for playing a character."""

from collections.abc import Mapping
from typing import Any

from rules.engine.play.actor import AnyActor
from rules.engine.play.current import actor_with, lasting_state
from rules.engine.sheet import Sheet
from rules.games import GAMES


def actor_of(base: Sheet[Any], stored: Mapping[str, Any] | None = None) -> AnyActor:
    """Return the character as it is now, from the sheet of its choices and its stored state.

    This is what is played, shown, printed, saved and exported.
    """
    playbook = GAMES[base.document.game].playbook
    return actor_with(playbook, base, playbook.state_model.model_validate(stored or {}))


def rested_actor(base: Sheet[Any], stored: Mapping[str, Any] | None) -> AnyActor:
    """Return the character with their money, and without wounds or anything else temporary."""
    playbook = GAMES[base.document.game].playbook
    state = playbook.state_model.model_validate(stored or {})
    return actor_with(playbook, base, lasting_state(state))
