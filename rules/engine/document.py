"""The stored form of a character, and the field types that limit it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_validator,
)

from rules.engine.names import name_key

FORMAT = 1
MAX_LINE = 200
MAX_LONG_TEXT = 5_000
MAX_LIST = 100
MAX_TOTAL_TEXT = 100_000
MAX_ADVANCES = 300
MAX_TEXT_IN_ADVANCES = 400_000

KeyPath = tuple[str, ...]
"""A place in a document: keys, and the ids of list items."""

Pattern = Literal["bonus", "substitution", "initiative", "limited", "paid"]
FateAction = Literal["overcome", "create an advantage", "attack", "defend"]
UsePeriod = Literal["session", "scene", "scenario"]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def plain_text(text: str) -> str:
    if found := _CONTROL_CHARACTERS.search(text):
        raise ValueError(
            f"Character {found.start() + 1} is an invisible control character. Delete it."
        )
    return text


def _one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"\r\n|[\r\n]", " ", plain_text(text))


def _paragraphs(text: str) -> str:
    return re.sub(r"\r\n?", "\n", plain_text(text))


def _reject_bool(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("This must be a whole number, not true or false.")
    return value.replace("−", "-") if isinstance(value, str) else value


def _normalize_accents(value: Any) -> Any:
    """Join each accent to its letter, since some systems store them apart."""
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _normalize_case(value: Any) -> Any:
    return value.strip().lower().replace("4df", "4dF") if isinstance(value, str) else value


def _unwrap_name(value: Any) -> Any:
    """Accept {"name": ...} in place of a bare name."""
    return value["name"] if isinstance(value, dict) and set(value) == {"name"} else value


ShortText = Annotated[
    str, Field(max_length=MAX_LINE), BeforeValidator(_normalize_accents), AfterValidator(_one_line)
]
LongText = Annotated[
    str,
    Field(max_length=MAX_LONG_TEXT),
    BeforeValidator(_normalize_accents),
    AfterValidator(_paragraphs),
]
Name = Annotated[ShortText, BeforeValidator(_unwrap_name)]
AnyCase = BeforeValidator(_normalize_case)
GearKind = Annotated[Literal["weapon", "armor"] | None, AnyCase]
Count = Annotated[int, Field(ge=0, le=99), BeforeValidator(_reject_bool)]
SignedNumber = Annotated[int, Field(ge=-99, le=99), BeforeValidator(_reject_bool)]


class LenientModel(BaseModel):
    """A frozen model that accepts any spelling of its keys, and treats null as absent."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    shorthand: ClassVar[str | None] = None
    """The field that a bare text stands for, where a file may give one in place of an object."""

    @model_validator(mode="before")
    @classmethod
    def _normalize_keys(cls, value: Any) -> Any:
        if isinstance(value, str) and cls.shorthand:
            return {cls.shorthand: value}
        if not isinstance(value, dict):
            return value
        if value.keys() <= cls.model_fields.keys():  # As everything that we stored is.
            return _drop_nulls(value)
        fields: dict[str, Any] = {}
        for key, content in value.items():
            field = _field_names(cls).get(name_key(key), str(key))
            if field in fields:
                raise ValueError(f"The key “{field}” appears twice. Keep one.")
            fields[field] = content
        return _drop_nulls(fields)


@cache
def _field_names(model: type[BaseModel]) -> dict[str, str]:
    return {name_key(field): field for field in model.model_fields}


class ListItem(LenientModel):
    """An item of a list. Its id lets edits find it while the list changes around it."""

    id: str = Field(default="", pattern=r"^[a-z0-9]{0,32}$")

    free_to_change: ClassVar[frozenset[str]] = frozenset()
    """The fields that can change without making it another item, for advancement."""


class TextItem(ListItem):
    shorthand = "text"

    text: ShortText = ""


class Pick(ListItem):
    shorthand = "name"

    name: ShortText = ""


class SubjectPick(Pick):
    subject: ShortText = ""


