"""The archive: what a table keeps beside its live scene. Only the moves that change it load it."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import LongText, ShortText
from rules.engine.play.scene import Scene
from rules.engine.play.state import BaseState, MutableModel

ARCHIVE = "archive"
"""Its key among a move's changes, where a character's could stand."""
MAX_SET_ASIDE = 5
MAX_SHOWN_HANDOUTS = 200
MAX_PLAYED = 1000

_Key = Annotated[str, Field(pattern=r"^[\w -]{1,100}$")]


def archive_key(*ids: str) -> str:
    """Return the key of a prepared scene or handout, from its run's key and the ids below that."""
    return " ".join(ids)


class SetAsideScene(MutableModel):
    title: ShortText
    scene: Scene


class ShownHandout(MutableModel):
    """A handout as it was when the players were shown it."""

    title: ShortText
    text: LongText = ""
    picture: str = Field(default="", pattern=r"^([0-9a-f]{64})?$")


class PlayedScene(MutableModel):
    times: Annotated[int, Field(ge=1)] = 1


class SceneArchive(BaseState):
    """The scenes that are set aside, the handouts shown, and the prepared scenes started."""

    set_aside: Annotated[dict[_Key, SetAsideScene], Field(max_length=MAX_SET_ASIDE)] = {}
    handouts: Annotated[dict[_Key, ShownHandout], Field(max_length=MAX_SHOWN_HANDOUTS)] = {}
    played: Annotated[dict[_Key, PlayedScene], Field(max_length=MAX_PLAYED)] = {}
