"""Reading and writing the character file."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from rules.engine.caching import cached_property
from rules.engine.document import AnyCase, Document, LenientModel, Milestone
from rules.engine.file import (
    MAX_FILE_MEGABYTES,
    as_text,
    check_header,
    document_data,
    read_document,
    validated,
)
from rules.engine.json_text import UnreadableFile, parse_object, refuse_if_larger
from rules.engine.names import name_key
from rules.engine.play.actor import AnyActor
from rules.engine.play.state import PlayState
from rules.engine.ruleset import MAX_HOMEBREW, Homebrew, RuleSet
from rules.engine.sheet import Sheet
from rules.files.earlier_defaults import as_it_was_saved
from rules.files.homebrew import homebrew_data, homebrew_in, read_homebrew
from rules.files.ids import with_matching_ids
from rules.files.play import play_data, read_play
from rules.games import GAMES, evaluate_under
from rules.playing import actor_of

PortraitCrop = Literal["start", "early", "middle", "late", "end"]
"""Where the square lies along the picture's longer side, from its top or its left."""
PORTRAIT_CROPS = get_args(PortraitCrop)
PROPOSED_KEYS = ("name", "description", "build", "advances")
# Far above what can be awarded, since removing an advance gives its milestones back.
_MAX_MILESTONES = 50_000
_JPEG_URL = "data:image/jpeg;base64,"


class FileExtras(LenientModel):
    """The keys of a file that stand beside the choices."""

    schema_: str = Field(default="", description="For editors, as “$schema”. It is not kept.")
    homebrew: Annotated[list[dict[str, Any]], Field(max_length=MAX_HOMEBREW)] = []
    milestones: Annotated[list[Milestone], Field(max_length=_MAX_MILESTONES)] = []
    play: dict[str, Any] | None = None
    proposal: dict[str, Any] | None = None
    portrait: str = ""
    portrait_crop: Annotated[PortraitCrop, AnyCase] | None = None


@dataclass(frozen=True)
class CharacterFile:
    """A character's choices, with its homebrew, milestones, play state, proposal and portrait."""

    document: Document
    homebrew: tuple[Homebrew, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    """The milestones awarded, and spent neither in the choices nor in the proposal."""
    play: PlayState | None = None
    proposal: Document | None = None
    """The choices with changes that a GM has not approved."""
    portrait: bytes = b""
    """The picture's bytes, not yet checked to be an image."""
    portrait_crop: str = ""

    @cached_property
    def base_sheet(self) -> Sheet[Any]:
        return evaluate_under(self.document, RuleSet(homebrew=self.homebrew))

    @property
    def stored_state(self) -> dict[str, Any] | None:
        return self.play.model_dump(mode="json") if self.play else None

    @cached_property
    def actor(self) -> AnyActor:
        return actor_of(self.base_sheet, self.stored_state)

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet

    def data(self, *, with_ids: bool = False) -> dict[str, Any]:
        choices = document_data(self.document, with_ids=with_ids)
        extras = {
            "proposal": self._proposal_data(choices, with_ids=with_ids),
            "homebrew": homebrew_data(self.homebrew),
            "milestones": [
                m.model_dump(exclude={"id"}, exclude_defaults=True) for m in self.milestones
            ],
            "play": self.play and play_data(self.actor),
            "portrait": self.portrait and _JPEG_URL + base64.b64encode(self.portrait).decode(),
            "portrait_crop": self.portrait_crop,
        }
        return choices | {key: part for key, part in extras.items() if part}

    @cached_property
    def text(self) -> str:
        return as_text(self.data())

    def for_paper(self) -> "CharacterFile":
        """Return what a PDF carries. Paper is passed around, so nothing in it is private."""
        play = self.play and self.play.without_secrets()
        return replace(self, document=self.document.with_notes(""), play=play, portrait=b"")

    def without_play_notes(self) -> "CharacterFile":
        return replace(self, play=self.play and self.play.without_notes())

    def _proposal_data(self, choices: dict[str, Any], *, with_ids: bool) -> dict[str, Any]:
        """Return only the keys that the proposal replaces."""
        if self.proposal is None:
            return {}
        empty = {"name": "", "description": "", "build": {}, "advances": []}
        now, proposed = empty | choices, empty | document_data(self.proposal, with_ids=with_ids)
        return {key: proposed[key] for key in PROPOSED_KEYS if proposed[key] != now[key]}


def file_of(sheet: Sheet[Any], proposed: Sheet[Any] | None = None, **extras: Any) -> CharacterFile:
    """Return the file of a sheet, with its house rules and the homebrew that it uses."""
    homebrew = homebrew_in([sheet, proposed] if proposed else [sheet])
    proposal = proposed.document if proposed else None
    return CharacterFile(sheet.document, homebrew, proposal=proposal, **extras)


def read_character_file(content: bytes, *, is_saved: bool = False) -> CharacterFile:
    """Parse and validate a character file. Raises `UnreadableFile`.

    Pass `is_saved` where the site is known to have written it, as in a PDF.
    """
    refuse_if_larger(len(content), MAX_FILE_MEGABYTES, "a character file")
    return read_character_data(parse_object(content), is_saved=is_saved)


def read_character_data(
    data: Mapping[str, Any], *, has_ids: bool = False, is_saved: bool = False
) -> CharacterFile:
    if is_campaign(data):
        raise UnreadableFile("This is a whole campaign. Open it on the Campaigns page.")
    game = check_header(data, GAMES)
    extra_keys = {name_key(field) for field in FileExtras.model_fields}
    choices = {key: value for key, value in data.items() if name_key(key) not in extra_keys}
    document = read_document(choices, game, GAMES[game].document_model)
    extras = validated(FileExtras, {key: data[key] for key in data if key not in choices})
    proposal = _read_proposal(extras.proposal, choices, document)
    if is_saved or extras.play is not None:
        document, proposal = as_it_was_saved(document), proposal and as_it_was_saved(proposal)
    if not has_ids:
        document = with_matching_ids(document)
        proposal = proposal and with_matching_ids(proposal, like=document)
    file = CharacterFile(
        document,
        read_homebrew(extras.homebrew, game),
        tuple(extras.milestones),
        proposal=proposal,
        portrait=_decode_portrait(extras.portrait),
        portrait_crop=extras.portrait_crop or "",
    )
    if extras.play is None:
        return file
    return replace(file, play=read_play(extras.play, file.base_sheet))


def is_campaign(data: Mapping[str, Any]) -> bool:
    return any(name_key(key) == "campaign" for key in data)


def _read_proposal(
    changed: dict[str, Any] | None, choices: dict[str, Any], document: Document
) -> Document | None:
    given = {key: value for key, value in (changed or {}).items() if value is not None}
    if not given:
        return None
    if stray := next((key for key in given if name_key(key) not in PROPOSED_KEYS), None):
        raise UnreadableFile(f"proposal.{stray[:40]}: A proposal cannot change this.")
    replaced = {name_key(key) for key in given}
    kept = {key: value for key, value in choices.items() if name_key(key) not in replaced}
    proposal = read_document(kept | given, document.game, type(document), place="proposal")
    return proposal.with_notes("")


def _decode_portrait(url: str) -> bytes:
    try:
        return base64.b64decode("".join(url.rpartition(",")[2].split()), validate=True)
    except ValueError as error:
        message = "portrait: This must be a picture as a base64 data address."
        raise UnreadableFile(message) from error
