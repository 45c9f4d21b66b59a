"""Cash, and the ledger that says where it came from and went."""

from typing import Literal

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.play.move import Move
from rules.engine.refused import Refused
from rules.engine.wording import format_number, signed
from rules.shadowfate import stats
from rules.shadowfate.play.state import MAX_CASH, Nuyen, Payment, RunnerActor, RunnerContext

LEDGER_LENGTH = 12
"""How many payments the ledger keeps. Older ones are still in the log."""


class ChangeCash(Move):
    name = "cash"

    way: Literal["in", "out", "set"]
    amount: Nuyen
    reason: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        change, verb, usual_reason = {
            "in": (self.amount, "Took in", "Income"),
            "out": (-self.amount, "Spent", "Expenses"),
            "set": (self.amount - cash_of(context.actor), "Set cash to", "Correction"),
        }[self.way]
        reason = self.reason.strip() or usual_reason
        context.tell(f"{verb} {nuyen(self.amount)}: {reason}")
        record_payment(context, change, reason)


class Pay(Move):
    name = "pay"
    is_for_gm = True

    amount: Nuyen
    reason: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        reason = self.reason.strip() or "A job"
        context.tell(f"Was paid {nuyen(self.amount)}: {reason}")
        record_payment(context, self.amount, f"Pay: {reason}")


def nuyen(amount: int) -> str:
    return f"{format_number(amount)}¥"


def cash_of(actor: RunnerActor) -> int:
    """Return the cash in hand. It is below 0 if the starting sum has shrunk since it was spent."""
    return stats.cash(actor.details, actor.state.payments).whole


def record_payment(context: RunnerContext, change: int, reason: str) -> None:
    state, cash = context.state, cash_of(context.actor)
    if change < 0 and cash + change < 0:
        raise Refused(f"That takes {nuyen(-change)}, and you have {nuyen(cash)}.")
    if cash + change > MAX_CASH:
        raise Refused(f"A sheet holds at most {nuyen(MAX_CASH)}.")
    if change:
        kept = _latest_first(state.ledger)[: LEDGER_LENGTH - 1]
        place = kept[0][1].place + 1 if kept else 1
        payment = Payment(place=place, amount=change, reason=reason[:MAX_LINE])
        state.ledger = {**dict(kept), context.new_key(): payment}
        state.payments += change
    context.tell(f"Cash is now {nuyen(cash + change)}.")


def ledger_lines(actor: RunnerActor) -> list[str]:
    latest = _latest_first(actor.state.whole_ledger(actor.details))[:LEDGER_LENGTH]
    return [f"{signed(payment.amount)}¥ {payment.reason}" for _, payment in latest]


def _latest_first(ledger: dict[str, Payment]) -> list[tuple[str, Payment]]:
    return sorted(ledger.items(), key=lambda pair: -pair[1].place)