class Composition(LenientModel):
    """The parts of a stunt that follows a usual pattern. Those of other patterns lie unused."""

    BONUS: ClassVar[int] = 2

    pattern: Annotated[Pattern, AnyCase] = "bonus"
    skill: ShortText = ""
    action: Annotated[FateAction | None, AnyCase] = None
    instead_of: ShortText = ""
    when: ShortText = ""
    per: Annotated[UsePeriod, AnyCase] = "session"
    effect: ShortText = ""
    limit: Annotated[UsePeriod | None, AnyCase] = None
    """The period in which it works once, for a pattern that names a skill."""
    fate_points: Annotated[int, Field(ge=0, le=9), BeforeValidator(_reject_bool)] = 0

    @property
    def once_per(self) -> UsePeriod | None:
        if self.pattern == "limited":
            return self.per
        return None if self.pattern == "paid" else self.limit

    @property
    def cost_in_fate_points(self) -> int:
        return max(1, self.fate_points) if self.pattern == "paid" else self.fate_points

    @property
    def skills(self) -> dict[str, str]:
        """The parts of its pattern that name a skill."""
        if self.pattern == "substitution":
            return {"skill": self.skill, "instead_of": self.instead_of}
        return {"skill": self.skill} if self.pattern in ("bonus", "initiative") else {}

    @property
    def missing(self) -> list[str]:
        needed = {"a skill": self.skill, "a circumstance": self.when}
        if self.pattern == "substitution":
            needed["the skill that it replaces"] = self.instead_of
        elif self.pattern == "initiative":
            needed = {"a skill": self.skill}
        elif not self.skills:
            needed = {"something to do": self.effect}
        return [what for what, text in needed.items() if not text.strip()]


class StuntPick(SubjectPick):
    text: LongText | None = None
    """The wording of a stunt that the player wrote."""
    composed: Composition | None = None
    """The parts of a stunt that the player composed. Any `text` follows its sentence."""


ItemT = TypeVar("ItemT", bound=ListItem)
ValueT = TypeVar("ValueT")
BuildT = TypeVar("BuildT", bound=LenientModel)
DocumentT = TypeVar("DocumentT", bound="Document")


def _assign_ids(items: list[ItemT]) -> list[ItemT]:
    """Give each item without an id of its own its position as one."""
    reserved = {item.id for item in items}
    seen: set[str] = set()
    identified = []
    for position, item in enumerate(items):
        if not item.id or item.id in seen:
            while str(position) in reserved or str(position) in seen:
                position += 1
            item = item.model_copy(update={"id": str(position)})
        seen.add(item.id)
        identified.append(item)
    return identified


def _drop_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: member for key, member in value.items() if member is not None}
    if isinstance(value, list):
        return [member for member in value if member is not None]
    return value


def _reject_duplicate_names(ranks: dict[str, ValueT]) -> dict[str, ValueT]:
    spellings: dict[str, str] = {}
    for name in ranks:
        earlier = spellings.setdefault(name_key(name), name)
        if earlier != name:
            raise ValueError(f"“{earlier}” and “{name}” are the same name. Keep one.")
    return ranks


Items = Annotated[
    list[ItemT],
    Field(max_length=MAX_LIST),
    BeforeValidator(_drop_nulls),
    AfterValidator(_assign_ids),
]
ByName = Annotated[
    dict[ShortText, ValueT],
    Field(max_length=MAX_LIST),
    BeforeValidator(_drop_nulls),
    AfterValidator(_reject_duplicate_names),
]


class Milestone(ListItem):
    shorthand = "kind"

    kind: ShortText
    note: ShortText = ""


class Advance(ListItem, Generic[BuildT]):
    """A change made after play began. Its build has only the keys that it replaces."""

    milestones: Items[Milestone] = []
    build: BuildT = Field(default_factory=dict, validate_default=True)

    @property
    def replaced(self) -> dict[str, Any]:
        return {key: value for key, value in self.build if key in self.build.model_fields_set}

    @field_serializer("build", mode="wrap")
    def _dump_replaced_keys(self, build: Any, dump: SerializerFunctionWrapHandler) -> Any:
        replaced = self.replaced
        return {key: value for key, value in dump(build).items() if key in replaced}


