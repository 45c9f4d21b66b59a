"""The campaign file: all that a GM can see of a campaign. It is read one part at a time."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, Field

from rules.engine.document import Document, LenientModel, ShortText
from rules.engine.file import check_header, read_document, stated_house_rules, validated
from rules.engine.json_text import UnreadableFile
from rules.engine.names import name_key
from rules.engine.play.archive import SceneArchive
from rules.engine.play.foe_editing import MAX_KEPT_FOES
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.scene import Scene
from rules.engine.ruleset import RuleSet
from rules.files.campaign_parts import SavedCharacter, SavedPerson, SavedSettings
from rules.files.character import CharacterFile, is_campaign, read_character_data
from rules.files.earlier_defaults import as_it_was_saved, with_earlier_defaults
from rules.files.homebrew import homebrew_data, read_homebrew
from rules.files.ids import with_matching_ids
from rules.files.json_stream import Spool, read_object, write_object
from rules.games import GAMES

CAMPAIGN_FORMAT = 2
MAX_CAMPAIGN_MEGABYTES = 500
LONG_LISTS = (
    "characters",
    "revisions",
    "comments",
    "events",
    "sittings",
    "log",
    "changes",
    "foes",
    "journal",
    "pictures",
    "runs",
)

# Format 1 lists a proposal as a second character, with this for its GM's notes.
_PROPOSAL_MARKER = "A draft that was not yet approved."
# The site writes all of these, even when they are empty.
_KEYS_OF_A_SAVED_FILE = {"house_rules", "bans", "homebrew", "scene"}

PartT = TypeVar("PartT", bound=BaseModel)


class _Rules(LenientModel):
    house_rules: dict[str, Any] = {}
    bans: Annotated[list[ShortText], Field(max_length=100_000)] = []
    homebrew: Annotated[list[dict[str, Any]], Field(max_length=10_000)] = []


class _Head(_Rules):
    format: Any
    game: Any
    campaign: SavedSettings
    scene: Scene = Scene()
    archive: SceneArchive = SceneArchive()
    people: Annotated[list[SavedPerson], Field(max_length=10_000)] = []


@dataclass(frozen=True)
class CampaignHead:
    """The part of a campaign file that is small enough to hold in memory."""

    game: str
    settings: SavedSettings
    ruleset: RuleSet
    scene: Scene
    people: list[SavedPerson]
    archive: SceneArchive = field(default_factory=SceneArchive)


@dataclass(frozen=True)
class CampaignFile:
    """An opened campaign file. Each part is checked when read, and may raise `UnreadableFile`."""

    head: CampaignHead
    is_format_1: bool
    is_saved_by_the_site: bool
    """Whether it is not written by hand, so that an unstated house rule has its earlier default."""
    lists: Mapping[str, Iterable[Any]]

    def parts(self, key: str, model: type[PartT]) -> Iterator[tuple[str, PartT]]:
        """Yield each member of a list as its path in the file and its model."""
        for number, data in enumerate(self.lists.get(key, ())):
            place = f"{key}[{number}]"
            yield place, validated(model, data, place)

    def characters(self) -> Iterator[tuple[SavedCharacter, CharacterFile]]:
        characters = (
            (saved, self._character_file(saved, f"{place}.file"))
            for place, saved in self.parts("characters", SavedCharacter)
        )
        return _join_proposals(characters) if self.is_format_1 else characters

    def kept_foes(self) -> Iterator[FoeStats]:
        for number, (place, stats) in enumerate(self.parts("foes", FoeStats)):
            if number == MAX_KEPT_FOES:
                raise UnreadableFile(f"foes: A campaign keeps {MAX_KEPT_FOES} foes. Remove some.")
            if not stats.name.strip():
                raise UnreadableFile(f"{place}.name: This must not be empty.")
            yield stats

    def choices(self, data: dict[str, Any], place: str) -> Document:
        game = self.head.game
        header = {"format": 1, "game": game}
        document = read_document(data | header, game, GAMES[game].document_model, place)
        return (as_it_was_saved(document) if self.is_saved_by_the_site else document).with_notes("")

    def ruleset(self, data: dict[str, Any], place: str) -> RuleSet:
        try:
            return _ruleset(validated(_Rules, data), self.head.game, self.is_saved_by_the_site)
        except UnreadableFile as error:
            raise UnreadableFile(f"{place}: {error}") from error

    def house_rules(self, data: dict[str, Any], place: str) -> LenientModel:
        return _house_rules(data, self.head.game, self.is_saved_by_the_site, place)

    def _character_file(self, saved: SavedCharacter, place: str) -> CharacterFile:
        try:
            file = read_character_data(
                saved.file, has_ids=not self.is_format_1, is_saved=self.is_saved_by_the_site
            )
        except UnreadableFile as error:
            raise UnreadableFile(f"{place}: {error}") from error
        if file.document.game != self.head.game:
            raise UnreadableFile(f"{place}.game: This must be “{self.head.game}”.")
        return file


def write_campaign_file(
    target: IO[bytes], head: CampaignHead, lists: Mapping[str, Iterable[BaseModel]]
) -> None:
    data = {
        "format": CAMPAIGN_FORMAT,
        "game": head.game,
        "campaign": head.settings.model_dump(),
        **rules_data(head.ruleset, head.game),
        "scene": head.scene.model_dump(mode="json"),
        "archive": head.archive.model_dump(mode="json"),
        "people": [person.model_dump() for person in head.people],
    }
    write_object(target, data, {key: map(_part_data, parts) for key, parts in lists.items()})


def read_campaign_file(source: IO[bytes]) -> CampaignFile:
    """Read a campaign file's head, and spool its lists. Raises `UnreadableFile`."""
    data = read_object(source, LONG_LISTS)
    game = check_header(data, GAMES, newest=CAMPAIGN_FORMAT)
    if not is_campaign(data):
        raise UnreadableFile("This is one character, not a campaign. Open it under Characters.")
    lists = {}
    for key in [key for key in data if name_key(key) in LONG_LISTS]:
        members = data.pop(key)
        if not isinstance(members, Spool | None):
            raise UnreadableFile(f"{key}: This must be a list, in [ ].")
        if name_key(key) in lists:
            raise UnreadableFile(f"The key “{name_key(key)}” appears twice. Keep one.")
        lists[name_key(key)] = members or ()
    head = validated(_Head, data)
    is_saved = head.model_fields_set >= _KEYS_OF_A_SAVED_FILE
    ruleset = _ruleset(head, game, is_saved)
    return CampaignFile(
        CampaignHead(game, head.campaign, ruleset, head.scene, head.people, head.archive),
        is_format_1=float(head.format) == 1,
        is_saved_by_the_site=is_saved,
        lists=lists,
    )


