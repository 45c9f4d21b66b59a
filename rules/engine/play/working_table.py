"""The copies that one move changes."""

from dataclasses import replace

from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.archive import SceneArchive
from rules.engine.play.scene import Scene, is_foe
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused

NO_TABLE = "This character is at no table."


class WorkingTable:
    """A table's scene and states, each copied when a move first reaches for it."""

    def __init__(self, table: Table) -> None:
        self.before = table
        self.copied_scene: Scene | None = None
        self.copied_archive: SceneArchive | None = None
        self.characters: dict[str, AnyActor] = {}

    @property
    def scene(self) -> Scene:
        if self.before.is_alone:
            raise Refused(NO_TABLE)
        if self.copied_scene is None:
            self.copied_scene = self.before.scene.model_copy(deep=True)
        return self.copied_scene

    @property
    def archive(self) -> SceneArchive:
        if self.copied_archive is None:
            self.copied_archive = self.before.archive.model_copy(deep=True)
        return self.copied_archive

    def actor(self, key: str) -> AnyActor:
        """Return someone with the copy of their state. A foe's is part of the scene's."""
        if is_foe(key):
            foe = get_or_refuse(self.scene.foes, key, LEFT)
            return replace(
                self.before.find(key) or self.before.foe_actor(key, foe), state=foe.state
            )
        if key not in self.characters:
            actor = self.before.actor(key)
            self.characters[key] = replace(actor, state=actor.state.model_copy(deep=True))
        return self.characters[key]
