"""What a GM sees of runs at the table: the scene's notes, what is next, and what is set aside."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from play.archive import ArchiveIndex
from play.models import Run
from rules.engine.caching import cached_property
from rules.engine.play.archive import archive_key
from rules.engine.play.offers import Offer
from rules.engine.play.scene import Scene
from rules.engine.play.setting_aside import DiscardScene, ResumeScene, SetSceneAside, is_under_way
from rules.engine.run_moves import ShowHandout, StartScene, TakeBackHandout
from rules.engine.runs import Handout, PreparedScene


@dataclass(frozen=True)
class SceneButtons:
    """A scene's title and how far play has got with it, with the offers that fit that."""

    title: str
    status: str
    offers: tuple[Offer, ...]


@dataclass(frozen=True)
class SceneNotes:
    """A GM's view of the live scene and of the archive."""

    campaign_id: UUID
    scene: Scene
    index: ArchiveIndex
    find_run_data: Callable[[str], Mapping[str, Any] | None]

    @cached_property
    def run(self) -> Run | None:
        """The live scene's run, or else that of the scene which was started last."""
        run_key, _ = self._place
        data = self.find_run_data(run_key) if run_key else None
        return Run(campaign_id=self.campaign_id, key=run_key, data=data) if data else None

    @cached_property
    def prepared(self) -> PreparedScene | None:
        source = self.scene.source
        return self.run.prepared.scene(source.scene) if source and self.run else None

    @property
    def title(self) -> str:
        if self.prepared:
            return self.prepared.title
        return self.scene.source.title if self.scene.source else ""

    @property
    def handouts(self) -> list[tuple[Handout, bool, Offer]]:
        """The live scene's handouts, each with whether it is shown and an offer to change that."""
        if not (self.run and self.prepared):
            return []
        rows = []
        for handout in self.prepared.handouts:
            ids = {"run": self.run.key, "scene": self.prepared.id, "handout": handout.id}
            key = archive_key(*ids.values())
            if key in self.index.handouts:
                rows.append((handout, True, take_back_offer(key, handout.title)))
            else:
                move = ShowHandout(**ids).as_data()
                rows.append((handout, False, Offer("Show", move, title=handout.title)))
        return rows

    @cached_property
    def next_scene(self) -> SceneButtons | None:
        """The first scene further on in the run that has not been played."""
        if self.run is None:
            return None
        scenes = self.run.prepared.scenes
        ids, (_, latest) = [scene.id for scene in scenes], self._place
        for scene in scenes[ids.index(latest) + 1 if latest in ids else 0 :]:
            if archive_key(self.run.key, scene.id) not in self.index.played:
                return self.buttons_of(self.run, scene)
        return None

    @property
    def set_aside(self) -> list[SceneButtons]:
        return [_waiting(key, title) for key, title in self.index.set_aside.items()]

    @property
    def set_aside_offer(self) -> Offer | None:
        return SetSceneAside.offer("Set the scene aside") if is_under_way(self.scene) else None

    def buttons_of(self, run: Run, scene: PreparedScene) -> SceneButtons:
        key, source = archive_key(run.key, scene.id), self.scene.source
        if source and archive_key(source.run, source.scene) == key:
            return SceneButtons(scene.title, "Live", ())
        if key in self.index.set_aside:
            return _waiting(key, scene.title)
        is_played = key in self.index.played
        label = "Start it again" if is_played else "Start the scene"
        start = StartScene.offer(label, title=scene.title, run=run.key, scene=scene.id)
        return SceneButtons(scene.title, "Played" if is_played else "", (start,))

    @property
    def _place(self) -> tuple[str, str]:
        """The run's key and the scene's id of the live scene, or else of the last one started."""
        if source := self.scene.source:
            return source.run, source.scene
        run_key, _, scene_id = "".join(self.index.played[-1:]).partition(" ")
        return run_key, scene_id


def take_back_offer(key: str, title: str) -> Offer:
    return TakeBackHandout.offer("Take back", title=title, key=key)


def _waiting(key: str, title: str) -> SceneButtons:
    resume = ResumeScene.offer("Resume", title=title, key=key)
    discard = DiscardScene.offer("Discard", title=title, key=key)
    return SceneButtons(title, "Set aside", (resume, discard))