Advances = Annotated[list[ItemT], Field(max_length=MAX_ADVANCES), AfterValidator(_assign_ids)]


class Document(LenientModel):
    """A character as it is stored and exchanged: choices only, never anything derived."""

    format: Literal[1] = 1
    game: str
    name: ShortText = ""
    description: LongText = ""
    notes: LongText = ""
    """The player's private notes, which are never on a sheet."""
    house_rules: LenientModel
    build: LenientModel
    """The choices made at creation."""
    advances: Sequence[Advance[Any]] = []

    milestones_of_play: ClassVar[frozenset[str]] = frozenset()
    """The kinds of milestone that are taken in play, and never awarded."""
    earlier_defaults: ClassVar[dict[str, bool | int | str]] = {}
    """What each house rule whose default has changed used to be. Files always state these."""
    reference_keys: ClassVar[tuple[str, ...]] = ()
    """The keys, besides `name` and `text`, under which a list item names a catalogue entry."""
    optional_reference_keys: ClassVar[tuple[str, ...]] = ()
    """More such keys, which can be cleared while the item stays."""
    grouping_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that only group others, which the label of an edit leaves out."""
    key_labels: ClassVar[dict[str, str]] = {}
    """What the label of an edit calls the keys that are not plain words."""

    @classmethod
    def is_of_play(cls, advance: Advance[Any]) -> bool:
        """Return whether an advance holds only what was gained and lost in play."""
        return all(name_key(m.kind) in cls.milestones_of_play for m in advance.milestones)

    @property
    def awarded_advances(self) -> list[Advance[Any]]:
        """The advances that spend milestones. The first of them ends creation."""
        return [advance for advance in self.advances if not self.is_of_play(advance)]

    @property
    def open_advance(self) -> Advance[Any] | None:
        """The advance that the wizard edits, or None while it edits the first build."""
        return next(reversed(self.awarded_advances), None)

    @property
    def milestones(self) -> list[Milestone]:
        """The milestones that have been spent."""
        return [milestone for advance in self.advances for milestone in advance.milestones]

    def with_notes(self, notes: str) -> Self:
        return self.model_copy(update={"notes": notes})

    def builds(self) -> list[Any]:
        """Return the whole build at creation, and after each advance."""
        builds = [self.build]
        for advance in self.advances:
            builds.append(builds[-1].model_copy(update=advance.replaced))
        return builds

    def at_creation(self) -> Self:
        return self.model_copy(update={"advances": []})

    def as_it_stands(self) -> dict[str, Any]:
        """Return the JSON that edits are applied to. Its build is the latest one."""
        data = self.model_dump(mode="json")
        for advance in data["advances"]:
            data["build"] |= deepcopy(advance["build"])
        return data

    @model_validator(mode="after")
    def _check_text_limits(self) -> Self:
        if len(self.model_dump_json()) <= MAX_TOTAL_TEXT:  # Far quicker than counting.
            return self
        data = self.model_dump(exclude={"game", "house_rules"})
        advances = data.pop("advances")
        if sum(map(len, _texts(advances))) > MAX_TEXT_IN_ADVANCES:
            raise ValueError(f"Advances hold at most {MAX_TEXT_IN_ADVANCES:,} characters of text.")
        for advance in advances:
            data["build"] |= advance["build"]
        total = sum(map(len, _texts(data)))
        if total > MAX_TOTAL_TEXT:
            raise ValueError(
                f"A character holds at most {MAX_TOTAL_TEXT:,} characters of text, and this one "
                f"would have {total:,}. Shorten something by {total - MAX_TOTAL_TEXT:,}."
            )
        return self


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for member in value:
            yield from _texts(member)
    elif isinstance(value, dict):
        for key, member in value.items():
            if key != "id":
                yield from _texts(member)
