"""Paying for the best dice on one roll, at the cost of a weaker skill for the session."""

from collections.abc import Iterator

from rules.engine.costs import Cost
from rules.engine.document import SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.dice import DiceSpec, RolledDice
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.wording import signed
from rules.socc.play.powers import HeldPower, powers_of
from rules.socc.play.state import HeroActor, HeroContext

_COST = Cost(1, "session", ("best dice",))
_AFTERWARD = -2
_NO_DICE = DiceSpec(count=0)
_ALL_PLUS = RolledDice(total=4, faces=(1, 1, 1, 1))


class TakeBestDice(RollingMove):
    name = "best dice"

    against: SignedNumber | None = None

    def play(self, context: HeroContext) -> None:
        held = powers_of(context.actor).require("best dice")
        stunt, skill = held.entry.name, _skill(held)
        context.tell(f"Used {stunt}")
        context.pay(_COST, stunt)
        extras = Source(_ALL_PLUS.total, "set to plus"), *self.prepare_roll(context, skill)
        roll = context.roll_skill(skill, *extras, against=self.against, throw=_NO_DICE)
        context.report.rolls[-1] = roll.model_copy(update={"dice": _ALL_PLUS})
        context.add_modifier(stunt, skill, _AFTERWARD, "session")
        context.tell(f"{signed(_AFTERWARD)} {skill} for the session.")


def _skill(held: HeldPower) -> str:
    return next(iter(held.power.skills), "Resources")


def _panels(actor: HeroActor) -> Iterator[Panel]:
    held = powers_of(actor).first("best dice")
    if held and not _COST.is_used_up(actor.state.used):
        skill = _skill(held)
        offer = TakeBestDice.offer(
            "Take +4 on the dice",
            opposition(),
            *rolling_inputs(actor, skill, "overcome", can_substitute=False),
            throws={skill: _NO_DICE},
            title=held.entry.name,
            note=f"{_COST}. To replace a roll that you have made, undo it first.",
        )
        item = PanelItem(held.entry.name, (offer,), text=held.entry.text)
        yield Panel("best-dice", skill, (item,))


BEST_DICE = Subsystem(moves=(TakeBestDice,), panels=_panels)
