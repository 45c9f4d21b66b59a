"""A skill that stands in for another at the risk of a consequence for the scene."""

from collections.abc import Iterator

from rules.engine.durations import Period
from rules.engine.play.basics import GONE
from rules.engine.play.harm import describe_harm, take_consequence
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.refused import Refused
from rules.socc.play.consequences import SEVERITIES, free_slot
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

_ORIGIN = "a failed theory"


class JudgeTheory(Move):
    """The result of a theory that was rolled before the number to beat was known."""

    name = "judge a theory"
    has_failed: bool

    def play(self, context: HeroContext) -> None:
        if not context.state.has_open_theory:
            raise Refused(GONE)
        context.state.has_open_theory = False
        context.tell("The theory fails" if self.has_failed else "The theory holds")
        if self.has_failed:
            _lose_face(context)


def _lose_face(context: HeroContext) -> None:
    slots = (free_slot(context.actor, severity) for severity in SEVERITIES)
    if slot := next(filter(None, slots), ""):
        context.tell(f"{take_consequence(context, slot, 'Crestfallen', _ORIGIN)}, for the scene.")


def _on_rolled(context: HeroContext, skill: str, roll: Roll) -> None:
    if skill not in context.stand_ins:
        return
    before = context.table.actor(context.who).state.used
    for held in powers_of(context.actor).of("risky theory"):
        if held.ref in context.state.used and held.ref not in before:
            if roll.against is None:
                context.state.has_open_theory = True
            elif roll.shifts < 1:
                _lose_face(context)


def _alerts(actor: HeroActor) -> Iterator[Panel]:
    if actor.state.has_open_theory:
        offers = (
            JudgeTheory.offer("Accept that it worked", has_failed=False),
            JudgeTheory.offer("Take the consequence", has_failed=True),
        )
        words = "If the roll earned no shifts, you take a mild consequence for the scene."
        yield Panel("theory", "Your theory", (PanelItem("Did it work?", offers, text=words),))


def _on_end(context: HeroContext, period: Period) -> None:
    if period == "scene":
        context.state.has_open_theory, harms = False, context.state.harms
        for key in [key for key, harm in harms.items() if harm.origin == _ORIGIN]:
            context.tell(f"Got over {describe_harm(harms.pop(key))}.")


THEORIES = Subsystem(moves=(JudgeTheory,), alerts=_alerts, on_rolled=_on_rolled, on_end=_on_end)
