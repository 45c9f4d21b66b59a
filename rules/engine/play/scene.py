"""The scene: the state that a whole table shares."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, model_validator

from rules.engine.document import MAX_LIST, Count, ShortText, SignedNumber
from rules.engine.play.contest_state import Challenge, Contest
from rules.engine.play.dice import RolledDice
from rules.engine.play.differences import Difference
from rules.engine.play.foe_stats import MAX_LINES, USUAL_STRESS, FoeStats
from rules.engine.play.hosts import MAX_HOSTS, Host
from rules.engine.play.state import BaseState, Keyed, MutableModel, PlayState, TemporaryAspect

SCENE = "scene"
"""The key of the scene itself, where a character's or a foe's could stand."""
FOE_PREFIX = "foe-"
BEFORE_THE_PART = ":"
MAX_FOES = MAX_LIST
MAX_ZONES = 12
MAX_COMPELS = 20

FoeKey = Annotated[str, Field(pattern=rf"^{FOE_PREFIX}[a-z0-9]{{1,32}}$")]
MAX_COMBATANTS = MAX_FOES + 2 * MAX_LIST
CombatantKeys = Annotated[list[ShortText], Field(max_length=MAX_COMBATANTS)]
CombatantSet = Annotated[dict[str, Literal[True]], Field(max_length=MAX_COMBATANTS)]


def is_foe(key: str) -> bool:
    return key.startswith(FOE_PREFIX)


def split_target(key: str) -> tuple[str, str]:
    """Return the key of whoever a target is, and that of the part of them, such as a drone."""
    who, _, part = key.partition(BEFORE_THE_PART)
    return who, part


class FoeState(PlayState):
    """A foe's marked boxes, consequences and so on. A group's `marks` are its front member's."""

    joined: SignedNumber = 0
    """How many members it has beyond its stat block's count, or short of it."""
    fallen: Count = 0
    """The members who are out. The last one is not counted here, but puts the foe in `out`."""
    marks_behind: Annotated[
        list[Annotated[list[Count], Field(max_length=MAX_LINES)]], Field(max_length=MAX_LIST)
    ] = []
    """The marked boxes of each hurt member behind the front one."""
    leader: ShortText = ""
    """The key of whom it was attached to. `Scene.leader_of` says whether it still is."""
    markers: Keyed[Count] = {}
    """What the rules count for it, such as recoil."""

    def members(self, stats: FoeStats) -> int:
        """Return how many it has, standing or fallen."""
        return max(1, stats.count + self.joined)

    def is_expendable(self, stats: FoeStats) -> bool:
        """Return whether it takes hits as mobs and minions do, with no choice to make."""
        return self.members(stats) > 1 or (stats.rank == "nameless" and not stats.consequences)

    def standing(self, stats: FoeStats) -> int:
        return 0 if self.out else max(1, self.members(stats) - self.fallen)


class Revealed(MutableModel):
    """What the GM has let the players see of a foe or an NPC."""

    aspects: Keyed[Literal[True]] = {}
    """By their words, so that editing the stat block reveals no other."""
    boxes: bool = False
    stats: bool = False
    """Whether they see the whole block, with its boxes and all its aspects."""

    def among(self, aspects: Iterable[str]) -> list[str]:
        """Return those of someone's own aspects that the players may see."""
        return [text for text in aspects if self.stats or text in self.aspects]


class Foe(MutableModel):
    """A stat block in the scene, with what has happened to it."""

    stats: FoeStats
    state: FoeState = Field(default_factory=FoeState)
    defends_itself: bool = False
    """Whether it rolls its defense and takes its hits without asking the GM."""
    is_hidden: bool = False
    """Whether the players are yet to learn that it is there."""
    revealed: Revealed = Field(default_factory=Revealed)

    def visible_aspects(self) -> list[str]:
        """Return the aspects of its stat block that the players may see."""
        return [] if self.is_hidden else self.revealed.among(self.stats.aspects)


class Zone(MutableModel):
    """A part of the place where the scene is set."""

    name: ShortText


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
    finish_on_attacker: Annotated[list[Difference], Field(max_length=MAX_COMBATANTS)] = []
    finish_on_scene: Annotated[list[Difference], Field(max_length=MAX_COMBATANTS)] = []
    """What those two had from the finish, kept while an earlier answer can still be invoked."""


class OpenCompel(MutableModel):
    """A compel that waits for the GM to agree to it, or for its answer."""

    on: ShortText
    on_name: ShortText
    aspect: ShortText
    """The key of the `AspectInPlay`."""
    text: ShortText
    words: ShortText = ""
    """What goes wrong."""
    by: ShortText = ""
    """The key of the character who proposed it. Empty for the GM's own."""
    by_name: ShortText = ""
    is_offered: bool = True
    """False until the GM has agreed to a proposal."""
    is_escalated: bool = False
    cost_a_point: bool = False
    """Whether the proposer has paid a fate point for it."""


class SceneSource(MutableModel):
    """The prepared scene that a scene was started from. Only GMs are shown it."""

    run: ShortText
    scene: ShortText
    title: ShortText


