"""The campaign file: a table's rules and its characters, without its people."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.document import FORMAT, AnyCase, Line, LongText, Model
from rules.engine.file import UnreadableFile, as_text, header_of, validated
from rules.engine.json_text import parse_object, refuse_if_larger
from rules.engine.play.scene import Scene
from rules.engine.table import TableRules
from rules.files.character import MOST_HOMEBREW, CharacterFile, character_from, is_campaign
from rules.files.homebrew import homebrew_data, read_homebrew
from rules.games import GAMES

MAX_CAMPAIGN_MEGABYTES = 50
MOST_CHARACTERS = 1000


class Place(Model):
    """Where a character stands in the campaign."""

    role: Annotated[Literal["pc", "pregen", "npc"], AnyCase] = "pc"
    standing: Annotated[Literal["active", "retired", "dead"], AnyCase] = "active"
    player: Line = ""
    gm_notes: Annotated[str, Field(max_length=50_000)] = ""


class Settings(Model):
    name: Annotated[Line, Field(min_length=1)]
    pitch: LongText = ""
    gm_notes: LongText = ""
    open_sheets: bool = True


class _Member(Place):
    file: dict[str, Any]


class _Layout(Model):
    format: Any
    game: Any
    campaign: Settings
    house_rules: dict[str, Any] = {}
    bans: Annotated[list[Line], Field(max_length=10_000)] = []
    homebrew: Annotated[list[dict[str, Any]], Field(max_length=MOST_HOMEBREW)] = []
    scene: Scene = Scene()
    characters: Annotated[list[_Member], Field(max_length=MOST_CHARACTERS)] = []


@dataclass(frozen=True)
class CampaignFile:
    game: str
    settings: Settings
    table: TableRules
    scene: Scene
    characters: list[tuple[Place, CharacterFile]]

    @property
    def text(self) -> str:
        members = [place.model_dump() | {"file": file.data} for place, file in self.characters]
        return as_text(
            {
                "format": FORMAT,
                "game": self.game,
                "campaign": self.settings.model_dump(),
                "house_rules": self.table.house_rules or {},
                "bans": self.table.bans,
                "homebrew": homebrew_data(self.table.homebrew),
                # Who is in the scene goes by ids, which the characters will not keep.
                "scene": self.scene.model_dump(mode="json", include={"aspects", "extras"}),
                "characters": members,
            }
        )


def read_campaign_file(content: bytes) -> CampaignFile:
    """Raises `UnreadableFile`."""
    refuse_if_larger(len(content), MAX_CAMPAIGN_MEGABYTES, "a campaign")
    data = parse_object(content)
    game = header_of(data, GAMES)
    if not is_campaign(data):
        raise UnreadableFile("This is one character, not a campaign. Open it under Characters.")
    layout = validated(_Layout, data)
    defaults = GAMES[game].new_document().house_rules
    table = TableRules(
        house_rules=validated(type(defaults), layout.house_rules, "house_rules").model_dump(),
        bans=tuple(layout.bans),
        homebrew=read_homebrew(layout.homebrew, game),
    )
    characters = [_member(member, number, game) for number, member in enumerate(layout.characters)]
    return CampaignFile(game, layout.campaign, table, layout.scene, characters)


def _member(member: _Member, number: int, game: str) -> tuple[Place, CharacterFile]:
    try:
        file = character_from(member.file)
    except UnreadableFile as error:
        raise UnreadableFile(f"characters[{number}].file: {error}") from error
    if file.document.game != game:
        raise UnreadableFile(f"characters[{number}].file.game: This must be “{game}”.")
    return Place(**member.model_dump(exclude={"file"})), file
