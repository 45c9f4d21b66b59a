"""The GM's fate points, which every foe spends."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table
from rules.engine.wording import count


class ChangeGmFatePoints(Move):
    name = "gm fate points"
    is_for_gm = True

    by: Literal[-1, 1]

    def play(self, context: SceneContext) -> None:
        if self.by < 0:
            context.spend_gm_fate_points(1)
        else:
            context.gain_gm_fate_points(1)
        context.tell(f"The GM {'spends' if self.by < 0 else 'gains'} a fate point")


class KeepGmFatePoint(Move):
    """A move that sets a point aside, as for a compel that ends the scene."""

    name = "keep a gm fate point"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        context.spend_gm_fate_points(1)
        context.scene.gm_fate_points_next += 1
        context.tell("The GM keeps a fate point for the next scene")


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    # Players are not shown the number, which in one game gives away the foes and their aspects.
    if not is_gm:
        return
    points, kept, title = table.gm_fate_points, table.scene.gm_fate_points_next, "The GM’s points"
    offers = [ChangeGmFatePoints.offer("Gain one", title=title, by=1)]
    if points:
        offers.insert(0, ChangeGmFatePoints.offer("Spend one", title=title, by=-1))
        offers.append(KeepGmFatePoint.offer("Keep one for the next scene"))
    item = PanelItem(
        count(points, "fate point"),
        tuple(offers),
        text=table.playbook.aspect_rules.gm_fate_points_note,
        status=f"{kept} more in the next scene" if kept else "",
    )
    yield Panel("gm-fate", "The GM’s fate points", (item,))


GM_FATE = Subsystem(scene_moves=(ChangeGmFatePoints, KeepGmFatePoint), scene_panels=_panels)
