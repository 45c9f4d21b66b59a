"""A character's play state: what changes at the table, apart from the choices.

Collections are keyed, so that two moves on different things never conflict when one is undone. A
thing on the sheet is keyed by its id, so that renaming it changes nothing else.
"""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.engine.document import MAX_LIST, Count, LongText, ShortText, SignedNumber, ValueT
from rules.engine.durations import Duration, Period
from rules.engine.sheet import Sheet

Keyed = Annotated[dict[str, ValueT], Field(max_length=MAX_LIST)]

DEAD, TAKEN_OUT, CONCEDED = "Dead", "Taken out", "Conceded"


class MutableModel(BaseModel):
    """A mutable part of a state. A move changes a copy, which is validated before it is kept."""

    model_config = ConfigDict(extra="forbid")


class FreeInvokes(MutableModel):
    """The free invokes on an aspect, and whose they are."""

    free_invokes: Count = 0
    owner: ShortText = ""
    """The key of whoever earned them. Their allies may use them too."""
    owner_name: ShortText = ""
    """What to call the owner. With no name, they are the bearer's, or on the scene anyone's."""
    is_gms: bool = False
    """Whether they belong to the GM's side."""
    is_hostile: bool = False
    """Whether they were won against the bearer, who then cannot use them even as an ally."""
    attack: ShortText = ""
    """The key of the scene's attack that they came of, if they did."""


class TakenConsequence(FreeInvokes):
    """A consequence that has been taken."""

    text: ShortText = ""
    severity: ShortText
    origin: ShortText = ""
    """What kind of hit caused it, for rules that ask."""
    is_fresh: bool = True
    """Whether it was taken in this scene."""
    clears_in: Count = 0
    """Once recovery has begun, how many ends of its period it still has to see."""


class Hit(MutableModel):
    """Damage that has got past armor, and waits for the player to say what absorbs it."""

    amount: Annotated[int, Field(ge=1, le=999)]
    gauge: ShortText
    source: ShortText = ""
    origin: ShortText = ""
    halves_consequences: bool = False
    is_area: bool = False
    """Whether each member of a group of foes takes all of it."""
    attack: ShortText = ""
    """The key of the scene's attack that dealt it, if one did."""


class TemporaryAspect(FreeInvokes):
    text: ShortText
    is_boost: bool = False
    """Whether it goes with its last free invoke."""
    lasts: Duration = "scene"
    zone: ShortText = ""
    """The key of the zone that one of the scene's aspects is on. Empty for the whole scene."""
    adds_to: ShortText = ""
    """If it only holds more free invokes for another of the bearer's aspects: that one's name."""

    @property
    def is_spent(self) -> bool:
        """Whether nothing is left of it."""
        return not self.free_invokes and (self.is_boost or bool(self.adds_to))


class Modifier(MutableModel):
    label: ShortText
    target: ShortText
    """A skill's name on the sheet, `INITIATIVE`, `ARMOR` or `ALL_ROLLS`."""
    amount: SignedNumber
    lasts: Duration = "scene"
    owner: ShortText = ""
    """What keeps it up, such as a sustained spell. Empty for one that the player added."""


class Helper(MutableModel):
    """Someone who is helping with the next roll of a skill."""

    name: ShortText
    skill: ShortText
    count: Annotated[Count, Field(ge=1)] = 1
    """How many they are, since a mob helps as one."""


def _without_clear_gauges(marks: dict[str, Any]) -> dict[str, Any]:
    return {gauge: boxes for gauge, boxes in marks.items() if boxes}


class BaseState(MutableModel):
    """A state that moves are made on."""

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        """Return the paths that are undone by their amount, whatever has happened to them since."""
        return frozenset()


class PlayState(BaseState):
    """One character's fate points, marked boxes, consequences and so on. Each game extends it."""

    lasting_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that a clean copy of the sheet keeps."""

    fate_points: Count = 0
    fate_point_moves: Annotated[int, Field(ge=0)] = 0
    """How many moves have changed the fate points. Until one has, they equal refresh."""
    turns_ended: Annotated[int, Field(ge=0)] = 0
    """How many have ended outside a conflict. This and the next tell when a roll was made."""
    scenes_ended: Annotated[int, Field(ge=0)] = 0
    marks: Annotated[Keyed[Keyed[Literal[True]]], AfterValidator(_without_clear_gauges)] = {}
    """The marked boxes, by gauge and then by number."""
    harms: Keyed[TakenConsequence] = {}
    """The consequences taken, by slot."""
    hits: Keyed[Hit] = {}
    out: Keyed[ShortText] = {}
    """How the owner of each gauge left the conflict, by gauge."""
    aspects: Keyed[TemporaryAspect] = {}
    modifiers: Keyed[Modifier] = {}
    helpers: Keyed[Helper] = {}
    """Those who are helping, each by their key at the table."""
    used: Keyed[Period] = {}
    """What has been used up, and until when."""
    notes: LongText = ""
    """Notes that the player and the GM share."""
    secrets: Keyed[int] = {}
    """Numbers that only the GM sees."""

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        names = ("fate_points", "fate_point_moves", "turns_ended", "scenes_ended")
        return frozenset((name,) for name in names)

    def applied_to(self, sheet: Sheet[Any]) -> Sheet[Any]:
        """Return the sheet with any numbers that this game keeps in the state."""
        return sheet

    def dormant_gauges(self) -> set[str]:
        """Return the keys of gauges whose marks and hits are kept while the sheet lacks them."""
        return set()

    def to_file(self, sheet: Sheet[Any]) -> dict[str, Any]:
        """Return the state as a file has it, with what is derived written out."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        return {"fate_points": self.fate_points} | data

    @classmethod
    def fields_from_file(cls, saved: dict[str, Any], sheet: Sheet[Any]) -> dict[str, Any]:
        """Return the fields of a state that a file has. Raises pydantic's `ValidationError`."""
        is_as_refresh = saved.get("fate_points") in (None, sheet.starting_fate_points)
        return saved if is_as_refresh else {"fate_point_moves": 1} | saved

    def without_secrets(self) -> Self:
        return self.model_copy(update={"secrets": {}})

    def without_notes(self) -> Self:
        return self.model_copy(update={"notes": ""})

    def marked(self, gauge: str) -> set[int]:
        return {int(box) for box in self.marks.get(gauge, {})}

    def mark(self, gauge: str, box: int) -> None:
        self.marks.setdefault(gauge, {})[str(box)] = True

    def clear(self, gauge: str, box: int | None = None) -> None:
        if box is None:
            self.marks.pop(gauge, None)
        else:
            self.marks.get(gauge, {}).pop(str(box), None)

    def drop_modifiers(self, owner: str) -> None:
        self.modifiers = {key: m for key, m in self.modifiers.items() if m.owner != owner}
