"""A prepared run: the scenes that a GM has written ahead of play. Play never changes one."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from rules.engine.document import LenientModel, ListItem, LongText, ShortText
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.hosts import MAX_HOSTS, HostStats
from rules.engine.play.scene import MAX_ZONES

MAX_RUNS = 30
"""In one campaign."""
MAX_PICTURES = 60
"""In one campaign."""
MAX_SCENES = 20
MAX_SCENE_ASPECTS = 20
MAX_SCENE_FOES = 20
MAX_HANDOUTS = 10
"""In one scene."""
MAX_RUN_CHARACTERS = 300_000
"""The length of a whole run as JSON, without its pictures."""

ItemT = TypeVar("ItemT", bound=ListItem)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("This cannot be empty.")
    return text


def _refuse_repeats(values: Iterable[str], what: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise ValueError(f"The {what} “{value}” appears twice. Change one.")
        seen.add(value)


def _with_ids(items: tuple[ItemT, ...]) -> tuple[ItemT, ...]:
    """Number the items that were written without an id."""
    taken = [item.id for item in items if item.id]
    _refuse_repeats(taken, "id")
    free = (str(number) for number in count(1) if str(number) not in taken)
    return tuple(item if item.id else item.model_copy(update={"id": next(free)}) for item in items)


_Words = Annotated[ShortText, AfterValidator(_not_blank)]
_WithIds = AfterValidator(_with_ids)


class PreparedAspect(ListItem):
    shorthand = "text"

    text: _Words
    zone: ShortText = ""
    """The name of one of its scene's zones. Empty for the whole scene."""
    is_hidden: bool = True


class PreparedFoe(ListItem):
    """One foe, or one group of `stats.count` who act together."""

    stats: FoeStats
    zone: ShortText = ""
    is_hidden: bool = False


class PreparedHost(HostStats):
    is_hidden: bool = True


class Handout(ListItem):
    """A text, a picture or both, for the GM to show to the players."""

    title: _Words
    text: LongText = ""
    picture: str = Field(default="", pattern=r"^([0-9a-f]{64})?$")
    """The digest of one of its campaign's stored pictures, or ""."""


class PreparedScene(ListItem):
    """One scene of a run. Its id is unique in the run, and those of its parts in their lists."""

    title: _Words
    notes: LongText = ""
    zones: Annotated[tuple[_Words, ...], Field(max_length=MAX_ZONES)] = ()
    aspects: Annotated[
        tuple[PreparedAspect, ...], Field(max_length=MAX_SCENE_ASPECTS), _WithIds
    ] = ()
    foes: Annotated[tuple[PreparedFoe, ...], Field(max_length=MAX_SCENE_FOES), _WithIds] = ()
    hosts: Annotated[tuple[PreparedHost, ...], Field(max_length=MAX_HOSTS)] = ()
    handouts: Annotated[tuple[Handout, ...], Field(max_length=MAX_HANDOUTS), _WithIds] = ()

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        _refuse_repeats(self.zones, "zone")
        _refuse_repeats((host.name for host in self.hosts), "host")
        for zone in [each.zone for each in self.aspects] + [each.zone for each in self.foes]:
            if zone and zone not in self.zones:
                raise ValueError(f"The scene has no zone called “{zone}”. Add it to its zones.")
        return self


class PreparedRun(LenientModel):
    title: _Words
    notes: LongText = ""
    scenes: Annotated[tuple[PreparedScene, ...], Field(max_length=MAX_SCENES), _WithIds] = ()

    def scene(self, scene_id: str) -> PreparedScene | None:
        return next((scene for scene in self.scenes if scene.id == scene_id), None)

    @property
    def pictures(self) -> set[str]:
        """The digests of its handouts' pictures."""
        return {each.picture for scene in self.scenes for each in scene.handouts if each.picture}

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if len(self.model_dump_json()) > MAX_RUN_CHARACTERS:
            raise ValueError(
                f"A run holds {MAX_RUN_CHARACTERS:,} characters in all. Split it into two."
            )
        return self
