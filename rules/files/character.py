"""The character file: the choices, and all else that makes the character whole elsewhere."""

import base64
import binascii
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from rules.engine.document import Document, Items, Milestone, Model
from rules.engine.file import (
    MAX_FILE_MEGABYTES,
    UnreadableFile,
    as_text,
    document_data,
    header_of,
    read_document,
    validated,
)
from rules.engine.json_text import parse_object, refuse_if_larger
from rules.engine.names import name_key
from rules.engine.play.playbook import AnyActor
from rules.engine.play.state import PlayState
from rules.engine.sheet import Sheet
from rules.engine.table import Homebrew, TableRules
from rules.files.homebrew import homebrew_data, homebrew_in, read_homebrew
from rules.games import GAMES, evaluate_at_table
from rules.playing import actor_of, lasting_sheet, playbook_of, with_changes

MOST_HOMEBREW = 1000
_PICTURE = "data:image/jpeg;base64,"


class Belongings(Model):
    """The keys of a file that stand beside the choices."""

    schema_: str = Field(default="", description="For editors, as “$schema”. It is not kept.")
    homebrew: Annotated[list[dict[str, Any]], Field(max_length=MOST_HOMEBREW)] = []
    milestones: Items[Milestone] = []
    play: dict[str, Any] | None = None
    portrait: str = ""


@dataclass(frozen=True)
class CharacterFile:
    document: Document
    homebrew: tuple[Homebrew, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    """Awarded, and not yet spent."""
    play: PlayState | None = None
    portrait: bytes = b""
    """A picture that has not been looked at yet."""

    @cached_property
    def settled_sheet(self) -> Sheet[Any]:
        return evaluate_at_table(self.document, TableRules(homebrew=self.homebrew))

    @property
    def play_data(self) -> dict[str, Any] | None:
        return self.play.model_dump(mode="json") if self.play else None

    @property
    def sheet(self) -> Sheet[Any]:
        return lasting_sheet(self.settled_sheet, self.play_data)

    @property
    def actor(self) -> AnyActor | None:
        return actor_of(self.settled_sheet, self.play_data) if self.play else None

    @property
    def data(self) -> dict[str, Any]:
        belongings = {
            "homebrew": homebrew_data(self.homebrew),
            "milestones": [
                m.model_dump(exclude={"id"}, exclude_defaults=True) for m in self.milestones
            ],
            "play": self.play and self.play.model_dump(mode="json", exclude_defaults=True),
            "portrait": self.portrait and _PICTURE + base64.b64encode(self.portrait).decode(),
        }
        return document_data(self.document) | {
            key: part for key, part in belongings.items() if part
        }

    @property
    def text(self) -> str:
        return as_text(self.data)

    def without_notes(self) -> "CharacterFile":
        return replace(self, document=self.document.model_copy(update={"notes": ""}))


def file_of(sheet: Sheet[Any], play: PlayState | None = None, **belongings: Any) -> CharacterFile:
    """Changes from play name items by id, which a file has not, so they become an advance."""
    document = sheet.document
    if play and play.changes:
        document = with_changes(document, play.changes)
        sheet = GAMES[document.game].evaluate(document, sheet.catalogue)
        play = play.model_copy(update={"changes": {}})
    return CharacterFile(document, homebrew_in([sheet]), play=play, **belongings)


def read_character_file(content: bytes) -> CharacterFile:
    """Raises `UnreadableFile`."""
    refuse_if_larger(len(content), MAX_FILE_MEGABYTES, "a character file")
    return character_from(parse_object(content))


def read_character(content: bytes) -> Document:
    """Only the choices. Raises `UnreadableFile`."""
    return read_character_file(content).document


def character_from(data: Mapping[str, Any]) -> CharacterFile:
    game = header_of(data, GAMES)
    if is_campaign(data):
        raise UnreadableFile("This is a whole campaign. Open it on the Campaigns page.")
    beside = {name_key(field) for field in Belongings.model_fields}
    choices = {key: value for key, value in data.items() if name_key(key) not in beside}
    document = read_document(choices, game, GAMES[game].document_model)
    belongings = validated(Belongings, {key: data[key] for key in data if key not in choices})
    model = playbook_of(game).state_model
    return CharacterFile(
        document,
        read_homebrew(belongings.homebrew, game),
        tuple(belongings.milestones),
        None if belongings.play is None else validated(model, belongings.play, "play"),
        _picture(belongings.portrait),
    )


def is_campaign(data: Mapping[str, Any]) -> bool:
    return any(name_key(key) == "campaign" for key in data)


def _picture(address: str) -> bytes:
    try:
        return base64.b64decode("".join(address.rpartition(",")[2].split()), validate=True)
    except (binascii.Error, ValueError) as error:
        raise UnreadableFile(
            "portrait: This must be a picture as a base64 data address."
        ) from error
