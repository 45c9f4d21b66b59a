"""The order of play in a conflict."""

from dataclasses import dataclass

from rules.engine.document import ShortText
from rules.engine.play.attacking import forget_settled_attacks
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.paying import end_the_round_of_invokes
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playbook import Subsystem
from rules.engine.play.table import Table
from rules.engine.refused import Refused


@dataclass(frozen=True)
class Combatant:
    key: str
    name: str
    initiative: int
    tie_break: int = 0


def initiative_order(table: Table) -> list[Combatant]:
    combatants = []
    for key in table.present():
        sheet = table.actor(key).sheet
        speed, tie_break = sheet.initiative.whole, sheet.gm_summary.tie_break.whole
        combatants.append(Combatant(key, table.name(key), speed, tie_break))
    return sorted(combatants, key=lambda who: (-who.initiative, -who.tie_break))


class NextTurn(Move):
    """A move that passes the turn. It names whose turn ends, so two GMs at once skip nobody."""

    name = "next turn"
    is_for_gm = True

    after: ShortText = ""

    def play(self, context: SceneContext) -> None:
        if self.after != context.scene.acting:
            raise Refused("The turn has moved on already.")
        if not context.table.present():
            raise Refused("Nobody is in the scene yet.")
        if context.table.find(self.after):
            EndPeriod(period="turn").pass_time(context.on(self.after))
        forget_settled_attacks(context)
        pass_the_turn(context)


def pass_the_turn(context: SceneContext) -> None:
    scene, order = context.scene, initiative_order(context.table)
    keys = [combatant.key for combatant in order]
    place = keys.index(scene.acting) + 1 if scene.acting in keys else len(keys)
    if place == len(keys):
        place, scene.round = 0, scene.round + 1
        end_the_round_of_invokes(context)
    scene.acting = keys[place]
    context.tell(f"Round {scene.round}: {order[place].name} acts")


TURNS = Subsystem(scene_moves=(NextTurn,))
