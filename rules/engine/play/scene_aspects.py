"""The scene's aspects."""

from collections.abc import Iterator

from rules.engine.document import Count, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE, NonBlankText
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem, number, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import Scene
from rules.engine.play.state import TemporaryAspect
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import count


class AddSceneAspect(Move):
    name = "scene aspect"

    text: NonBlankText
    free_invokes: Count = 0

    def play(self, context: SceneContext) -> None:
        aspect = TemporaryAspect(text=self.text, free_invokes=self.free_invokes)
        context.scene.aspects[context.new_key()] = aspect
        context.tell(f"Scene aspect: “{self.text}”")


class InvokeSceneAspect(Move):
    name = "scene invoke"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        aspect = get_or_refuse(context.scene.aspects, self.key, GONE)
        if not aspect.free_invokes:
            raise Refused(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes -= 1
        context.tell(f"Used a free invoke on “{aspect.text}”")


class RemoveSceneAspect(Move):
    name = "remove scene aspect"

    key: ShortText

    def play(self, context: SceneContext) -> None:
        aspect = get_or_refuse(context.scene.aspects, self.key, GONE)
        context.tell(f"Removed “{aspect.text}” from the scene")
        del context.scene.aspects[self.key]
        context.note_removal(self.key)


def scene_panel(scene: Scene) -> Panel:
    items = []
    for key, aspect in scene.aspects.items():
        title = f"“{aspect.text}”"
        use = InvokeSceneAspect.offer("Use a free invoke", title=title, key=key)
        remove = RemoveSceneAspect.offer("Remove", title=title, key=key)
        status = count(aspect.free_invokes, "free invoke") if aspect.free_invokes else ""
        items.append(PanelItem(aspect.text, (use, remove) if status else (remove,), status=status))
    add = AddSceneAspect.offer(
        "Add a scene aspect",
        text("text", "Aspect", required=True),
        number("free_invokes", "Free invokes", range(5), 0),
    )
    return Panel("scene", "Scene aspects", tuple(items), (add,))


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    yield scene_panel(table.scene)


SCENE_ASPECTS = Subsystem(
    scene_moves=(AddSceneAspect, InvokeSceneAspect, RemoveSceneAspect), scene_panels=_panels
)
