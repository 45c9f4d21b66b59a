"""What can be done to a roll after seeing it."""

from functools import partial
from typing import Literal

from rules.engine.document import ShortText, SignedNumber
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.dice import DiceSpec
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, choice, number
from rules.engine.play.records import MoveRecord
from rules.engine.play.report import Roll, RollAdjustment
from rules.engine.play.rolling import SITUATIONS
from rules.engine.play.table import Table
from rules.engine.refused import Refused

INVOKE_BONUS = 2


class InvokeRequest(Move):
    """A request to change an earlier move's roll. It is not played, but read as an adjustment."""

    name = "invoke"

    roll: ShortText
    effect: Literal["add", "reroll", "override"]
    aspect: ShortText = ""
    amount: SignedNumber = 0

    def read(self, table: Table, record: MoveRecord) -> RollAdjustment:
        if self.effect == "override":
            return RollAdjustment(roll=self.roll, label="by the table’s ruling", amount=self.amount)
        ways = _ways_to_invoke(table.actor(record.who))
        way = get_or_refuse(ways, self.aspect, "That aspect cannot be invoked now.")
        rerolls = self.effect == "reroll"
        amount = way.amount + (0 if rerolls else INVOKE_BONUS)
        return way.model_copy(update={"roll": self.roll, "rerolls": rerolls, "amount": amount})


class PayForInvoke(Move):
    """The cost of an invoke, which is paid once, from what the invoker has now."""

    name = "pay for an invoke"

    invoke: RollAdjustment

    def play(self, context: AnyContext) -> None:
        paid = self.invoke
        if paid.paid_with == "fate point":
            context.spend_fate_points()
        elif paid.aspect_id:
            aspect = context.state.aspects.get(paid.aspect_id)
            if aspect is None or not aspect.free_invokes:
                raise Refused("That aspect has no free invoke left for this roll.")
            aspect.free_invokes -= 1
            if aspect.is_boost and not aspect.free_invokes:
                del context.state.aspects[paid.aspect_id]


def payment_line(paid: RollAdjustment) -> str:
    effect = "rerolled" if paid.rerolls else "changed"
    cost = "" if paid.paid_with == "nothing" else f", for a {paid.paid_with}"
    return f"{paid.roll} {effect} {paid.label}{cost}."


def invoke_offers(table: Table, record: MoveRecord, roll: Roll) -> list[Offer]:
    """Return the ways to change one roll of a move that is not settled."""
    if not roll.can_be_invoked:
        return []
    actor = table.actor(record.who)
    labels = {key: f"{way.roll} ({way.paid_with})" for key, way in _ways_to_invoke(actor).items()}
    aspect = choice("aspect", "Aspect to invoke", labels)
    change = number("amount", "Change the total by", SITUATIONS, 0, signs=True)
    usual = actor.playbook.throw(actor.house_rules)
    same_dice = DiceSpec(count=len(roll.dice.faces)) if roll.dice.faces else DiceSpec()
    dice = {roll.label: same_dice if roll.dice.are_fate_dice else usual}
    offer = partial(InvokeRequest.offer, roll=roll.label)
    return [
        offer("Invoke for +2", aspect, title=f"Add 2 to {roll.label}", effect="add"),
        offer(
            "Invoke to reroll", aspect, throws=dice, title=f"Reroll {roll.label}", effect="reroll"
        ),
        offer("Change the total", change, title=f"Change {roll.label} by hand", effect="override"),
    ]


def _ways_to_invoke(actor: AnyActor) -> dict[str, RollAdjustment]:
    """Return the possible invokes by key, free ones first. `roll` holds the aspect's text."""

    def way(text: str, paid_with: str, **details: object) -> RollAdjustment:
        fields = {"roll": text, "label": f"with “{text}”", "paid_with": paid_with, **details}
        return RollAdjustment.model_validate(fields)

    temporary = actor.state.aspects
    ways = {
        f"free {key}": way(aspect.text, "free invoke", aspect_id=key)
        for key, aspect in temporary.items()
        if aspect.free_invokes
    }
    if actor.fate_points:
        texts = [aspect.text for aspect in actor.sheet.aspects if aspect.text]
        texts += [aspect.text for aspect in temporary.values() if not aspect.is_boost]
        ways |= {f"paid {text}"[:150]: way(text, "fate point") for text in texts}
        ways["paid"] = way("Another aspect", "fate point", label="with an aspect")
    ways["free"] = way("Another aspect", "free invoke", label="with an aspect")
    if greater := actor.playbook.greater_invoke:
        details = {"label": f"with {greater.lower()}", "amount": 1}
        ways["free greater"] = way(greater, "free invoke", **details)
        if actor.fate_points:
            ways["paid greater"] = way(greater, "fate point", **details)
    return ways
