"""The GM's moves on the scene: who comes and goes, a roll for anything, and a new scene."""

from collections.abc import Iterator

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.attacking import excuse
from rules.engine.play.basics import GONE
from rules.engine.play.compels import let_lapse
from rules.engine.play.context import SceneContext
from rules.engine.play.hosts import hosts_that_hold_someone
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, choice, number, text
from rules.engine.play.periods import end_the_scene_for
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import OPPOSITION, opposition
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table
from rules.engine.play.turns import pass_the_turn
from rules.engine.refused import Refused


class AddNpcToScene(Move):
    name = "bring on"
    is_for_gm = True

    npc: ShortText

    def play(self, context: SceneContext) -> None:
        name = get_or_refuse(context.table.characters.npc_names(), self.npc, "That NPC has gone.")
        context.tell(f"{name} joins the scene")
        context.scene.npcs[self.npc] = True


class RemoveFromScene(Move):
    name = "take off"
    is_for_gm = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if self.key not in {*scene.foes, *scene.npcs}:
            raise Refused(GONE)
        context.tell(f"{context.table.name(self.key)} leaves the scene")
        context.report.is_hidden = context.table.is_hidden(self.key)
        if self.key in scene.npcs:
            end_the_scene_for(context, self.key)
        excuse(context, self.key)
        scene.foes.pop(self.key, None)
        scene.npcs.pop(self.key, None)
        if scene.acting == self.key:
            pass_the_turn(context)
        for by_key in (scene.places, scene.bystanders, scene.npcs_revealed):
            by_key.pop(self.key, None)


class GmRoll(Move):
    name = "gm roll"
    is_for_gm = True

    what: ShortText = ""
    rating: SignedNumber = 0
    against: SignedNumber | None = None

    def play(self, context: SceneContext) -> None:
        context.tell(self.what.strip() or "A roll")
        context.roll("Roll", Source(self.rating, "rating"), against=self.against, is_own=False)


class ClearScene(Move):
    name = "clear scene"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        old = context.scene
        hosts = hosts_that_hold_someone(old.hosts)
        context.tell("A new scene")
        let_lapse(context, old)
        context.replace_scene(Scene(hosts=hosts, gm_fate_points=old.gm_fate_points_next))


def gm_offers(table: Table) -> Iterator[Offer]:
    yield GmRoll.offer(
        "Roll for anything",
        text("what", "What the roll is for"),
        number("rating", "Skill rating", OPPOSITION, 2, signs=True),
        opposition(),
        throws={"Roll": table.playbook.throw(table.house_rules)},
        title="GM’s roll",
    )
    npcs = table.characters.npc_names()
    if waiting := {key: name for key, name in npcs.items() if key not in table.scene.npcs}:
        yield AddNpcToScene.offer("Bring on an NPC", choice("npc", "Who", waiting))


SCENE_MOVES = Subsystem(scene_moves=(AddNpcToScene, RemoveFromScene, GmRoll, ClearScene))
