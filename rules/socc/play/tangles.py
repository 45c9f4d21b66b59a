"""Being entangled by a weapon, and breaking free. It works alike for heroes and foes."""

from collections.abc import Iterator

from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.state import TemporaryAspect

_KEY, _SKILL, _FAIR = "entangled", "Athletics", 2


def entangle(context: AnyContext) -> None:
    context.state.aspects.setdefault(_KEY, TemporaryAspect(text="Entangled"))
    context.announce(f"{context.table.name(context.who)} is entangled.")


class BreakFree(RollingMove):
    name = "break free of a tangle"

    def play(self, context: AnyContext) -> None:
        get_or_refuse(context.state.aspects, _KEY, GONE)
        context.tell("Breaking free")
        roll = context.roll_skill(_SKILL, *self.prepare_roll(context, _SKILL), against=_FAIR)
        if roll.shifts >= 0:
            del context.state.aspects[_KEY]
        result = "breaks free" if roll.shifts >= 0 else "is still entangled"
        context.announce(f"{context.table.name(context.who)} {result}.")


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    if _KEY in actor.state.aspects:
        offer = BreakFree.offer(
            "Break free",
            *rolling_inputs(actor, _SKILL, "overcome"),
            throws={_SKILL: actor.playbook.throw(actor.house_rules)},
        )
        item = PanelItem("Cannot move", (offer,), text="It takes Fair (+2) Athletics to get out.")
        yield Panel("tangle", "Entangled", (item,))


TANGLES = Subsystem(moves=(BreakFree,), alerts=_alerts)
