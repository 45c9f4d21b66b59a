"""The scene: the state that a whole table shares."""

from typing import Annotated, Any

from pydantic import Field, JsonValue, model_validator

from rules.engine.document import MAX_LIST, Count, ShortText, SignedNumber
from rules.engine.play.dice import RolledDice
from rules.engine.play.foe_stats import MAX_LINES, USUAL_STRESS, FoeStats
from rules.engine.play.state import BaseState, Keyed, MutableModel, PlayState, TemporaryAspect

SCENE = "scene"
"""The key of the scene itself, where a character's or a foe's could stand."""
FOE_PREFIX = "foe-"
MAX_FOES = MAX_LIST

FoeKey = Annotated[str, Field(pattern=rf"^{FOE_PREFIX}[a-z0-9]{{1,32}}$")]


def is_foe(key: str) -> bool:
    return key.startswith(FOE_PREFIX)


class FoeState(PlayState):
    """A foe's marked boxes, consequences and so on."""


class Foe(MutableModel):
    """A stat block in the scene, with what has happened to it."""

    stats: FoeStats
    state: FoeState = Field(default_factory=FoeState)
    defends_itself: bool = False
    """Whether it rolls its defense and takes its hits without asking the GM."""
    is_hidden: bool = False
    """Whether the players are yet to learn that it is there."""


class AttackTarget(MutableModel):
    name: ShortText
    shifts: SignedNumber | None = None
    """By how much the attack beat the defense. None until the target has answered."""


class OpenAttack(MutableModel):
    """A roll that its targets defend against. It stays until nothing about it can change."""

    by: ShortText
    by_name: ShortText
    what: ShortText
    """What the defender sees coming, such as "Burst with the AK-97"."""
    total: SignedNumber
    dice: RolledDice
    rules: ShortText
    """The key of the `AttackRules` that say what it does."""
    kind: ShortText = ""
    """What sort of defense it calls for, in its game's words."""
    skills: Annotated[list[ShortText], Field(min_length=1, max_length=MAX_LINES)]
    """The skills that can defend against it."""
    details: Annotated[dict[str, JsonValue], Field(max_length=MAX_LIST)] = {}
    """What its rules need, such as the weapon rating."""
    is_area: bool = False
    targets: Keyed[AttackTarget]
    is_finished: bool = False
    """Whether everyone has answered, and the attacker has had what follows, such as drain."""


def _as_foe(extra: Any) -> dict[str, Any]:
    return {"stats": {"stress": USUAL_STRESS} | extra if isinstance(extra, dict) else extra}


class Scene(BaseState):
    """Aspects, foes, open attacks and whose turn it is."""

    aspects: Keyed[TemporaryAspect] = {}
    foes: Annotated[dict[FoeKey, Foe], Field(max_length=MAX_FOES)] = {}
    npcs: Keyed[bool] = {}
    """The ids of the NPCs whom the GM has brought on."""
    attacks: Keyed[OpenAttack] = {}
    gm_fate_points: Count = 0
    acting: ShortText = ""
    round: int = 0

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        return frozenset({("gm_fate_points",)})

    @property
    def turn(self) -> str:
        """A name for the present turn, which no other turn of the scene has."""
        return f"{self.round} {self.acting}" if self.round else ""

    @model_validator(mode="before")
    @classmethod
    def _read_extras_as_foes(cls, data: Any) -> Any:
        """Read a scene of format 1, whose `extras` have only a name and an initiative."""
        if not (isinstance(data, dict) and isinstance(extras := data.get("extras"), dict)):
            return data
        scene = {key: value for key, value in data.items() if key != "extras"}
        if extras:
            scene["foes"] = {FOE_PREFIX + key: _as_foe(extra) for key, extra in extras.items()}
        if isinstance(acting := scene.get("acting"), str) and acting in extras:
            scene["acting"] = FOE_PREFIX + acting
        return scene
