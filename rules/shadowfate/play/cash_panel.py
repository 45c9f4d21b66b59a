"""Cash, upkeep and debts on the live sheet, and the GM's payday."""

from collections.abc import Iterator

from rules.engine.play.offers import Input, Offer, Panel, PanelItem, amount, number, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.wrapping_up import WrapUpAmount
from rules.shadowfate.document import HouseRules
from rules.shadowfate.play import upkeep
from rules.shadowfate.play.cash import ChangeCash, Pay, cash_of, ledger_lines, nuyen
from rules.shadowfate.play.state import MAX_CASH, RunnerActor


def _sum_inputs(label: str = "Amount in nuyen", value: int | None = None) -> tuple[Input, Input]:
    return amount("amount", label, value), text("reason", "What it is for")


def _upkeep_offer(label: str) -> Offer:
    return upkeep.PayUpkeep.offer(
        label,
        number("months", "Months since the last job", range(1, upkeep.MAX_MONTHS + 1), 1),
        note="Each month that cash cannot cover costs a wealth consequence. If none is free, "
        "the lifestyle drops.",
    )


def _debts(actor: RunnerActor) -> Iterator[PanelItem]:
    for slot, harm in upkeep.debts_of(actor).items():
        title, usual = f"{harm.severity} debt", upkeep.payoff_amount(actor, slot)
        asked = amount("amount", "Amount in nuyen", usual, help="The GM may name another sum.")
        pay_off = upkeep.PayOff.offer("Pay off the debt", asked, title=title, slot=slot)
        yield PanelItem(title, (pay_off,), text=harm.text)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    cash = cash_of(actor)
    changes = (
        ChangeCash.offer("Spend cash", *_sum_inputs(), way="out"),
        ChangeCash.offer("Add cash", *_sum_inputs(), way="in"),
        ChangeCash.offer(
            "Correct the total", *_sum_inputs("Cash in hand", max(0, cash)), way="set"
        ),
        Pay.offer("Pay this runner", *_sum_inputs()),
    )
    ledger = PanelItem(f"Cash: {nuyen(cash)}", changes, text="\n".join(ledger_lines(actor)))
    offers = [_upkeep_offer("Pay upkeep")]
    if actor.details.build.lifestyle_lost:
        offers.append(upkeep.RegainLifestyle.offer("Move up a lifestyle"))
    title = f"{actor.details.lifestyle.name} lifestyle"
    facts = (("Per month", nuyen(upkeep.upkeep_of(actor))),)
    status = "Behind on upkeep" if actor.state.is_behind else ""
    lifestyle = PanelItem(title, tuple(offers), facts, status=status)
    yield Panel("money", "Money", (ledger, lifestyle, *_debts(actor)))


def _party_offers(rules: HouseRules) -> Iterator[Offer]:
    yield Pay.offer("Pay everyone", *_sum_inputs("Nuyen for each runner"))
    yield _upkeep_offer("Charge upkeep")


MONEY = Subsystem(
    moves=(ChangeCash, Pay, upkeep.PayUpkeep, upkeep.PayOff, upkeep.RegainLifestyle),
    panels=_panels,
    figures=lambda actor: [("Cash", nuyen(cash_of(actor)))],
    party_offers=_party_offers,
    wrap_up=(
        WrapUpAmount(Pay, "amount", "Nuyen for each runner", MAX_CASH),
        WrapUpAmount(upkeep.PayUpkeep, "months", "Months of upkeep", upkeep.MAX_MONTHS),
    ),
)
