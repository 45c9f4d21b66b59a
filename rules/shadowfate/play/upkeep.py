"""Monthly upkeep, debts, and falling down the lifestyles."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import ShortText
from rules.engine.operations import Set
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.harm import describe_harm, take_consequence
from rules.engine.play.move import Move
from rules.engine.play.state import TakenConsequence
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.shadowfate.entries.people import Lifestyle
from rules.shadowfate.play.cash import cash_of, nuyen, record_payment
from rules.shadowfate.play.state import WEALTH, Nuyen, RunnerActor, RunnerContext

MAX_MONTHS = 24
MONTHS_FROM_SELLING_UP = 2


class PayUpkeep(Move):
    name = "upkeep"

    months: Annotated[int, Field(ge=1, le=MAX_MONTHS)] = 1

    def play(self, context: RunnerContext) -> None:
        monthly, lifestyle = upkeep_of(context.actor), context.actor.details.lifestyle
        cash = max(0, cash_of(context.actor))
        paid = min(self.months, cash // monthly) if monthly else self.months
        context.tell(f"Upkeep for {count(self.months, 'month')} of {lifestyle.name} lifestyle")
        context.tell(f"Paid {count(paid, 'month')} at {nuyen(monthly)}.")
        record_payment(context, -paid * monthly, f"Upkeep, {count(paid, 'month')}")
        unpaid, slots = self.months - paid, free_debt_slots(context.actor)
        context.state.is_behind = 0 < unpaid <= len(slots)
        if unpaid > len(slots):
            months = count(unpaid, "unpaid month")
            context.tell(f"{months} is more than your consequences can take.")
            _drop_a_lifestyle(context)
        elif unpaid:
            for slot in slots[:unpaid]:
                context.tell(f"{take_consequence(context, slot, 'Behind on the rent')}.")
            context.tell("Your wealth boxes stay marked until you pay in full again.")


class PayOff(Move):
    name = "pay off"

    slot: ShortText
    amount: Nuyen

    def play(self, context: RunnerContext) -> None:
        harm = get_or_refuse(debts_of(context.actor), self.slot, "That debt has been paid already.")
        context.tell(f"Paid off {describe_harm(harm)}")
        record_payment(context, -self.amount, f"Paid off {describe_harm(harm)}")
        del context.state.harms[self.slot]
        if not debts_of(context.actor):
            context.state.is_behind = False


class RegainLifestyle(Move):
    name = "regain lifestyle"

    def play(self, context: RunnerContext) -> None:
        if not context.actor.details.build.lifestyle_lost:
            raise Refused("You have lost no lifestyle.")
        context.tell(f"Moved back up from {context.actor.details.lifestyle.name} lifestyle")
        _lose_lifestyle(context, -1, context.report.title)


def upkeep_of(actor: RunnerActor) -> int:
    return actor.sheet.stat["upkeep"].whole


def free_debt_slots(actor: RunnerActor) -> list[str]:
    """Return the free wealth consequence slots, the mildest first."""
    return actor.free_slots(actor.gauge(WEALTH))


def debts_of(actor: RunnerActor) -> dict[str, TakenConsequence]:
    harms = actor.state.harms
    return {key: harms[key] for key in actor.gauge(WEALTH).slots if key in harms}


def payoff_amount(actor: RunnerActor, slot: str) -> int:
    """Return the cost of a debt: a month's upkeep if mild, two if moderate, three if severe."""
    return upkeep_of(actor) * actor.slots[slot].absorbs // 2


def _drop_a_lifestyle(context: RunnerContext) -> None:
    """Move down one lifestyle. There always is one, since the lowest costs nothing."""
    old = context.actor.details.lifestyle
    lifestyles = context.actor.sheet.catalogue.all(Lifestyle)
    lower = (lifestyle for lifestyle in lifestyles if lifestyle.rating < old.rating)
    new = max(lower, key=lambda lifestyle: lifestyle.rating)
    _lose_lifestyle(context, old.rating - new.rating, f"Dropped from {old.name} to {new.name}")
    for slot in debts_of(context.actor):
        del context.state.harms[slot]
    context.tell(f"You drop to {new.name}, and your wealth consequences are gone.")
    change = MONTHS_FROM_SELLING_UP * new.sustain - cash_of(context.actor)
    record_payment(context, change, f"Dropped to {new.name}")
    context.tell("The GM may also take one of your contacts.")


def _lose_lifestyle(context: RunnerContext, steps: int, label: str) -> None:
    lost = context.actor.details.build.lifestyle_lost
    context.change_build(label, [Set(path=("build", "lifestyle_lost"), old=lost, new=lost + steps)])
