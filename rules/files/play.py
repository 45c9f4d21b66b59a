"""The state of play as a file has it: with names for ids, and with the cash written out."""

from typing import Any

from pydantic import ValidationError

from rules.engine.file import unreadable
from rules.engine.play.actor import AnyActor
from rules.engine.play.references import by_id, by_name
from rules.engine.play.state import PlayState
from rules.engine.sheet import Sheet
from rules.playing import actor_of


def play_data(actor: AnyActor) -> dict[str, Any]:
    return by_name(actor.state.to_file(actor.base), actor.references())


def read_play(saved: dict[str, Any], base: Sheet[Any]) -> PlayState:
    """Return the state of the character that has this sheet. Raises `UnreadableFile`."""
    unplayed = actor_of(base)
    model = unplayed.playbook.state_model
    try:
        fields = model.fields_from_file(saved, base)
        return model.model_validate(by_id(fields, unplayed.references()))
    except ValidationError as error:
        raise unreadable(error, "play") from error