def rules_data(ruleset: RuleSet, game: str) -> dict[str, Any]:
    always_stated = stated_house_rules(GAMES[game].new_document())
    return {
        "house_rules": always_stated | (ruleset.house_rules or {}),
        "bans": ruleset.bans,
        "homebrew": homebrew_data(ruleset.homebrew),
    }


def _house_rules(data: dict[str, Any], game: str, is_saved: bool, place: str) -> LenientModel:
    blank: Document = GAMES[game].new_document()
    rules = validated(type(blank.house_rules), data, place)
    return with_earlier_defaults(rules, blank.earlier_defaults) if is_saved else rules


def _ruleset(rules: _Rules, game: str, is_saved: bool) -> RuleSet:
    return RuleSet(
        house_rules=_house_rules(rules.house_rules, game, is_saved, "house_rules").model_dump(),
        bans=tuple(rules.bans),
        homebrew=read_homebrew(rules.homebrew, game),
    )


def _part_data(part: BaseModel) -> dict[str, Any]:
    # Programs find a character's role and standing written out. Elsewhere defaults are most of it.
    return part.model_dump(mode="json", exclude_defaults=not isinstance(part, SavedCharacter))


def _join_proposals(
    characters: Iterable[tuple[SavedCharacter, CharacterFile]],
) -> Iterator[tuple[SavedCharacter, CharacterFile]]:
    held: tuple[SavedCharacter, CharacterFile] | None = None
    for saved, file in characters:
        if held and saved.gm_notes == _PROPOSAL_MARKER and saved.player == held[0].player:
            proposal = with_matching_ids(file.document.with_notes(""), like=held[1].document)
            held = held[0], replace(held[1], proposal=proposal)
            continue
        if held:
            yield held
        held = saved, file
    if held:
        yield held
