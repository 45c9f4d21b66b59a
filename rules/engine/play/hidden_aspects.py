"""The scene's aspects that the GM has yet to reveal."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.aspects_in_play import place_of
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import PanelItem
from rules.engine.play.scene import SCENE
from rules.engine.play.state import TemporaryAspect
from rules.engine.play.table import Table

NOT_HIDDEN = "That aspect has been revealed already, or removed."


class HiddenAspectMove(Move):
    is_for_gm = True

    key: ShortText

    def take(self, context: SceneContext) -> TemporaryAspect:
        get_or_refuse(context.scene.hidden_aspects, self.key, NOT_HIDDEN)
        return context.scene.hidden_aspects.pop(self.key)


class RevealSceneAspect(HiddenAspectMove):
    name = "reveal scene aspect"

    def play(self, context: SceneContext) -> None:
        aspect = context.scene.aspects[self.key] = self.take(context)
        where = f", in {place_of(context.table, SCENE, aspect.zone)}" if aspect.zone else ""
        context.tell(f"Revealed: “{aspect.text}”{where}")


class RemoveHiddenAspect(HiddenAspectMove):
    name = "remove hidden aspect"

    def play(self, context: SceneContext) -> None:
        context.tell(f"Removed “{self.take(context).text}” from the scene")
        context.report.is_hidden = True


def hidden_aspect_items(table: Table) -> Iterator[PanelItem]:
    """Yield each hidden aspect, for a GM."""
    for key, aspect in table.scene.hidden_aspects.items():
        title = f"“{aspect.text}”"
        offers = (
            RevealSceneAspect.offer("Reveal", title=title, key=key),
            RemoveHiddenAspect.offer("Remove", title=title, key=key),
        )
        where = f"In {place_of(table, SCENE, aspect.zone)}" if aspect.zone else ""
        yield PanelItem(aspect.text, offers, text=where)