def _as_foe(extra: Any) -> dict[str, Any]:
    return {"stats": {"stress": USUAL_STRESS} | extra if isinstance(extra, dict) else extra}


class Scene(BaseState):
    """Aspects, foes, open attacks and whose turn it is.

    A part of a live page is drawn again whenever something that it read here changes. So code that
    makes panels asks the narrowest method, such as `foe(key)`, in place of reading a whole field.
    """

    ident: ShortText = ""
    """What tells it from the scene whose place it took, if it took one's."""
    aspects: Keyed[TemporaryAspect] = {}
    hidden_aspects: Keyed[TemporaryAspect] = {}
    """Those that only the GMs know of. No rule reads them until one is moved to `aspects`."""
    source: SceneSource | None = None
    handouts: Keyed[Literal[True]] = {}
    """The keys of the archive's handouts that were shown in this scene."""
    foes: Annotated[dict[FoeKey, Foe], Field(max_length=MAX_FOES)] = {}
    npcs: Keyed[bool] = {}
    """The ids of the NPCs whom the GM has brought on."""
    npcs_revealed: Keyed[Revealed] = {}
    zones: Keyed[Zone] = {}
    places: Keyed[ShortText] = {}
    """The key of the zone that each character or foe is in, by their key."""
    attacks: Keyed[OpenAttack] = {}
    hosts: Annotated[dict[ShortText, Host], Field(max_length=MAX_HOSTS)] = {}
    conditions: Keyed[SignedNumber | ShortText] = {}
    """What the GM has said of the place, such as its noise, in its game's words."""
    contest: Contest | None = None
    challenge: Challenge | None = None
    compels: Annotated[dict[str, OpenCompel], Field(max_length=MAX_COMPELS)] = {}
    fate_points_due: Keyed[Count] = {}
    """The points that were paid to invoke each one's aspects, and have yet to reach them."""
    consequences_invoked: Keyed[int] = {}
    """The round in which one invoked another's consequence, by the two's `pair_key`."""
    gm_fate_points_next: Count = 0
    """What the GM takes into the next scene, as for a concession."""
    gm_fate_points: Annotated[int, Field(ge=-9999, le=9999)] = 0
    """What the GM has gained, less what they have spent. They have `Table.gm_fate_points`."""
    acting: ShortText = ""
    round: int = 0
    turn_number: Annotated[int, Field(ge=0)] = 0
    """How often the turn has changed in this scene."""
    acted: CombatantSet = {}
    """Those whose turn in this round is over."""
    bystanders: CombatantSet = {}
    """Those who are in the scene but not in its conflict."""
    is_social: bool = False
    """Whether the conflict goes by social initiative."""

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        return frozenset({("gm_fate_points",), ("gm_fate_points_next",)})

    def foe(self, key: str) -> Foe | None:
        return self.foes.get(key)

    @property
    def foe_keys(self) -> list[str]:
        return list(self.foes)

    @property
    def has_opposition(self) -> bool:
        return bool(self.foes or self.npcs)

    def attack(self, key: str) -> OpenAttack | None:
        return self.attacks.get(key)

    @property
    def unfinished_attacks(self) -> dict[str, OpenAttack]:
        return {key: attack for key, attack in self.attacks.items() if not attack.is_finished}

    def attacks_waiting_for(self, who: str) -> list[tuple[str, OpenAttack, str]]:
        """Return each attack that someone has yet to answer, between its key and their target's."""
        return [
            (key, attack, target)
            for key, attack in self.attacks.items()
            for target, status in attack.targets.items()
            if status.shifts is None and split_target(target)[0] == who
        ]

    def is_acting(self, key: str) -> bool:
        return self.acting == key

    def has_acted(self, key: str) -> bool:
        return key in self.acted

    def revealed_of(self, key: str) -> Revealed:
        """Return what the players may see of a foe or an NPC."""
        if key in self.foes:
            return self.foes[key].revealed
        return self.npcs_revealed.get(key) or Revealed()

    @property
    def is_in_conflict(self) -> bool:
        return self.round > 0

    def takes_turns(self, key: str) -> bool:
        """Return whether a conflict is under way, and someone in the scene is part of it."""
        return self.is_in_conflict and key not in self.bystanders

    def zone_name(self, key: str) -> str:
        """Return the name of the zone that someone is in, or "" if they are in none."""
        zone = self.zones.get(self.places.get(key, ""))
        return zone.name if zone else ""

    @property
    def turn(self) -> str:
        """A name for the present turn, which no other turn of the scene has."""
        if self.turn_number or not self.round:
            return f"{self.ident} {self.turn_number or ''}".strip()
        return f"{self.round} {self.acting}"

    def leader_of(self, key: str) -> str:
        """Return the key of whom a foe is attached to, or "". It then takes no turn of its own."""
        foe = self.foes.get(key)
        if foe is None or foe.state.out:
            return ""
        leader = self.foes.get(foe.state.leader)
        is_there = not leader.state.out if leader else foe.state.leader in self.npcs
        return foe.state.leader if is_there else ""

    def followers_of(self, leader: str) -> dict[str, Foe]:
        """Return the foes that are attached to someone, by key."""
        return {key: foe for key, foe in self.foes.items() if self.leader_of(key) == leader}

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
