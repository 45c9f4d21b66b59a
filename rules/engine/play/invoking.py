"""What can be done to a roll after seeing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rules.engine.document import ShortText, SignedNumber
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.dice import DiceSpec, RolledDice
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, choice, number
from rules.engine.play.records import MoveRecord
from rules.engine.play.report import Roll, RollAdjustment
from rules.engine.play.rolling import SITUATIONS
from rules.engine.play.table import Table
from rules.engine.play.ways_to_invoke import WayToInvoke, ways_to_invoke
from rules.engine.refused import Refused
from rules.engine.wording import signed

INVOKE_BONUS = 2
MOST_ASPECTS_IN_VIEW = 6
CANNOT_BE_INVOKED = "That aspect cannot be invoked now."
_EFFECT = choice("effect", "What it does", {"add": "Add to the total", "reroll": "Reroll"})


class InvokeRequest(Move):
    """A request to change an earlier move's roll. It is not played, but read as an adjustment."""

    name = "invoke"

    roll: ShortText
    effect: Literal["add", "reroll", "override"] = "add"
    aspect: ShortText = ""
    """The key of a `WayToInvoke`."""
    amount: SignedNumber = 0

    def read(self, table: Table, record: MoveRecord) -> RollAdjustment:
        if self.effect == "override":
            return RollAdjustment(roll=self.roll, label="by the table’s ruling", amount=self.amount)
        ways = {way.key: way.adjustment for way in ways_to_invoke(table, record, self.roll)}
        way = get_or_refuse(ways, self.aspect, CANNOT_BE_INVOKED)
        rerolls = self.effect == "reroll"
        amount = way.amount + (0 if rerolls else INVOKE_BONUS)
        return way.model_copy(update={"roll": self.roll, "rerolls": rerolls, "amount": amount})


class InvokeOnLatestRoll(Move):
    """A tap on an aspect away from any roll. Whoever keeps the log turns it into a request."""

    name = "invoke on the latest roll"

    aspect: ShortText

    def play(self, context: Any) -> None:
        raise Refused("Roll first, and then invoke the aspect.")


@dataclass(frozen=True, kw_only=True)
class InvokeOffer(Offer):
    """An aspect under a roll. Its label is the aspect, and its note says the place and price."""

    is_free: bool
    is_folded: bool


def payment_line(paid: RollAdjustment) -> str:
    effect = "rerolled" if paid.rerolls else "changed"
    cost = "" if paid.paid_with == "nothing" else f", for a {paid.paid_with}"
    return f"{paid.roll} {effect} {paid.label}{cost}."


def invoke_offers(table: Table, record: MoveRecord, roll: Roll) -> list[Offer]:
    """Return an `InvokeOffer` for each aspect, and last the offer to change the total by hand."""
    if not roll.can_be_invoked:
        return []
    change = InvokeRequest.offer(
        "Change the total",
        number("amount", "Change the total by", SITUATIONS, 0, signs=True),
        title=f"Change {roll.label} by hand",
        roll=roll.label,
        effect="override",
    )
    return [*_aspect_offers(table, record, roll), change]


def _dice_to_reroll(table: Table, rolled: RolledDice) -> DiceSpec:
    if rolled.are_fate_dice:
        return DiceSpec(count=len(rolled.faces)) if rolled.faces else DiceSpec()
    return DiceSpec("d6") if rolled.is_single_d6 else table.playbook.throw(table.house_rules)


def _aspect_offers(table: Table, record: MoveRecord, roll: Roll) -> Iterator[InvokeOffer]:
    dice = _dice_to_reroll(table, roll.dice)
    # An aspect is paid for only when it has no free invoke left.
    cheapest: dict[str, WayToInvoke] = {}
    for way in ways_to_invoke(table, record, roll.label):
        cheapest.setdefault(way.adjustment.aspect or way.key, way)
    for place, way in enumerate(cheapest.values()):
        more = way.adjustment.amount
        notes = (way.place, way.price, signed(INVOKE_BONUS + more) if more else "")
        yield InvokeOffer(
            way.text,
            {"move": InvokeRequest.name, "roll": roll.label, "aspect": way.key},
            (_EFFECT,),
            {roll.label: dice},
            note=" · ".join(filter(None, notes)),
            is_free=way.adjustment.paid_with == "free invoke",
            is_folded=place >= MOST_ASPECTS_IN_VIEW or not way.is_likely,
        )
