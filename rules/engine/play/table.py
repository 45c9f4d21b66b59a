"""The table: the scene, and everyone whom a move can reach."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

from cachetools import LRUCache, cached

from rules.engine.campaign_aspects import CampaignAspects
from rules.engine.catalogue import Catalogue
from rules.engine.play.actor import AnyActor
from rules.engine.play.archive import SceneArchive
from rules.engine.play.current import actor_with
from rules.engine.play.foe_sheet import FoeDocument
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.playbook import Evaluator, Playbook
from rules.engine.play.scene import Foe, Scene, is_foe
from rules.engine.refused import Refused
from rules.engine.sheet import Sheet

LEFT = "They are not at the table any more."
UNSEEN = "Someone unseen"


@dataclass(frozen=True)
class TableCharacter:
    """A built character of the campaign."""

    actor: AnyActor
    name: str
    """What everyone at the table knows them as."""
    is_npc: bool = False
    is_open: bool = True
    """Whether the other players may see the sheet, if it is a player's."""


class CharacterSource(Protocol):
    """Where a table gets its characters. Most moves ask for one, so each is loaded on demand."""

    def party_keys(self) -> Sequence[str]: ...

    def npc_names(self) -> Mapping[str, str]:
        """Return the names of all the NPCs who can be brought on, by key."""

    def find(self, key: str) -> TableCharacter | None: ...

    def kept_foe(self, key: str) -> FoeStats | None:
        """Return a stat block that the campaign keeps."""

    def run_data(self, key: str) -> Mapping[str, Any] | None:
        """Return one of the campaign's prepared runs, as it is stored."""

    def stored_archive(self) -> SceneArchive: ...


@dataclass(frozen=True)
class GivenCharacters:
    """Characters that are all in memory, by key."""

    characters: Mapping[str, TableCharacter]
    kept_foes: Mapping[str, FoeStats] = field(default_factory=dict)
    runs: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def party_keys(self) -> list[str]:
        return [key for key, each in self.characters.items() if not each.is_npc]

    def npc_names(self) -> dict[str, str]:
        return {key: each.name for key, each in self.characters.items() if each.is_npc}

    def find(self, key: str) -> TableCharacter | None:
        return self.characters.get(key)

    def kept_foe(self, key: str) -> FoeStats | None:
        return self.kept_foes.get(key)

    def run_data(self, key: str) -> Mapping[str, Any] | None:
        return self.runs.get(key)

    def stored_archive(self) -> SceneArchive:
        return SceneArchive()


@dataclass(frozen=True)
class Table:
    """The scene with its characters and foes, each known by a key. Moves return a new one."""

    playbook: Playbook
    house_rules: Any
    catalogue: Catalogue
    scene: Scene
    characters: CharacterSource
    is_alone: bool = False
    """Whether it is one character outside a campaign, whose scene stays empty."""
    changed: Mapping[str, AnyActor] = field(default_factory=dict)
    """The characters that moves have changed since they were loaded."""
    changed_archive: SceneArchive | None = None
    campaign_aspects: CampaignAspects = field(default_factory=CampaignAspects)
    _actors: dict[str, AnyActor | None] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def alone(cls, actor: AnyActor, key: str) -> Self:
        characters = GivenCharacters({key: TableCharacter(actor, actor.sheet.name)})
        catalogue = actor.sheet.catalogue
        return cls(actor.playbook, actor.house_rules, catalogue, Scene(), characters, is_alone=True)

    @property
    def archive(self) -> SceneArchive:
        return self.changed_archive or self.characters.stored_archive()

    def present(self) -> list[str]:
        """Return the keys of the party, the NPCs brought on, and the foes."""
        active = self.characters.npc_names() if self.scene.npcs else {}
        npcs = (key for key in active if key in self.scene.npcs)
        return [*self.characters.party_keys(), *npcs, *self.scene.foe_keys]

    def find(self, key: str) -> AnyActor | None:
        if key not in self._actors:
            self._actors[key] = self._load(key)
        return self._actors[key]

    def actor(self, key: str) -> AnyActor:
        if actor := self.find(key):
            return actor
        raise Refused(LEFT)

    def name(self, key: str) -> str:
        """Return what everyone knows a character or a foe as."""
        if foe := self.scene.foe(key):
            return foe.stats.name
        character = None if is_foe(key) else self.characters.find(key)
        return character.name if character else "Someone who left"

    def public_name(self, key: str) -> str:
        """Return a name that the players may read, even for a hidden foe."""
        return UNSEEN if self.is_hidden(key) else self.name(key)

    def is_gms(self, key: str) -> bool:
        """Return whether the GM plays them."""
        return is_foe(key) or bool((found := self.characters.find(key)) and found.is_npc)

    def is_hidden(self, key: str) -> bool:
        return bool((foe := self.scene.foe(key)) and foe.is_hidden)

    @property
    def gm_starting_fate_points(self) -> int:
        return self.playbook.aspect_rules.gm_fate_points(self)

    @property
    def gm_fate_points(self) -> int:
        """The points that the GM has now."""
        return max(0, self.gm_starting_fate_points + self.scene.gm_fate_points)

    def foe_actor(self, key: str, foe: Foe) -> AnyActor:
        playbook = self.playbook.foes
        assert playbook, "Each game has rules for foes."
        standing = foe.state.standing(foe.stats)
        sheet = _foe_sheet(foe.stats, standing, playbook.evaluate, self.house_rules, self.catalogue)
        actor = actor_with(playbook, sheet, foe.state)
        return replace(actor, key=key, scene=self.scene, gms_points=lambda: self.gm_fate_points)

    def with_scene(self, scene: Scene) -> Self:
        return replace(self, scene=scene)

    def with_archive(self, archive: SceneArchive) -> Self:
        return replace(self, changed_archive=archive)

    def with_character(self, key: str, actor: AnyActor) -> Self:
        return replace(self, changed={**self.changed, key: actor})

    def _load(self, key: str) -> AnyActor | None:
        if is_foe(key):
            return self.foe_actor(key, foe) if (foe := self.scene.foe(key)) else None
        actor = self.changed.get(key)
        if actor is None and (found := self.characters.find(key)):
            actor = found.actor
        return actor and replace(actor, key=key, scene=None if self.is_alone else self.scene)


def _all_of_the_input(stats: FoeStats, *others: object) -> tuple[object, ...]:
    return stats.model_dump_json(), *others


@cached(LRUCache(200), key=_all_of_the_input, lock=threading.Lock())
def _foe_sheet(
    stats: FoeStats,
    standing: int,
    evaluate: Evaluator[Any, Any],
    house_rules: Any,
    catalogue: Catalogue,
) -> Sheet[Any]:
    """Return a stat block's sheet. Every move and every page at its table asks for it."""
    document = FoeDocument.model_construct(
        game="", name=stats.name, house_rules=house_rules, build=stats, standing=standing
    )
    return evaluate(document, catalogue)
