"""Monthly upkeep, debts, and falling down the lifestyles."""

from typing import Annotated

from pydantic import Field

from rules.engine.document import Line
from rules.engine.operations import Set
from rules.engine.play.actor import found
from rules.engine.play.harm import described, take_consequence
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Harm
from rules.engine.play.turn import Move
from rules.engine.wording import count
from rules.shadowfate.entries.concept import Lifestyle
from rules.shadowfate.play.cash import cash_of, enter, nuyen
from rules.shadowfate.play.state import WEALTH, Nuyen, RunnerActor, RunnerTurn

MOST_MONTHS = 24
MONTHS_FROM_SELLING_UP = 2


class PayUpkeep(Move):
    name = "upkeep"

    months: Annotated[int, Field(ge=1, le=MOST_MONTHS)] = 1

    def play(self, turn: RunnerTurn) -> None:
        monthly, lifestyle = upkeep_of(turn.actor), turn.actor.details.lifestyle
        paid = min(self.months, max(0, cash_of(turn.actor)) // monthly) if monthly else self.months
        turn.tell(f"Upkeep for {count(self.months, 'month')} of {lifestyle.name} lifestyle")
        turn.tell(f"Paid {count(paid, 'month')} at {nuyen(monthly)}.")
        enter(turn, -paid * monthly, f"Upkeep, {count(paid, 'month')}")
        unpaid, slots = self.months - paid, free_debts(turn.actor)
        turn.state.is_behind = 0 < unpaid <= len(slots)
        if unpaid > len(slots):
            turn.tell(f"{count(unpaid, 'unpaid month')} is more than your consequences can take.")
            _drop_a_lifestyle(turn)
        elif unpaid:
            for slot in slots[:unpaid]:
                turn.tell(f"{take_consequence(turn, slot, 'Behind on the rent')}.")
            turn.tell("Your wealth boxes stay marked until you pay in full again.")


class PayOff(Move):
    name = "pay off"

    slot: Line
    amount: Nuyen

    def play(self, turn: RunnerTurn) -> None:
        harm = found(debts_of(turn.actor), self.slot, "That debt has been paid already.")
        turn.tell(f"Paid off {described(harm)}")
        enter(turn, -self.amount, f"Paid off {described(harm)}")
        del turn.state.harms[self.slot]
        if not debts_of(turn.actor):
            turn.state.is_behind = False


class RegainLifestyle(Move):
    name = "regain lifestyle"

    def play(self, turn: RunnerTurn) -> None:
        if not turn.actor.details.build.lifestyle_lost:
            raise Refusal("You have lost no lifestyle.")
        turn.tell(f"Moved back up from {turn.actor.details.lifestyle.name} lifestyle")
        _lose_lifestyle(turn, -1, turn.report.title)


def upkeep_of(actor: RunnerActor) -> int:
    return actor.sheet.stat["Upkeep"].whole


def free_debts(actor: RunnerActor) -> list[str]:
    """The mildest first."""
    return actor.free_slots(actor.gauge(WEALTH))


def debts_of(actor: RunnerActor) -> dict[str, Harm]:
    harms = actor.state.harms
    return {key: harms[key] for key in actor.gauge(WEALTH).slots if key in harms}


def adequate_sum(actor: RunnerActor, slot: str) -> int:
    """A month's upkeep for a mild one, two for a moderate and three for a severe."""
    return upkeep_of(actor) * actor.slots[slot].absorbs // 2


def _drop_a_lifestyle(turn: RunnerTurn) -> None:
    """Streets costs nothing, so whoever gets here has a lifestyle below them."""
    old = turn.actor.details.lifestyle
    lower = (each for each in turn.actor.sheet.catalogue.all(Lifestyle) if each.rating < old.rating)
    new = max(lower, key=lambda lifestyle: lifestyle.rating)
    _lose_lifestyle(turn, old.rating - new.rating, f"Dropped from {old.name} to {new.name}")
    for slot in debts_of(turn.actor):
        del turn.state.harms[slot]
    turn.tell(f"You drop to {new.name}, and your wealth consequences are gone.")
    enter(
        turn, MONTHS_FROM_SELLING_UP * new.sustain - cash_of(turn.actor), f"Dropped to {new.name}"
    )
    turn.tell("The GM may also take one of your contacts.")


def _lose_lifestyle(turn: RunnerTurn, steps: int, label: str) -> None:
    lost = turn.actor.details.build.lifestyle_lost
    turn.change_build(label, [Set(path=("build", "lifestyle_lost"), old=lost, new=lost + steps)])
