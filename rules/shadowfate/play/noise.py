"""The scene's Matrix noise."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table
from rules.engine.wording import signed

MAX_NOISE = 3
_KEY = "noise"


class SetNoise(Move):
    name = "set noise"
    is_for_gm = True

    level: Annotated[int, Field(ge=0, le=MAX_NOISE)]

    def play(self, context: SceneContext) -> None:
        if self.level:
            context.scene.conditions[_KEY] = self.level
        else:
            context.scene.conditions.pop(_KEY, None)
        context.tell(f"Matrix noise: {signed(-self.level) if self.level else 'none'}")


def noise_penalty(actor: AnyActor) -> list[Source]:
    level = _level(actor.scene) if actor.scene else 0
    return [Source(-level, "for noise")] if level else []


def _level(scene: Scene) -> int:
    level = scene.conditions.get(_KEY)
    return min(max(0, level), MAX_NOISE) if isinstance(level, int) else 0


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    now = _level(table.scene)
    if not (now or is_gm):
        return
    labels = {level: f"Set to {signed(-level)}" for level in range(1, MAX_NOISE + 1)} | {0: "Clear"}
    others = (level for level in labels if is_gm and level != now)
    offers = tuple(SetNoise.offer(labels[n], title="Matrix noise", level=n) for n in others)
    words = "On Matrix actions and drones’ rolls, but not on defenses." if now else ""
    item = PanelItem("Matrix noise", offers, text=words, status=signed(-now) if now else "")
    yield Panel("conditions", "Conditions", (item,))


NOISE = Subsystem(scene_moves=(SetNoise,), scene_panels=_panels)
